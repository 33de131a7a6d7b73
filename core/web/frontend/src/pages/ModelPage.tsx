import { ModelChooser } from "./ModelChooser";
import { Sheet } from "./Sheet";

export function ModelPage() {
  return (
    <Sheet title="Model" about="The choice is kept in this book’s saga.toml. Keys stay in the environment.">
      <div class="card">
        <ModelChooser />
      </div>
    </Sheet>
  );
}

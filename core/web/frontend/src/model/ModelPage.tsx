import { Loaded } from "../ui/Feedback";
import { PageLayout } from "../ui/PageLayout";
import { ModelChooser } from "./ModelChooser";
import { Spending } from "./Spending";
import { useSetup } from "./setup";

/** Shows the book's model, its price and the limits on spending. */
export function ModelPage() {
  const setup = useSetup();
  return (
    <PageLayout title="Model" about="It plans, drafts and reads for continuity. Each change here is saved at once.">
      <Loaded remote={setup}>
        {(data) => (
          <>
            <section class="card" aria-label="The model">
              <ModelChooser setup={data} />
            </section>
            <section class="card" aria-label="Price and limits">
              <Spending setup={data} />
            </section>
          </>
        )}
      </Loaded>
    </PageLayout>
  );
}

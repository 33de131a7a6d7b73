import type { Story } from "../api/types";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { humanise } from "../ui/format";
import { StoryField } from "./StoryField";
import { StoryPageLayout } from "./StoryPageLayout";
import { setField } from "./story";

const LOCKABLE = ["title", "premise", "genre", "style", "point_of_view", "tense", "synopsis", "world_rules"] as const;

/** Edits and locks the fields of the story bible. */
export function BiblePage() {
  return (
    <StoryPageLayout
      title="Bible"
      about="Planning fills only what is blank. A locked field is never changed for you, and the model sees it for every scene."
    >
      {(story) => <Fields bible={story.bible} />}
    </StoryPageLayout>
  );
}

function Fields({ bible }: { bible: Story["bible"] }) {
  const locked = bible.locked ?? [];
  function toggle(name: (typeof LOCKABLE)[number]) {
    const next = locked.includes(name) ? locked.filter((other) => other !== name) : [...locked, name];
    return tryChange(() => setField(["bible", "locked"], locked, next));
  }
  return (
    <div class="card">
      {LOCKABLE.map((name) => (
        <StoryField
          key={name}
          path={["bible", name]}
          label={humanise(name)}
          value={bible[name]}
          {...(name === "world_rules" && { separator: "\n", placeholder: "One to a line" })}
        >
          <Button
            icon={locked.includes(name) ? "locked" : "unlocked"}
            label={`Lock the ${humanise(name).toLowerCase()}`}
            pressed={locked.includes(name)}
            onClick={() => toggle(name)}
          />
        </StoryField>
      ))}
      <StoryField path={["bible", "language"]} label="Language" value={bible.language} />
      <StoryField
        path={["bible", "voice_sample"]}
        label="Your voice"
        value={bible.voice_sample}
        placeholder="A page of your prose, for every scene to follow"
      />
      <StoryField
        path={["bible", "notes"]}
        label="Notes"
        value={bible.notes}
        placeholder="Anything that planning should know"
      />
    </div>
  );
}

import { api, unwrap, uploadOptions } from "../api/client";
import type { Story } from "../api/types";
import { tryChange } from "../state/toasts";
import { Button, FileButton } from "../ui/Button";
import { humanise } from "../ui/format";
import { StoryField } from "./StoryField";
import { StoryPageLayout } from "./StoryPageLayout";
import { enqueueChange, setField } from "./story";

const LOCKABLE = ["title", "premise", "genre", "style", "point_of_view", "tense", "synopsis", "world_rules"] as const;

/** Edits and locks the fields of the story bible, with the author's voice and the front and back matter. */
export function BiblePage() {
  return (
    <StoryPageLayout
      title="Bible"
      about="Planning fills only what is blank. A locked field is never changed for you, and the model sees it for every scene."
    >
      {({ bible, matter }) => (
        <>
          <Fields bible={bible} />
          <Voice sample={bible.voice_sample} />
          <Matter matter={matter} />
        </>
      )}
    </StoryPageLayout>
  );
}

function Fields({ bible }: { bible: Story["bible"] }) {
  const locked = bible.locked ?? [];
  function toggle(name: (typeof LOCKABLE)[number]) {
    const next = locked.includes(name) ? locked.filter((other) => other !== name) : [...locked, name];
    return tryChange(() => setField(["bible", "locked"], locked, next));
  }
  const toggleOngoing = () => tryChange(() => setField(["bible", "ongoing"], bible.ongoing, !bible.ongoing));
  return (
    <div class="card bible">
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
      <StoryField path={["bible", "author"]} label="Author" value={bible.author} placeholder="For the title page" />
      <StoryField path={["bible", "language"]} label="Language" value={bible.language} />
      {bible.previously && <StoryField path={["bible", "previously"]} label="Story so far" value={bible.previously} />}
      <StoryField
        path={["bible", "notes"]}
        label="Notes"
        value={bible.notes}
        placeholder="Anything that planning should know"
      />
      <label class="check">
        <input type="checkbox" checked={bible.ongoing} onChange={toggleOngoing} />
        The story goes on after the outline’s last chapter, so that one is not written as an ending
      </label>
    </div>
  );
}

function takeSample(file: File) {
  const params = { query: { filename: file.name } };
  return tryChange(() =>
    enqueueChange(async () => unwrap(api.POST("/api/v1/story/voice", { params, ...uploadOptions(file) }))),
  );
}

function Voice({ sample }: { sample?: string }) {
  return (
    <section class="card bible long" aria-label="Your voice">
      <h3>Your voice</h3>
      <p class="muted">Every scene takes on the manner of this sample. A page or two of your own prose is enough.</p>
      <StoryField path={["bible", "voice_sample"]} label="Sample" value={sample} placeholder="Paste it here" />
      <div class="actions">
        <FileButton accept=".txt,.md" onFile={takeSample}>
          Take it from a text file
        </FileButton>
      </div>
    </section>
  );
}

function Matter({ matter }: { matter: Story["matter"] }) {
  return (
    <section class="card bible long" aria-label="Front and back matter">
      <h3>Front and back matter</h3>
      <p class="muted">
        An export puts these before and after the chapters. Start each part with a line such as “# Dedication” or
        “#&nbsp;Afterword”, or it is left out. The model never sees them.
      </p>
      <StoryField path={["matter", "front"]} label="Front matter" value={matter.front} placeholder="# Dedication" />
      <StoryField path={["matter", "back"]} label="Back matter" value={matter.back} placeholder="# Afterword" />
    </section>
  );
}

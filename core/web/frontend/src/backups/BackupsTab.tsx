import type { ComponentChildren } from "preact";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/Feedback";
import { Form, useAction } from "../ui/Form";
import { counted, formatSize } from "../ui/format";
import { BackUpForm } from "./BackUpForm";
import { JobOutcome } from "./JobOutcome";
import { runJob } from "./job";
import { usePlaces } from "./place";
import { RepairForm } from "./RepairForm";
import { RestoreForm } from "./RestoreForm";
import { SettingsRepair } from "./SettingsRepair";

/** Backs the book up, restores it, checks and repairs it, and frees space. One that does not open has two of those. */
export function BackupsTab({ isRecovery }: { isRecovery?: boolean }) {
  const remote = usePlaces();
  return (
    <Loaded remote={remote}>
      {(places) => (
        <>
          <SettingsRepair />
          {!isRecovery && (
            <Part title="Back up">
              <BackUpForm places={places} />
            </Part>
          )}
          <Part title="Check and repair">
            <RepairForm places={places} />
          </Part>
          <Part title="Restore">
            <p class="muted">A snapshot comes back as a second book, in a new folder beside this one.</p>
            <RestoreForm key={places.last} places={places} />
          </Part>
          {!isRecovery && (
            <Part title="Free space">
              <FreeSpaceForm />
            </Part>
          )}
        </>
      )}
    </Loaded>
  );
}

function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card backup-part" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function FreeSpaceForm() {
  const work = useAction();
  return (
    <>
      <Form
        label="Freeing space"
        work={work}
        onSubmit={() => runJob({ kind: "free_space" })}
        actions={<Button>Free space</Button>}
      >
        <p class="muted">This removes working material that is done with. Every version of your work stays.</p>
      </Form>
      <JobOutcome kinds={["free_space"]}>
        {({ freed }) =>
          freed && (
            <p class="notice success">
              {freed.size_after < freed.size_before
                ? `The book’s history takes ${formatSize(freed.size_after)}, down from ${formatSize(freed.size_before)}.`
                : `There was nothing to remove. The book’s history takes ${formatSize(freed.size_after)}.`}
              {freed.waiting > 0 && ` Too new to remove yet: ${counted(freed.waiting, "file")}.`}
              {freed.in_git > 0 && ` Kept because git tracks them: ${counted(freed.in_git, "file")}.`}
            </p>
          )
        }
      </JobOutcome>
    </>
  );
}

import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { newName } from "../api/client";
import type { EntityType, Schemas } from "../api/types";
import { Button } from "../ui/Button";
import { withArticle } from "./entities";

export type NewNames = Record<string, EntityType>;

/** Sends a form's names with those confirmed as new, and holds the name that the server asks about. */
export function useNewNames(fields: Signal<string>[], send: (confirmed: NewNames) => Promise<unknown>) {
  const confirmed = useRef<NewNames>({});
  const asked = useSignal<Schemas["NewName"] | null>(null);
  const typed = fields.map((field) => field.value).join("\n");
  useEffect(() => {
    asked.value = null;
  }, [typed]);
  return {
    asked,
    async submit() {
      asked.value = null;
      try {
        await send(confirmed.current);
      } catch (error) {
        asked.value = newName(error) ?? null;
        if (!asked.value) throw error;
      }
    },
    confirm(type: EntityType) {
      if (asked.value) confirmed.current[asked.value.name] = type;
    },
    takeInstead(known: string) {
      const mistyped = fields.find((field) => field.value.trim().replace(/\s+/g, " ") === asked.value?.name);
      if (mistyped) mistyped.value = known;
    },
  };
}

interface Props {
  names: ReturnType<typeof useNewNames>;
  /** Submits the form again. */
  onAnswer: () => unknown;
  /** Words the choice that takes the name as new. */
  label?: (type: EntityType) => string;
}

/** Asks whether a name that the book lacks is a slip of the keys, or new. */
export function NewNamePrompt({ names, onAnswer, label = (type) => `Add as ${withArticle(type)}` }: Props) {
  const asked = names.asked.value;
  if (!asked) return null;
  const answer = (choose: () => void) => () => {
    choose();
    return onAnswer();
  };
  return (
    <div class="notice new-name" role="alert">
      <p>No person, place or thing is called “{asked.name}” yet.</p>
      <div>
        {asked.similar.map((known) => (
          <Button key={known} onClick={answer(() => names.takeInstead(known))}>
            Use {known}
          </Button>
        ))}
        {asked.types.map((type) => (
          <Button key={type} icon="plus" onClick={answer(() => names.confirm(type))}>
            {label(type)}
          </Button>
        ))}
      </div>
    </div>
  );
}

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { errorMessage } from "../api/client";
import { ErrorMessage } from "./Feedback";

/** Runs a form's action, and tracks whether it is under way and why it failed. */
export function useAction() {
  const busy = useSignal(false);
  const error = useSignal<string | null>(null);
  async function run(work: () => Promise<unknown>) {
    if (busy.value) return;
    busy.value = true;
    error.value = null;
    try {
      await work();
    } catch (failure) {
      error.value = errorMessage(failure);
    }
    busy.value = false;
  }
  return { busy, error, run };
}

interface FormProps {
  /** Its name, which it needs where several are on show. */
  label?: string;
  work: ReturnType<typeof useAction>;
  onSubmit: () => Promise<unknown>;
  children: ComponentChildren;
  actions: ComponentChildren;
}

/** A form that shows its action's error above its buttons. Ctrl-Enter submits it from any field. */
export function Form({ label, work, onSubmit, children, actions }: FormProps) {
  return (
    <form
      class="form"
      aria-label={label}
      aria-busy={work.busy.value}
      onSubmit={(event) => {
        event.preventDefault();
        work.run(onSubmit);
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
      }}
    >
      {children}
      {work.error.value && <ErrorMessage message={work.error.value} />}
      <div class="actions">{actions}</div>
    </form>
  );
}

interface FieldProps {
  label: string;
  value: Signal<string>;
  hint?: ComponentChildren;
  placeholder?: string;
  required?: boolean;
  /** Makes it a box for prose. */
  rows?: number;
  /** Makes it a number, from the first to the second. */
  range?: [number, number];
  /** Makes it a list to choose from: values, with their labels. */
  options?: [string, string][];
  /** The id of a datalist that completes the text. */
  list?: string;
}

/** A labelled input: a line of text, a box for prose, a number or a list. */
export function Field({ label, value, hint, rows, range, options, ...rest }: FieldProps) {
  const id = useId();
  const shared = {
    id,
    value: value.value,
    "aria-describedby": hint ? `${id}-hint` : undefined,
    onInput: (event: Event) => {
      value.value = (event.currentTarget as HTMLInputElement).value;
    },
    ...rest,
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {options ? (
        <select {...shared}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      ) : rows ? (
        <textarea {...shared} rows={rows} style={{ minHeight: `${rows + 1}lh` }} />
      ) : range ? (
        <input {...shared} type="number" min={range[0]} max={range[1]} />
      ) : (
        <input {...shared} type="text" autocomplete="off" />
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Checkbox({ label, value }: { label: string; value: Signal<boolean> }) {
  return (
    <label class="check">
      <input type="checkbox" checked={value.value} onChange={() => (value.value = !value.value)} />
      {label}
    </label>
  );
}

export function SearchBox({ label, value }: { label: string; value: Signal<string> }) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value.value}
      onInput={(event) => (value.value = event.currentTarget.value)}
    />
  );
}

export const numberOrNull = (field: Signal<string>) => (field.value ? Number(field.value) : null);
export const textOrNull = (field: Signal<string>) => field.value.trim() || null;
export const contains = (text: string, query: string) => text.toLowerCase().includes(query.trim().toLowerCase());

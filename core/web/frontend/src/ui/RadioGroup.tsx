import type { Signal } from "@preact/signals";

interface Props<T> {
  label: string;
  choices: readonly { id: T; label: string; about: string }[];
  value: Signal<T>;
}

/** Offers one of a few choices, each with a line that explains it. */
export function RadioGroup<T extends string>({ label, choices, value }: Props<T>) {
  return (
    <fieldset class="choices">
      <legend class="unseen">{label}</legend>
      {choices.map((choice) => (
        <label key={choice.id}>
          <input
            type="radio"
            name={label}
            checked={value.value === choice.id}
            onChange={() => (value.value = choice.id)}
          />
          <b>{choice.label}</b>
          <small>{choice.about}</small>
        </label>
      ))}
    </fieldset>
  );
}

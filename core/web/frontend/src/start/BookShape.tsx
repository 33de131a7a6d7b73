import { useSignal } from "@preact/signals";
import { Field, numberOrNull } from "../ui/Form";

/** Holds what a form says of a new book's size. */
export function useShape() {
  const [chapters, scenes, words] = [useSignal("12"), useSignal("3"), useSignal("1000")];
  return {
    fields: { chapters, scenes, words },
    body: () => ({ chapters: numberOrNull(chapters), scenes: numberOrNull(scenes), words: numberOrNull(words) }),
    length: Number(chapters.value) * Number(scenes.value) * Number(words.value),
  };
}

export function ShapeFields({ chapters, scenes, words }: ReturnType<typeof useShape>["fields"]) {
  return (
    <>
      <Field label="Chapters" value={chapters} range={[1, 5000]} required />
      <Field label="Scenes in each" value={scenes} range={[1, 20]} required />
      <Field label="Words a scene" value={words} range={[20, 10000]} required />
    </>
  );
}

import type { ComponentChildren } from "preact";
import type { Story } from "../api/types";
import { SweepOwed } from "../findings/Coverage";
import { Sheet } from "../pages/Sheet";
import { Failure, Loaded } from "../ui/States";
import { FileEditor } from "./FileEditor";
import { useStory } from "./story";

interface Props {
  title: string;
  about: string;
  children: (story: Story) => ComponentChildren;
}

/** A page of the story's fields. If a hand edit has broken a file, it offers that file's text to be mended. */
export function StorySheet({ children, ...heading }: Props) {
  const story = useStory();
  const broken = story.error.value?.match(/story\/(\w+\.yaml)/)?.[1];
  return (
    <Sheet {...heading}>
      {broken ? (
        <>
          <Failure message={story.error.value ?? ""} retry={story.reload} />
          <FileEditor key={broken} name={broken} onSaved={story.reload} />
        </>
      ) : (
        <Loaded remote={story}>{children}</Loaded>
      )}
      <SweepOwed />
    </Sheet>
  );
}

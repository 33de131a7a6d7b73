import type { ComponentChildren } from "preact";
import { fileMistake } from "../api/client";
import type { Story } from "../api/types";
import { UncheckedEditsNotice } from "../reading/ReadingOffer";
import { ErrorMessage, Loaded } from "../ui/Feedback";
import { PageLayout } from "../ui/PageLayout";
import { FileEditor } from "./FileEditor";
import { useStory } from "./story";

interface Props {
  title: string;
  about: string;
  children: (story: Story) => ComponentChildren;
}

/** Lays out a page of story fields. If a story file has a mistake, it offers that file's text for correction. */
export function StoryPageLayout({ children, ...heading }: Props) {
  const story = useStory();
  const broken = fileMistake(story.failure.value)?.file?.replace("story/", "");
  return (
    <PageLayout {...heading}>
      {broken ? (
        <>
          <ErrorMessage message={story.error.value ?? ""} retry={story.reload} />
          <FileEditor key={broken} name={broken} onSaved={story.reload} />
        </>
      ) : (
        <Loaded remote={story}>{children}</Loaded>
      )}
      <UncheckedEditsNotice />
    </PageLayout>
  );
}

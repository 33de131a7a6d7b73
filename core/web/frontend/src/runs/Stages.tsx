/** The workflow's nodes, under the names that an author would give them. */
const PLANNING = {
  Bible: ["story_bible"],
  Cast: ["character_sheets"],
  Acts: ["global_outline"],
  Chapters: ["act_outlines", "commit_plan", "persist_files"],
};
const CHAPTER = {
  Outline: ["await_author", "outline_chapter"],
  Scenes: ["plan_scenes", "approve_plan"],
  Draft: ["retrieve_context", "draft_scene", "fit_length", "rewrite_passage"],
  Read: ["assemble", "extract", "read_continuity", "summarize", "embed", "stage_facts"],
  Check: ["check_consistency", "revise"],
  Accept: ["finalize"],
};

export function Stages({ node }: { node: string }) {
  const stages = [PLANNING, CHAPTER].find((workflow) => Object.values(workflow).flat().includes(node));
  if (!stages) return null;
  const reached = Object.values(stages).findIndex((nodes) => nodes.includes(node));
  return (
    <ol class="stages" aria-label="Workflow">
      {Object.keys(stages).map((name, index) => (
        <li key={name} class={index < reached ? "passed" : ""} aria-current={index === reached ? "step" : undefined}>
          {name}
        </li>
      ))}
    </ol>
  );
}

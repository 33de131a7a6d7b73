import type { Schemas } from "../api/types";

export type Scene = Schemas["TimelineScene"];

export const GAPS: Record<Scene["gap"], string> = {
  unknown: "Not known",
  moments: "Moments later",
  hours: "Hours later",
  days: "Days later",
  weeks: "Weeks later",
  months: "Months later",
  years: "Years later",
};

export const SOURCES = { plan: "The plan", telling: "Taken as told", model: "The model", author: "You" };

const STEPS = { next: "", same_time: "At the same time", back: "Goes back", return: "Returns", ahead: "Skips ahead" };

export const followsLongGap = ({ gap }: Scene) => gap === "weeks" || gap === "months" || gap === "years";

/** Tells whether the telling moves on over a long gap to this scene. */
export const isJump = (scene: Scene) => followsLongGap(scene) && scene.step !== null && scene.step !== "back";

export const sceneName = ({ passage }: Scene) => `Chapter ${passage.chapter}, scene ${passage.scene}`;

/** Lists what is out of the ordinary in how the telling gets to a scene. */
export const movesOf = (scene: Scene) =>
  [scene.flashback && "Flashback", scene.step && STEPS[scene.step], isJump(scene) && GAPS[scene.gap]].filter(
    (move): move is string => !!move,
  );

/** Sorts scenes as they happen, with those that have no place last. */
export const inStoryOrder = (scenes: Scene[]) =>
  scenes.toSorted((a, b) => (a.rank ?? scenes.length + 1) - (b.rank ?? scenes.length + 1));

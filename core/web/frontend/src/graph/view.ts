/** How the author has set the graph up. It outlives the page, so that Back from a quote finds it as it was left. */

import { signal } from "@preact/signals";
import type { EntityType } from "../api/types";
import type { Camera } from "./camera";
import type { Filter } from "./filter";
import type { Positions } from "./layout";

/** The chapter that the slider is at. Null follows the last that is written. */
export const asOf = signal<number | null>(null);
export const hiddenTypes = signal<ReadonlySet<EntityType>>(new Set());
export const showsSharedScenes = signal(true);
export const focus = signal<Filter["focus"]>(null);
/** The id of a node or an edge. */
export const chosen = signal<string | null>(null);
/** A node to bring to the middle, until that is done. */
export const centreOn = signal<string | null>(null);

/** Where a picture's nodes stand, and what part of it is in view. */
export interface Arrangement {
  places: Positions;
  camera?: Camera;
}

const arrangements = new Map<string, Arrangement>();

/** Gives the arrangement of the whole graph, or of one neighbourhood. */
export function arrangementOf(around: Filter["focus"]) {
  const key = JSON.stringify(around);
  const arrangement = arrangements.get(key) ?? { places: new Map() };
  arrangements.set(key, arrangement);
  return arrangement;
}

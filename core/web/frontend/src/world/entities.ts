import { computed, signal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { EntityType, Schemas } from "../api/types";
import { chapters } from "../state/book";
import { useRemote } from "../state/remote";
import { link } from "../state/route";

export type Entity = Schemas["EntityResponse"];
export type EntityFact = Schemas["EntityFact"];
export type EntitySummary = Schemas["EntitySummary"];
export type Named = { name: string; type: EntityType };

export const entityLink = ({ type, name }: Named) => link("cast", type, name);
/** Picks what names an entity to the server. */
export const nameOf = ({ name, type }: Named) => ({ name, type });
export const withArticle = (type: EntityType) => `${/^[AEIOU]/.test(type) ? "an" : "a"} ${type.toLowerCase()}`;

/** The number of the chapter that the author chose to look from, or empty for the whole book. */
export const chosenChapter = signal("");
export const asOf = computed(() => chapters.value[Number(chosenChapter.value) - 1]?.number);

/** The name that each one renamed here had before, so that its page follows an undo. */
export const formerNames = new Map<string, string>();

/** Reads the people, places and things: all of them, or those met by the end of a chapter. */
export const useEntities = (chapter?: number) =>
  useRemote(() => unwrap(api.GET("/api/v1/entities", { params: { query: { chapter } } })), [chapter]);

/** Makes the choices of a list of chapters, after a first one that stands for none. */
export const chapterOptions = (none: string, before: string): [string, string][] => [
  ["", none],
  ...chapters.value.map(({ number }): [string, string] => [String(number), `${before} ${number}`]),
];

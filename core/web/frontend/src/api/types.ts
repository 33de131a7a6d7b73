import type { components, operations } from "../../generated/api";

export type Schemas = components["schemas"];

export type Cause = Schemas["CauseResponse"];
export type Change = Schemas["ParagraphDiff"];
export type ChangeProposal = Schemas["ChangeProposalResponse"];
export type ChapterStatus = Schemas["ChapterStatus"];
export type EntityType = Schemas["Node"]["type"];
export type Finding = Schemas["ListedFinding"];
export type FindingGroup = Schemas["FindingGroupResponse"];
export type Graph = Schemas["Graph"];
export type LoreEntry = Required<Schemas["LoreEntry"]>;
export type OpenChapter = Schemas["OpenChapter"];
export type Proposal = Schemas["ProposalResponse"];
export type Run = Schemas["Run"];
export type Story = Schemas["OpenStory"];
export type Task = operations["start_run"]["requestBody"]["content"]["application/json"];

export const ENTITY_TYPES: EntityType[] = ["Character", "Location", "Item", "Organization", "Event", "Concept", "Rule"];

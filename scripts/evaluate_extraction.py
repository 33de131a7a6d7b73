"""List every fact in a model's kept replies beside what became of it, and give the totals.

    python scripts/evaluate_extraction.py BOOK [--json]

Run it before `saga gc`, which frees the replies, and before editing the book. Whether a fact is correct is for the
reader of the list to judge.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson

from core.knowledge.evidence import find_evidence
from core.knowledge.fact_store import GradedProposal
from core.project import Project, open_project
from core.storage.reply_cache import cached_text
from core.story.chapter import Scene

_REPLY = re.compile(r"/replies/chapter_(\d+)_attempt_\d+_scene_(\d+)_extract_")
_KEPT = ("auto_approved", "approved", "auto_pending", "merged")


def kept_replies(project: Project) -> Iterator[tuple[int, int, list[dict[str, Any]]]]:
    """Yield the chapter's id, the scene's number and the facts of each stored extraction."""
    for path in sorted({*project.content.stored_paths(), *project.content.listed_checksums()}):
        if (place := _REPLY.search(path)) and (text := cached_text(project.content.read_unchecked(path))):
            yield int(place[1]), int(place[2]), orjson.loads(text)["facts"]


def outcome(fact: dict[str, Any], scenes: Sequence[Scene], proposals: Sequence[GradedProposal]) -> tuple[str, str, str]:
    """Return what became of a fact, why, and its quote. `scenes` are its scene's versions, the accepted first."""
    statement = fact["statement"].rstrip(".。")
    if same := next((each for each in proposals if each.proposal.statement == statement), None):
        return same.status, same.proposal.reasons[-1], same.proposal.evidence_quote
    if not (found := find_evidence(fact["quote"], scenes[0])):
        if any(find_evidence(fact["quote"], scene) for scene in scenes[1:]):
            return "superseded", "its quote is in another version of the scene", fact["quote"]
        return "dropped", "its quote is not in the scene", fact["quote"]
    said = fact["relation"].casefold(), fact["told"]
    for each in (each.proposal for each in proposals):
        is_alike = (each.relation_type.casefold(), each.told) == said and fact["subject"] in each.entity_name
        repeats = (
            each.evidence_quote == found.text or each.value == fact["value"] or each.target_entity == fact["other"]
        )
        if is_alike and repeats:
            return "merged", f"the scene has it as: {each.statement}", found.text
    return "dropped", "it is from a paragraph that was not asked about, or a later reading withdrew it", found.text


def evaluate(project: Project) -> list[dict[str, Any]]:
    """Return a row for each fact in the book's stored replies."""
    slots, rows = {slot.id: slot for slot in project.chapters.slots() if slot.version}, []
    for chapter_id, number, facts in kept_replies(project):
        if not (slot := slots.get(chapter_id)):
            continue
        versions = [project.chapters.version(slot), *(each for each, _ in project.chapters.versions(slot.id))]
        scenes = [s for each in versions for s in project.chapters.read(each, slot.number).scenes if s.number == number]
        proposals = [each for each in project.canon.proposals(chapter_id=chapter_id) if each.proposal.scene == number]
        for fact in (fact for fact in facts if scenes and "statement" in fact):
            became, why, quote = outcome(fact, scenes, proposals)
            said = {key: fact[key] for key in ("statement", "subject", "relation", "told")}
            rows.append(
                {"chapter": slot.number, "scene": number, **said, "outcome": became, "why": why, "quote": quote}
            )
    return sorted(rows, key=lambda row: (row["chapter"], row["scene"]))


def totals(rows: Sequence[dict[str, Any]]) -> dict[str, int]:
    """Total the rows. Facts from superseded drafts are not `found`, and merged repeats need no decision."""
    counts = Counter(row["outcome"] for row in rows)
    found, kept = len(rows) - counts["superseded"], sum(counts[each] for each in _KEPT)
    return {"found": found, "kept": kept, "no_review": counts["auto_approved"], **counts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("book", type=Path, help="the folder of a book that a model has read")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    with open_project(given.book) as project:
        rows = evaluate(project)
    if not rows:
        raise SystemExit(f"{given.book} has no kept reply with facts from a model larger than SmolLM2.")
    sums = totals(rows)
    if given.json:
        print(orjson.dumps({"facts": rows, "totals": sums}, option=orjson.OPT_INDENT_2).decode())
        return
    for row in rows:
        print(
            f"{row['chapter']}:{row['scene']} {row['outcome']}: {row['statement']} [{row['relation']}, {row['told']}]"
        )
        print(f"    {' '.join(row['quote'].split())}\n    ({row['why']})")
    print()
    for (became, why), count in Counter((r["outcome"], r["why"].partition(":")[0]) for r in rows).most_common():
        print(f"{count:5} {became}: {why}")
    distinct = sums["found"] - sums.get("merged", 0)
    print(f"\nKept: {sums['kept']} of {sums['found']} ({sums['kept'] / max(1, sums['found']):.1%})")
    print(f"Need no review: {sums['no_review']} of {distinct} ({sums['no_review'] / max(1, distinct):.1%})")


if __name__ == "__main__":
    main()

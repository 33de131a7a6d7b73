"""Show the book to someone other than its author, such as an assistant. No model is called, not even to embed.

Each result names the keys that it passes on, so that no comment, secret of the lore or setting gets out with them.
"""

from collections.abc import Mapping
from typing import Any

from core.errors import InputError
from core.operations import canon
from core.operations.check import check
from core.operations.context import search
from core.operations.coverage import coverage
from core.operations.status import status
from core.progress import Progress
from core.project import Project
from core.story.findings import Finding
from core.story.position import END, require_scene

_OF_A_FACT = ("text", "chapter", "scene", "paragraph", "evidence_quote", "told", "told_by", "flashback", "confirmed")


def overview(project: Project) -> dict[str, Any]:
    """Report where the book stands."""
    return _only(status(project), "title", "unit", "length", "chapters", "sweep_owed", "edited")


def passages(project: Project, query: str, limit: int, through: int | None) -> dict[str, Any]:
    """Find passages by keyword, in the chapters up to `through`."""
    last = project.chapters.by_number(through).number if through else None
    return {"passages": search(project, query, limit, Progress(), by_meaning=False, through=last)}


def chapter_text(project: Project, number: int, scene: int | None) -> dict[str, Any]:
    """Give the stored prose of a chapter, or of one of its scenes."""
    slot = project.chapters.by_number(number)
    version = project.chapters.version(slot)
    scenes = project.chapters.read(version, number).scenes
    if scene is not None:
        require_scene(number, scene, len(scenes))
    return {
        "chapter": number,
        "title": version.title,
        "version": version.version,
        "locked": slot.locked,
        "has_unsynced_edits": project.working_files.is_edited(slot.path),
        "scenes": [{"scene": each.number, "text": each.text} for each in scenes if scene in (None, each.number)],
    }


def canon_page(project: Project, through: int | None, about: str | None, page: slice) -> dict[str, Any]:
    """List some of the facts that hold at the end of a chapter, and the entities in them. `total` counts them all."""
    at = canon.position(project, str(project.chapters.by_number(through).number) if through else None) or END
    entities, facts = canon.entities(project, at), canon.facts(project, at)
    if wanted := (about or "").strip().casefold():
        named = {name for each in entities if wanted in "\n".join(_names(each)).casefold() for name in _names(each)}
        if not named:
            raise InputError(f"The canon has nothing called {about} at that point. Try part of the name, or search.")
        facts = [each for each in facts if named & _ends(each)]
    shown = {name for each in facts[page] for name in _ends(each)}
    return {
        "total": len(facts),
        "facts": [_only(each, *_OF_A_FACT) | {"source": each.get("source")} for each in facts[page]],
        "entities": [each for each in entities if shown.intersection(_names(each))],
    }


def findings_page(project: Project, number: int | None, severity: str | None, page: slice) -> dict[str, Any]:
    """List some of the open findings, and say what was read. `total` counts them all."""
    found = [each for each in check(project, number) if severity in (None, each.severity)]
    return {
        "total": len(found),
        "findings": [_shared_finding(each) for each in found[page]],
        "coverage": str(coverage(project, number)),
    }


def _shared_finding(finding: Finding) -> dict[str, Any]:
    """Leave out a thread's truth, which no reviser may learn early, and words that an edit took out.

    The author may have made a comment or a secret of those.
    """
    is_private = finding.taken_out or finding.remedy == "withhold"
    shared = _only(finding.report(), "id", "check_type", "severity", "location", "message", "evidence", "against")
    return shared | ({"evidence": list(finding.evidence[:1])} if is_private else {})


def _names(entity: Mapping[str, Any]) -> list[str]:
    return [entity["name"], *entity["aliases"]]


def _ends(fact: Mapping[str, Any]) -> set[str]:
    return {fact["entity_name"], fact["target_entity"]}


def _only(report: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: report[key] for key in keys}

"""Say what an export leaves out, and refuse one that would hold what is not the book."""

from collections.abc import Sequence

from core.advice import advice
from core.book.chapters import ChapterSlot
from core.errors import InputError
from core.formats.revision_marks import accept_revisions
from core.maintenance.lost_chapters import LOST_TEXT
from core.project import Project
from core.sync.file_warnings import require_closed_comments, stray_file_notices
from core.sync.merge import find_conflicts
from core.text.comments import comment_spans, without_comments
from core.text.conflict_markers import first_conflict_marker
from core.text.plural import numbered


def require_exportable(path: str, text: str) -> None:
    """Refuse a file with a merge's conflict markers, the placeholder for lost text, or an unclosed comment."""
    if line := first_conflict_marker(text):
        raise InputError(
            f"{path}, line {line}: a merge left conflict markers here, so nothing was exported. "
            "Keep the text that you want, and delete the lines of <<<<<<<, ======= and >>>>>>>."
        )
    if (place := text.find(LOST_TEXT)) >= 0 and not any(start < place < end for start, end in comment_spans(text)):
        raise InputError(
            f"{path}, line {_line(text, place)}: this chapter's text was lost, so nothing was "
            "exported. Write it again, "
            + advice(
                "take the chapter out of story/outline.yaml, or stop before it with --through.",
                "delete the chapter, or export only the chapters before it.",
            )
        )
    require_closed_comments(path, text)


def notices(project: Project, *, bible: bool = False, through: int | None = None) -> list[str]:
    """Say what an export would not hold, in words for the author."""
    found, slots = stray_file_notices(project), slots_through(project, through)
    found += (f"A merge conflict is open. {conflict}" for conflict in find_conflicts(project))
    if unwritten := [slot.number for slot in slots if not slot.version]:
        verb = "is" if len(unwritten) == 1 else "are"
        found.append(
            f"{numbered('Chapter', unwritten)} {verb} not written yet, and so left out. "
            + advice("`saga write` goes", "“Write…” goes")
            + " on with the book."
        )
    return found + (_bible_notices(project, slots, through) if bible else [])


def revision_notices(path: str, text: str) -> list[str]:
    """Name the deletions, struck text and pictures that a file has and its export has not."""
    _, deleted, struck, pictures = accept_revisions(without_comments(text))
    kinds = {"marked deletions": deleted, "struck text": struck, "pictures": pictures}
    named = ", ".join(f"{name} ({len(found):,})" for name, found in kinds.items() if found)
    return [f"Left out of {path}: {named}."] if named else []


def slots_through(project: Project, through: int | None) -> list[ChapterSlot]:
    """List the chapters up to this one, or all."""
    return project.chapters.slots()[: None if through is None else project.chapters.by_number(through).number]


def _bible_notices(project: Project, slots: Sequence[ChapterSlot], through: int | None) -> list[str]:
    found, accepted = [], project.chapters.accepted()
    written = {slot.number: accepted[slot.id] for slot in slots if slot.version}
    if edited := [number for number, version in written.items() if version.awaits_reading]:
        found.append(
            f"{numbered('Chapter', edited)}: no model has read your edits, so the summary and the facts of what "
            "you changed are left out. "
            + advice(
                "`saga sync` brings them up to date.",
                "Checking your edits, under Findings, brings them up to date.",
            )
        )
    if unread := [number for number, version in written.items() if version.stale and not version.awaits_reading]:
        found.append(
            f"{numbered('Chapter', unread)}: no model has read the text, so its facts, summary and plot threads "
            "are left out. " + advice("`saga plan` has it read.", "Planning, under “Write…”, has it read.")
        )
    pending = (each.fact for each in project.canon.proposals() if each.status == "auto_pending")
    if count := sum(through is None or fact.position.chapter <= through for fact in pending):
        found.append(
            f"Facts that await review are left out ({count:,}). "
            + advice("`saga review` lets", "Review lets")
            + " you decide on them."
        )
    last = through or max(written, default=1)
    if count := sum(not entry.enabled or (entry.from_chapter or 0) > last for entry in project.lore.entries()):
        found.append(f"Lore entries that are disabled, or that begin after chapter {last}, are left out ({count:,}).")
    found += _private_notices(project, last)
    if through is not None and max(written, default=0) < len(project.chapters.slots()):
        sheets = "the character sheets, the world's rules" if project.story.is_imported() else "roles, wants"
        found.append(f"To spoil nothing, it leaves out the premise, {sheets} and names not yet met.")
    return found


def _private_notices(project: Project, last: int) -> list[str]:
    """Count what no story bible has, whichever chapter it stops at."""
    story = project.story.load()
    threads = project.threads.threads(story, before=last + 1)
    kinds = {
        "lore secrets": sum(bool(entry.secrets_md.strip()) for entry in project.lore.entries()),
        "characters' arcs": sum(bool(sheet.arc) for sheet in story.cast),
        "planned threads that the prose has not begun": sum(
            bool(each.plan) and not each.last_chapter for each in threads
        ),
    }
    named = ", ".join(f"{name} ({count:,})" for name, count in kinds.items() if count)
    return [f"A story bible is for readers, so it leaves out {named}."] if named else []


def _line(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1

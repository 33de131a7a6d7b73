"""The author's word, which prose must agree with: the bible, the sheets, the lore and their own facts.

It never has what is still to come: no synopsis, no arc and no secret of the lore.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from core.continuity.paragraphs import Paragraph
from core.continuity.records import OwedNote
from core.knowledge.fact_validity import is_death
from core.story.base import without_field_comments
from core.story.plan import Story
from core.story.position import LAST_SCENE, START, Position
from core.story.relations import APPEARS_IN, NAMING

if TYPE_CHECKING:
    from core.knowledge.canon import Canon
    from core.knowledge.decisions import Decisions
    from core.lorebook.entries import Lorebook

Notes = dict[Paragraph, Position]
"""Each note, with the place in the book from which it holds."""

PREMISE = "bible:premise"


def sheet_key(name: str) -> str:
    return f"sheet:{name}"


def is_plan(note: Paragraph) -> bool:
    """Tell whether a note is part of the plan, which accepted prose outranks."""
    return note.note == PREMISE or note.note.startswith("sheet:")


def story_notes(story: Story) -> list[Paragraph]:
    """Turn the bible and the sheets into paragraphs."""
    notes = [
        Paragraph(story.bible.premise, label="The premise", note=PREMISE),
        Paragraph("\n".join(story.bible.world_rules), label="Rules of this world", note="bible:world_rules"),
        *(Paragraph(sheet.description, label=sheet.name, note=sheet_key(sheet.name)) for sheet in story.cast),
    ]
    return [note for note in notes if note.text]


def all_notes(story: Story, lore: "Lorebook", canon: "Canon", decisions: "Decisions") -> Notes:
    """Turn the bible, the sheets, the lore and the author's facts into paragraphs."""
    notes = dict.fromkeys(story_notes(story), START)
    for entry in map(without_field_comments, lore.entries()):
        if entry.enabled and entry.public_text.strip():
            note = Paragraph(entry.public_text, label=entry.title, note=f"lore:{entry.id}")
            notes[note] = Position(entry.from_chapter or 0, 0)
    for statement in decisions.statements():
        if statement.source:  # The earlier book's prose tells the rest, but a reading may not hold all of that.
            is_needed = is_death(statement.as_fact()) or not statement.evidence_quote
            if is_needed and statement.relation_type not in NAMING and (fact := canon.fact(statement.id)):
                notes[Paragraph(fact.sentence, label="At the end of the book before", note=f"fact:{fact.id}")] = START
        elif statement.relation_type != APPEARS_IN and (fact := canon.fact(statement.id)):
            chapter, scene = fact.position
            since = f", from chapter {chapter}" + f", scene {scene}" * (0 < scene < LAST_SCENE) if chapter else ""
            notes[Paragraph(fact.sentence, label=f"Stated by the author{since}", note=f"fact:{fact.id}")] = (
                fact.position if scene < LAST_SCENE else Position(chapter + 1, 0)
            )
    return notes


def former_notes(before: Iterable[Paragraph], after: Iterable[Paragraph]) -> list[OwedNote]:
    """Record what each note that differs was before, for the sweep."""
    was, now = ({each.note: each for each in notes} for notes in (before, after))
    return [
        OwedNote(key=key, label=was[key].label, text=was[key].text) if key in was else OwedNote(key=key)
        for key in {**was, **now}
        if was.get(key) != now.get(key)
    ]

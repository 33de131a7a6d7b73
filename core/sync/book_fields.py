"""The texts kept beside the prose: story files, lore, cards, summaries and facts. List them, and store new ones."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from core.book.story_files import PARTS
from core.book.story_format import file_data, render_story_file
from core.book.versions import Version
from core.continuity.author_notes import former_notes, story_notes
from core.continuity.paragraphs import Paragraph
from core.continuity.plan_parts import CARD_TEXTS
from core.knowledge.values import normalise_value
from core.project import Project
from core.story.base import without_field_comments
from core.story.chapter import chapter_identifier
from core.story.facts import Fact, Statement
from core.story.plan import Story
from core.story.position import END
from core.story.relations import NAMING, RELATIONS
from core.text.restore_comments import restore_field_comments

_OF_THE_STORY = {
    "bible": ("premise", "synopsis", "world_rules", "notes", "point_of_view", "previously"),
    "cast": ("role", "description", "voice", "want", "arc"),
    "acts": ("summary",),
    "chapters": ("synopsis", "notes", "notes_onward"),
    "threads": ("truth", "known_to", "learns", "clues", "payoff"),
}
_REFS = {"card": ("chapter_plan_ref", "chapter_plan"), "summary": ("summaries_ref", "summaries")}


@dataclass(frozen=True)
class BookField:
    """One text, without the author's comments.

    `key` is its kind (`story`, `lore`, `card`, `summary` or `fact`) and then the path to it, parted by slashes.
    `locked` says why it may not be changed. `fact` is the one that it states, if any.
    """

    key: str
    label: str
    text: str
    locked: str = ""
    chapter_id: int = 0
    fact: Fact | None = None

    @property
    def kind(self) -> str:
        return self.key.partition("/")[0]

    @property
    def is_clue(self) -> bool:
        return self.key.startswith("story/threads/") and self.key.endswith("/clue")

    @property
    def is_truth(self) -> bool:
        return self.key.startswith("story/threads/") and self.key.endswith("/truth")

    def as_paragraph(self) -> Paragraph:
        return Paragraph(self.text, label=self.label, note=self.key)


def list_fields(project: Project) -> dict[str, BookField]:
    """List every text that is not blank, by key. Lore's secrets are not among them."""
    lore = (
        BookField(f"lore/{e.id}", f"lore: {e.title}", e.public_text, "The entry is locked." * e.locked)
        for e in project.lore.entries()
    )
    own = (project.canon.fact(each.id) for each in project.decisions.statements())
    facts = (_fact_field(fact, "your own fact") for fact in own if fact and fact.relation not in NAMING)
    found = (*_story_fields(project.story.load()), *lore, *facts, *_chapter_fields(project))
    return {each.key: each for each in found if each.text.strip()}


def paths_under(prefix: str, texts: Mapping[str, str]) -> dict[str, str]:
    """Pick the texts whose keys start with these steps, and key them by the rest of the path."""
    return {key.removeprefix(f"{prefix}/"): text for key, text in texts.items() if key.startswith(f"{prefix}/")}


def fits_story(story: Story, key: str, text: str) -> bool:
    """Tell whether a field of the story may hold this text, which could be too long for it."""
    try:
        Story(**_with_texts(story.model_dump(mode="json"), paths_under("story", {key: text})))
    except ValidationError:
        return False
    return True


def story_file_texts(project: Project, texts: Mapping[str, str]) -> dict[str, str]:
    """Write out each story file that these fields change, by part. Its layout and comments stay."""
    old, files = project.story.load(), project.story.texts()
    new = Story(**_with_texts(old.model_dump(mode="json"), paths_under("story", texts)))
    changed = (part for part in PARTS if file_data(part, new) != file_data(part, old))
    return {part: render_story_file(part, new, files[part], old) for part in changed}


def commit_story_files(project: Project, files: Mapping[str, str]) -> None:
    """Make these the texts of the story's files, by part, and owe a sweep for what they now say."""
    edits = project.story.parse_edits(files, just_edited=False)
    notes = story_notes(project.story.load()), story_notes(without_field_comments(edits.story))
    project.continuity.records.owe(former_notes(*notes))
    project.story.commit(edits.story, edits)


def lore_contents(project: Project, texts: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """Give the present and the new content of each lore entry that these fields change, with its comments, by id."""
    new = paths_under("lore", texts)
    entries = (each for each in project.lore.entries() if each.id in new)
    return {each.id: (each.content_md, restore_field_comments(each.content_md, new[each.id])) for each in entries}


def commit_lore(project: Project, contents: Mapping[str, str]) -> None:
    """Give lore entries new contents, by id."""
    project.lore.save_many(
        lambda entries: [each.changed({"content_md": contents[each.id]}) for each in entries if each.id in contents],
        is_edit=True,
    )


def with_new_fields(project: Project, version: Version, texts: Mapping[str, str]) -> Version:
    """Return the version with those of these texts that are its cards' or its summary's. Nothing is committed."""
    refs, name = dict(version.refs), chapter_identifier(version.chapter_id)
    for kind, (ref, content_type) in _REFS.items():
        if ref in refs and (own := paths_under(f"{kind}/{version.chapter_id}", texts)):
            data = _with_texts(project.content.load_json(refs[ref]), own)
            refs[ref] = project.content.save_json(data, content_type, name)
    return version.model_copy(update={"refs": refs})


def restated_fact(project: Project, fact_id: str, sentence: str) -> Statement | None:
    """Make one of the author's facts say this, if only its value or its other entity differs."""
    if not (old := next((each for each in project.decisions.statements() if each.id == fact_id), None)):
        return None
    before, found, after = old.as_fact().sentence.rpartition(old.target_entity or old.value or "\n")
    if not (found and sentence.startswith(before) and sentence.endswith(after)):
        return None
    other = sentence[len(before) : len(sentence) - len(after)]
    if old.target:
        known = project.canon.graph().get_names(other, END).resolve(other)
        fits = known and known.type == old.target_type and known != old.subject
        return old.model_copy(update={"target_entity": known.name}) if known and fits else None
    value = normalise_value(old.relation_type, other) if old.relation_type in RELATIONS else other
    return old.model_copy(update={"value": value}) if value else None


def _story_fields(story: Story) -> Iterator[BookField]:
    data = story.model_dump(mode="json")
    for name in _OF_THE_STORY["bible"]:
        locked = "The field is locked." * (name in story.bible.locked)
        for path, text in _texts(data["bible"].get(name), f"story/bible/{name}"):
            yield BookField(path, f"the bible, {_words(name)}", text, locked)
    labels = {"cast": "the sheet of {name}", "acts": "act {n}", "chapters": "chapter {n} in the outline"}
    for part, label in (labels | {"threads": "the thread “{name}”"}).items():
        for index, item in enumerate(data.get(part, ())):
            owner = label.format(name=item.get("name"), n=index + 1)
            for name in _OF_THE_STORY[part]:
                for path, text in _texts(item.get(name), f"story/{part}/{index}/{name}"):
                    yield BookField(path, f"{owner}, {_words(name)}", text)


def _chapter_fields(project: Project) -> Iterator[BookField]:
    accepted = project.chapters.accepted()
    for slot in (slot for slot in project.chapters.slots() if slot.version):
        refs, locked = accepted[slot.id].refs, f"Chapter {slot.number} is locked." * slot.locked
        for index, card in enumerate(project.content.load_json(refs["chapter_plan_ref"])):
            for name in CARD_TEXTS:
                label = f"the card of scene {slot.number}:{index + 1}, {_words(name)}"
                for path, text in _texts(card.get(name), f"card/{slot.id}/{index}/{name}"):
                    yield BookField(path, label, text, locked, slot.id)
        summary = project.content.load_json(refs["summaries_ref"]) if "summaries_ref" in refs else None
        for path, text in _texts(summary, f"summary/{slot.id}"):
            yield BookField(path, f"the summary of chapter {slot.number}", text, locked, slot.id)
        for each in project.canon.proposals(chapter_id=slot.id):
            if each.status != "rejected" and each.fact.relation not in NAMING:
                yield _fact_field(each.fact, f"a fact of chapter {slot.number}", locked, slot.id)


def _fact_field(fact: Fact, label: str, locked: str = "", chapter_id: int = 0) -> BookField:
    return BookField(f"fact/{fact.id}", label, fact.sentence, locked, chapter_id, fact)


def _words(name: str) -> str:
    return name.replace("_", " ")


def _texts(value: Any, path: str) -> Iterator[tuple[str, str]]:
    """Yield each text in parsed JSON, with the path to it."""
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, list | dict):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(part, f"{path}/{step}")


def _with_texts(data: Any, texts: Mapping[str, str]) -> Any:
    """Put each text at its path in parsed JSON, which is changed in place."""
    for path, text in texts.items():
        steps: Sequence[int | str] = [int(step) if step.isdigit() else step for step in path.split("/")]
        holder = data
        for step in steps[:-1]:
            holder = holder[step]
        holder[steps[-1]] = text
    return data

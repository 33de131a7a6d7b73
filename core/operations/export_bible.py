"""Gather a story bible from the canon, the lore and the story files, as of the end of a chapter."""

from collections.abc import Sequence

from core.book.chapters import Version
from core.context.prompt_items import fact_item
from core.continuity.plan_parts import updated_story
from core.continuity.secret_screen import SecretScreen
from core.formats.exporting import spoilers
from core.formats.exporting.bible import BibleContents, bible_edition
from core.formats.exporting.edition import Edition
from core.formats.exporting.spoilers import SpoilerFilter, Subject
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.knowledge.fact_validity import canonical_entities, entities_in, facts_that_hold, telling_order
from core.project import Project
from core.story.base import without_field_comments
from core.story.facts import Entity, Fact
from core.story.lore import LoreEntry
from core.story.plan import Story
from core.story.position import START
from core.story.relations import APPEARS_IN, DESCRIBING
from core.story.thread_plan import hidden_after
from core.text.words import fold


def story_bible(project: Project, title: str, author: str, through: int | None) -> Edition:
    """Gather the story bible for a reader who has reached the end of chapter `through`."""
    slots, accepted = project.chapters.slots(), project.chapters.accepted()
    written = {slot.number: accepted[slot.id] for slot in slots if slot.id in accepted}
    last = max((number for number in written if through is None or number <= through), default=0)
    story = updated_story(project.story.load(), project.continuity.overtaken(last + 1))
    is_whole = through is None or last == len(slots)
    screen = SecretScreen(project.continuity.records, () if is_whole else hidden_after(story.threads, last))
    story = _without_secrets(story, screen)
    known = [fact for fact in project.canon.facts_of([BEFORE_THE_STORY, *accepted]) if fact.authority != "pending"]
    facts = [fact for fact in known if fact.position.chapter <= last]
    lore = [without_field_comments(entry) for entry in project.lore.entries()]
    facts = [fact for fact in facts if fact.authority != "author" or not _tells(screen, fact_item(fact).text)]
    spoiler_filter = None
    if not is_whole:
        scenes = {number: _texts(project, version, "scene_drafts_ref") for number, version in written.items()}
        read = [scene for number in scenes if number <= last for scene in scenes[number]]
        unread = [scene for number in scenes if number > last for scene in scenes[number]]
        spoiler_filter = SpoilerFilter(spoilers.names_in(known, lore), read, unread)
        facts = [fact for fact in facts if not spoilers.is_untimed_twist(fact)]
    subjects = _subjects(facts, spoiler_filter)
    # A model describes an imported book after reading all of it.
    has_hindsight = not is_whole and project.story.is_imported()
    for sheet in () if has_hindsight else story.cast:
        if subject := subjects.get(Entity("Character", sheet.name)):
            subject.sheets.append(spoilers.told_sheet(sheet, is_whole=is_whole))
    entries = list({id(subject): subject for subject in subjects.values()}.values())
    public = [entry for entry in lore if not _tells(screen, f"{entry.title}: {entry.public_text}")]
    entries += _add_lore(entries, public, last if through is None else through, spoiler_filter)
    contents = BibleContents(
        through=last,
        length=sum(version.length for number, version in written.items() if number <= last),
        plan=story.bible.model_copy(
            update={
                "premise": story.bible.premise * is_whole,
                "world_rules": () if has_hindsight else story.bible.world_rules,
            }
        ),
        subjects=entries,
        chapters=[
            (number, version.title, " ".join(_texts(project, version, "summaries_ref")))
            for number, version in written.items()
            if number <= last
        ],
        threads=[
            thread
            for thread in project.threads.threads(story, before=last + 1)
            # Even the name of a planned thread tells a reader what to watch.
            if not thread.plan or (thread.last_chapter and (is_whole or not thread.is_open))
        ],
    )
    return bible_edition(contents, title, author, spoiler_filter.redact if spoiler_filter else str)


def _without_secrets(story: Story, screen: SecretScreen) -> Story:
    """Word the sheets and rules as a writer sees them. While a secret is kept, those that no model screened are cut."""

    def shown(text: str) -> str:
        return screen.texts([text])[0] if screen.has_seen(text) else ""

    fields = ("role", "description", "voice", "want")
    cast = (sheet.model_copy(update={name: shown(getattr(sheet, name)) for name in fields}) for sheet in story.cast)
    bible = {name: shown(getattr(story.bible, name)) for name in ("genre", "style")}
    rules = tuple(filter(None, map(shown, story.bible.world_rules)))
    return story.model_copy(
        update={"cast": tuple(cast), "bible": story.bible.model_copy(update=bible | {"world_rules": rules})}
    )


def _tells(screen: SecretScreen, text: str) -> bool:
    return screen.texts([text]) != [text]


def _texts(project: Project, version: Version, name: str) -> list[str]:
    return project.content.load_list_of_texts(version.refs[name]) if name in version.refs else []


def _subjects(facts: Sequence[Fact], spoiler_filter: SpoilerFilter | None) -> dict[Entity, Subject]:
    """Gather the people, places and things, under each of their names."""
    canonical = canonical_entities(entities_in(facts), facts)
    found = spoilers.subjects(canonical, facts, spoiler_filter)
    for fact in sorted(facts, key=telling_order):
        if fact.relation == APPEARS_IN and fact.position != START and canonical[fact.subject] in found:
            found[canonical[fact.subject]].appearances.append(fact)
    for fact in facts_that_hold((fact for fact in facts if fact.filed_under in DESCRIBING), canonical):
        ends = [found.get(end) for end in (fact.subject, fact.target) if end]
        if all(ends):
            spoilers.file_fact(fact, *filter(None, ends))
    return {entity: found[root] for entity, root in canonical.items() if root in found}


def _add_lore(
    subjects: list[Subject], lore: Sequence[LoreEntry], chapter: int, spoiler_filter: SpoilerFilter | None
) -> list[Subject]:
    """Add each lore entry to the subject of its name. Returns new subjects for those that have none."""
    named = {(each.type, fold(name)): each for each in subjects for name in (*each.aliases, each.name)}
    added, of_any_type = [], {name: each for (_, name), each in named.items()}
    for entry in lore:
        is_early = spoiler_filter and entry.from_chapter is None and entry.title in spoiler_filter.later
        if not entry.enabled or (entry.from_chapter or 0) > max(chapter, 1) or is_early:
            continue
        subject = named.get((entry.type, fold(entry.title)))
        if not subject and entry.type == "Concept":  # The type of an entry for which the author chose none.
            subject = of_any_type.get(fold(entry.title))
        if not subject:
            subject = named[entry.type, fold(entry.title)] = Subject(entry.type, entry.title)
            added.append(subject)
        aliases = [
            alias
            for alias in entry.aliases
            if not spoiler_filter or (alias in spoiler_filter.met and spoilers.is_plain_alias(entry.title, alias))
        ]
        subject.aliases += [alias for alias in aliases if alias not in (subject.name, *subject.aliases)]
        subject.lore.append(entry.public_text)
        if spoiler_filter:
            spoiler_filter.show([entry.title])
    return added

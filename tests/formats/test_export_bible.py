"""`saga export --bible` tells what the story has told, and no more."""

import re

import docx
import pytest

from core.languages.en.bible_labels import LABELS
from core.operations.export import export
from core.progress import Progress
from core.story.facts import Entity
from core.story.relations import DESCRIBING, ENTITY_TYPES, RELATIONS
from core.sync.edits import apply_edits
from tests.support.editions import CHINESE, shelve
from tests.support.shelf import accept_chapter, proposal

MARA, STRANGER, TOM = (Entity("Character", name) for name in ("Mara Voss", "the stranger", "Tom Reed"))
KEY = Entity("Item", "brass key")
CAST = """characters:
  - name: Mara Voss
    aliases: [Mara, Nightjar]
    role: traitor
    description: A harbour pilot. She is hunted by Ilse Kern. Kern is cruel.
    arc: She sank the Gannet.
  - name: Ilse Kern
    description: A customs officer.
"""


@pytest.fixture
def bible(book):
    book.start(chapters=3)
    (book.root / "story/characters.yaml").write_text(CAST)
    with book.open() as project:
        apply_edits(project, Progress())
        first = [(MARA, "APPEARS_IN", "scene"), (STRANGER, "APPEARS_IN", "scene"), (MARA, "OWNS", KEY)]
        second = [(TOM, "ALSO_CALLED", STRANGER), (TOM, "status", "dead"), (TOM, "OWNS", KEY)]
        facts = [proposal(1, 1, *fact) for fact in first] + [proposal(1, 1, MARA, "eye_colour", "green", 0.75)]
        opening = "Mara Voss hid the brass key from the stranger. Some spoke of Nightjar."
        accept_chapter(project, 1, [opening], "A key is hidden.", facts)
        ending = "The stranger was Tom Reed. Ilse Kern shot him on Gull Rock."
        accept_chapter(project, 2, [ending], "A man is shot.", [proposal(2, 1, *fact) for fact in second])
        for entry in [
            {"title": "Saltmouth", "type": "Location", "content_md": "A port.\n\n- Tolls", "secrets_md": "Sinking."},
            {"title": "Mara Voss", "type": "Character", "content_md": "Born at sea.", "aliases": ["Widow"]},
            {"title": "Gull Rock", "type": "Location", "content_md": "A reef."},
            {"title": "The Pact", "content_md": "Signed in ink.", "from_chapter": 2},
            {"title": "The Flood", "content_md": "Still ahead.", "from_chapter": 3},
            {"title": "Kraken", "content_md": "Cut.", "enabled": False},
        ]:
            project.lore.add(entry)
        yield lambda **options: export(project, "md", bible=True, **options).decode()


def test_the_whole_bible_joins_sheets_lore_and_facts_without_secrets(bible):
    text = bible()
    assert "### Mara Voss\n\nA harbour pilot. She is hunted by Ilse Kern. Kern is cruel.\n\nBorn at sea.\n\n" in text
    assert "- Also called: Mara, Nightjar, Widow\n- Role: traitor\n" in text
    assert (
        "### Tom Reed\n\n- Also called: the stranger\n- Status: dead (chapter 2)\n- Has: brass key (chapter 2)" in text
    )
    assert "### brass key\n\n- Held by: Tom Reed (chapter 2)" in text
    assert all(words in text for words in ("A customs officer.", "Signed in ink.", "A reef.", "A man is shot."))
    assert not re.findall("Sinking|Gannet|Flood|Kraken|green", text)


def test_through_a_chapter_nothing_later_shows(bible):
    text = bible(through=1)
    assert (
        "### Mara Voss\n\nA harbour pilot.\n\nBorn at sea.\n\n- Also called: Mara\n- Has: brass key (chapter 1)" in text
    )
    assert all(words in text for words in ("### the stranger", "A port.\n\n- Tolls", "A key is hidden."))
    assert not re.findall(
        "Tom|Kern|Ilse|customs|Nightjar|Widow|traitor|dead|shot|Gull|Pact|Sinking|Gannet|ledger", text
    )


def test_someone_goes_by_the_part_of_their_name_that_has_been_told(book):
    with book.start(chapters=2).open() as project:
        accept_chapter(project, 1, ["Tom rowed."], "", [proposal(1, 1, TOM, "APPEARS_IN", "scene")])
        accept_chapter(project, 2, ["He was Tom Reed, the heir."], "")
        text = export(project, "md", bible=True, through=1).decode()
    assert ("### Tom\n" in text, "Reed" in text) == (True, False)


def test_facts_that_await_review_are_reported(bible, book, tmp_path):
    assert "await review are left out (1)" in book.ok("export", tmp_path / "bible.txt", "--bible").err
    assert "Mara Voss\n---------\n\nA harbour pilot." in (tmp_path / "bible.txt").read_text()


def test_a_chinese_bible_in_word(book, tmp_path):
    shelve(book, CHINESE).ok("canon", "add", "林岚", "status", "dead")
    book.ok("export", tmp_path / "bible.docx", "--bible")
    paragraphs = [(each.style.name, each.text) for each in docx.Document(tmp_path / "bible.docx").paragraphs]
    assert {("Heading 1", "人物"), ("Heading 2", "林岚"), ("List Bullet", "状态：已故（第2章）")} <= set(paragraphs)


def test_every_type_and_relation_has_a_label():
    known = [name for name in DESCRIBING if name in RELATIONS]
    one_way = [f"{name} reversed" for name in known if RELATIONS[name].targets and not RELATIONS[name].mutual]
    assert {*ENTITY_TYPES, *known, *one_way} <= set(LABELS)

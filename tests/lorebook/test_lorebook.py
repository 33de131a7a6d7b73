"""Lore entries: keeping them, and what a text calls up."""

import dataclasses
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import Engine, event

from core.errors import InputError
from core.storage.locks import lock_book
from core.story.lore import LoreEntry

SLOW = "/(a|aa)+$/"
BAIT = "a" * 80 + "!"


@pytest.fixture
def lore(book):
    with book.start().open() as project:
        yield project.lore


def titles(lore, text, chapter=1):
    return [entry.title for entry in lore.triggered(text, chapter).entries]


def test_names_and_keys_match_whole_words_and_chinese_substrings(lore):
    lore.add({"title": "Ann", "aliases": ["the pilot"], "triggers": {"keywords": ["李明", "🔥", r"/\bship-\d+/i"]}})

    for text in ("ANN's coat", "Ask the\npilot.", "他说李明来了", "a 🔥!", "On Ship-12"):
        assert titles(lore, text) == ["Ann"], text
    for text in ("Announce it", "the pilothouse", "李先生明天来", "ship-x", ""):
        assert titles(lore, text) == [], text


def test_keys_match_in_thai_and_korean_and_in_either_number(lore):
    for title in ("มังกร", "흑룡", "용", "Wardens", "Grey Wolf", "Ferry", "Hi"):
        lore.add({"title": title})
    lore.add({"title": "Miles", "type": "Character"})

    assert titles(lore, "เขาเห็นมังกรบินข้ามภูเขา") == ["มังกร"]
    assert titles(lore, "흑룡이 산을 넘었다.") == ["흑룡"]
    assert titles(lore, "용들은 Miles를 보았다.") == ["Miles", "용"]
    assert titles(lore, "A warden fed the grey wolves on the ferries.") == ["Ferry", "Grey Wolf", "Wardens"]
    assert titles(lore, "용기를 사용했다. His last mile.") == []


def test_conditions_bind_the_title_too(lore):
    conditions = {"and_keywords": ["night", "fog"], "any_keywords": ["bell", "horn"], "not_keywords": ["dream"]}
    lore.add({"title": "Wreck", "triggers": conditions})

    assert titles(lore, "wreck night fog horn") == ["Wreck"]
    for text in ("night fog horn", "wreck night horn", "wreck night fog", "wreck night fog horn dream"):
        assert titles(lore, text) == [], text


def test_locked_entries_come_first_once_their_chapter_is_reached(lore):
    lore.add({"title": "Low", "priority": 2})
    lore.add({"title": "High", "priority": 9})
    lore.add({"title": "Law", "priority": 1, "locked": True, "from_chapter": 3})
    lore.add({"title": "Off", "locked": True, "enabled": False})

    assert titles(lore, "low high", 3) == ["Law", "High", "Low"]
    assert titles(lore, "low high off", 2) == ["High", "Low"]
    assert lore.triggered("off", 2).left_out == [("Off", "it is disabled"), ("Law", "it may be used from chapter 3")]


def test_the_path_to_a_prompt_never_reads_the_secrets(lore):
    lore.add({"title": "Ilse", "content_md": "A captain.", "secrets_md": "She sank it."})
    statements = []

    def listen(_connection, _cursor, statement, *_):
        statements.append(statement)

    event.listen(Engine, "before_cursor_execute", listen)
    try:
        (entry,) = lore.triggered("Ilse", 1).entries
    finally:
        event.remove(Engine, "before_cursor_execute", listen)

    assert list(dataclasses.asdict(entry)) == ["id", "type", "title", "content_md", "priority", "locked"]
    assert "content_md" in " ".join(statements)
    assert "secrets_md" not in " ".join(statements)


def test_an_edit_beside_a_run_is_seen_by_its_next_scan(book, lore):
    assert titles(lore, "the tide") == []
    with lock_book(book.root):
        book.ok("lore", "add", "Tide")
        assert titles(lore, "the tide") == ["Tide"]
        book.ok("lore", "remove", "tide")
        assert titles(lore, "the tide") == []


def test_edits_from_many_threads_all_hold(lore):
    lore.add({"title": "Tide"})
    changes = [{"priority": 9}, {"locked": True}, {"content_md": "High."}, {"secrets_md": "Low."}]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda change: (lore.edit("Tide", change), lore.triggered("tide", 1)), changes))

    entry = lore.find("Tide")
    assert (entry.priority, entry.locked, entry.content_md, entry.secrets_md) == (9, True, "High.", "Low.")


@pytest.mark.slow
def test_slow_regex_keys_share_one_budget(lore):
    slow = [LoreEntry(id=f"s{n}", title=f"Slow {n}", triggers={"keywords": [f"/(a|aa)+$|x{n}/"]}) for n in range(14)]
    lore.save_many(lambda _: slow)
    lore.add({"title": "Plain", "priority": 1, "triggers": {"keywords": [SLOW]}})

    result = lore.triggered(f"plain {BAIT}", 1)

    assert [entry.title for entry in result.entries] == ["Plain"]
    assert len(result.left_out) == 14
    assert "timed out" in result.left_out[0][1]
    assert "had run out" in result.left_out[-1][1]


@pytest.mark.parametrize("key", ["/(/", "/((a{999}){999}){999}/", "/a{99999999}/", "/(?x)a{9 9 9 9 9 9}/", "/(?R)/"])
def test_a_regex_key_that_is_invalid_or_costly_to_compile_is_refused(lore, key):
    with pytest.raises(InputError, match="regex key"):
        lore.add({"title": "X", "triggers": {"keywords": [key]}})
    assert lore.entries() == []


def test_lore_and_its_history_outlive_the_database(book, tmp_path):
    (tmp_path / "more.json").write_text('[{"title": "Quay", "content_md": "Stone."}, {"title": "Gone"}]')
    book.start().ok("lore", "add", "Ilse", "--content", "First words.", "--secrets", "She sank it.")
    book.ok("lore", "edit", "Ilse", "--content", "Second words.")
    book.ok("lore", "import", tmp_path / "more.json")
    book.ok("lore", "remove", "Gone")
    before = book.json("lore", "list")

    for path in book.root.glob(".saga/book.db*"):
        path.unlink()

    assert book.json("lore", "list") == before
    assert "First words." in book.read(".saga/journal.jsonl")
    assert "Stone." in book.read(".saga/content/lore/import_v1.json")


def test_the_commands_add_edit_and_test_an_entry(book):
    options = ("--type", "location", "--alias", "Ash", "--keyword", "quay", "--and-keyword", "fog", "--from-chapter", 2)
    added = book.start().json("lore", "add", "Ashport", "--content", "[red]A port\x1b[2J", *options)

    assert added == {
        "id": added["id"],
        "type": "Location",
        "title": "Ashport",
        "aliases": ["Ash"],
        "content_md": "[red]A port",
        "secrets_md": "",
        "triggers": {"keywords": ["quay"], "and_keywords": ["fog"]},
        "priority": 5,
        "locked": False,
        "from_chapter": 2,
        "enabled": True,
    }
    assert "[red]A port" in book.ok("lore", "list", "ashport").out
    assert book.json("lore", "test", "Fog on the quay") == [added]
    assert "from chapter 2" in book.ok("lore", "test", "Fog on the quay", "--chapter", 1).out

    edited = book.json("lore", "edit", added["id"], "--and-keyword", "", "--from-chapter", 0)
    assert edited == added | {"triggers": {"keywords": ["quay"], "and_keywords": []}, "from_chapter": None}
    assert "nothing changed" in book.ok("lore", "edit", "Ashport", "--priority", 5).out


def test_bad_commands_name_the_cause(book):
    book.start().ok("lore", "add", "Twin")
    book.ok("lore", "add", "Twin")
    cases = {
        ("remove", "Twin"): "Name one by id",
        ("remove", "Nobody"): "No lore entry",
        ("edit", "Twin"): "Nothing to change",
        ("add", " "): "title",
        ("add", "X", "--priority", 11): "priority is 11",
        ("add", "X", "--type", "Dragon"): "'Location'",
    }
    for arguments, cause in cases.items():
        result = book.run("lore", *arguments)
        assert (result.code, cause in result.err) == (2, True), result.err
    assert len(book.json("lore", "list")) == 2


def test_the_kept_shortlist_follows_edits_and_survives_damage(book):
    text = "The salt wolves met Ann at the old harbour light."
    with book.start().open() as project:
        for title in ("Salt Wolf", "The Old Harbour Light", "The New Harbour Light", "Ferry"):
            project.lore.add({"title": title})
        assert titles(project.lore, text) == ["Salt Wolf", "The Old Harbour Light"]
    with book.open() as project:
        project.lore.remove("Salt Wolf")
        project.lore.edit("Ferry", {"aliases": ["Ann"]})
    for _ in range(3):
        with book.open() as project:
            assert titles(project.lore, text) == ["Ferry", "The Old Harbour Light"]
        cache = book.root / ".saga/cache.db"
        cache.write_bytes(cache.read_bytes().replace(b'"ann"', b'"tom"'))

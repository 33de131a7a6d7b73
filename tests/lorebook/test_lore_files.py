"""Lorebook files, in and out."""

import base64
import json
import struct
import zlib

import pytest

CARD = {
    "spec": "chara_card_v3",
    "data": {
        "name": "Ilse",
        "description": "{{char}} is a captain.",
        "character_book": {
            "entries": [
                {"keys": ["ship"], "content": "@@depth 2\n{{char}} owns it.{{// Stolen.}}", "insertion_order": 1},
                {"keys": ["gulls?"], "name": "Gulls", "content": "{{user}} feeds them.", "use_regex": True},
            ]
        },
    },
}
NOVELAI = {
    "lorebookVersion": 6,
    "categories": [{"id": "c", "name": "Locations", "enabled": False}],
    "entries": [
        {"displayName": "Quay", "text": "Stone.", "keys": ["dock"], "category": "c"},
        {
            "displayName": "Omen",
            "text": "Bad.",
            "keys": ["red & moon", "comet"],
            "contextConfig": {"budgetPriority": 500},
        },
    ],
}


def png(*texts):
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)), (b"IDAT", zlib.compress(b"\0\0")), *texts]
    framed = (
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in [*chunks, (b"IEND", b"")]
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def embedded(keyword, document):
    return b"tEXt", keyword + b"\0" + base64.b64encode(json.dumps(document).encode())


def world(*entries):
    return {"entries": {str(uid): {"uid": uid, "content": "Text.", **entry} for uid, entry in enumerate(entries)}}


@pytest.fixture
def load(book, tmp_path):
    book.start()

    def load(document, *options, name="lore.dat", run=book.json):
        (tmp_path / name).write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        return run("lore", "import", tmp_path / name, *options)

    return load


def listed(book):
    return {entry["title"]: entry for entry in book.json("lore", "list")}


def called(book, text):
    return [entry["title"] for entry in book.json("lore", "test", text)]


def notes(report):
    return " ".join(note["note"] for note in report["notes"])


def test_secondary_keys_keep_their_logic(book, load):
    both = {"key": ["sea"], "keysecondary": ["fog", "ice"]}
    logics = ({**both, "comment": name, "selectiveLogic": n} for n, name in enumerate(["Any", "NotAll", "None", "All"]))
    report = load(world(*logics, {**both, "comment": "Off", "selective": False}))

    assert called(book, "sea") == ["None", "NotAll", "Off"]
    assert called(book, "sea fog") == ["Any", "NotAll", "Off"]
    assert listed(book)["All"]["triggers"] == {"keywords": ["sea"], "and_keywords": ["fog", "ice"]}
    assert [note["entries"] for note in report["notes"] if "not all of fog, ice" in note["note"]] == [["NotAll"]]


def test_world_info_settings_are_carried_over_or_reported(book, load):
    report = load(
        world(
            {"key": ["law"], "constant": True, "order": 1},
            {"key": ["old"], "constant": True, "disable": True},
            {"key": "luck, /a{1,2}b/i", "probability": 30, "order": "250", "sticky": 2},
            {"key": ["/(/", "ok"], "comment": "Memo\nA spoiler."},
        )
    )

    entries = listed(book)
    assert [entry["priority"] for entry in entries.values()] == [4, 5, 6, 5]
    assert entries["luck"]["triggers"]["keywords"] == ["luck", "/a{1,2}b/i"]
    assert (entries["Memo"]["triggers"]["keywords"], entries["Memo"]["secrets_md"]) == (["ok"], "Memo\nA spoiler.")
    assert called(book, "old") == ["law"]
    for word in ("Probability", "Sticky", "Disabled", "not valid"):
        assert word in notes(report)


@pytest.mark.parametrize(
    "document",
    [
        CARD,
        json.dumps(CARD).encode("utf-16"),
        png(embedded(b"chara", {"spec": "chara_card_v2", "data": {}}), embedded(b"ccv3", CARD)),
        png((b"zTXt", b"chara\0\0" + zlib.compress(base64.b64encode(json.dumps(CARD).encode())))),
    ],
    ids=["json", "utf-16", "png", "compressed png"],
)
def test_a_card_is_read_in_each_of_its_forms(book, load, document):
    report = load(document, "--character")

    entries = listed(book)
    assert (entries["ship"]["content_md"], entries["ship"]["secrets_md"]) == ("Ilse owns it.", "Stolen.")
    assert (entries["Ilse"]["type"], entries["Ilse"]["content_md"]) == ("Character", "Ilse is a captain.")
    assert called(book, "A gull") == ["Gulls"]
    assert "@@depth" in notes(report)
    assert "{{user}}" in notes(report)


def test_numbered_entries_in_a_pasted_code_block_keep_their_order(load):
    entries = {"10": {"key": ["late"]}, "2": {"key": ["early"], "content": "Text."}}
    report = load(f"```json\n{json.dumps({'entries': entries})}\n```\n".encode())

    assert report["added"] == ["early", "late"]
    assert report["notes"] == [{"note": "The file gives no text for the entry.", "entries": ["late"]}]


def test_a_standalone_lorebook_is_read(load):
    report = load({"spec": "lorebook_v3", "data": CARD["data"]["character_book"]})
    assert (report["format"], report["added"]) == ("lorebook V3", ["ship", "Gulls"])


@pytest.mark.parametrize("document", [NOVELAI, png(embedded(b"naidata", NOVELAI))], ids=["json", "png"])
def test_a_novelai_lorebook_is_read(book, load, document):
    load(document)

    assert [(e["type"], e["enabled"], e["priority"]) for e in listed(book).values()] == [
        ("Location", False, 5),
        ("Concept", True, 6),
    ]
    assert called(book, "The moon was red.") == called(book, "A comet.") == ["Omen"]
    assert called(book, "The moon over the dock.") == []


def test_our_own_list_is_read_leniently_and_never_doubled(book, load):
    ours = [
        {"id": 1, "type": "ITEM", "title": "Ledger", "aliases": None, "triggers": None, "priority": None},
        {"title": "Half \ud83d", "content_md": "Text.", "colour": "red"},
    ]
    assert "`colour`" in notes(load(ours))
    assert load(ours, name="copy.json")["unchanged"] == ["Ledger", "Half"]
    assert load(book.json("lore", "list"))["unchanged"] == ["Ledger", "Half"]
    assert load([{"id": 1, "title": "Lantern"}], name="other.json")["added"] == ["Lantern"]
    assert load([{"title": "Half", "content_md": "New."}], name="other.json")["updated"] == ["Half"]
    assert [entry["type"] for entry in listed(book).values()] == ["Item", "Concept", "Concept"]


def test_a_new_edition_updates_and_keeps_secrets_while_a_namesake_is_added(book, load):
    load(world({"key": ["sea"]}))
    book.ok("lore", "edit", "sea", "--secrets", "It is dry.")

    assert load(world({"key": ["sea"], "content": "Salt."}))["updated"] == ["sea"]
    assert load(world({"key": ["sea"], "content": "Far."}), name="other.json")["added"] == ["sea"]
    assert [(e["content_md"], e["secrets_md"]) for e in book.json("lore", "list")] == [
        ("Salt.", "It is dry."),
        ("Far.", ""),
    ]


def test_a_bad_file_changes_nothing_and_names_the_cause(book, load):
    cases = [
        (b"", "empty"),
        (b'[{"title": "A"},\n]', "line 2"),
        (b"[" * 100_000, "nested"),
        (b"[" * 40 + b"]" * 40, "nested"),
        (b'{"entries": {"0": {"key": ["a"]}, "0": {"key": ["b"]}}}', "twice"),
        (b" " * (32 * 1024 * 1024 + 1), "limit"),
        ([{}] * 20_001, "20,000 entries"),
        ({"name": "package"}, "not a lorebook"),
        ([], "no lore entries"),
        ({"spec": "chara_card_v2", "data": {"name": "Ilse"}}, "--character"),
        ([{"title": "Good"}, {"title": "Bad", "priority": 11}], "Entry 2"),
        (world({"key": ["a"]}, {"key": [["b"]]}), "Entry 2"),
        (png(), "holds no character card"),
        (png(embedded(b"chara", CARD))[:-40], "damaged"),
    ]
    for document, cause in cases:
        result = load(document, run=book.run)
        assert (result.code, cause in result.err) == (2, True), result.err
    assert listed(book) == {}


def test_exports_come_back_and_world_info_holds_no_secret(book, load, tmp_path):
    entry = {"title": "Ilse", "type": "Character", "aliases": ["Captain"], "secrets_md": "She sank it.", "priority": 9}
    load([entry | {"from_chapter": 3, "triggers": {"keywords": ["helm"], "and_keywords": ["sea", "fog"]}}])
    before = listed(book)
    book.ok("lore", "export", tmp_path / "ours.json")
    said = book.ok("lore", "export", tmp_path / "tavern.json", "--format", "sillytavern").out

    written = (tmp_path / "tavern.json").read_text()
    record = json.loads(written)["entries"]["0"]
    assert (record["key"], record["selectiveLogic"]) == (["Ilse", "Captain", "helm"], 3)
    assert "sank" not in written
    assert "Secrets were left out" in said
    assert book.json("lore", "import", tmp_path / "tavern.json")["unchanged"] == ["Ilse"]

    book.ok("lore", "remove", "Ilse")
    book.ok("lore", "import", tmp_path / "ours.json")
    assert listed(book) == before


def test_an_export_replaces_only_an_untouched_export(book, load, tmp_path):
    target = tmp_path / "out.json"
    load([{"title": "Quay"}])
    book.ok("lore", "export", target)
    book.ok("lore", "add", "Tide")
    book.ok("lore", "export", target)

    target.write_text("Mine.")
    assert "--force" in book.run("lore", "export", target).err
    assert target.read_text() == "Mine."
    for own in (".saga/journal.jsonl", "chapters/chapter_001.md", "story/bible.yaml", "saga.toml"):
        assert "the book's own files" in book.run("lore", "export", book.root / own, "--force").err
    book.ok("lore", "export", target, "--force")
    assert len(json.loads(target.read_text())) == 2


def test_importing_again_keeps_edited_fields_until_asked_to_replace_them(book, tmp_path):
    book.start()
    (file := tmp_path / "lore.json").write_text('[{"title": "The bell", "content_md": "Iron.", "priority": 3}]')
    book.ok("lore", "import", file)
    book.ok("lore", "edit", "The bell", "--content", "Bronze.")

    def imported(content, *options):
        file.write_text(f'[{{"title": "The bell", "content_md": "{content}", "priority": 7}}]')
        kept, (entry,) = book.json("lore", "import", file, *options)["kept"], book.json("lore", "list")
        return kept, entry["content_md"], entry["priority"]

    assert imported("Iron.") == (["The bell"], "Bronze.", 7)
    assert imported("Iron.", "--replace-edits") == ([], "Iron.", 7)
    assert imported("Tin.") == ([], "Tin.", 7)

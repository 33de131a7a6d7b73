"""The model knows what is true at this point of the story, and nothing that comes later."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.context.pack import Item, Material, build_pack
from core.errors import InputError
from core.llm.tokens import estimate_tokens
from core.story.facts import Entity
from tests.support.book import Book
from tests.support.novelist import answer, filler, scene
from tests.support.shelf import accept_chapter, card, proposal
from tests.support.tale import claim, read_faithfully

MARA = Entity("Character", "Mara Voss")


def prompt(book, place):
    return "\n".join(message["content"] for message in book.json("context", place)["messages"])


def add_lore(book, *entries):
    (book.root / "lore.json").write_text(json.dumps(entries))
    book.ok("lore", "import", book.root / "lore.json")


def beats(*texts):
    return {"scenes": [{"beats": [text]} for text in texts]}


texts = st.builds(
    lambda word, times: f"{word} " * times + "End.",
    st.sampled_from(["salt", "李明", "a, b;", "12"]),
    st.integers(0, 900),
)
items = st.lists(st.builds(Item, st.just("item"), texts), max_size=8)
lockable = st.lists(st.builds(Item, st.just("item"), texts, st.booleans()), max_size=5)


@pytest.mark.slow
@settings(max_examples=150)
@given(st.integers(0, 40_000), lockable, items, items, lockable, items, items, items)
def test_a_pack_never_passes_its_budget_and_holds_all_that_is_locked(
    budget, bible, summaries, facts, lore, recalled, earlier, own
):
    material = Material(bible, summaries, facts, lore, recalled, lambda: iter(earlier), own)
    locked = {"bible": [i for i in bible if i.required], "lore": [i for i in lore if i.required]}
    needed = {name: sum(estimate_tokens(item.text) + 10 for item in found) for name, found in locked.items()}
    try:
        pack = build_pack(material, budget, estimate_tokens)
    except InputError:
        assert sum(needed.values()) > budget or needed["bible"] > 2_048 or needed["lore"] > 6_144
        return

    assert estimate_tokens(pack.text) <= budget
    assert all(item in pack.sections[name] for name, found in locked.items() for item in found)
    kept = sum(len(pack.sections[name]) for name in ("bible", "summaries", "facts", "lore"))
    dropped = sum(row.layer != "recent_layer" for row in pack.dropped)
    assert kept + dropped == len(bible) + len(summaries) + len(facts) + len(lore)


def test_layers_keep_to_their_shares_and_facts_and_lore_lend_each_other_room():
    many = [Item(str(n), filler(40, n), order=(n,)) for n in range(600)]

    def tokens(budget=32_000, **material):
        pack = build_pack(Material(**material), budget, estimate_tokens)
        return {name: spent for name, spent in pack.spent.items() if spent}

    full = {"bible": many, "summaries": many, "facts": many, "lore": many, "this_chapter": many}
    shares = {"bible": 2_048, "summaries": 4_096, "facts": 3_072, "lore": 3_072, "recent": 19_712}
    assert tokens(**full) == pytest.approx(shares, abs=250)
    assert tokens(8_000, **full) == pytest.approx({name: share / 4 for name, share in shares.items()}, abs=250)
    assert tokens(facts=many) == pytest.approx({"facts": 6_144}, abs=80)
    assert tokens(lore=many) == pytest.approx({"lore": 6_144}, abs=80)


places = st.tuples(st.integers(1, 4), st.integers(1, 2))


@pytest.mark.slow
@settings(max_examples=15)
@given(
    st.sets(places, min_size=1),
    st.lists(st.tuples(st.integers(1, 5), st.booleans()), max_size=3),
    st.integers(1_000, 32_000),
)
def test_a_pack_never_holds_a_later_fact_or_a_secret(tmp_path_factory, told, entries, budget):
    """Each fact, alias, page, summary and lore entry carries a mark of where it comes from."""
    book = Book(tmp_path_factory.mktemp("book")).start(chapters=4, scenes=2)
    with book.open() as project:
        for index, (since, locked) in enumerate(entries):
            fields = {"content_md": f"lore{index}x", "secrets_md": "hushed", "locked": locked, "from_chapter": since}
            project.lore.add({"title": f"Entry {index}", "aliases": ["Mara"], **fields})
        for chapter in range(1, 5):
            facts = [
                proposal(c, s, MARA, relation, Entity(kind, f"Mark{c}s{s}x{kind}"), confidence)
                for c, s in told
                if c == chapter
                for relation, kind, confidence in (("OWNS", "Item", 0.7), ("ALSO_CALLED", "Character", 0.98))
            ]
            pages = [f"Mara Voss saw page{chapter}s{place}x." for place in (1, 2)]
            accept_chapter(project, chapter, pages, f"page{chapter}s2x", facts)
        for at in [(chapter, place) for chapter in range(1, 5) for place in (1, 2)]:
            written = project.chapters.read(project.chapters.version(project.chapters.by_number(at[0])), at[0])
            cards = [card(at[0], place, beats=["Mara Voss saw it."]) for place in (1, 2)]
            material = project.sources.for_scene(project.story.load(), written, cards, at[1], None)
            text = build_pack(material, budget, estimate_tokens).text

            assert "hushed" not in text
            for c, s in [(c, s) for c in range(1, 5) for s in (1, 2)]:
                assert (c, s) < at or (f"Mark{c}s{s}x" not in text and f"page{c}s{s}x" not in text)
            for index, (since, locked) in enumerate(entries):
                assert (f"lore{index}x" in text) == (since <= at[0]) or (not locked and since <= at[0])
            assert budget < 8_000 or all(f"Mark{c}s{s}xItem (unconfirmed)" in text for c, s in told if (c, s) < at)


@pytest.mark.slow
def test_chapter_200_in_an_8k_window_still_knows_chapter_1(book, server, monkeypatch):
    monkeypatch.setenv("SAGA_CONTEXT_WINDOW", "8192")
    server.on("draft", scene("Mara Voss pocketed the brass key.", "The cellar had flooded at Candlemas."), at=(1, 1))
    read_faithfully(server)
    book.start(chapters=200).ok("write", "--count", 1)
    with book.open() as project:
        for number in range(2, 200):
            newer = proposal(number, 1, MARA, "OWNS", Entity("Item", f"trinket {number}"))
            accept_chapter(project, number, [filler(400, number)], filler(80, -number), [newer])
    server.on("ChapterOutline", beats("Someone needs the brass key to the cellar that flooded."))
    book.ok("write")

    (request,) = server.seen("draft", at=(200, 1))
    assert estimate_tokens(request.prompt) + request.body["max_tokens"] <= 8_192
    for part in (
        "Mara Voss has brass key",
        "flooded at Candlemas",
        "Chapters 1 to 195:",
        "Chapter 197:",
        "Chapter 199:",
    ):
        assert part in request.prompt


@pytest.mark.slow
def test_a_huge_entry_is_skipped_and_listed_while_the_rest_go_in(book, server):
    trigger = {"triggers": {"keywords": ["Mara"]}}
    add_lore(
        book.start(),
        {"title": "Huge", "content_md": filler(9_000), "priority": 10, **trigger},
        {"title": "Small", "content_md": "The tide bell is never rung twice.", "priority": 1, "locked": True},
        {"title": "Middling", "content_md": "Pilots wear grey.", "priority": 2, **trigger},
    )
    book.ok("write")

    assert all(part in server.seen("draft")[0].prompt for part in ("never rung twice", "Pilots wear grey"))
    assert [(row["label"], row["layer"]) for row in book.json("context", "1:1")["dropped"]] == [
        ("Huge", "structured_layer")
    ]
    assert "Huge" in book.ok("context", 1, "--brief").out


@pytest.mark.slow
def test_a_locked_entry_that_cannot_fit_is_an_error(book, server):
    add_lore(book.start(), {"title": "Huge", "content_md": filler(9_000), "locked": True})
    result = book.run("write")
    assert (result.code, "Huge" in result.err, server.seen("draft")) == (2, True, [])


@pytest.mark.slow
def test_the_previous_scene_triggers_lore_across_the_chapter_break(book, server):
    server.on("draft", scene("A kraken stirred."), at=(1, 1))
    add_lore(book.start(chapters=3), {"title": "Kraken", "content_md": "It sleeps by day."})
    book.ok("write")
    assert ["sleeps by day" in request.prompt for request in server.seen("draft")] == [False, True, False]


@pytest.mark.slow
def test_secrets_and_later_revelations_reach_no_model(book, server, monkeypatch):
    monkeypatch.setenv("SAGA_EMBEDDING_MODEL", "scripted-embedder")
    reveal = "Ilse Brandt was Mara Voss's mother."
    kinship = claim(reveal, "Ilse Brandt is a parent of Mara Voss", "Ilse Brandt", "PARENT_OF", "Mara Voss")
    server.on("Extraction", {"names": [], "facts": [kinship]}, always=True)
    server.on("draft", scene(reveal), at=(4, 1))
    server.on(
        "Summary",
        lambda request: {"summary": "Her mother is named."} if reveal in request.prompt else None,
        always=True,
    )
    server.on(
        "Cast", lambda request: {"characters": [c | {"arc": "Her mother."} for c in answer(request)["characters"]]}
    )
    add_lore(
        book.start(chapters=5), {"title": "Ilse", "content_md": "A widow.", "secrets_md": "Poisoner.", "locked": True}
    )
    book.ok("write")

    assert server.embedded
    assert "Poisoner" not in json.dumps([server.embedded, [request.body for request in server.requests]])
    assert "mother" not in server.seen("draft", at=(3, 1))[0].prompt + prompt(book, 3) + prompt(book, 4)
    assert all(
        part in prompt(book, 5) for part in (reveal, "Her mother is named.", "Ilse Brandt is a parent of Mara Voss")
    )


@pytest.mark.slow
def test_context_shows_the_prompt_that_was_sent(book, server):
    book.start(chapters=3, scenes=2).ok("write", "--count", 2)
    requests = len(server.requests)
    shown = book.json("context", "2:2")

    assert shown["messages"] == server.seen("draft", at=(2, 2))[0].body["messages"]
    assert list(shown["layers"]) == ["system_layer", "longterm_layer", "structured_layer", "recent_layer"]
    assert sum(layer["tokens"] for layer in shown["layers"].values()) == shown["tokens"] <= shown["budget"]
    assert book.json("context", 3)["provisional"]
    assert [book.run("context", place).code for place in ("2:3", "9", "two")] == [2, 2, 2]
    assert len(server.requests) == requests


class TestSearch:
    @pytest.fixture(autouse=True)
    def written(self, book, server):
        server.on("draft", scene("A ship was burning off Skerry Point."), at=(2, 1))
        server.on("draft", scene("李明把玉佩藏在井里。", size=52), at=(3, 1))
        book.start(chapters=3, settings="[writing]\nlength_tolerance = false\nrevision_rounds = 0")

    def found(self, book, query):
        return [passage["chapter"] for passage in book.json("search", query)]

    @pytest.mark.slow
    def test_by_keyword(self, book):
        book.ok("write")
        assert (self.found(book, "burned ships"), self.found(book, "玉佩"), self.found(book, "vessel")) == (
            [2],
            [3],
            [],
        )
        assert self.found(book, 'skerry" OR NEAR(* -x') == [2]
        assert "Skerry Point" in book.ok("search", "skerry").out
        assert book.run("search", "?").code == 2

    @pytest.mark.slow
    def test_by_meaning_and_a_lost_index_is_not_bought_again(self, book, server, monkeypatch):
        monkeypatch.setenv("SAGA_EMBEDDING_MODEL", "scripted-embedder")
        book.ok("write")
        assert self.found(book, "vessel") == [2]

        server.embedded.clear()
        (book.root / ".saga/search.db").write_text("Damaged beyond use." * 20)
        assert self.found(book, "vessel") == [2]
        assert not any("Skerry" in text for text in server.embedded)

    @pytest.mark.slow
    def test_by_meaning_among_more_passages_than_are_compared_whole(self, book, monkeypatch):
        monkeypatch.setenv("SAGA_EMBEDDING_MODEL", "scripted-embedder")
        (book.root / "chapters").mkdir()
        for number in (1, 2, 3):
            scenes = [f"A gull circled {n} times in year {number}." for n in range(300)]
            scenes[250] = "The ship sank." if number == 3 else "Nothing sank."
            long = "\n\n".join(f"{each} {'So it is. ' * 20}" for each in scenes)
            (book.root / f"chapters/chapter_00{number}.md").write_text(long)
        book.ok("sync", "--no-model")
        assert "The ship sank." in book.json("search", "vessel")[0]["text"]

    @pytest.mark.slow
    def test_without_an_embedding_model_keywords_serve_with_a_notice(self, book, monkeypatch, tmp_path):
        monkeypatch.setenv("SAGA_EMBEDDING_MODEL", f"local:{tmp_path}")
        book.edit("story/bible.yaml", "language: English", "language: French")
        assert "keywords alone" in book.ok("write").err
        assert self.found(book, "ship") == [2]

    @pytest.mark.slow
    def test_with_the_real_local_model(self, book, monkeypatch):
        monkeypatch.delenv("SAGA_EMBEDDING_MODEL")
        assert "keywords alone" not in book.ok("write").err
        assert self.found(book, "boat aflame")[0] == 2

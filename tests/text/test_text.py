"""Sentences, length, mentions, differences and the checks that read them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.llm.clean_reply import clean_prose
from core.story.chapter import split_chapter
from core.text.decoding import decode_any, decode_unicode
from core.text.diff import diff_paragraphs
from core.text.mentions import Matcher
from core.text.paragraphs import sentences
from core.text.words import folded_words, length
from tests.support.novelist import filler, scene


@pytest.mark.parametrize(
    "parts",
    [
        ["Mr. Bennet sighed.", '"Go!" she said.', "It was 3.5 miles.", "We sailed on Mar. 3, 1891."],
        ["“Why?”", "So did I.", "J. R. Hartley left…", "Then rain"],
        ["他说：“走吧。”", "她没动！", "天黑了"],
    ],
)
def test_sentences(parts):
    assert sentences(" ".join(parts)) == parts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don't stop—the half-mad cafe\u0301s cost 1,000.", 7),
        ("李明说：“走。”", 4),
        ("他读 Moby Dick", 4),
        ("* * *", 0),
    ],
)
def test_length(text, expected):
    assert length(text) == expected


@given(st.text("aZ7é_ -.,'’—\n"))
def test_western_text_is_counted_and_split_as_it_is_among_chinese(text):
    assert length(f"{text} 山") == length(text) + 1
    assert folded_words(f"{text} 山") == [*folded_words(text), "山"]


@pytest.mark.parametrize("mark", ["* * *", r"\* \* \*", "***", "---", "*\u00a0*\u00a0*", "\u3000*\u3000*\u3000*"])
def test_a_scene_break_may_be_spelled_as_editors_save_it(mark):
    assert split_chapter(f"# Tide\n\nIt rose.\n\n{mark}\n\nIt fell.\n") == ("Tide", ["It rose.", "It fell."])


def test_mentions_are_whole_words_or_chinese_substrings():
    text = "Announce it: ANN's 见到李明了. Red, queen."
    found = Matcher((name, name) for name in ("Ann", "李明", "red queen")).find_all(text)
    assert [text[mention.start : mention.end] for mention in found] == ["ANN", "李明"]


@given(
    *[st.lists(st.sampled_from(["The", "tide", "turned.", "李", "明。", "isn't", ","]), min_size=1, max_size=20)] * 2
)
def test_a_diff_holds_both_texts_whole(old, new):
    pieces = [piece for change in diff_paragraphs(" ".join(old), " ".join(new)) for piece in change.pieces]
    for words, absent in ((old, "added"), (new, "removed")):
        assert "".join(piece.text for piece in pieces if piece.kind != absent) == " ".join(words) * (old != new)


@pytest.mark.slow
def test_a_diff_of_a_long_paragraph_shows_only_the_neighbourhood_of_the_change(book, server):
    long = " ".join(filler(400).split())
    server.on("draft", scene("Tom Hale slept.", size=800), at=(1, 1))
    server.on("draft", f"{long} It was Tuesday, 3 March 1851. {long}", at=(2, 1))
    server.on("revise", f"{long} It was Monday, 3 March 1851. {long}")
    book.start(chapters=2, words=800).ok("write")

    shown = book.ok("diff", 2).out
    assert "[-Tuesday-]{+Monday+}, 3 March" in shown
    assert len(shown) < 400


@pytest.mark.parametrize(
    "prose",
    [
        "Here is the house where I was born: a low, damp place.",
        "Of course, she had known all along.\n\n“Let me know if the scene changes,” he said.",
        "Sure enough, the boat was gone.",
        "Here is the story of how my brother drowned.\n\nThis passage was darker than the last.",
        "Chapter—that was what the monks called it.\n\nNote: the key is under the bell.",
        "这是她从未见过的场景：满城灯火。\n\nI hope this helps, he had written.",
        "Chapter and verse, he gave it to them.\n\nThe end of the rope was wet.",
    ],
)
def test_cleaning_leaves_a_storys_own_words(prose):
    assert clean_prose(prose) == prose


@pytest.mark.slow
def test_a_repeated_phrase_is_one_finding_with_its_longest_span(book, server):
    uses = [
        f"{lead} the cold light of the northern sea {tail}."
        for lead, tail in (("In", "fell"), ("By", "rose"), ("On", "lay"))
    ]
    server.on("draft", scene(*uses, "Twice is quite all right here.", "Twice is quite all right here."))
    book.start().ok("write")

    (finding,) = book.json("check")
    assert (finding["check_type"], finding["severity"]) == ("repetition", "info")
    assert (finding["location"], finding["evidence"]) == (
        "chapter_1:scene_1:paragraph_2",
        ["the cold light of the northern sea"],
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("“Café,” said Zoë. She didn’t wait — the tide was turning.\n", "cp1252"),
        ("Mara didn’t go down to the quay.\n", "cp1252"),
        ("Она открыла дверь и вышла.", "cp1251"),
        ("他一个人在江上，一夜不回。\n", "utf-16-le"),
        ("他一个人在江上，一夜不回。\n", "utf-16-be"),
        ("他一个人在江上，一夜不回。", "gb18030"),
        ("他一個人在江上，一夜不回。", "big5"),
    ],
)
def test_an_encoding_is_told_without_a_mark(text, encoding):
    assert decode_any(text.encode(encoding)).text == text


@pytest.mark.parametrize(
    "data", [b"\xd2Caf\x8e,\xd3 said Zo\x91.", "Zoë’s café.".encode() + b"\xa0", "Mara".encode("utf-16-le")]
)
def test_a_books_own_file_is_never_guessed_at(data):
    with pytest.raises(ValueError, match=r"utf-8|binary"):
        decode_unicode(data)

"""A reply that is nearly JSON is read with all its words. One that was cut off is never read."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.llm.json_reply import read_json_object
from tests.support.server import Say

LINES = [
    'Odile misses the "Kittiwake" and walks.',
    '"Go," he said. "Now."',
    '"I never," said Tom.',
    'She says "wait," and walks.',
    'She says "wait", then "go", and walks.',
    'He asks, "Why?" She says, "Because."',
    '"Wait"',
    '"走吧。"他说。',
    '“Go,” he said to the "Tern".',
    'A sign says "Closed: back soon" on it.',
    'A 6" nail, and None {of} [these].',
]


def read(reply):
    return json.loads(read_json_object(reply))


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("indent", [None, 2])
def test_unescaped_quotes_are_kept_wherever_they_are(line, indent):
    meant = {"first": line, "rules": [line, "Plain.", line], "found": [{"quote": line, "at": 2}], "last": line}
    assert read(json.dumps(meant, ensure_ascii=False, indent=indent).replace('\\"', '"')) == meant


@pytest.mark.parametrize(
    "reply",
    [
        '{"a": "x y", "b": ["z", true],}',
        '{"a": "x y", "b": ["z", true,]}',
        '{"a": "x y"\n"b": ["z", true]}',
        '{"a": "x y" "b": ["z", true]}',
        "{'a': 'x y', 'b': ['z', True]}",
        '{a: "x y", b: ["z", true]}',
        '{"a": "x y", // the first\n"b": ["z", true]}',
        'For {name}, I have:\n```json\n{"a": "x y", "b": ["z", true],}\n```\nSay "more" if {needed}.',
        'The form is {"a": ""}, so: {"a": "x y", "b": ["z", true]}',
        '<think>{"a": "a longer thought than the answer is"}</think>{"a": "x y", "b": ["z", true],}',
    ],
)
def test_other_slips_are_mended(reply):
    assert read(reply) == {"a": "x y", "b": ["z", True]}


@pytest.mark.slow
@given(st.lists(st.text('ab 雨é😀"\\\n/:,{}[]', min_size=1).map(lambda text: f"a{text}b"), max_size=3), st.booleans())
def test_a_trailing_comma_changes_no_text(texts, escaped):
    assert read(json.dumps({"texts": texts}, ensure_ascii=escaped)[:-1] + ",}") == {"texts": texts}


def test_a_reply_is_refused_wherever_it_was_cut():
    whole = json.dumps({"found": [{"quote": 'A {sign} says "no"', "at": [1, 2]}, {"quote": "b", "at": []}], "n": 12})
    for end in range(len(whole)):
        with pytest.raises(ValueError, match="JSON"):
            read_json_object(whole[:end])


@pytest.mark.parametrize(
    "reply",
    [
        "The facts are many.",
        "[1, 2]",
        '{"a":' * 999,
        '{"a": 1 lost words, "b": 2}',
        '{"t": ["a,}\\u201db", "a\'b"], "s": "a,}\\u201db",}',
    ],
)
def test_what_cannot_be_read_whole_is_refused(reply):
    with pytest.raises(ValueError, match="JSON"):
        read_json_object(reply)


@pytest.mark.slow
def test_a_repaired_reply_is_not_bought_again_and_a_cut_one_is(book, server):
    server.on("Summary", Say('{"summary": "Mara lights the', "stop"), '{"summary": ""Light it," says Mara.",}')
    book.start().ok("write")

    assert len(server.seen("Summary")) == 2
    assert '\\"Light it,\\" says Mara.' in book.read(".saga/content/summaries/chapter_1_v1.json")

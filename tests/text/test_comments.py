"""Comments and front matter are found, left out, and put back where they belong."""

import random

import pytest

from core.story.chapter import render_chapter, split_chapter, with_scenes
from core.text.comments import comment_doubts, comment_spans, escape_comment_marks, without_comments
from core.text.restore_comments import restore_comments

COMMENTS = ["<!-- note {} -->", "%%note {}%%", "<!--\n# Note {}\n\n* * *\n\n%%\n-->", "%%\nnote {}\n\n<!--\n%%"]


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        ("Mara <!-- who? --> ran %%fast%%.", "Mara ran."),
        ("<!-- a --> %%b%% {>>c<<} Mara ran.", "Mara ran."),
        ("One.\n\n%%\n# Plan\n\nkill Tom\n%%\n\nTwo.", "One.\n\nTwo."),
        ("One\n<!-- a -->\n<!-- b -->\nline.", "One\nline."),
        ("---\n# mine\ntags:\n  - draft\n---\n\n# Title", "# Title"),
        ("---\n---\nText.", "Text."),
        ("---\nShe ran.\n---\n", None),
        ("One.\n\n%%%%%\n\nTwo.\n\n%%%%%\n\nThree.", None),
        ("One.\n\n%%\n\nTwo.", None),
        ("One.\n\n[//]: # (a (b))\n[todo]: <> 'c\nd'\n[comment]: # e\n\nTwo.", "One.\n\nTwo."),
        ("[//]: # (a)\nHe left (twice)\n[//]: # (b\n \nShe did (not)", "He left (twice)\n \nShe did (not)"),
        ("One.\n\n> [!todo]- a\n> b %%\n\n> Two.", "One.\n\n> Two."),
        ("Mara <!— a —> ran <!– b –> far <!-- c —> off <!-- d —> e -->.", "Mara ran far off."),
        ("[System]: #1 (new)\n\n[HP]: # (of 9) left\n\n> [!!!] Run.\n\nNo [!x] <! so —>", None),
        (r"She typed \<!-- and -->.", None),
    ],
)
def test_what_is_left_out(text, prose):
    assert without_comments(text) == (prose or text)
    assert not comment_spans(escape_comment_marks(f"A {text}"))


@pytest.mark.parametrize(
    ("text", "doubts"),
    [
        ("One.\n\nTwo <!-- oh\n\nThree.", [(3, True)]),
        ("%%ask Ann\n\nTwo.", [(1, True)]),
        ("One.\n\n%%\n\nTwo.", [(3, False)]),
        ("It was 50%% off.", [(1, False)]),
        ("One.\n\n%%\n\nTwo.\n\n%%\n\nThree.", [(3, False)]),
        ("He sat. %% oh\n\nShe ran. %% ask Ann", [(1, True)]),
        ("He sat %% why\n\nnot %% and ran.", [(1, False)]),
        ("One <!— oh", [(1, True)]),
        ("<!-- oh\n\nTwo. <!-- a -->", [(1, False)]),
        ("%%\nnote\n\nmore\n%%\n\n<!-- a\n\nb -->", []),
    ],
)
def test_marks_that_may_be_meant_otherwise(text, doubts):
    assert [(doubt.line, doubt.is_unclosed) for doubt in comment_doubts(text)] == doubts


def test_a_comment_stays_in_place_or_beside_the_new_paragraph():
    text = "# A %%b%%\n\nTom <!-- Tom? --> ran home to bed.\n\n%%slow%%\n\nShe %%who%% sat.\n\nEnd.\n"

    changed = with_scenes(text, ["Ben ran home to bed.\n\nRain fell all night.\n\nEnd."])

    assert (
        changed
        == "# A %%b%%\n\nBen <!-- Tom? --> ran home to bed.\n\n%%slow%%\n\nRain fell all night. %%who%%\n\nEnd.\n"
    )


def test_a_comment_of_its_own_lines_keeps_them_when_its_paragraph_changes():
    text = "# A\n\nTom ran\n[//]: # (why?)\nhome.\n\nEnd. %%b%%\n"
    assert with_scenes(text, ["Rain fell.\n\nEnd."]) == "# A\n\nRain fell.\n\n[//]: # (why?)\n\nEnd. %%b%%\n"


@pytest.mark.parametrize("seed", range(3))
def test_any_comments_survive_any_change_of_prose(seed):
    chance = random.Random(seed)

    def scenes():
        words = ["Mara", "Tom", "ran", "sat", "far.", "home,"]
        lines = [[" ".join(chance.choices(words, k=6)) for _ in range(chance.randint(1, 3))] for _ in range(3)]
        return ["\n\n".join(each) for each in lines[: chance.randint(1, 3)]]

    for _ in range(60):
        old, new = scenes(), scenes()
        text = render_chapter("Storm", old)
        places = [n for n in range(3, len(text)) if text[n] in " \n" and text[n - 1] not in "*\n"]
        comments = [chance.choice(COMMENTS).format(n) for n in range(3)]
        for place, comment in zip(sorted(chance.sample(places, 3), reverse=True), comments, strict=True):
            text = (
                text[:place]
                + chance.choice([" ", "\n", "\n\n"] if text[place] == "\n" else " ")
                + comment
                + text[place:]
            )
        text = "---\ntags: [a]\n---\n" + text

        changed = with_scenes(text, new) or restore_comments(text, render_chapter("Storm", new))

        assert (split_chapter(text), split_chapter(changed)) == (("Storm", old), ("Storm", new))
        assert with_scenes(text, old) == text
        assert changed.startswith("---\ntags: [a]\n---\n") and all(changed.count(each) == 1 for each in comments)

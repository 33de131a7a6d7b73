import random

import pytest

from core.text.merge import Clash, merge_paragraphs

BELL, TIDE, LAMP = "The bell rang twice at noon.", "A grey tide went out.", "Nobody lit her lamp."


def text(*blocks):
    return "\n\n".join(blocks) + "\n"


BASE = text(BELL, TIDE, LAMP)


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        (("One.", TIDE, LAMP), (BELL, "Two.", LAMP), ("One.", "Two.", LAMP)),
        ((TIDE, LAMP), (BELL, TIDE, "Three."), (TIDE, "Three.")),
        ((BELL, TIDE, LAMP, "Mine."), (BELL, TIDE, LAMP, "Theirs."), (BELL, TIDE, LAMP, "Theirs.", "Mine.")),
        ((BELL, "New.", "More.", TIDE, LAMP), (BELL, "New.", TIDE, LAMP), (BELL, "New.", "More.", TIDE, LAMP)),
        ((f"{BELL} Oh.", f"{TIDE} Ah.", LAMP), (f"{BELL} Oh.", TIDE, "X."), (f"{BELL} Oh.", f"{TIDE} Ah.", "X.")),
        ((BELL, "    Indented.\n\n", TIDE, LAMP), (BELL, TIDE, "X."), (BELL, "    Indented.\n\n", TIDE, "X.")),
    ],
)
def test_changes_to_different_paragraphs_are_merged(mine, theirs, merged):
    result = merge_paragraphs(BASE, text(*mine), text(*theirs))
    assert (result.text, result.clashes) == (text(*merged), [])


@pytest.mark.parametrize(
    ("prefer", "kept"), [("mine", ["Mine."]), ("theirs", ["Theirs."]), ("both", ["Theirs.", "Mine."])]
)
def test_only_the_same_paragraph_clashes(prefer, kept):
    result = merge_paragraphs(BASE, text(f"{BELL} Oh.", "Mine.", LAMP), text(BELL, "Theirs.", f"{LAMP} Ah."), prefer)
    assert result.text == text(f"{BELL} Oh.", *kept, f"{LAMP} Ah.")
    assert result.clashes == [Clash(2, "Mine.", "Theirs.")]


@pytest.mark.parametrize(
    ("base", "mine", "theirs"),
    [
        (BASE, text(BELL, LAMP), text(BELL, f"{TIDE} Ah.", LAMP)),
        (text(BELL), text(BELL, TIDE), text(BELL, f"{TIDE} It came back.")),
        ("", text(BELL), text(TIDE)),
    ],
    ids=["removed and edited", "variants of a new paragraph", "two first drafts"],
)
def test_what_cannot_be_had_together_clashes(base, mine, theirs):
    assert len(merge_paragraphs(base, mine, theirs).clashes) == 1


def test_the_spaces_that_are_being_typed_stay():
    assert merge_paragraphs(BASE, f"{BELL} \n\n{TIDE}\n\nShe ", text(BELL, "X.", LAMP)).text == f"{BELL} \n\nX.\n\nShe "


def test_no_new_word_is_lost_or_doubled():
    for seed in range(300):
        chance, sides, added = random.Random(seed), [], []
        base = [chance.choice(["* * *", f"old{n} words{n} here"]) for n in range(6)]
        for side in "ab":
            blocks = list(base)
            for step in range(3):
                at, word = chance.randrange(len(blocks)), f"{side}{step}new"
                blocks[at : at + 1] = chance.choice([[word, blocks[at]], [f"{blocks[at]} {word}"], [word], []])
            sides.append(text(*blocks))
            added += [word for word in sides[-1].split() if word.endswith("new")]
        merged = merge_paragraphs(text(*base), *sides, "both").text.split()
        assert [merged.count(word) for word in added] == [1] * len(added), seed

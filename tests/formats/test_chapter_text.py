"""A chapter's file is taken apart and cut anywhere, and no prose or comment is lost or becomes the other."""

import random
import re

import pytest

from core.formats.chapter_text import ChapterText, with_title
from core.story.chapter import split_chapter

HEADS = ["", "# Salt\n", "---\nnote: yes\n---\n## Salt <!-- note -->\n\n", "<!-- note -->\n# Sa%% note %%lt\n\n"]
LINES = ["A wave.", "　　潮水退了。", "One %% note %% gull.", "<!-- note\n\n* * *\n-->", "> [!todo] note", "# Tar"]
LINES += ["* * *", "\n\n---", "*** {>> note <<}", "* <!-- note --> * *", "[//]: # (note)"]


def letters(text):
    return "".join("".join(split_chapter(text)[1]).split())


def test_any_cut_keeps_all_prose_and_comments():
    dice = random.Random(1)
    for _ in range(300):
        lines = (dice.choice(LINES) + dice.choice(["\n", "\n\n", "\n\n"]) for _ in range(dice.randint(1, 8)))
        whole = dice.choice(HEADS) + "".join(lines) + "\nThe end.\n"
        text = ChapterText.parse(whole)
        assert [scene.prose.strip() for scene in text.scenes] == split_chapter(whole)[1], whole

        before, after = text.cut(dice.randint(0, len(whole)))
        changed = with_title(text.with_scenes([*before, *after]).render("Salt"), "Brine")
        assert (split_chapter(changed)[0], letters(changed)) == ("Brine", letters(whole)), whole
        assert len(re.findall("note", changed)) == whole.count("note"), whole


@pytest.mark.parametrize("marks", ["*", "**", "***"])
def test_a_cut_at_the_edge_of_emphasis_leaves_no_mark_behind(marks):
    whole = f"One.\n\n{marks}Slow{marks} water."
    text, word = ChapterText.parse(whole), whole.index("Slow")
    assert [half[0].text for half in text.cut(word)] == ["One.", f"{marks}Slow{marks} water."]
    assert [half[0].text for half in text.cut(word + 4)] == [f"One.\n\n{marks}Slow{marks}", "water."]

"""What a run keeps between readings never changes what they recall."""

import random

import pytest

from core.continuity.paragraphs import Excerpt
from core.continuity.recall_earlier import EarlierRecall
from core.continuity.similarity import rank_by_similarity
from tests.support.tale import EYES, FINDS, edit, write_tale


def recalled(project, recall):
    text = project.continuity.book()
    last = text.numbered(4)
    return list(recall.ranked(text, [Excerpt.whole(each) for each in last], last[0]))


@pytest.mark.slow
def test_a_run_recalls_what_a_new_one_would_after_any_change(book, server):
    write_tale(book, server)
    eyes = next(row["id"] for row in book.json("review", "--status", "all") if "grey" in row["text"])
    with book.open() as project:
        kept = EarlierRecall(project.canon, project.recall, lambda: None)
        seen = [recalled(project, kept)]
        assert {EYES, FINDS} <= {each.excerpt.text for each in seen[0]}
        edit(book, 1, FINDS, f"It rained. {FINDS}")
        for change in (
            ("sync", "--no-model"),
            ("revert", 1, 1),
            ("chapter", "move", 1, 3),
            ("review", "reject", eyes),
            ("review", "undo", eyes),
            ("canon", "delete", "Ilse Brandt"),
        ):
            assert book.run(*change).code in (0, 1)
            seen.append(recalled(project, kept))
            assert seen[-1] == recalled(project, EarlierRecall(project.canon, project.recall, lambda: None)), change
            assert seen[-1] != seen[-2], change


def test_each_question_has_its_turn_among_many_things_and_equals_keep_their_order():
    things = [f"salt {number}" for number in range(2_000)]
    wanted = random.Random(1).sample(things, 80)

    ranked = rank_by_similarity(things, wanted, str)

    assert ranked[:80] == [each for each in things if each in wanted]
    assert ranked[80:] == [each for each in things if each not in wanted]

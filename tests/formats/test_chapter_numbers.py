"""Titles that hold a chapter's number follow its place, in the author's own way of counting."""

import pytest

from core.formats.chapter_numbers import bare_title, renumbered_titles, without_own_number


def rearranged(titles, order):
    """`order` has the old places, from 1. A minus marks the one that moved, and 0 is a new chapter."""
    before = dict(enumerate(titles.split("|"), 1))
    after = {abs(key): before[abs(key)] if key else bare_title(before, abs(order[0]) or 1) for key in order}
    return "|".join((after | renumbered_titles(before, after, {-key for key in order if key <= 0})).values())


@pytest.mark.parametrize(
    ("titles", "order", "expected"),
    [
        ("Chapter 1: Salt|Chapter 2: 2 Keys", [1, 0, 2], "Chapter 1: Salt|Chapter 2|Chapter 3: 2 Keys"),
        (
            "Chapter One|Chapter Two|Chapter Three. One More",
            [-3, 1, 2],
            "Chapter One. One More|Chapter Two|Chapter Three",
        ),
        ("CHAPTER I. I Am Born|CHAPTER II.|CHAPTER III.", [2, 3, -1], "CHAPTER I.|CHAPTER II.|CHAPTER III. I Am Born"),
        ("Chapter the First|Chapter the Second", [1, 0, 2], "Chapter the First|Chapter the Second|Chapter the Third"),
        ("第九章 雨|第十章 风|第十一章 雪", [2, 3], "第九章 风|第十章 雪"),
        ("01. Salt|02. Rope|03. Tar", [1, 3], "01. Salt|02. Tar"),
        ("Kapitel Eins|Kapitel Zwei|Kapitel Drei", [1, 3], "Kapitel Eins|Kapitel 2"),
        ("Prologue|Chapter 1|Chapter 2|Epilogue", [2, 3, 4], "Chapter 1|Chapter 2|Epilogue"),
        ("Prologue|Chapter 1|Chapter 2", [1, 0, 2, 3], "Prologue|Chapter 1|Chapter 2|Chapter 3"),
        ("Chapter 1|A Letter|Chapter 2", [1, 3], "Chapter 1|Chapter 2"),
        ("Salt|Rope|Chapter 3", [2, 3], "Rope|Chapter 2"),
        ("Salt|Rope|Chapter 3", [-3, 1, 2], "Chapter 1|Salt|Rope"),
        ("Salt|Rope|Tar", [1, 0, 2, 3], "Salt||Rope|Tar"),
        ("1984|1985|Day 1|Day 2", [2, -1, 4], "1985|1984|Day 2"),
        (
            "Part I — Chapter 1|Part I — Chapter 2: A|Part II — Chapter 1|Part II — Chapter 2",
            [1, 3, -2, 4],
            "Part I — Chapter 1|Part II — Chapter 1|Part II — Chapter 2: A|Part II — Chapter 3",
        ),
        (
            "Part I — Chapter 1|Part I — Chapter 2: A|Part II — Chapter 1: B",
            [1, 3, -2],
            "Part I — Chapter 1|Part II — Chapter 1: B|Part II — Chapter 2: A",
        ),
    ],
)
def test_numbers_follow_the_new_order(titles, order, expected):
    assert rearranged(titles, order) == expected


def test_a_chapter_that_becomes_a_prologue_gives_up_its_number():
    before = {1: "Chapter 1", 2: "Chapter 2"}
    assert renumbered_titles(before, before | {1: "Prologue"}, ()) == {2: "Chapter 1"}
    assert renumbered_titles(before, before | {1: "Chapter 7"}, ()) == {}


def test_a_list_that_shows_the_number_drops_it_from_a_title_that_says_the_same():
    shortened = ["Chapter 3: The Bar", "CHAPTER III. The Bar", "Chapter Three — The Bar"]
    assert {without_own_number(title, 3) for title in shortened} == {"The Bar"}
    kept = ["Chapter 3", "Chapter 2: The Bar", "3 Wishes", "Part Two — Chapter 3: The Bar", "The Bar", ""]
    assert [without_own_number(title, 3) for title in kept] == kept

"""What is kept from one use to the next is neither out of date nor bought again."""

import pytest

from core.continuity.paragraphs import Excerpt
from core.continuity.recall_earlier import EarlierRecall
from core.llm.embeddings import Embedder
from tests.support.shelf import accept_chapter


def nautical(texts):
    """Thirteen numbers to a text, which do not fill their last byte."""
    return [[0] * 12 + [1] if "ship" in text or "vessel" in text else [1] + [0] * 12 for text in texts]


def vessels(project, encode=nautical):
    return [passage.text for passage in project.recall.find("vessel", 3, Embedder("nautical", encode), 3)]


def test_search_by_meaning_finds_what_another_command_has_indexed(book):
    with book.start(chapters=2).open() as project, book.open() as other:
        accept_chapter(project, 1, ["A gull cried."], "A gull.")
        assert vessels(project) == []
        accept_chapter(other, 2, ["The ship sank."], "A wreck.")
        assert vessels(other) == vessels(project) == ["The ship sank."]


def test_the_vectors_of_an_index_without_signs_are_not_bought_again(book):
    with book.start(chapters=2).open() as project:
        accept_chapter(project, 1, ["A gull cried.", "The ship sank."], "A wreck.")
        vessels(project)
    book.query("DROP TABLE signs", "search.db")
    book.query("ALTER TABLE chapters ADD COLUMN model TEXT DEFAULT 'nautical'", "search.db")
    bought = []
    with book.open() as project:
        assert vessels(project, lambda texts: bought.extend(texts) or nautical(texts)) == ["The ship sank."]
    assert bought == ["vessel"]


def test_a_database_that_is_built_again_is_read_again(book):
    book.start()
    for locked in (True, False):
        (book.root / ".saga/book.db").rename(book.root.with_name(f"{locked}.db"))
        with book.open() as project:
            book.query(f"UPDATE chapters SET locked = {locked}")
            assert project.chapters.slots()[0].locked == locked


@pytest.mark.slow
def test_a_reading_that_waits_for_vectors_leaves_the_known_ones_to_the_others(tale):
    bought, meanwhile = [], []

    def encode(texts):
        bought.extend(texts)
        if meanwhile:
            read(meanwhile.pop())
        return nautical(texts)

    def read(number):
        start = text.numbered(number)[0]
        return list(recall.ranked(text, [Excerpt.whole(start)], start))

    with tale.open() as project:
        text = project.continuity.book()
        recall = EarlierRecall(project.canon, project.recall, lambda: Embedder("nautical", encode))
        read(2)
        known = set(recall.cache.vectors)
        bought.clear()
        meanwhile.append(2)
        read(len(text.slots))
    assert known
    assert known.isdisjoint(bought)

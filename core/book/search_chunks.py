"""Splits a chapter into the chunks of text that are indexed for search."""

from dataclasses import dataclass

from core.story.chapter import Chapter
from core.story.position import Location
from core.text.paragraphs import sentences
from core.text.words import length

_SIZE = 120
"""Words to a passage: about what a small embedding model reads whole."""


@dataclass(frozen=True)
class SearchChunk:
    """A short stretch of one scene, and the location where it starts."""

    location: Location
    text: str


def split_into_chunks(chapter: Chapter) -> list[SearchChunk]:
    """Split a chapter into chunks, joining short paragraphs within a scene and cutting long ones between sentences."""
    found: list[SearchChunk] = []
    size = 0
    for location, paragraph in chapter.paragraphs():
        for index, piece in enumerate(sentences(paragraph) if length(paragraph) > _SIZE else [paragraph]):
            size += length(piece)
            if found and size <= _SIZE and found[-1].location.scene == location.scene:
                gap = " " if index else "\n\n"
                found[-1] = SearchChunk(found[-1].location, f"{found[-1].text}{gap}{piece}")
            else:
                found.append(SearchChunk(location, piece))
                size = length(piece)
    return found

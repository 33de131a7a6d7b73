"""Split text into paragraphs and sentences, in spaced scripts and in Chinese and Japanese."""

import re
from collections.abc import Iterable

_BLANK_LINE = re.compile(r"\n\s*\n")
_CLOSERS = "\"'”’»」』)）\\]*_"
_STOP = re.compile(rf"[。！？]+[{_CLOSERS}]*|[.!?…]+[{_CLOSERS}]*(?=\s|$)")
_ABBREVIATION = re.compile(r"\b(?:Mr|Mrs|Ms|Mme|Mlle|Dr|St|Prof|Capt|Col|Gen|Lt|Sgt|Rev|Messrs|vs|[A-HJ-Z])$")
_RUNS_ON = re.compile(r"\s+[a-z]|(?:(?<=\b(?:Jan|Feb|Mar|Apr|Aug|Sep|Oct|Nov|Dec)\.)|(?<=\bSept\.)) \d")
_FINISHED = re.compile(rf"[.!?…。！？—][{_CLOSERS}]*$")


def paragraphs(text: str) -> list[str]:
    """Split a text at its blank lines, and strip each paragraph."""
    return [block.strip() for block in _BLANK_LINE.split(text) if block.strip()]


def paragraph_spans(text: str) -> list[tuple[int, int]]:
    """Return where each of a text's `paragraphs` starts and ends."""
    spans, done = [], 0
    for block in paragraphs(text):
        start = text.index(block, done)
        spans.append((start, done := start + len(block)))
    return spans


def join_paragraphs(blocks: Iterable[str]) -> str:
    """Join paragraphs with blank lines, and skip empty ones."""
    return "\n\n".join(block for block in blocks if block)


def sentence_spans(paragraph: str) -> list[tuple[int, int]]:
    """Return where each sentence starts and ends. `"Go!" she said.` is one sentence, and "Mr." ends none."""
    ends = [
        stop.end()
        for stop in _STOP.finditer(paragraph)
        if not _RUNS_ON.match(paragraph, stop.end())
        and not (stop[0] == "." and _ABBREVIATION.search(paragraph, max(0, stop.start() - 8), stop.start()))
    ]
    spans = []
    for start, end in zip([0, *ends], [*ends, len(paragraph)], strict=True):
        if sentence := paragraph[start:end].lstrip():
            spans.append((end - len(sentence), end))
    return spans


def sentences(paragraph: str) -> list[str]:
    """Split a paragraph into sentences."""
    return [paragraph[start:end] for start, end in sentence_spans(paragraph)]


def is_finished(text: str) -> bool:
    """Whether the text ends as a sentence does."""
    return bool(_FINISHED.search(text.rstrip()[-12:]))


def whole_sentences(text: str) -> str:
    """Drop the last sentence of a text if it breaks off."""
    text = text.strip()
    if not text or is_finished(text):
        return text
    return text[: sentence_spans(text)[-1][0]].rstrip()


def one_line(text: str) -> str:
    """Collapse all white space, line breaks included, into single spaces."""
    return " ".join(text.split())

"""Split a manuscript as the author says, where detection got it wrong. It works the same for every format."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby

from core.errors import InputError
from core.formats.importing.blocks import LONGEST_TITLE, is_rule
from core.formats.importing.comment_places import Comment, count_letters, join_comments
from core.formats.importing.detection.assemble import ONE_CHAPTER
from core.formats.importing.detection.labels import heading_text
from core.formats.importing.left_out import LeftOut
from core.formats.importing.manuscript import ImportedChapter, Manuscript
from core.text.paragraphs import is_finished, join_paragraphs, paragraphs
from core.text.words import fold

_SHORT_LINE = 60


@dataclass(frozen=True)
class SplitOptions:
    """The author's corrections to the chapters that were found, which are applied in this order."""

    matter_as_chapters: bool = False
    """The front and the back matter each become a chapter."""
    split_at: str | None = None
    """A paragraph that begins with these words starts a chapter."""
    split_scenes: bool = False
    """Each scene becomes a chapter."""
    join: tuple[int, ...] = ()
    """These chapters, by their numbers before any is joined, become scenes of the one before."""


@dataclass(frozen=True)
class _Paragraph:
    text: str
    scene: int
    comments: tuple[Comment, ...]


def resplit(manuscript: Manuscript, options: SplitOptions) -> Manuscript:
    """Apply the corrections. No word or comment is lost by them."""
    if options.matter_as_chapters:
        front, back = _matter("Opening", manuscript.front_matter), _matter("Closing", manuscript.back_matter)
        manuscript = replace(
            manuscript, chapters=(*front, *manuscript.chapters, *back), front_matter="", back_matter=""
        )
    start = fold((options.split_at or "").strip())
    if start or options.split_scenes:
        is_unheaded = [each.title for each in manuscript.chapters] == [manuscript.title]
        parts = (_split(each, start, options.split_scenes, is_unheaded) for each in manuscript.chapters)
        chapters = tuple(chain.from_iterable(parts))
        notices = tuple(each for each in manuscript.notices if len(chapters) == 1 or each != ONE_CHAPTER)
        if start and chapters == manuscript.chapters:
            notices += (f'No paragraph inside a chapter begins with "{start[:60]}", so nothing was split there.',)
        manuscript = replace(manuscript, chapters=chapters, notices=notices)
    return _join(manuscript, set(options.join)) if options.join else manuscript


def _matter(title: str, text: str) -> list[ImportedChapter]:
    runs = groupby(paragraphs(text), key=is_rule)
    scenes = tuple(join_paragraphs(run) for is_break, run in runs if not is_break)
    return [ImportedChapter(title, scenes)] if scenes else []


def _split(chapter: ImportedChapter, start: str, at_scenes: bool, is_unheaded: bool) -> list[ImportedChapter]:
    """A short line that starts a chapter becomes its title, if it has prose under it.

    The one chapter of a book that `is_unheaded` has only the book's title, so its first line may replace that.
    """
    found = list(_paragraphs(chapter))
    parts: list[list[_Paragraph]] = [[]]
    matches = [bool(start) and fold(heading_text(each.text[: 2 * LONGEST_TITLE])).startswith(start) for each in found]
    for place, paragraph in enumerate(found):
        if parts[-1] and (matches[place] or (at_scenes and paragraph.scene != parts[-1][-1].scene)):
            parts.append([])
        parts[-1].append(paragraph)
    made, place = [], 0
    for part in parts:
        is_headed = matches[place] and len(part) > 1 and _is_title(part[0].text)
        if place == 0 and not (is_unheaded and is_headed):
            made.append(_chapter(chapter.title, [], part, chapter.header))
        elif is_headed:
            made.append(_chapter(heading_text(part[0].text), part[:1], part[1:], chapter.header * (place == 0)))
        else:
            made.append(_chapter(f"{chapter.title} ({len(made) + 1})", [], part))
        place += len(part)
    return made if len(made) > 1 else [chapter]


def _is_title(text: str) -> bool:
    return len(text) <= (_SHORT_LINE if is_finished(text) else LONGEST_TITLE) and "\n" not in text


def _paragraphs(chapter: ImportedChapter) -> Iterator[_Paragraph]:
    """Yield each paragraph with the comments that stand in it or just after it."""
    texts = [(number, text) for number, scene in enumerate(chapter.scenes) for text in paragraphs(scene)]
    waiting, start = sorted(chapter.comments, key=lambda comment: comment.letters)[::-1], 0
    for place, (scene, text) in enumerate(texts, 1):
        end, own = start + count_letters(text), []
        while waiting and (waiting[-1].letters <= end or place == len(texts)):
            own.append((comment := waiting.pop())._replace(letters=comment.letters - start))
        yield _Paragraph(text, scene, tuple(own))
        start = end


def _chapter(title: str, heading: list[_Paragraph], body: list[_Paragraph], header: str = "") -> ImportedChapter:
    scenes = tuple(join_paragraphs(each.text for each in run) for _, run in groupby(body, key=lambda each: each.scene))
    first = (comment._replace(letters=0) for each in heading for comment in each.comments)
    return ImportedChapter(title, scenes, (*first, *join_comments((each.text, each.comments) for each in body)), header)


def _join(manuscript: Manuscript, numbers: set[int]) -> Manuscript:
    """A joined chapter's heading may have been a line of the story, so it stays as one."""
    count = len(manuscript.chapters)
    if wrong := sorted(number for number in numbers if not 2 <= number <= count):
        raise InputError(f"Chapter {wrong[0]} cannot be joined to one before it: the manuscript has 1 to {count}.")
    groups: list[list[ImportedChapter]] = []
    for number, chapter in enumerate(manuscript.chapters, 1):
        if number not in numbers:
            groups.append([])
        groups[-1].append(chapter)
    chapters, left_out = [], list(manuscript.left_out)
    for first, *rest in groups:
        scenes, comments = list(first.scenes), [("".join(first.scenes), first.comments)]
        for each in rest:
            scenes += [join_paragraphs([each.title, each.scenes[0]]), *each.scenes[1:]]
            comments += [(each.title, ()), ("".join(each.scenes), each.comments)]
            if each.header:
                left_out.append(LeftOut(f"The YAML header of {each.title}", "it is not part of the story", each.header))
        chapters.append(replace(first, scenes=tuple(scenes), comments=join_comments(comments)))
    return replace(manuscript, chapters=tuple(chapters), left_out=tuple(left_out))

"""A chapter's file taken apart at its title and its scene breaks, with every comment kept, and put together again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.errors import InputError
from core.formats.markup import find_emphasis, unmarked
from core.story.chapter import SCENE_BREAK, locate_parts, split_chapter
from core.text.comments import comment_spans, front_matter_end, span_finder, without_comments
from core.text.paragraphs import join_paragraphs, one_line, paragraphs

_COMMENT_MARKS = (("<!--", "-->"), ("{>>", "<<}"), ("%%", "%%"))
_LEAD = ".\n\n"
"""Stands for what comes before a scene in its file, so that its first lines are not taken for front matter."""
_EMPHASIS_MARKS = ("", "*", "**", "***", "_", "__")


@dataclass(frozen=True)
class SceneText:
    """One scene as it was typed. `start` is its offset in the file, and `target` the length that it should have."""

    text: str
    start: int = 0
    target: int = 0

    @property
    def prose(self) -> str:
        return _prose(self.text)

    def paragraph_offset(self, number: int) -> int:
        """Return the offset in the file at which this paragraph starts."""
        blocks, prose, place = paragraphs(self.prose), self.prose, 0
        if not 1 <= number <= len(blocks):
            raise InputError(f"That scene has no paragraph {number}. It has {len(blocks)}.")
        for block in blocks[: number - 1]:
            place = prose.index(block, place) + len(block)
        return self.start + span_finder(_LEAD + self.text)(len(_LEAD) + place, 0).start - len(_LEAD)

    def place_of(self, offset: int) -> int:
        """Turn an offset in the file into one in this text.

        One inside a comment goes to its end. One at the first or last letter of some emphasis goes outside its marks.
        """
        at = max(0, offset - self.start)
        at = next((end for start, end in comment_spans(self.text) if start < at < end), at)
        line = self.text.rfind("\n", 0, at) + 1
        for emphasis in reversed(find_emphasis(self.text[line:].partition("\n")[0])):  # The innermost first.
            opening, closing = emphasis.marks
            if opening.start < at - line <= opening.stop:
                at = line + opening.start
            elif closing.start <= at - line < closing.stop:
                at = line + closing.stop
        return at

    def cut(self, offset: int) -> tuple["SceneText", "SceneText"] | None:
        """Cut it in two at an offset in the file, or give None if one half would have no prose.

        A comment stays whole, and emphasis is closed and opened again.
        """
        at = self.place_of(offset)
        left, right = self.text[:at].rstrip(), _trimmed(self.text[at:]).lstrip(" ")
        if not (_prose(left).strip() and _prose(right).strip()):
            return None
        halves = ((left + mark, mark + right) for mark in _EMPHASIS_MARKS)
        left, right = next((pair for pair in halves if _plain(*pair) == _plain(self.text)), (left, right))
        share = round(self.target * len(left) / (len(left) + len(right)))
        return SceneText(left, self.start, share), SceneText(right, offset, self.target - share)

    def joined(self, other: "SceneText") -> "SceneText":
        return SceneText(join_paragraphs([self.text, other.text]), self.start, self.target + other.target)

    def under(self, notes: str) -> "SceneText":
        """Return the scene with these comments above it."""
        return replace(self, text=join_paragraphs([notes, self.text]))


@dataclass(frozen=True)
class ChapterText:
    """A chapter's file. `head` is all that comes before the first scene: front matter, and the title's line."""

    head: str
    scenes: tuple[SceneText, ...]
    scene_break: str = SCENE_BREAK

    @classmethod
    def parse(cls, text: str) -> "ChapterText":
        """Find the scenes that `split_chapter` finds. A comment between two breaks joins a neighbouring scene."""
        prose, in_file = without_comments(text), span_finder(text)
        parts = locate_parts(prose)
        start = head_end = in_file(parts.heading[1], 0).start if parts.heading else front_matter_end(text)
        scenes, notes, marks = list[SceneText](), "", list[str]()
        for found in (*parts.breaks, None):
            end = in_file(*found).start if found else len(text)
            piece = _trimmed(text[start:end])
            if not _prose(piece).strip():
                notes = join_paragraphs([notes, piece])
            else:
                scene = SceneText(piece, text.index(piece, start)).under(notes)
                scenes.append(replace(scene, start=scene.start - len(scene.text) + len(piece)))
                notes = ""
            if found:
                start = in_file(*found).end
                notes = join_paragraphs([notes, *_comments(text[end:start])])
                marks.append(prose[slice(*found)])
        if notes and scenes:
            scenes[-1] = scenes[-1].joined(SceneText(notes))
        return cls(text[:head_end].rstrip(), tuple(scenes), *marks[:1])

    @property
    def title(self) -> str:
        return split_chapter(f"{self.head}\n")[0]

    def with_scenes(self, scenes: Sequence[SceneText]) -> "ChapterText":
        return replace(self, scenes=tuple(scenes))

    def scene(self, number: int) -> SceneText:
        """Return the scene with this number. Raises InputError if there is none."""
        if not 1 <= number <= len(self.scenes):
            raise InputError(f"That chapter has no scene {number}. It has {len(self.scenes)}.")
        return self.scenes[number - 1]

    def without(self, number: int) -> "ChapterText":
        self.scene(number)
        return self.with_scenes([*self.scenes[: number - 1], *self.scenes[number:]])

    def with_inserted(self, number: int, scenes: Sequence[SceneText]) -> "ChapterText":
        """Add scenes, of which the first gets this number."""
        if not 1 <= number <= len(self.scenes) + 1:
            raise InputError(f"A scene can go in that chapter as number 1 to {len(self.scenes) + 1}, and not {number}.")
        return self.with_scenes([*self.scenes[: number - 1], *scenes, *self.scenes[number - 1 :]])

    def cut(self, offset: int) -> tuple[list[SceneText], list[SceneText]]:
        """Return the scenes before an offset in the file, and those after it. One that it falls in is cut in two."""
        before = [scene for scene in self.scenes if scene.start < offset]
        after = list(self.scenes[len(before) :])
        if before and (halves := before[-1].cut(offset)):
            return [*before[:-1], halves[0]], [halves[1], *after]
        if before and not _prose(before[-1].text[: before[-1].place_of(offset)]).strip():
            return before[:-1], [before[-1], *after]
        return before, after

    def head_as_notes(self, *, with_title: bool) -> str:
        """Turn the head into comments, for when the scenes go on in another chapter."""
        top = front_matter_end(head := f"{self.head}\n")
        told = [self.title * with_title, head[:top].strip()]
        return join_paragraphs([*map(_as_comment, filter(None, told)), *_comments(head[top:])])

    def render(self, title: str) -> str:
        """Put the file together. It gets this title only if it has none, and its first line would be taken for one."""
        body = f"\n\n{self.scene_break}\n\n".join(scene.text for scene in self.scenes)
        text = join_paragraphs([self.head, body]) + "\n"
        if not self.title and (split_chapter(text)[0] or front_matter_end(body)):
            text = join_paragraphs([self.head, f"# {title}", body]) + "\n"
        if [each.split() for each in split_chapter(text)[1]] != [scene.prose.split() for scene in self.scenes]:
            raise InputError(
                "That would make a scene break or a comment out of some of the prose, so nothing was changed. Look "
                "for a stray %% or a line of stars or dashes there, and take it out first."
            )
        return text


def with_title(text: str, title: str) -> str:
    """Give a chapter's file another title, and leave all else as it is."""
    prose, in_file, top = without_comments(text), span_finder(text), front_matter_end(text)
    if not (span := locate_parts(prose).heading):
        return f"{text[:top]}# {one_line(title)}\n\n{text[top:]}"
    start, end = in_file(*span)
    level = "#" * (len(line := prose[span[0] : span[1]]) - len(line.lstrip("#")))
    return text[:start] + " ".join([level, one_line(title), *_comments(text[start:end])]) + text[end:]


def _prose(text: str) -> str:
    return without_comments(_LEAD + text)[len(_LEAD) :]


def _plain(*texts: str) -> str:
    return "".join(word for text in texts for block in paragraphs(_prose(text)) for word in unmarked(block).split())


def _trimmed(text: str) -> str:
    """Drop the blank lines around a text, and keep the indent of its first line."""
    return text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :].rstrip()


def _comments(text: str) -> list[str]:
    return [text[start:end].strip() for start, end in comment_spans(text)]


def _as_comment(text: str) -> str:
    gap = "\n" if "\n" in text else " "
    forms = [gap.join((opening, text, closing)) for opening, closing in _COMMENT_MARKS]
    return next((form for form in forms if not _prose(form).strip()), forms[0])

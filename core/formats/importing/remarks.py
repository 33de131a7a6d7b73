"""Comments, footnotes and embedded pictures, which editors save among the lines of text and Markdown."""

import re

from core.formats.importing.blocks import Block, Role, headed_notes

_COMMENT_MARKS = (("<!--", "-->"), ("{>>", "<<}"), ("%%", "%%"))
_FOOTNOTE = re.compile(r"^\[\^([^\]\n]{1,40})\]:[ \t]*(.*(?:\n(?: {4}|\t).*)*)", re.M)
_FOOTNOTE_MARK = re.compile(r"\[\^([^\]\n]{1,40})\]")
_EMBEDDED = re.compile(r"^\[([^\]\n]{1,40})\]: ?<?data:.*|!\[[^\]\n]{0,200}\]\(data:[^)\s]*\)", re.M)
_PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\[([^\]\n]{1,40})\]")
_LETTERED = re.compile(r"\[([a-z]{1,2})\]")


def from_markdown(text: str) -> tuple[list[Block], str]:
    """The notes, and the text without them. Comments are HTML's, CriticMarkup's or Obsidian's."""
    comments: list[str] = []
    for opening, closing in _COMMENT_MARKS:
        text = _without(text, opening, closing, comments)
    if pictures := set(_EMBEDDED.findall(text)):
        text = _PICTURE.sub(lambda match: "" if match[1] in pictures else match[0], _EMBEDDED.sub("", text))
    footnotes = _FOOTNOTE.findall(text)
    if names := {name for name, _ in footnotes}:
        text = _FOOTNOTE_MARK.sub(lambda match: "" if match[1] in names else match[0], _FOOTNOTE.sub("", text))
    return _notes("Footnotes", [f"[{name}] {note}" for name, note in footnotes]) + _notes("Comments", comments), text


def from_text(text: str) -> tuple[list[Block], str]:
    """Google Docs marks a comment's place with [a], and lists the comments after the last line."""
    story, found, rest = text.rpartition("\n[a]")
    if not found or "[a]" not in story:
        return [], text
    lines = f"[a]{rest}".strip().split("\n")
    letters = {match[1] for line in lines if (match := _LETTERED.match(line))}
    if "" in lines or len(lines) > 4 * len(letters) or not letters <= set(_LETTERED.findall(story)):
        return [], text
    return _notes("Comments", lines), _LETTERED.sub(lambda match: "" if match[1] in letters else match[0], story)


def _without(text: str, opening: str, closing: str, taken: list[str]) -> str:
    kept, place = [], 0
    while (start := text.find(opening, place)) >= 0 and (end := text.find(closing, start + len(opening))) >= 0:
        note = text[start + len(opening) : end]
        # Per cent signs may be an ornament, and then what lies between two of them is a scene.
        if opening == closing and ("\n\n" in note or not note.strip()):
            kept.append(text[place : start + len(opening)])
            place = start + len(opening)
        else:
            kept.append(text[place:start])
            taken.append(note)
            place = end + len(closing)
    return "".join([*kept, text[place:]])


def _notes(heading: str, texts: list[str]) -> list[Block]:
    return headed_notes(heading, [Block(text.strip(), Role.ASIDE) for text in texts if text.strip()])

"""Take the author's comments out of plain text and Markdown, before anything in them can pass for a heading."""

import re

from core.formats.importing.blocks import Block, Role, notes_under_heading

NOTES_NOTICE = "Comments and footnotes are in the back matter."
_COMMENT_MARKS = (("<!--", "-->"), ("{>>", "<<}"), ("%%", "%%"))
_LETTERED = re.compile(r"\[([a-z]{1,2})\]")


def take_markdown_comments(text: str) -> tuple[list[str], str]:
    """Return the comments of HTML, CriticMarkup and Obsidian, and the text without them.

    This is not left to the Markdown parser, for which a comment that starts within a line ends at a blank line.
    """
    comments: list[str] = []
    for opening, closing in _COMMENT_MARKS:
        text = _take_between(text, opening, closing, comments)
    return comments, text


def take_google_docs_comments(text: str) -> tuple[list[str], str]:
    """Return the comments that Google Docs lists after the last line, and the text without their [a] marks."""
    story, found, rest = text.rpartition("\n[a]")
    if not found or "[a]" not in story:
        return [], text
    lines = f"[a]{rest}".strip().split("\n")
    letters = {match[1] for line in lines if (match := _LETTERED.match(line))}
    if "" in lines or len(lines) > 4 * len(letters) or not letters <= set(_LETTERED.findall(story)):
        return [], text
    return lines, _LETTERED.sub(lambda match: "" if match[1] in letters else match[0], story)


def _take_between(text: str, opening: str, closing: str, taken: list[str]) -> str:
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


def note_blocks(heading: str, texts: list[str]) -> list[Block]:
    """Make blocks of notes for the back matter, under a heading."""
    return notes_under_heading(heading, [Block(text.strip(), Role.ASIDE) for text in texts if text.strip()])

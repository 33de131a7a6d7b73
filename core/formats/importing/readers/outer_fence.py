"""Take off a code fence that wraps a whole file or each of its chapters, as text copied from a chat has."""

import re

from core.formats.importing.detection.labels import Kind, read_label

_FENCE = re.compile(r"(`{3,}) ?([\w-]*)|(~{3,}) ?(markdown|md|te?xt)")
_TEXT_LANGUAGES = ("markdown", "md", "text", "txt", "plaintext", "plain")


def without_outer_fence(text: str) -> str:
    """Return the text without the lines of such fences. A fence within a chapter stays."""
    if not text.lstrip().startswith(("```", "~~~")):
        return text
    lines = text.strip().split("\n")
    opening = _FENCE.fullmatch(lines[0].strip())
    if not opening or (language := (opening[2] or opening[4] or "").lower()) not in ("", *_TEXT_LANGUAGES):
        return text
    mark = opening[1] or opening[3]
    rows = [(place, line.strip()) for place, line in enumerate(lines) if line.strip()]
    inner = [rank for rank in range(1, len(rows) - 1) if rows[rank][1].startswith(mark)]
    is_closed = len(rows) > 2 and rows[-1][1] == mark
    if inner and not (is_closed and len(inner) % 2 == 0 and (language or _is_heading(rows[1][1]))):
        return text
    if not (is_closed or language):
        return text
    outer = {0, len(rows) - 1} if is_closed else {0}
    for rank in inner:
        if (
            rows[rank][1] == mark
            and rows[rank + 1][1] == rows[0][1]
            and _is_heading(rows[min(rank + 2, len(rows) - 1)][1])
        ):
            outer |= {rank, rank + 1}
    for rank in outer:
        lines[rows[rank][0]] = ""
    return "\n".join(lines).strip("\n") + "\n"


def _is_heading(line: str) -> bool:
    label = read_label(line)
    return line.startswith("#") or bool(label and label.kind in (Kind.CHAPTER, Kind.PART, Kind.EXTRA))

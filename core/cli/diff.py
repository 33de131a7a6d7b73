"""Print word-level diffs: in colour, or with `[-…-]` and `{+…+}` where there is none."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.cli.output import console, say, text

_AROUND = 90
"""Characters of unchanged text shown on each side of a change."""

_STYLES = {"same": "", "removed": "red strike", "added": "bold green"}
_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


def show_version_diff(result: dict[str, Any]) -> None:
    """Print the paragraphs that differ between two versions of a chapter."""
    if result["from"] == result["to"]:
        say(f"Chapter {result['chapter']} has no version before version {result['to']} to compare it with.")
        return
    say(f"Chapter {result['chapter']}, version {result['from']} to version {result['to']}", style="bold")
    for change in result["changes"]:
        show_word_diff(change["place"], change["pieces"])
    if not result["changes"]:
        say("They have the same text.")


def show_word_diff(heading: str, pieces: Sequence[Mapping[str, str]]) -> None:
    """Print one changed paragraph under a heading, shortening long stretches that are unchanged."""
    coloured, line = bool(console().color_system) and not console().no_color, text("")
    for index, piece in enumerate(pieces):
        kind, words = piece["kind"], piece["text"]
        if kind == "same":
            words = _shortened(words, first=index == 0, last=index == len(pieces) - 1)
        line += text(words, _STYLES[kind]) if coloured else text(_MARKS[kind].format(words))
    say(f"\n{heading}", style="dim")
    say(line)


def _shortened(words: str, *, first: bool, last: bool) -> str:
    if len(words) < 3 * _AROUND:
        return words
    head, tail = words[:_AROUND].rsplit(" ", 1)[0], words[-_AROUND:].split(" ", 1)[-1]
    return " ".join(filter(None, ["" if first else head, "…", "" if last else tail]))

"""Find thoughts that a scene in the limited third person takes from someone other than its viewpoint."""

from collections.abc import Iterator, Sequence

from core.continuity.checks.prose.drift import NarratedScene
from core.continuity.checks.prose.paragraph_stats import ParagraphStats
from core.knowledge.name_index import NameIndex
from core.text.lazy_pattern import LazyPattern

_THINKS = LazyPattern(
    r"(?:^|(?<=[.!?] ))(?P<name>(?:[A-Z][\w.]+ ){1,3})(?:\w+ly )?(?:wonder(?:ed|s)|th(?:ought|inks) (?:of|"
    r"about|that)|"
    r"reali[sz]e[ds]|wish(?:ed|es) (?:that|s?he)|t(?:old|ells) h\w+self|could feel|"
    r"fe(?:lt|els) (?!(?:in|for|along|around|under|h\w+ way|cold|warm|like)\b))"
    r"|(?:^|(?<=[。！？]))(?P<han>\w{2,3}?)(?:心想|暗想|心里想|暗自)"
)
_CUES = ("wonder", "thought", "thinks", "reali", "wish", "self", "feel", "felt", "想", "暗自")
"""One of these is in every match, and they are far quicker to look for."""

_SIGNS = 2
"""One such sentence may be the viewpoint's guess."""


def other_minds(
    scenes: Sequence[NarratedScene], stated: str, names: NameIndex
) -> Iterator[tuple[NarratedScene, ParagraphStats, str]]:
    """Yield each scene that strays, with the first paragraph that does and whose thoughts it gives."""
    if not any(word in stated.lower() for word in ("limited", "close", "限")):
        return
    for told in scenes:
        if not told.viewpoint or not (viewpoint := names.resolve(told.viewpoint)):
            continue
        strays = [
            (passage, person.name)
            for passage in told.passages
            if any(cue in passage.narrated for cue in _CUES)
            for found in _THINKS.finditer(passage.narrated)
            for person in (names.canonical(each.value) for each in names.mentions(found["name"] or found["han"]))
            if person.type == "Character" and person != names.canonical(viewpoint)
        ]
        if len(strays) >= _SIGNS:
            yield told, *strays[0]

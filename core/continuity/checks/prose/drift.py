"""Find where narration leaves the book's manner, be that a point of view or a tense."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from core.continuity.checks.prose.narration import opens_a_document
from core.continuity.checks.prose.paragraph_stats import ParagraphStats
from core.story.chapter import Scene

_BY_DESIGN = 0.2
"""A manner that keeps returning, and takes this share of the scenes, is the author's choice."""

_OUTWEIGHS = 3


@dataclass(frozen=True)
class NarratedScene:
    """A scene with the measurements of its narrated paragraphs."""

    scene: Scene
    passages: list[ParagraphStats]

    @property
    def viewpoint(self) -> str:
        return self.scene.card.viewpoint if self.scene.card else ""

    def before(self, passage: ParagraphStats) -> str:
        """The paragraph before this one, if the scene has one."""
        return self.scene.paragraphs[passage.place.paragraph - 2] if passage.place.paragraph > 1 else ""


class Slip(NamedTuple):
    """A run of narration in the manner `found`, and the scene that it starts in."""

    told: NarratedScene
    passage: ParagraphStats
    found: str
    expected: str


RunFinder = Callable[[NarratedScene, str], Iterator[Slip]]


def slips(
    scenes: Sequence[NarratedScene], manners: Sequence[str | None], stated: str | None, runs: RunFinder
) -> Iterator[Slip]:
    """Find whole scenes that are out of manner, and `runs` within the rest.

    Scenes that follow each other are one slip. A manner is named as the count in a ParagraphStats that shows it.
    """
    norms = [stated] * len(scenes) if stated else _norms(scenes, manners)
    adrift = False
    for told, manner, norm in zip(scenes, manners, norms, strict=True):
        if not norm or not told.passages:
            continue
        if manner in (None, norm):
            found = list(runs(told, norm))
            yield from (slip for slip in found if not (adrift and slip.passage is told.passages[0]))
            adrift = adrift and manner is None
        elif manner and not adrift:
            adrift = True
            if not _is_document(told):
                first = next((each for each in told.passages if getattr(each, manner)), told.passages[0])
                yield Slip(told, first, manner, norm)


def stretches(
    told: NarratedScene, belongs: Callable[[ParagraphStats], bool], breaks: Callable[[ParagraphStats], bool]
) -> Iterator[list[ParagraphStats]]:
    """Find runs of paragraphs that belong. One that neither belongs nor breaks the run is passed over."""
    telling = (passage for passage in told.passages if belongs(passage) or breaks(passage))
    return (list(run) for inside, run in groupby(telling, key=belongs) if inside)


def is_quoted(told: NarratedScene, passage: ParagraphStats) -> bool:
    return bool(before := told.before(passage)) and opens_a_document(before)


def _is_document(told: NarratedScene) -> bool:
    return any(is_quoted(told, passage) for passage in told.passages[:2])


def _norms(scenes: Sequence[NarratedScene], manners: Sequence[str | None]) -> list[str | None]:
    """Give each scene the usual manner of the scenes with its viewpoint."""
    by_viewpoint = defaultdict(list)
    for told, manner in zip(scenes, manners, strict=True):
        if manner:
            by_viewpoint[told.viewpoint].append(manner)
    usual = {viewpoint: _usual(own) for viewpoint, own in by_viewpoint.items()}
    used = set(filter(None, manners))
    pairs = zip(scenes, manners, strict=True)
    return [usual.get(told.viewpoint) or manner or _prevailing(told, used) for told, manner in pairs]


def _prevailing(told: NarratedScene, manners: set[str]) -> str | None:
    """Return a scene's manner. One that mixes two is held to the one that far outweighs the other."""
    signs = sorted((sum(getattr(each, manner) for each in told.passages), manner) for manner in manners)
    return signs[1][1] if len(signs) == 2 and signs[1][0] > _OUTWEIGHS * signs[0][0] else None


def _usual(manners: list[str]) -> str | None:
    """Return the usual manner, or None if the book alternates."""
    counts, turns = Counter(manners), Counter(manner for manner, _ in groupby(manners))
    (most, _), *others = counts.most_common()
    if any(min(turns[most], turns[other]) > 1 and count >= _BY_DESIGN * len(manners) for other, count in others):
        return None
    # With a single change of manner, the opening sets the rule, unless it is only a prologue.
    return manners[0] if turns.total() == 2 and counts[manners[0]] >= _BY_DESIGN * len(manners) else most

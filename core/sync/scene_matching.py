"""Match edited scenes to the old scenes that their text came from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.story.chapter import Chapter, Scene
from core.text.paragraphs import one_line, paragraphs
from core.text.words import folded_words

_RUN = 4
_LEAST_SHARED = 0.3
"""The share of the shorter text's runs of words that two texts have in common, if one came from the other."""

_DISTINCTIVE_PARAGRAPH = 20
"""Characters. A shorter paragraph, such as "Yes.", may be in two scenes by chance."""


@dataclass(frozen=True)
class Shingles:
    """A text as the set of its four-word runs, for measuring how much of it another text has."""

    text: str

    @cached_property
    def runs(self) -> frozenset[tuple[str, ...]]:
        words = folded_words(self.text)
        return frozenset(tuple(words[start : start + _RUN]) for start in range(max(1, len(words) - _RUN + 1)))

    def shared(self, other: "Shingles") -> int:
        """Count the runs of words that both have, or give 0 if that could be chance."""
        common = len(self.runs & other.runs)
        return common if common >= _LEAST_SHARED * min(len(self.runs), len(other.runs)) else 0


@dataclass(frozen=True)
class SceneMatch:
    """Where a scene's text came from. Each old scene is given as its chapter's id and the scene.

    `sources` has the closest first. `replaces` is the one scene of the same chapter, if any, that this one now is.
    """

    sources: list[tuple[int, Scene]]
    replaces: Scene | None


def match_scenes(before: Sequence[Chapter], after: Mapping[int, Sequence[str]]) -> dict[int, list[SceneMatch]]:
    """Find where each scene in `after` came from. That has the new scenes' texts, by chapter id."""
    old = {(chapter.id, scene): Shingles(scene.text) for chapter in before for scene in chapter.scenes}
    own = {chapter.id: chapter.scenes for chapter in before}
    homes: dict[str, list[tuple[int, Scene]]] = defaultdict(list)
    for home in old:
        for text in home[1].paragraphs:
            if len(text) >= _DISTINCTIVE_PARAGRAPH or text == home[1].text:
                homes[one_line(text)].append(home)
    ranked: dict[int, list[dict[tuple[int, Scene], float]]] = {}
    for chapter_id, texts in after.items():
        ranked[chapter_id] = []
        for text in texts:
            lending = dict.fromkeys(home for block in paragraphs(text) for home in homes.get(one_line(block), ()))
            shingles, nearby = Shingles(text), [(chapter_id, scene) for scene in own.get(chapter_id, ())]
            shares: dict[tuple[int, Scene], float] = {
                home: float("inf") for home in [*nearby, *lending] if home[1].text == text
            }
            shares = shares or {home: shingles.shared(old[home]) or home in lending for home in [*nearby, *lending]}
            ranked[chapter_id].append(
                {home: shares[home] for home in sorted(shares, key=lambda h: -shares[h]) if shares[home]}
            )
    used = {home for scenes in ranked.values() for shares in scenes for home in shares}
    return {
        chapter_id: _with_replaced_scenes(chapter_id, own.get(chapter_id, ()), scenes, used)
        for chapter_id, scenes in ranked.items()
    }


def _with_replaced_scenes(
    chapter_id: int,
    old: Sequence[Scene],
    ranked: Sequence[Mapping[tuple[int, Scene], float]],
    used: set[tuple[int, Scene]],
) -> list[SceneMatch]:
    """Pair each new scene with the old one that it now is.

    The closest pairs first. A scene that was replaced outright is succeeded by the one in its place.
    """
    pairs = [
        (-share, abs(scene.number - index - 1), index, scene.number)
        for index, shares in enumerate(ranked)
        for (home, scene), share in shares.items()
        if home == chapter_id
    ]
    replaced: dict[int, int] = {}
    for _, _, index, number in sorted(pairs):
        if index not in replaced and number not in replaced.values():
            replaced[index] = number
    for index, shares in enumerate(ranked):
        number = replaced.get(index - 1, index) + 1
        free = number <= len(old) and (chapter_id, old[number - 1]) not in used and number not in replaced.values()
        if free and not shares:
            replaced[index] = number
    return [
        SceneMatch(list(shares), old[replaced[index] - 1] if index in replaced else None)
        for index, shares in enumerate(ranked)
    ]

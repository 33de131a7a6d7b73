"""Work out what a first-person narrator is called. That name in the narration shows the third person."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from core.continuity.checks.prose.drift import NarratedScene
from core.continuity.checks.prose.paragraph_stats import ParagraphStats
from core.knowledge.name_index import NameIndex
from core.languages.en.narration import CALLED_BY_NAME, NO_NAMES
from core.languages.en.titles import TITLES

_CAPITALISED = re.compile(r"[A-Z][a-z]+")
_NAMES_ONESELF = re.compile(r"\b(?:name[ds]?|call(?:ed|s)?|signed)\b|名叫|叫做")
_CANDIDATES = 3


class Narrators:
    """The names of a book's first-person narrators."""

    def __init__(self, scenes: Sequence[NarratedScene], names: NameIndex) -> None:
        self._scenes = scenes
        self._names = names

    def acts_in(self, passage: ParagraphStats, told: NarratedScene) -> bool:
        """Tell whether the narration has the narrator act by name."""
        for name in self._called(told.viewpoint) if told.viewpoint else self._inferred:
            if name not in passage.narrated or _NAMES_ONESELF.search(passage.narrated):
                continue
            # A guessed name that the narrator does use elsewhere needs a "he" or "she" to go with it.
            if not told.viewpoint and self._used[name] and not passage.third:
                continue
            # A name that stands beside "I" is somebody else's, at least in this scene.
            beside = any(each.first and name in each.narrated for each in told.passages)
            if not beside and self._is_subject(name, passage.narrated, told.viewpoint):
                return True
        return False

    def _called(self, viewpoint: str) -> list[str]:
        return [viewpoint, *(part for part in viewpoint.split() if part.lower().strip(".") not in TITLES)]

    def _is_subject(self, name: str, narrated: str, viewpoint: str) -> bool:
        if not name.isascii():
            return True
        if not re.search(rf"\b{re.escape(name)}(?:['’]s)? [a-z]|\b(?:said|asked|says) {re.escape(name)}\b", narrated):
            return False
        narrator = self._names.resolve(viewpoint) if viewpoint else None
        named = (self._names.canonical(mention.value) for mention in self._names.mentions(narrated))
        return narrator is None or self._names.canonical(narrator) in named

    @cached_property
    def _used(self) -> Counter[str]:
        own = (each.narrated for told in self._scenes for each in told.passages if each.first)
        return Counter(name for narrated in own for name in _CAPITALISED.findall(narrated))

    @cached_property
    def _inferred(self) -> list[str]:
        """Names that people are often addressed by, and that the narrator all but never uses."""
        addressed = Counter(name for told in self._scenes for name in CALLED_BY_NAME.findall(told.scene.text))
        found = [
            (name, times)
            for name, times in addressed.most_common()
            if self._used[name] * 2 < times and name not in NO_NAMES and name.lower() not in TITLES
        ]
        return [name for name, times in found[:_CANDIDATES] if times * 4 >= found[0][1]]

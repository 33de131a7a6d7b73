"""Decide which lore entries a text calls up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from core.lorebook.plain_keys import PlainKeys, key_clues, text_clues
from core.lorebook.regex_keys import PatternSearch, is_pattern
from core.story.lore import PublicLore, Triggered, Triggers
from core.text.words import WORD, fold


@dataclass(frozen=True, slots=True)
class TriggerRule:
    """An entry as a model may see it, and the conditions on which it may."""

    lore: PublicLore
    aliases: tuple[str, ...]
    triggers: Triggers
    from_chapter: int | None
    enabled: bool

    @property
    def callers(self) -> tuple[str, ...]:
        """The keys that call the entry up: its title, aliases and keywords."""
        return (self.lore.title, *self.aliases, *self.triggers.keywords)


@dataclass(frozen=True)
class Shortlist:
    """Tells which entries a text could call up, so that only those are loaded. Its fields are plain JSON."""

    by_clue: dict[str, list[int]]
    by_substring: dict[str, list[int]]
    always: list[int]

    @classmethod
    def of(cls, rules: Mapping[int, TriggerRule]) -> "Shortlist":
        """Index the rules, which are given by their places in the lorebook."""
        made = cls({}, {}, [])
        for place, rule in rules.items():
            if rule.lore.locked or any(is_pattern(key) or not WORD.search(key) for key in rule.callers):
                made.always.append(place)
            for key in rule.callers:
                clues = key_clues(key)
                for clue in clues or [fold(key)]:
                    (made.by_clue if clues else made.by_substring).setdefault(clue, []).append(place)
        return made

    def places(self, text: str) -> set[int]:
        """Return the places of all the entries that the text calls up, and of a few that it does not."""
        folded = fold(text) if self.by_substring else ""
        found = [self.by_clue[clue] for clue in self.by_clue.keys() & text_clues(text)] if self.by_clue else []
        found += [places for wanted, places in self.by_substring.items() if wanted in folded]
        return set(self.always).union(*found)


class TriggerIndex:
    """An index of these entries' keys.

    Plain keys are all found in one pass, so a scan's cost follows the text and what it calls up. It adds to
    `slow` the patterns that took too long.
    """

    def __init__(self, rules: Iterable[TriggerRule], slow: set[str]) -> None:
        self._rules = sorted(rules, key=lambda r: (not r.lore.locked, -r.lore.priority, r.lore.title, r.lore.id))
        self._locked = [place for place, rule in enumerate(self._rules) if rule.lore.locked and rule.enabled]
        self._called_by: dict[str, list[int]] = {}
        for place, rule in enumerate(self._rules):
            for key in rule.callers:
                self._called_by.setdefault(key, []).append(place)
        keys = self._called_by.keys() | {key for rule in self._rules for key in rule.triggers.keys}
        self._patterns = set(filter(is_pattern, keys))
        people = (rule for rule in self._rules if rule.lore.type == "Character")
        names = {name for rule in people for name in (rule.lore.title, *rule.aliases)}
        self._plain = PlainKeys(keys - self._patterns, names)
        self._with_patterns = [
            place for place, rule in enumerate(self._rules) if rule.enabled and self._patterns & set(rule.callers)
        ]
        self._slow = slow

    def scan(self, text: str, chapter: int) -> Triggered:
        """Return the entries that a text calls up in that chapter, and why any were left out."""
        found = self._plain.find(text)
        scan = _Scan(found, self._patterns, PatternSearch(text))
        places = {*self._locked, *self._with_patterns}
        places.update(place for key in found for place in self._called_by.get(key, ()))
        # Keys that were slow before go last, so that they cannot use up the others' time again.
        turns = sorted(places, key=lambda place: (not self._slow.isdisjoint(self._rules[place].triggers.keys), place))
        verdicts = {place: scan.calls(self._rules[place]) for place in turns}
        self._slow |= scan.search.slow

        result = Triggered([], [])
        for place in sorted(places):
            rule = self._rules[place]
            if verdicts[place] is False:
                continue
            if reason := _why_barred(rule, chapter) if verdicts[place] else scan.problem(rule):
                result.left_out.append((rule.lore.title, reason))
            else:
                result.entries.append(rule.lore)
        return result


@dataclass(frozen=True)
class _Scan:
    """Tests rules against one text. An answer is None if it rests on a pattern that could not be searched for."""

    found: set[str]
    patterns: set[str]
    search: PatternSearch

    def calls(self, rule: TriggerRule) -> bool | None:
        if rule.lore.locked and rule.enabled:
            return True
        if (called := self._any(rule.callers)) is False:
            return False
        answers = [called, *(self._any((key,)) for key in rule.triggers.and_keywords)]
        if rule.triggers.any_keywords:
            answers.append(self._any(rule.triggers.any_keywords))
        vetoed = self._any(rule.triggers.not_keywords)
        answers.append(None if vetoed is None else not vetoed)
        return False if False in answers else None if None in answers else True

    def problem(self, rule: TriggerRule) -> str:
        return next(filter(None, map(self.search.problems.get, rule.callers + rule.triggers.keys)))

    def _any(self, keys: tuple[str, ...]) -> bool | None:
        if not self.found.isdisjoint(keys):
            return True
        answer: bool | None = False
        for key in filter(self.patterns.__contains__, keys):
            if found := self.search.finds(key):
                return True
            answer = None if found is None else answer
        return answer


def _why_barred(rule: TriggerRule, chapter: int) -> str | None:
    if not rule.enabled:
        return "it is disabled"
    if rule.from_chapter and chapter < rule.from_chapter:
        return f"it may be used from chapter {rule.from_chapter}"
    return None

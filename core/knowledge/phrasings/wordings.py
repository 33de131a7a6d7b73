"""Long lists of short wordings, indexed by their words so that only those in a text are ever compiled.

Wordings are parted by semicolons, and the tokens of one by spaces:

    fell/dropped    any of these, with _ for a space within one
    quietly?        a token that may be left out
    ~               the subject's own "his" or "her"
    …               a few words that stay in the clause, or none
    !out/away       not followed by any of these
    ^it             not preceded by any of these
    <end>           a part of the phrasing language, or a class of words that the list is given
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

_OWN = "Ⓢ's/his/her/my"
_FEW_WORDS = (
    r"(?: (?!(?:and|but|who|which|(?<!for )that|when|while|as|like|if|not|never|almost|nearly"
    r"|half)\b)[a-z\dⓈ'-]+){0,6}?"
)
_DENIAL = re.compile(r"\b(?:not|never|no|none|nothing)\b")
_LETTERS = bytes(ord(chr(code).lower()) if chr(code).isalpha() and code < 128 else ord(" ") for code in range(256))
_MOST_SPELLINGS = 40
_EVERYWHERE = frozenset(["the", "a", "of", "to", "in", "and", "his", "was", "had", "with", "on", "at", "for", "that"])


def letters(text: str) -> str:
    """In lower case, with a space in place of all but the letters a to z."""
    return text.encode("ascii", "replace").translate(_LETTERS).decode()


@dataclass(frozen=True)
class Wording:
    tokens: tuple[str, ...]

    @cached_property
    def source(self) -> str:
        behind = [word for token in self.tokens if token[0] == "^" for word in token[1:].split("/")]
        pattern = "".join(_pattern(token) for token in self.tokens if token[0] != "^").removeprefix(" ")
        pattern = "(?<![a-z])" + "".join(rf"(?<!\b{word} )" for word in behind) + pattern
        denies = any(_DENIAL.search(token.replace("_", " ")) for token in self.tokens if token[0] not in "!^")
        return f"(?P<denial>{pattern})" if denies else pattern

    @cached_property
    def runs(self) -> list[list[str]]:
        """For each run of fixed words, the ways to spell it."""
        runs, joined = [[" "]], True
        for token in self.tokens:
            if words := _spellings(token):
                if joined and token != "Ⓢ's" and len(runs[-1]) * len(words) <= _MOST_SPELLINGS:
                    runs[-1] = [f"{run}{word} " for run, word in product(runs[-1], words)]
                else:
                    runs.append([f" {word} " for word in words])
            joined = bool(words) or token[0] == "!"
        return runs

    @cached_property
    def needs(self) -> list[set[str]]:
        """Any text with the wording has a word from each of these. The longest come first, since they are rare."""
        fixed = (words for token in self.tokens if (words := _spellings(token)))
        longest = ({max(word.split(), key=len) for word in words} for words in fixed)
        first, *rest = sorted(longest, key=lambda words: -min(map(len, words)))
        return [first, *(words for words in rest if words.isdisjoint(_EVERYWHERE))]

    def may_be_in(self, text: str) -> bool:
        """`text` is as `letters` gives it, with a space at each end."""
        return all(any(spelling in text for spelling in run) for run in self.runs)


class Wordings:
    """`classes` names lists of words, each written as a token."""

    def __init__(self, listing: str, classes: Mapping[str, str] | None = None) -> None:
        self._listing = listing
        self._classes = {"~": _OWN, **(classes or {})}

    @cached_property
    def each(self) -> list[Wording]:
        listing = re.sub(r"\s+/", "/", self._listing)
        for name, words in self._classes.items():
            listing = listing.replace(name, "".join(words.split()))
        return [Wording(tuple(wording.split())) for wording in listing.split(";")]

    @cached_property
    def _by_word(self) -> dict[str, list[Wording]]:
        index = defaultdict(list)
        for wording in self.each:
            for word in wording.needs[0]:
                index[word].append(wording)
        return index

    def sources(self, masked: str) -> list[str]:
        """The patterns of those wordings whose words are all in a sentence."""
        text = letters(f" {masked} ".replace("Ⓢ's", "his"))
        filed = (wording for word in text.split() for wording in self._by_word.get(word, ()))
        return [wording.source for wording in dict.fromkeys(filed) if wording.may_be_in(text)]


@cache
def _spellings(token: str) -> list[str]:
    """As `letters` gives them. There are none for a token that need not be spelt out."""
    if token[0] in "!^<" or token.endswith("?") or "[" in token or "Ⓧ" in token:
        return []
    choices = token.replace(_OWN, "his/her/my") if token != "Ⓢ's" else "s/his/her/my"
    words = [letters(word.replace("Ⓢ's", "his")).strip() for word in choices.split("/")]
    return words if all(words) else []


def _pattern(token: str) -> str:
    if token == "…":
        return _FEW_WORDS
    if token in (",", ",?") or token[0] == "<":
        return token
    words = token.strip("!?").replace("/", "|").replace("_", " ")
    words = re.sub("Ⓢ(?!')", "Ⓢ(?!'s)", words)
    if token[0] == "!":
        return rf"(?! (?:{words})(?![a-z]))"
    choice = rf" (?:{words})(?![a-z-])"
    return f"(?:{choice})?" if token.endswith("?") else choice

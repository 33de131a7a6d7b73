"""The context pack: four layers that fill a token budget, and a list of what did not fit."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, Protocol

from core.errors import InputError
from core.story.chapter import SCENE_BREAK
from core.text.paragraphs import paragraphs, sentences

Count = Callable[[str], int]

_FULL = 32_000
_SYSTEM_RESERVED, _SYSTEM_MOST = 1_024, 2_048
_LONGTERM_RESERVED, _LONGTERM_MOST = 2_048, 4_096
_STRUCTURED = 6_144
_VOICE, _LEAST_VOICE = 1_536, 300
_RECALL_SHARE = 0.2
_MOST_RECALLED = 6

_SECTIONS = {
    "bible": ("system_layer", "## The book"),
    "voice": ("system_layer", "## The author's own prose. Write in its manner, and use nothing that it tells"),
    "summaries": ("longterm_layer", "## The story so far"),
    "recent": ("recent_layer", "## The latest pages"),
    "recalled": ("recent_layer", "## From earlier pages"),
    "facts": ("structured_layer", "## Who is here, and what is true unless the latest pages changed it"),
    "lore": ("structured_layer", "## The world"),
    "direction": ("system_layer", "## The author's direction, which overrules any plan"),
}
"""In the order of the prompt: from what is the same all chapter to what changes with each scene."""
_STABLE_SECTIONS = ("bible", "voice", "summaries", "recent")
_BLOCK_START = re.compile(rf"\n\n(?=## |\[Chapter \d+\]\n|{re.escape(SCENE_BREAK)}\n)")

LAYERS = ("system_layer", "longterm_layer", "structured_layer", "recent_layer")


@dataclass(frozen=True)
class Item:
    """A piece of text that a pack may hold. `order` is its place among the items of its section that fit."""

    label: str
    text: str
    required: bool = False
    order: tuple[int, ...] = ()
    may_tell: bool = False
    """Whether it is neither prose nor a part of the plan that is screened already, and so may tell a secret."""
    evidence: str = ""


@dataclass(frozen=True)
class Dropped:
    """An item that did not fit, and why."""

    layer: str
    label: str
    tokens: int
    reason: str


class ItemScreen(Protocol):
    """Keeps secrets out of a pack."""

    def texts(self, texts: Iterable[str]) -> list[str]: ...

    def without_leaks(self, prose: str) -> str: ...

    def is_leak(self, quote: str) -> bool: ...


@dataclass(frozen=True)
class Material:
    """All that could go in a pack, each list with the most needed first.

    `earlier` gives the paragraphs of earlier chapters, latest first. `this_chapter` is in reading order, and
    `chapter_tokens` is what it should come to before its last scene.
    """

    bible: Sequence[Item] = ()
    summaries: Sequence[Item] = ()
    facts: Sequence[Item] = ()
    lore: Sequence[Item] = ()
    recalled: Sequence[Item] = ()
    earlier: Callable[[], Iterator[Item]] = lambda: iter(())
    this_chapter: Sequence[Item] = ()
    chapter_tokens: int = 0
    left_out: Sequence[Dropped] = ()
    voice: Sequence[Item] = ()
    direction: Sequence[Item] = ()

    def screened(self, screen: ItemScreen) -> "Material":
        """Return the material without what would tell a secret, in notes or in prose that has let one slip."""
        texts = [item.text for item in (*self.summaries, *self.facts, *self.lore) if item.may_tell]
        shown = dict(zip(texts, screen.texts(texts), strict=True))

        def kept(items: Iterable[Item]) -> Iterator[Item]:
            for item in items:
                text = shown[item.text] if item.may_tell else screen.without_leaks(item.text)
                if text and not screen.is_leak(item.evidence):
                    yield item if text == item.text else replace(item, text=text)

        lists = ("summaries", "facts", "lore", "recalled", "this_chapter")
        changed: dict[str, Any] = {name: list(kept(getattr(self, name))) for name in lists}
        return replace(self, earlier=lambda: kept(self.earlier()), **changed)


class TokenCounter(Protocol):
    """The model that a pack is for."""

    @property
    def small(self) -> bool: ...

    def count(self, text: str) -> int: ...


@dataclass
class Pack:
    """The items that fit so far, by section."""

    budget: int
    count: Count
    sections: dict[str, list[Item]] = field(default_factory=lambda: {name: [] for name in _SECTIONS})
    spent: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_SECTIONS, 0))
    dropped: list[Dropped] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.render(*_SECTIONS)

    @property
    def left(self) -> int:
        return self.budget - sum(self.spent.values())

    def layer(self, name: str) -> tuple[str, int]:
        """A layer's text and tokens."""
        sections = [section for section, (layer, _) in _SECTIONS.items() if layer == name]
        return self.render(*sections), sum(self.spent[section] for section in sections)

    def render(self, *sections: str) -> str:
        blocks = []
        for section in sections:
            if items := sorted(self.sections[section], key=lambda item: item.order):
                gap = "\n" if section in ("bible", "facts", "direction") else "\n\n"
                blocks += [_SECTIONS[section][1], gap.join(item.text for item in items)]
        return "\n\n".join(blocks)

    def cost(self, section: str, item: Item) -> int:
        """Count an item's tokens, with the gap after it and, for a section's first item, the heading."""
        heading = 0 if self.sections[section] else self.count(_SECTIONS[section][1]) + 2
        return self.count(item.text) + 2 + heading

    def add(self, section: str, item: Item, most: int) -> bool:
        """Add the item if the section then takes at most `most` tokens."""
        cost = self.cost(section, item)
        if fits := cost <= min(most - self.spent[section], self.left):
            self.sections[section].append(item)
            self.spent[section] += cost
        return fits

    def fill(self, section: str, items: Iterable[Item], most: int) -> list[Item]:
        """Add what fits, skipping what does not. Returns the skipped items."""
        return [item for item in items if not self.add(section, item, most)]

    def drop(self, section: str, items: Iterable[Item], reason: str = "no room left in its layer") -> None:
        self.dropped += [Dropped(_SECTIONS[section][0], item.label, self.count(item.text), reason) for item in items]


def stable_block_ends(prompt: str) -> Iterator[int]:
    """Find where each section, chapter and scene ends in the part of a prompt that the chapter's next scene repeats."""
    stable = tuple(_SECTIONS[name][1] for name in _STABLE_SECTIONS)
    for gap in _BLOCK_START.finditer(prompt):
        yield gap.start()
        if prompt.startswith("## ", gap.end()) and not prompt.startswith(stable, gap.end()):
            return


def pack_for(material: Material, budget: int, model: TokenCounter) -> Pack:
    """Build the pack for a model.

    A small model copies whatever prose it is shown, so of the pages it gets only the last sentence.
    """
    if model.small and (last := next(chain(material.this_chapter[::-1], material.earlier()), None)):
        ending = replace(last, text=sentences(paragraphs(last.text)[-1])[-1])
        pages = Dropped("recent_layer", "all but the last sentence", 0, "a small model would copy it")
        material = replace(
            material, this_chapter=[ending], earlier=lambda: iter(()), recalled=(), left_out=[*material.left_out, pages]
        )
    if model.small and material.voice:
        sample = Dropped("system_layer", "the sample of your voice", 0, "a small model would copy it")
        material = replace(material, voice=(), left_out=[*material.left_out, sample])
    return build_pack(material, budget, model.count)


def build_pack(material: Material, budget: int, count: Count) -> Pack:
    """Fit the material into `budget` tokens. Raises InputError if what is locked cannot fit."""
    pack = Pack(budget, count, dropped=list(material.left_out))

    def scaled(tokens: int) -> int:
        return tokens * max(0, budget) // _FULL

    # What is locked may take more than its layer's share of a small window, though never more than a full share.
    _require(pack, "bible", material.bible, max(_SYSTEM_MOST, scaled(_SYSTEM_MOST)), "story/bible.yaml")
    _require(pack, "lore", material.lore, max(_STRUCTURED, scaled(_STRUCTURED)), "the lorebook")
    _require(pack, "direction", material.direction, _SYSTEM_MOST, "your notes")
    pack.drop("bible", pack.fill("bible", _optional(material.bible), scaled(_SYSTEM_MOST)))
    for index, item in enumerate(material.voice):
        if not pack.add("voice", item, max(scaled(_VOICE), min(_LEAST_VOICE, budget // 8))):
            pack.drop("voice", [Item("the rest of the sample", " ".join(rest.text for rest in material.voice[index:]))])
            break
    pack.drop("summaries", pack.fill("summaries", material.summaries, scaled(_LONGTERM_MOST)))

    structured = scaled(_STRUCTURED)
    share = min(structured // 2, structured - pack.spent["lore"])
    facts = pack.fill("facts", material.facts, max(share, structured // 4))
    lore = pack.fill("lore", _optional(material.lore), structured - pack.spent["facts"])
    pack.drop("facts", pack.fill("facts", facts, structured - pack.spent["lore"]))
    pack.drop("lore", lore)

    steady = budget - max(pack.spent["bible"], scaled(_SYSTEM_RESERVED))
    steady -= pack.spent["voice"] + pack.spent["direction"]
    steady -= max(pack.spent["summaries"], scaled(_LONGTERM_RESERVED)) + structured
    _fill_pages(pack, material, max(0, steady))
    return pack


def _optional(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if not item.required]


def _require(pack: Pack, section: str, items: Sequence[Item], most: int, home: str) -> None:
    required = [item for item in items if item.required]
    room = min(most, pack.left)
    if skipped := pack.fill(section, required, most):
        raise InputError(
            f"What must go in every prompt from {home} does not fit: there is room for {max(0, room):,} tokens, and "
            f"none is left for {skipped[0].label}. Shorten or unlock it, or use a larger context window."
        )


def _fill_pages(pack: Pack, material: Material, steady: int) -> None:
    """Add the latest prose.

    `steady` is the room that every scene of the chapter has. The text starts where that leaves room for the whole
    chapter, so that each prompt repeats the one before and the server's prefix cache holds.
    """
    for_recall = int(steady * _RECALL_SHARE)
    for_earlier = max(steady - for_recall - material.chapter_tokens, steady // 3)
    earlier: list[Item] = []
    for item in material.earlier():
        for_earlier -= pack.count(item.text) + 2
        if for_earlier < 0 and earlier:
            pack.drop("recent", [Item(f"{item.label} and all before it", item.text)], "older than the latest pages")
            break
        earlier.append(item)
    most = pack.left - (for_recall if material.recalled else 0)
    for item in chain(material.this_chapter[::-1], earlier):
        if not pack.add("recent", item, most):
            if not pack.sections["recent"]:
                _add_ending(pack, item, most)
            pack.drop("recent", [Item(f"{item.label} and all before it", item.text)])
            break
    shown = {item.order for item in pack.sections["recent"]}
    recalled = [item for item in material.recalled if item.order not in shown][:_MOST_RECALLED]
    pack.drop("recalled", pack.fill("recalled", recalled, for_recall))


def _add_ending(pack: Pack, item: Item, most: int) -> None:
    """Add the end of the last scene.

    A scene must know where the last one stopped, even if that paragraph is too long to give whole.
    """
    parts = sentences(item.text)
    for start in range(1, len(parts)):
        if pack.add("recent", Item(item.label, " ".join(["…", *parts[start:]]), order=item.order), most):
            break

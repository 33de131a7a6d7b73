"""The parts of the plan that accepted prose can overtake: sheets, synopses and scene cards."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from core.continuity.author_notes import PREMISE, sheet_key
from core.continuity.records import StalePlan
from core.story.base import Frozen, field_texts
from core.story.plan import SceneCard, Story

M = TypeVar("M", bound=Frozen)

_OF_A_SHEET = ("description", "voice", "want", "arc")
CARD_TEXTS = ("location", "time", "conflict", "turning_point", "beats")


@dataclass(frozen=True)
class PlanPart:
    """A sheet, synopsis or card. `chapter_id` is 0 for a part that is about the whole book."""

    key: str
    label: str
    texts: Sequence[str]
    chapter_id: int = 0

    @property
    def text(self) -> str:
        return " | ".join(self.texts)


def story_parts(story: Story) -> list[PlanPart]:
    """List the sheets and synopses."""
    parts = [
        *(PlanPart(sheet_key(c.name), f"the sheet of {c.name}", _texts(c, _OF_A_SHEET)) for c in story.cast),
        PlanPart(PREMISE, "the premise", _texts(story.bible, ["premise"])),
        PlanPart("bible:synopsis", "the book's synopsis", _texts(story.bible, ["synopsis"])),
        *(
            PlanPart(f"act:{number}", f"the summary of act {number}", _texts(act, ["summary"]))
            for number, act in enumerate(story.acts, 1)
        ),
        *(
            PlanPart(f"synopsis:{entry.id}", f"the synopsis of chapter {number}", _texts(entry, ["synopsis"]), entry.id)
            for number, entry in enumerate(story.chapters, 1)
        ),
    ]
    return [part for part in parts if part.texts]


def card_parts(chapter_id: int, number: int, cards: Sequence[SceneCard]) -> Iterator[PlanPart]:
    """List a chapter's cards."""
    for scene, card in enumerate(cards, 1):
        if texts := _texts(card, CARD_TEXTS):
            yield PlanPart(_card_key(chapter_id, card), f"the card of scene {number}:{scene}", texts, chapter_id)


def chapter_of_card(part: str) -> int:
    """Return the id of the chapter in a card's key, or 0 for any other key."""
    return int(part.split(":")[1]) if part.startswith("card:") else 0


def updated_story(story: Story, stale: Sequence[StalePlan]) -> Story:
    """Bring the story's stale words up to date."""
    if not stale:
        return story
    bible = _updated(_updated(story.bible, ["premise"], PREMISE, stale), ["synopsis"], "bible:synopsis", stale)
    return story.model_copy(
        update={
            "bible": bible,
            "cast": tuple(_updated(each, _OF_A_SHEET, sheet_key(each.name), stale) for each in story.cast),
            "acts": tuple(_updated(act, ["summary"], f"act:{n}", stale) for n, act in enumerate(story.acts, 1)),
            "chapters": tuple(_updated(each, ["synopsis"], f"synopsis:{each.id}", stale) for each in story.chapters),
        }
    )


def updated_cards(chapter_id: int, cards: Sequence[SceneCard], stale: Sequence[StalePlan]) -> list[SceneCard]:
    """Bring the cards' stale words up to date."""
    return [_updated(card, CARD_TEXTS, _card_key(chapter_id, card), stale) for card in cards]


def is_outdated(text: str, stale: StalePlan) -> bool:
    """Tell whether a text still has the stale words.

    A replacement may have the stale words in it, as "her half-brother" has "brother".
    """
    return stale.words in text and not (stale.words in stale.replacement and stale.replacement in text)


def _card_key(chapter_id: int, card: SceneCard) -> str:
    return f"card:{chapter_id}:{card.id}"


def _texts(model: Frozen, fields: Iterable[str]) -> list[str]:
    return list(filter(None, field_texts(model, fields)))


def _updated(model: M, fields: Iterable[str], key: str, stale: Sequence[StalePlan]) -> M:
    if not (own := [each for each in stale if each.part == key]):
        return model

    def update(text: str) -> str:
        """A blank field would be planned again, so one that loses all its words keeps a dash."""
        for each in own:
            if is_outdated(text, each):
                before, _, after = text.partition(each.words)
                after = after.lstrip(" ") if not each.replacement and before[-1:] in ("", " ", "\n") else after
                text = f"{before}{each.replacement}{after}".strip() or "—"
        return text

    return model.model_copy(update={name: _mapped(getattr(model, name), update) for name in fields})


def _mapped(value: Any, change: Callable[[str], str]) -> Any:
    return change(value) if isinstance(value, str) else tuple(map(change, value))

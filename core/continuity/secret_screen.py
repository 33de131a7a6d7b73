"""Keep secrets out of what a writer is shown.

A planner or an author who knows a secret lets it slip into beats, sheets and notes, in any words. So a model that knows
the secrets reads each such text once, and rewords the ones that give one away. The plan itself is not changed.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from core.continuity.records import Records, Screening, ThreadReading
from core.story.base import Frozen, field_texts, fingerprint
from core.story.plan import SceneCard, Story
from core.text.paragraphs import one_line
from core.text.printable import printable
from core.text.quotes import letters, quote_spans, sentences_around

if TYPE_CHECKING:
    from core.continuity.judge import Judge

M = TypeVar("M", bound=Frozen)

_REWORDINGS = 2
"""A rewording is screened too. A text that still gives a secret away after so many is left out."""
_OF_THE_BIBLE = ("premise", "style", "genre", "world_rules", "previously")
_OF_A_SHEET = ("description", "voice", "want")
_OF_A_CARD = ("location", "time", "conflict", "turning_point", "beats", "clues", "reveals")
_MOST_IN_A_REQUEST = 6_000


class SecretScreen:
    """Gives texts as someone may see them who must not learn these `truths`.

    Without a `judge`, it goes by what earlier screenings found, and cuts any sentence that has a truth word for word.
    """

    def __init__(
        self,
        records: Records,
        truths: Sequence[str],
        judge: "Judge | None" = None,
        notice: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._records = records
        self._truths = truths
        self._ids = frozenset(map(_id, truths))
        self._judge = judge
        self._notice = notice
        self._too_long: set[str] = set()

    def texts(self, texts: Iterable[str]) -> list[str]:
        """Screen texts. One that has nothing harmless in it comes back empty."""
        shown = list(texts)
        if not self._truths:
            return shown
        for rewording in range(_REWORDINGS + 1):
            self._ask([text for text in dict.fromkeys(shown) if not self.has_seen(text)], is_first=not rewording)
            reworded = [self._reworded(text) for text in shown]
            is_last = rewording == _REWORDINGS
            shown = [old if new is None else "" if is_last else new for old, new in zip(shown, reworded, strict=True)]
        return [self.without_truths(text) for text in shown]

    def has_seen(self, text: str) -> bool:
        """Whether a model has screened this text for these truths."""
        return not text or self._is_clear(text) or self._reworded(text) is not None

    def without_truths(self, text: str) -> str:
        """Cut the sentences that have a truth word for word."""
        for truth in self._truths:
            while span := next(quote_spans(letters(truth), text), None):
                text = text.replace(sentences_around(span, text), "", 1).strip()
        return text

    def without_leaks(self, prose: str) -> str:
        """Cut the words in which a reading found that prose tells a truth early, so that the slip does not spread."""
        for leak in self._leaks:
            prose = prose.replace(leak, "…")
        return prose

    def is_leak(self, quote: str) -> bool:
        """Whether a quote is part of such words, or has them."""
        return bool(quote) and any(quote in leak or leak in quote for leak in self._leaks)

    def story(self, story: Story, chapter: int, cards: Sequence[SceneCard] = (), also: Iterable[str] = ()) -> Story:
        """Screen what a chapter's writer sees of the plan. `cards` and `also` share the request, to save later ones."""
        if not self._truths:
            return story
        of_the_bible = list(dict.fromkeys([*_OF_THE_BIBLE, *story.bible.locked]))
        parts = [(story.bible, of_the_bible), *((sheet, _OF_A_SHEET) for sheet in story.cast)]
        texts = [
            text
            for part, names in [*parts, *((card, _OF_A_CARD) for card in cards)]
            for text in field_texts(part, names)
        ]
        self.texts([*texts, *story.direction(chapter), *also])
        entries = [
            self._fields(entry, ("notes_onward", "notes") if number == chapter else ("notes_onward",))
            for number, entry in enumerate(story.chapters[:chapter], 1)
        ]
        bible, cast = self._fields(story.bible, of_the_bible), [self._fields(each, _OF_A_SHEET) for each in story.cast]
        chapters = (*entries, *story.chapters[chapter:])
        return story.model_copy(update={"bible": bible, "cast": tuple(cast), "chapters": chapters})

    def card(self, card: SceneCard) -> SceneCard:
        """Screen a scene's card."""
        return self._fields(card, _OF_A_CARD) if self._truths else card

    def _fields(self, part: M, names: Sequence[str]) -> M:
        shown = dict(zip(texts := field_texts(part, names), self.texts(texts), strict=True))
        values = {name: getattr(part, name) for name in names}
        return part.model_copy(
            update={
                name: shown[value] if isinstance(value, str) else tuple(filter(None, map(shown.get, value)))
                for name, value in values.items()
            }
        )

    @cached_property
    def _leaks(self) -> list[str]:
        marks = (mark for each in (self._records.all(ThreadReading) if self._truths else ()) for mark in each.marks)
        return list(
            {each.quote: 0 for each in marks if each.kind == "told" and each.sure and each.about in self._truths}
        )

    @cached_property
    def _known(self) -> tuple[dict[str, set[str]], dict[str, list[tuple[frozenset[str], str]]]]:
        """By a text's id: the truths that it is clear of, and its rewordings, each with the truths that it hides."""
        known: tuple[dict[str, set[str]], dict[str, list[tuple[frozenset[str], str]]]] = {}, {}
        for screening in self._records.all(Screening):
            for key in screening.clear:
                known[0].setdefault(key, set()).update(screening.truths)
            for key, new in screening.reworded:
                known[1].setdefault(key, []).append((frozenset(screening.truths), new))
        return known

    def _is_clear(self, text: str) -> bool:
        return not self._ids or self._ids <= self._known[0].get(_id(text), set())

    def _reworded(self, text: str) -> str | None:
        """Once a secret is out, the text is asked about again. With nobody to ask, its earlier rewording stands."""
        if text in self._too_long:
            return ""
        known = [] if self._is_clear(text) else self._known[1].get(_id(text), [])
        usable = [new for ids, new in known if ids == self._ids]
        return next(iter(usable or [new for ids, new in known if ids & self._ids and not self._judge]), None)

    def _ask(self, texts: Sequence[str], *, is_first: bool) -> None:
        if not (texts and (judge := self._judge)):
            return
        from core.continuity.token_packing import in_batches  # The model clients are slow to import.
        from core.llm.reply_schemas import any_number_of, shape

        reply = shape("Giveaways", giveaways=any_number_of(shape("Giveaway", number=int, reworded=str), strict=True))
        room = min(_MOST_IN_A_REQUEST, judge.reply_tokens)  # So that the reply has room to reword them all.
        for some in in_batches(texts, room, lambda text: judge.model.count(text) + 12):
            if judge.model.count(some[0]) > judge.room("screen"):
                self._notice(f"“{one_line(some[0])[:60]}…” is too long to check for secrets, and is left out.")
                self._too_long.add(some[0])
                continue
            question = judge.question("screen", truths=self._truths, texts=list(map(one_line, some)))
            found = {each["number"]: each["reworded"] for each in judge.ask(question, reply)["giveaways"]}
            new = {text: one_line(printable(found[n])) for n, text in enumerate(some, 1) if n in found}
            screening = Screening(
                key=fingerprint(sorted(self._ids), list(some)),
                truths=tuple(sorted(self._ids)),
                clear=tuple(_id(text) for text in some if text not in new),
                reworded=tuple((_id(text), words) for text, words in new.items()),
            )
            self._records.save([screening])
            self.__dict__.pop("_known", None)
            for text, words in new.items() if is_first else ():
                shown = f"is shown “{words}” in its place" if words else "is not shown it"
                self._notice(f"“{one_line(text)}” would give a secret away, so the writer {shown}.")


def _id(text: str) -> str:
    return fingerprint(text.split(), size=10)

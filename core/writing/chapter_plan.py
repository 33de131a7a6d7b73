"""From a chapter's synopsis to its beats, and from those to scene cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.llm.asker import Asker
from core.llm.messages import Question
from core.llm.model import Model
from core.llm.reply_schemas import choice, items, number_up_to, optional, shape, text
from core.story.card_time import card_time
from core.story.plan import ChapterEntry, ChapterOutline, PlannedThread, SceneCard, Story
from core.story.thread_plan import due_in, place_on_cards
from core.text.words import folded_words
from core.writing.book_plan import threads_in_view

_WORDS_A_BEAT = 200
_MOST_BEATS = 8
_CHAPTERS_AHEAD = 3


class Ahead(NamedTuple):
    """What is still to come, which a planner sees and a writer does not."""

    lines: list[str]
    threads: list[PlannedThread]


@dataclass(frozen=True)
class ChapterPlanner:
    """Plans one chapter. `context` gives the story so far within a number of tokens."""

    model: Model
    story: Story
    number: int
    context: Callable[[int], str]
    recent: Sequence[SceneCard] = ()
    """The cards of the latest scenes, so that the next ones can be staged differently."""

    @property
    def _asker(self) -> Asker:
        return Asker(self.model, self.story.bible.language, "planner")

    @property
    def _entry(self) -> ChapterEntry:
        return self.story.chapters[self.number - 1]

    def outline(self) -> ChapterOutline:
        """Ask for the beats of each scene. A beat that the model gives twice stays with the first scene that has it."""
        lengths = self._entry.scene_lengths
        most = 1 if self.model.small else min(_MOST_BEATS, 1 + max(1, max(lengths) // _WORDS_A_BEAT))
        due = [] if self.model.small else due_in(self.story.threads, self.number)
        numbers: dict[str, Any] = {"threads": optional(items(number_up_to(len(due)), 0, len(due)))} if due else {}
        scene = shape("Scene", beats=items(text(280, 40), 1, most), **numbers)
        tokens = 100 + 70 * most * len(lengths) + 10 * len(due)
        question = self._question("outline", "chapter_outline", tokens, lengths=lengths, due=due, recent=self.recent)
        answers = self.model.data(question, shape("ChapterOutline", scenes=items(scene, len(lengths), len(lengths))))
        owners: dict[tuple[str, ...], tuple[int, str]] = {}
        for index, answer in enumerate(answers["scenes"]):
            for beat in answer["beats"]:
                owners.setdefault(tuple(folded_words(beat)), (index, beat))
        scenes = (tuple(beat for owner, beat in owners.values() if owner == index) for index in range(len(lengths)))
        placed: dict[str, int] = {}
        for number, answer in enumerate(answers["scenes"], 1):
            for each in (due[index - 1] for index in answer.get("threads", ())):
                if each.kind == "reveal" or each.text not in placed:  # Of two scenes, a reveal takes the later.
                    placed[each.text] = number
        return ChapterOutline(scenes=tuple(scenes), placed=tuple(placed.items()))

    def cards(
        self,
        outline: ChapterOutline,
        people: Sequence[str],
        before: Sequence[SceneCard] = (),
        after: Sequence[SceneCard] = (),
    ) -> list[SceneCard]:
        """Ask for a card for each scene.

        `before` and `after` are the cards of the chapters around. A time that is out of order is left blank.
        """
        count, size = len(outline.scenes), self._asker.size
        fields = {
            "viewpoint": choice(people, otherwise=""),
            "characters": items(choice(people), 1, min(len(people), 6), enough=0),
            "location": text(80),
            "time": text(60),
            "conflict": text(size(300), 10),
            "turning_point": text(size(300), 10),
        }
        # A flashback is exempt from checks, and a small model marks them at random.
        card = shape("SceneCard", **fields, **({} if self.model.small else {"flashback": bool}))
        latest = next((each.time for each in reversed(before) if card_time(each)), "")
        question = self._question(
            "cards",
            "scene_cards",
            260 * count,
            scenes=outline.scenes,
            placed=outline.placed,
            people=people,
            latest=latest,
        )
        answers = self.model.data(question, shape("ScenePlan", scenes=items(card, count, count)))["scenes"]
        cards: list[SceneCard] = []
        for index, answer in enumerate(answers):
            present = list(dict.fromkeys(filter(None, [answer["viewpoint"], *answer["characters"]]))) or [people[0]]
            settled = {
                "id": f"{self._entry.id}.{index + 1}",
                "viewpoint": present[0],
                "characters": present,
                "beats": outline.scenes[index],
                "target_length": self._entry.scene_lengths[index],
            }
            cards.append(_in_order(SceneCard(**answer | settled), [*before, *cards], after))
        return place_on_cards(self.story.threads, self.number, cards, dict(outline.placed))

    def _ahead(self) -> Ahead:
        """Gather the next synopses, the ending and the arcs, as far as an eighth of the window holds them."""
        story, entries = self.story, list(enumerate(self.story.chapters, 1))[self.number :]
        coming = [f"Chapter {n}: {entry.synopsis}" for n, entry in entries[:_CHAPTERS_AHEAD] if entry.synopsis]
        last = [entry.synopsis for _, entry in entries[_CHAPTERS_AHEAD:][-1:] if not story.bible.ongoing]
        wanted = [
            *coming[:1],
            *(f"The whole story: {each}" for each in [story.bible.synopsis] if each),
            *coming[1:],
            *(f"The last chapter: {each}" for each in last if each),
            *(f"The arc of {sheet.name}: {sheet.arc}" for sheet in story.cast if sheet.arc),
        ]
        room, lines = 0 if self.model.small else self.model.window // 8, []
        for line in wanted:
            if (size := self.model.count(line) + 1) <= room:
                lines.append(line)
                room -= size
        lines.sort(key=lambda line: line in coming)
        return Ahead(lines, threads_in_view(self._asker, story, self.number))

    def _question(self, step: str, task: str, reply_tokens: int, **values: object) -> Question:
        values |= {"entry": self._entry, "number": self.number, "ends_book": self.story.ends_with(self.number)}
        values["ahead"] = self._ahead()
        values["total"] = None if self.story.bible.ongoing else len(self.story.chapters)
        return self._asker.in_context(self.context, step, f"planning/{task}", reply_tokens, **values)


def _in_order(card: SceneCard, before: Sequence[SceneCard], after: Sequence[SceneCard]) -> SceneCard:
    earlier, later = (filter(None, map(card_time, cards)) for cards in (before, after))
    if (time := card_time(card)) and (any(map(time.precedes, earlier)) or any(each.precedes(time) for each in later)):
        return card.model_copy(update={"time": ""})
    return card

"""From a chapter's synopsis to its beats, and from those to scene cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.llm.asker import Asker
from core.llm.messages import Question
from core.llm.model import Model
from core.llm.reply_schemas import choice, items, shape, text
from core.story.card_time import card_time
from core.story.plan import ChapterEntry, ChapterOutline, SceneCard, Story
from core.text.words import folded_words

_WORDS_A_BEAT = 200
_MOST_BEATS = 8


@dataclass(frozen=True)
class ChapterPlanner:
    """Plans one chapter. `context` gives the story so far within a number of tokens."""

    model: Model
    story: Story
    number: int
    context: Callable[[int], str]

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
        scene = shape("Scene", beats=items(text(280, 40), 1, most))
        question = self._question("outline", "chapter_outline", 100 + 70 * most * len(lengths), lengths=lengths)
        answers = self.model.data(question, shape("ChapterOutline", scenes=items(scene, len(lengths), len(lengths))))
        owners: dict[tuple[str, ...], tuple[int, str]] = {}
        for index, answer in enumerate(answers["scenes"]):
            for beat in answer["beats"]:
                owners.setdefault(tuple(folded_words(beat)), (index, beat))
        scenes = (tuple(beat for owner, beat in owners.values() if owner == index) for index in range(len(lengths)))
        return ChapterOutline(scenes=tuple(scenes))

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
            "cards", "scene_cards", 260 * count, scenes=outline.scenes, people=people, latest=latest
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
        return cards

    def _question(self, step: str, task: str, reply_tokens: int, **values: object) -> Question:
        values |= {"entry": self._entry, "number": self.number, "ends_book": self.story.ends_with(self.number)}
        values["total"] = None if self.story.bible.ongoing else len(self.story.chapters)
        return self._asker.in_context(self.context, step, f"planning/{task}", reply_tokens, **values)


def _in_order(card: SceneCard, before: Sequence[SceneCard], after: Sequence[SceneCard]) -> SceneCard:
    earlier, later = (filter(None, map(card_time, cards)) for cards in (before, after))
    if (time := card_time(card)) and (any(map(time.precedes, earlier)) or any(each.precedes(time) for each in later)):
        return card.model_copy(update={"time": ""})
    return card

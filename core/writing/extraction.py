"""Ask a model what a scene states. Code, not the model, then finds the quotes and weighs them."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any

from core.knowledge.doubts import open_questions
from core.knowledge.names import Names
from core.knowledge.reading import scene_sentences
from core.llm.messages import Question
from core.llm.model import Model
from core.llm.shapes import choice, items, number_up_to, shape, text
from core.story.chapter import Scene
from core.story.facts import Claim, Sighting
from core.story.relations import APPEARS_IN, ENTITY_TYPES, RELATIONS
from core.text.layout import sentence_spans
from core.writing.asking import Asker

_TEMPLATE = "reading/extract"
_ASKED = [relation for relation in RELATIONS.values() if relation.name != APPEARS_IN]
_MOST_FACTS = 24
_MOST_NAMES = 12
_TOKENS_AN_ITEM = 45
_MOST_DOUBTS = 5
_LONGEST_EXCERPT = 400


def extract(
    scene: Scene, names: Names, language: str, model: Model, changed: Collection[int] = ()
) -> tuple[list[Sighting], list[Claim]]:
    """One request, unless the scene is longer than the model's window, or leaves a small model nothing to settle.

    Of so long a scene, only the `changed` paragraphs are read, if any are given.
    """
    asker = Asker(model, language, "reader")
    return ([], _confirm(scene, names, asker)) if model.small else _read(scene, names, asker, changed)


def _read(scene: Scene, names: Names, asker: Asker, changed: Collection[int]) -> tuple[list[Sighting], list[Claim]]:
    sentences = scene_sentences(scene)
    present = scene.card.characters if scene.card else ()
    known = list(dict.fromkeys([*present, *(found.value.name for found in names.mentions(scene.text))]))
    most = min(_MOST_FACTS, 4 * len(sentences))

    def question(run: range) -> Question:
        return asker.question(
            f"scene_{scene.number}_extract",
            _TEMPLATE,
            _TOKENS_AN_ITEM * (most + _MOST_NAMES),
            sentences=list(enumerate(sentences[run.start : run.stop], 1)),
            relations=_ASKED,
            known=known,
            narrator=scene.card and scene.card.viewpoint,
        )

    sightings: list[Sighting] = []
    claims: list[Claim] = []
    room = asker.model.room(question(range(0)))
    runs = list(asker.batches(sentences, room))
    if changed and len(runs) > 1:
        runs = [
            part[run.start : run.stop]
            for part in _parts(scene, changed)
            for run in asker.batches(sentences[part.start : part.stop], room)
        ]
    for run in runs:
        answer = asker.model.data(question(run), _reply_shape(known, len(run), most))
        sightings += [Sighting(**name) for name in answer["names"]]
        claims += [Claim(**fact | {"sentence": run.start + fact["sentence"]}) for fact in answer["facts"]]
    return sightings, claims


def _parts(scene: Scene, changed: Collection[int]) -> list[range]:
    """The sentences of each run of changed paragraphs."""
    ends = [0, *accumulate(len(sentence_spans(paragraph)) for paragraph in scene.paragraphs)]
    firsts = sorted(number for number in changed if number - 1 not in changed)
    lasts = sorted(number for number in changed if number + 1 not in changed)
    return [range(ends[first - 1], ends[last]) for first, last in zip(firsts, lasts, strict=True)]


def _reply_shape(known: Sequence[str], sentences: int, most: int) -> Any:
    relation = choice([relation.name for relation in _ASKED])
    fact = shape("Fact", sentence=number_up_to(sentences), subject=text(60), relation=relation, object=text(60))
    name = shape("Name", name=text(60), type=choice(ENTITY_TYPES), same_as=choice(["", *known], otherwise=""))
    return shape("Extraction", names=items(name, 0, _MOST_NAMES), facts=items(fact, 0, most))


def _confirm(scene: Scene, names: Names, asker: Asker) -> list[Claim]:
    """A small model cannot list facts, so it picks from those that rules suspect, and reads only their sentences."""
    doubts = open_questions(scene, names)[:_MOST_DOUBTS]
    if not doubts:
        return []
    sentences = scene_sentences(scene)
    statements = {RELATIONS[doubt.relation].wording.format(doubt.subject, doubt.object): doubt for doubt in doubts}
    shown = sorted({number for doubt in doubts for number in (doubt.sentence - 1, doubt.sentence) if number})
    question = asker.question(
        f"scene_{scene.number}_extract",
        _TEMPLATE,
        _TOKENS_AN_ITEM * (len(doubts) + 1),
        excerpts=[sentences[number - 1][-_LONGEST_EXCERPT:] for number in shown],
        statements=list(statements),
    )
    answer = asker.model.data(question, shape("Extraction", facts=items(choice(list(statements)), 0, len(statements))))
    return [statements[statement] for statement in dict.fromkeys(answer["facts"])]

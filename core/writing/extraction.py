"""Ask a model what a scene states. Code, not the model, then finds the quotes and weighs them."""

from collections.abc import Sequence
from typing import Any

from core.knowledge.names import Names
from core.knowledge.people import find_people, find_proper_names
from core.knowledge.reading import scene_sentences
from core.llm.messages import Question
from core.llm.model import Model
from core.llm.shapes import choice, items, number_up_to, shape, text
from core.story.chapter import Scene
from core.story.facts import Claim, Sighting
from core.story.relations import APPEARS_IN, ENTITY_TYPES, RELATIONS
from core.writing.asking import Asker

_ASKED = [relation for relation in RELATIONS.values() if relation.name != APPEARS_IN]
_MOST_FACTS = 24
_MOST_NAMES = 12
_TOKENS_AN_ITEM = 45


def extract(scene: Scene, names: Names, language: str, model: Model) -> tuple[list[Sighting], list[Claim]]:
    """One request, unless the scene is longer than the model's window."""
    asker, sentences = Asker(model, language, "reader"), scene_sentences(scene)
    present = scene.card.characters if scene.card else ()
    known = list(dict.fromkeys([*present, *(found.value.name for found in names.mentions(scene.text))]))
    most = min(4 if model.small else _MOST_FACTS, 2 * len(sentences))

    def question(run: range) -> Question:
        return asker.question(
            f"scene_{scene.number}_extract",
            "reading/extract",
            _TOKENS_AN_ITEM * (most + _MOST_NAMES),
            sentences=list(enumerate(sentences[run.start : run.stop], 1)),
            relations=_ASKED,
            known=known,
            narrator=scene.card and scene.card.viewpoint,
        )

    sightings: list[Sighting] = []
    claims: list[Claim] = []
    for run in asker.batches(sentences, model.room(question(range(0)))):
        answer = model.data(question(run), _reply_shape(scene, known, len(run), most, model.small))
        sightings += [Sighting(**name) for name in answer.get("names", ())]
        claims += [Claim(**fact | {"sentence": run.start + fact["sentence"]}) for fact in answer["facts"]]
    return sightings, claims


def _reply_shape(scene: Scene, known: Sequence[str], sentences: int, most: int, small: bool) -> Any:
    """A small model chooses among the names that code found. A larger one finds names that code cannot."""
    found = list(dict.fromkeys([*known, *find_people(scene.text), *find_proper_names(scene.text)]))
    fact = shape(
        "Fact",
        sentence=number_up_to(sentences),
        subject=choice(found) if small and found else text(60),
        relation=choice([relation.name for relation in _ASKED]),
        object=text(60),
    )
    name = shape("Name", name=text(60), type=choice(ENTITY_TYPES), same_as=choice(["", *known], otherwise=""))
    names = {} if small else {"names": items(name, 0, _MOST_NAMES)}
    return shape("Extraction", **names, facts=items(fact, 0, most))

"""Ask a model what one passage of a scene establishes. Code then finds the quotes and checks them."""

import textwrap
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, Field

from core.advice import advice
from core.extraction.proposals import ExtractionReply
from core.knowledge.name_index import NameIndex
from core.knowledge.values import values_in
from core.llm.asker import Asker
from core.llm.failures import CutOffError
from core.llm.messages import Question
from core.llm.reply_schemas import choice, items, number_up_to, optional, shape, text
from core.story.chapter import Scene
from core.story.facts import Claim, Fact, Sighting, Told
from core.story.relations import ENTITY_TYPES, STATUS
from core.text.paragraphs import sentences

_TOKENS_A_FACT = 85
_SHORTEST_REPLY, _LONGEST_REPLY = 900, 12_000
_REPLY_FOR_EACH_TOKEN = 2.2
"""The reply that a token of prose is given room for. A small window leaves at least `_LEAST_FOR_EACH_TOKEN`."""
_LEAST_FOR_EACH_TOKEN = 1.1
_MOST_KNOWN = 3_000
_SCHEMA_TOKENS = 450
"""A server that takes no schema is shown it in the prompt."""
_HALVINGS = 2

_SMALL_RELATIONS = (STATUS, "eye_colour", "hair_colour", "age")
_SMALL_SENTENCES, _SMALL_FACTS, _SMALL_SENTENCE_LENGTH = 8, 2, 240


@dataclass(frozen=True)
class ScenePassage:
    """The part of a scene that one request reads.

    `blocks` are its paragraphs or their pieces, each with its number. Facts are wanted from the `wanted` paragraphs,
    and the others are context.
    """

    scene: Scene
    blocks: tuple[tuple[int, str], ...]
    wanted: frozenset[int]

    @property
    def text(self) -> str:
        return "\n\n".join(block for _, block in self.blocks)


@dataclass(frozen=True)
class RequestContext:
    """What the model is told beside the passage, each list with the most needed first.

    `facts` are those that it may end, and `recorded` the facts and guesses that it may withdraw. `earlier` is the prose
    before the passage that is being read at the same time.
    """

    names: Sequence[str] = ()
    facts: Sequence[Fact] = ()
    recorded: Sequence[Fact] = ()
    earlier: str = ""


def split_into_passages(scene: Scene, changed: Collection[int], asker: Asker) -> list[ScenePassage]:
    """Split a scene into passages that each fit one request.

    A scene that fits is sent whole. Of a longer one, only the `changed` paragraphs are sent, if any are given.
    """
    blocks = list(enumerate(scene.paragraphs, 1))
    wanted = frozenset(changed or range(1, len(blocks) + 1))
    if asker.model.small:
        return [ScenePassage(scene, tuple(blocks), wanted)]
    room = max(100, int(_free_tokens(scene, asker) / (1 + _LEAST_FOR_EACH_TOKEN)))
    if len(list(asker.batches(scene.paragraphs, room))) == 1:
        return [ScenePassage(scene, tuple(blocks), wanted)]
    pieces = [(number, piece) for number, block in blocks if number in wanted for piece in _pieces(block, room, asker)]
    parts = (tuple(pieces[run.start : run.stop]) for run in asker.batches([piece for _, piece in pieces], room))
    return [ScenePassage(scene, part, frozenset(number for number, _ in part)) for part in parts]


def spare_room(passage: ScenePassage, asker: Asker) -> int:
    """Count the tokens that a request for this passage has left for earlier prose."""
    return _free_tokens(passage.scene, asker) - asker.model.count(passage.text) - _reply_tokens(passage, asker)


def request_facts(
    passage: ScenePassage,
    context: RequestContext,
    asker: Asker,
    notice: Callable[[str], None],
    halvings: int = _HALVINGS,
) -> ExtractionReply:
    """Ask the model for a passage's names and facts. If its reply is cut off, ask about each half by itself."""
    context = _fitted(context, asker)
    numbered = [*context.facts, *context.recorded]
    tokens = min(_reply_tokens(passage, asker), asker.model.room(_question(passage, context, asker, 0, 0)))
    most = max(4, min(tokens, asker.model.window // 2) // _TOKENS_A_FACT)
    try:
        answer = asker.model.data(_question(passage, context, asker, tokens, most), _reply_shape(most))
    except CutOffError:
        halves = _halves(passage) if halvings else []
        if not halves:
            _report_cut_off(passage, notice)
        parts = [request_facts(half, replace(context, earlier=""), asker, notice, halvings - 1) for half in halves]
        return ExtractionReply(
            [each for part in parts for each in part.sightings],
            [each for part in parts for each in part.claims],
            [each for part in parts for each in part.withdrawn],
        )

    def listed(numbers: Sequence[int], first: int, last: int) -> list[Fact]:
        return [numbered[number - 1] for number in numbers if first <= number <= last]

    claims = []
    for fact in answer["facts"]:
        ends = tuple(each.keyed() for each in listed(fact["ends"], 1, len(context.facts)))
        claims.append(Claim(**fact | {"ends": ends, "ends_quoted": tuple(fact["ends_quoted"])}))
    withdrawn = listed(answer["withdrawn"], len(context.facts) + 1, len(numbered))
    return ExtractionReply([Sighting(**name) for name in answer["names"]], claims, withdrawn)


def request_values(
    passage: ScenePassage, names: NameIndex, asker: Asker, notice: Callable[[str], None]
) -> ExtractionReply:
    """Ask a small model for the status, age and colours of the people in a passage.

    It cannot word facts, so it is shown a few sentences that name people, and picks values for them. It makes values
    up, so one counts only if its sentence has the word. With no such sentence, it is not asked.
    """
    told = (sentence for number, block in passage.blocks if number in passage.wanted for sentence in sentences(block))
    people = {
        sentence: named
        for sentence in told
        if len(sentence) <= _SMALL_SENTENCE_LENGTH and any(values_in(each, sentence) for each in _SMALL_RELATIONS)
        if (named := [found.value.name for found in names.mentions(sentence) if found.value.type == "Character"])
    }
    if not (shown := list(people)[:_SMALL_SENTENCES]):
        return ExtractionReply()
    fact = shape(
        "Fact",
        sentence=number_up_to(len(shown)),
        subject=choice(sorted({name for sentence in shown for name in people[sentence]})),
        relation=choice(_SMALL_RELATIONS),
        value=text(16),
    )
    question = asker.question(_step(passage), "reading/extract_small", 60 * (_SMALL_FACTS + 1), sentences=shown)
    try:
        found = asker.model.data(question, shape("Extraction", facts=items(fact, 0, _SMALL_FACTS)))["facts"]
    except CutOffError:
        _report_cut_off(passage, notice)
        return ExtractionReply()
    return ExtractionReply(
        claims=[Claim(shown[f["sentence"] - 1], "", f["subject"], f["relation"], value=f["value"]) for f in found]
    )


def _question(passage: ScenePassage, context: RequestContext, asker: Asker, reply_tokens: int, most: int) -> Question:
    is_partial = any(number not in passage.wanted for number, _ in passage.blocks)
    return asker.question(
        _step(passage),
        "reading/extract",
        reply_tokens,
        blocks=[f">> {block}" if is_partial and n in passage.wanted else block for n, block in passage.blocks],
        is_partial=is_partial,
        names=context.names,
        facts=[fact.sentence for fact in context.facts],
        recorded=[fact.sentence for fact in context.recorded],
        earlier=context.earlier,
        card=passage.scene.card,
        most=most,
    )


def _step(passage: ScenePassage) -> str:
    return f"scene_{passage.scene.number}_extract"


def _reply_shape(most: int) -> Any:
    name = shape(
        "Name", name=text(80), type=choice(ENTITY_TYPES, "Concept"), called=_omissible(60), same_as=_omissible(80)
    )
    fact = shape(
        "Fact",
        quote=text(400),
        statement=text(300),
        subject=text(80),
        relation=_omissible(40),
        other=_omissible(80),
        value=_omissible(80),
        told=_told(),
        told_by=_omissible(80),
        ends=optional(items(int, 0, 8)),
        ends_quoted=optional(items(text(300), 0, 4)),
    )
    return shape(
        "Extraction",
        names=optional(items(name, 0, max(most, 20))),
        facts=items(fact, 0, most),
        withdrawn=optional(items(int, 0, 60)),
    )


@lru_cache
def _omissible(most: int) -> Any:
    """A string that the schema asks for, and that is empty if a reply leaves it out or gives null."""
    return Annotated[text(most, 0), BeforeValidator(lambda value: value or ""), Field(default_factory=str)]


@lru_cache
def _told() -> Any:
    """The type of the `told` field.

    A reply that leaves it out means the plain case. A word that is none of the choices is not taken for that.
    """
    return Annotated[choice(get_args(Told), "claimed"), Field(default_factory=lambda: "narrated")]


def _free_tokens(scene: Scene, asker: Asker) -> int:
    """The tokens for prose and reply, beside the instructions and what is known."""
    empty = _question(ScenePassage(scene, (), frozenset()), RequestContext(), asker, 0, 0)
    return asker.model.room(empty) - _known_room(asker) - min(_SCHEMA_TOKENS, asker.model.window // 16)


def _known_room(asker: Asker) -> int:
    return min(_MOST_KNOWN, asker.model.window // 10)


def _reply_tokens(passage: ScenePassage, asker: Asker) -> int:
    size = sum(asker.model.count(block) for number, block in passage.blocks if number in passage.wanted)
    return min(_LONGEST_REPLY, asker.model.window // 2, _SHORTEST_REPLY + int(_REPLY_FOR_EACH_TOKEN * size))


def _fitted(context: RequestContext, asker: Asker) -> RequestContext:
    """As much of each list as there is room for. What the names and the records leave goes to the facts."""
    room = _known_room(asker)

    def fitting(lines: Sequence[str], most: int) -> int:
        nonlocal room
        stop = next(asker.batches(lines, most)).stop
        room -= sum(asker.model.count(line) + 6 for line in lines[:stop])
        return stop

    names = context.names[: fitting(context.names, room // 3)]
    recorded = context.recorded[: fitting([fact.sentence for fact in context.recorded], room // 2)]
    facts = context.facts[: fitting([fact.sentence for fact in context.facts], room)]
    return RequestContext(names, sorted(facts, key=lambda fact: fact.subject), recorded, context.earlier)


def _pieces(paragraph: str, room: int, asker: Asker) -> list[str]:
    if asker.model.count(paragraph) <= room:
        return [paragraph]
    told = [
        piece
        for sentence in sentences(paragraph)
        for piece in ([sentence] if asker.model.count(sentence) <= room else textwrap.wrap(sentence, room // 2))
    ]
    return [" ".join(told[run.start : run.stop]) for run in asker.batches(told, room)]


def _halves(passage: ScenePassage) -> list[ScenePassage]:
    blocks = [(number, block) for number, block in passage.blocks if number in passage.wanted]
    parts = (tuple(blocks[: len(blocks) // 2]), tuple(blocks[len(blocks) // 2 :])) if len(blocks) > 1 else ()
    return [ScenePassage(passage.scene, part, frozenset(number for number, _ in part)) for part in parts]


def _report_cut_off(passage: ScenePassage, notice: Callable[[str], None]) -> None:
    first, last = min(passage.wanted), max(passage.wanted)
    notice(
        "The model's list of facts was cut off each time, so none is recorded from scene "
        f"{passage.scene.number}, paragraphs {first} to {last}. "
        + advice(
            "If max_reply_tokens is set, raise it. You can add facts with `saga canon add`.",
            "You can add facts under Cast & world.",
        )
    )

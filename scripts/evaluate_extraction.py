"""Measure fact extraction on the model-labelled passages in extraction_passages.yaml.

    .venv/bin/python scripts/evaluate_extraction.py rules labels traps local:SmolLM2-360M

Each source offers claims to the product's own weighing, beside its rules. `rules` offers none, `labels` the true facts
(a perfect model), `traps` the labelled false ones (a careless model), and `yes` all that a small model would be asked
(one that agrees with anything). Any other name is a model. Replies are kept in the cache folder, so a run can be
stopped and taken up again, and scoring it again is free.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from ruamel.yaml import YAML

from core.config import load_settings
from core.knowledge.doubts import open_questions
from core.knowledge.names import Names
from core.knowledge.naming import bare
from core.knowledge.proposals import propose_chapter
from core.knowledge.values import normalise
from core.llm.models import Models
from core.progress import Progress
from core.storage.content import ContentManager
from core.storage.database import Database
from core.storage.memo import Memo
from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene
from core.story.facts import Claim, Entity, Proposal, Sighting
from core.story.relations import ALSO_CALLED, APPEARS_IN, RELATIONS, EntityType
from core.text.words import unspaced_count
from core.writing.extraction import extract

APPROVED, PENDING = 0.9, 0.6
PARTS = ("development", "held-out")

Key = tuple[str, str, str]
Reply = tuple[Sequence[Sighting], Sequence[Claim]]


@dataclass(frozen=True)
class Passage:
    part: str
    scene: Scene
    names: Names
    facts: tuple[Claim, ...]
    traps: tuple[Claim, ...]

    def key(self, subject: str, relation: str, other: str) -> Key:
        """One spelling for a fact, whether a label or a proposal gives it."""
        kind = RELATIONS[relation]
        ends = [self._name(subject), self._name(other) if kind.targets else normalise(relation, other) or other]
        first, second = sorted(ends) if kind.mutual or relation == ALSO_CALLED else ends
        return first, relation, second

    def _name(self, name: str) -> str:
        known = self.names.resolve(name)
        return bare(known.name if known else name).casefold()


WITHOUT_MODEL: dict[str, Callable[[Passage], Sequence[Claim]]] = {
    "rules": lambda _: (),
    "labels": lambda passage: passage.facts,
    "traps": lambda passage: passage.traps,
    "yes": lambda passage: open_questions(passage.scene, passage.names),
}


@dataclass
class Score:
    """`proposed` and `true` count proposals by what became of them. `labelled` and `found` count by relation."""

    proposed: Counter[str] = field(default_factory=Counter)
    true: Counter[str] = field(default_factory=Counter)
    labelled: Counter[str] = field(default_factory=Counter)
    found: Counter[tuple[str, str]] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def add(self, passage: Passage, proposals: Sequence[Proposal]) -> None:
        truths = {passage.key(*fact[:3]) for fact in passage.facts}
        self.labelled.update(relation for _, relation, _ in truths)
        unseen = set(truths)
        for proposal in sorted(proposals, key=lambda proposal: -proposal.confidence):
            other = proposal.target_entity or proposal.value or ""
            key, fate = passage.key(proposal.entity_name, proposal.relation_type, other), _fate(proposal)
            self.proposed[fate] += 1
            self.true[fate] += key in truths
            self.found[fate, proposal.relation_type] += key in unseen
            unseen.discard(key)
            if fate != ("approved" if key in truths else "rejected"):
                truth = "true" if key in truths else "false"
                self.faults.append(f"{truth}, {fate}: {key} {proposal.evidence_quote!r} ({proposal.reasons[-1]})")
        self.faults += [f"true, not proposed: {key} {passage.scene.text!r}" for key in sorted(unseen)]

    def recalled(self, *fates: str, relation: str | None = None) -> int:
        return sum(count for (fate, name), count in self.found.items() if fate in fates and relation in (None, name))


def _fate(proposal: Proposal) -> str:
    return (
        "approved" if proposal.confidence >= APPROVED else "pending" if proposal.confidence >= PENDING else "rejected"
    )


def load_passages(path: Path) -> Iterator[Passage]:
    for number, entry in enumerate(YAML(typ="safe").load(path), 1):
        known = [_entity(name) for name in entry["known"]]
        facts, traps = (tuple(map(_claim, entry.get(kind, ()))) for kind in ("facts", "traps"))
        scene, names = Scene(f"passage_{number}", 1, entry["text"]), Names({entity: entity for entity in known})
        yield Passage(PARTS[number % 3 == 0], scene, names, facts, traps)


def _entity(label: str) -> Entity:
    kind, _, name = label.rpartition(":")
    return Entity(cast(EntityType, kind or "Character"), name)


def _claim(label: str) -> Claim:
    sentence, subject, relation, other = label.split(" | ")
    return Claim(subject, relation, other, int(sentence))


@contextmanager
def reader(source: str, cache: Path) -> Iterator[Callable[[Passage], Reply]]:
    if source in WITHOUT_MODEL:
        yield lambda passage: ((), WITHOUT_MODEL[source](passage))
        return
    cache.mkdir(parents=True, exist_ok=True)
    settings, replies = load_settings(cache, {"model.name": source}), Memo(ContentManager(cache), "replies")
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Database(Path(scratch, "calls.db"))) as database,
        closing(Models(settings, database, replies, Progress())) as models,
    ):
        model = models.get("extract", f"evaluation_{fingerprint(source)}")
        yield lambda passage: extract(passage.scene, passage.names, _language(passage), model)


def _language(passage: Passage) -> str:
    return "Chinese" if unspaced_count(passage.scene.text) else "English"


def evaluate(source: str, passages: Sequence[Passage], cache: Path) -> dict[str, Score]:
    scores: dict[str, Score] = {}
    with reader(source, cache) as read:
        for passage in passages:
            proposals = propose_chapter(Chapter(1, 1, (passage.scene,)), [passage.names], [read(passage)])
            stating = [proposal for proposal in proposals if proposal.relation_type != APPEARS_IN]
            scores.setdefault(passage.part, Score()).add(passage, stating)
    return scores


def summary(scores: dict[str, Score]) -> Iterator[Sequence[str]]:
    yield (
        *("Claims from", "Approved and right", "No review", "Of those, rejected", "Pending and true"),
        *("Recall, approved", "With pending", "True but rejected"),
    )
    for source, score in scores.items():
        proposed, labelled = score.proposed, score.labelled.total()
        yield (
            source,
            _share(score.true["approved"], proposed["approved"]),
            _share(proposed["approved"] + proposed["rejected"], proposed.total()),
            str(proposed["rejected"]),
            f"{score.true['pending']}/{proposed['pending']}",
            _share(score.recalled("approved"), labelled),
            _share(score.recalled("approved", "pending"), labelled),
            str(score.recalled("rejected")),
        )


def recall(scores: dict[str, Score]) -> Iterator[Sequence[str]]:
    yield ("Approved + pending", "Labelled", *scores)
    labelled = next(iter(scores.values())).labelled
    for name in (name for name in RELATIONS if labelled[name]):
        found = (f"{each.found['approved', name]} + {each.found['pending', name]}" for each in scores.values())
        yield (name, str(labelled[name]), *found)


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.0%})" if whole else "0/0"


def _table(rows: Iterator[Sequence[str]]) -> str:
    head = next(rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+", help="rules, labels, traps, yes, or a model such as local:SmolLM2-360M")
    parser.add_argument("--part", choices=PARTS, help="only this part of the passages")
    parser.add_argument("--passages", type=Path, default=Path(__file__).with_name("extraction_passages.yaml"))
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/saga/extraction-evaluation")
    parser.add_argument("--faults", action="store_true", help="list what went wrong, in the development part only")
    options = parser.parse_args()
    passages = [passage for passage in load_passages(options.passages) if options.part in (None, passage.part)]
    results = {source: evaluate(source, passages, options.cache) for source in options.sources}
    for part, count in Counter(passage.part for passage in passages).items():
        scores = {source: by_part[part] for source, by_part in results.items()}
        print(f"{part}: {count} passages", _table(summary(scores)), _table(recall(scores)), sep="\n\n", end="\n\n")
        if options.faults and part == "development":
            print(*(f"{source}: {fault}" for source, score in scores.items() for fault in score.faults), "", sep="\n")


if __name__ == "__main__":
    main()

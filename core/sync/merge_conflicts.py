"""Finds what two copies of a book changed in different ways. Both sides are stored, and the author chooses.

Conflicts are worked out from the journal each time, so that reading a merged book changes nothing that git tracks.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any

from core.advice import advice
from core.book.chapters import ChapterSlot, Version
from core.book.story_files import CONTENT, PARTS, story_path
from core.errors import InputError, StoppedError
from core.lorebook.entries import saved_fields
from core.project import Project
from core.storage.content import ContentRef
from core.storage.files import checksum, read_user_text
from core.storage.journal import SETTLED
from core.storage.journal_forks import Fork, JournalForks, Write
from core.story.base import fingerprint
from core.story.facts import Statement
from core.story.lore import LoreEntry
from core.story.plan import ChapterEntry, Story
from core.story.relations import RELATIONS
from core.sync.commit import commit_chapter
from core.sync.conflict_wording import MergeConflict, Side, in_book, lore_side, shown
from core.sync.story_merge import FieldPath, StoryMerge
from core.sync.written_off import require_kept
from core.text.conflict_markers import first_conflict_marker
from core.text.words import fold

_NAMES = {"bible": "The bible", "characters": "The cast", "outline": "The outline", "threads": "The list of threads"}


class JournalConflicts:
    """Finds the open conflicts in a book's journal."""

    def __init__(self, project: Project, forks: JournalForks) -> None:
        self._project = project
        self._forks = forks
        self._syncs = {line for line, _ in forks.entries("synced")}

    def find(self) -> list[MergeConflict]:
        settled = {entry["id"] for _, entry in self._forks.entries(SETTLED)}
        found = (self._chapters(), self._matter(), self._story(), self._lore(), self._facts())
        return [conflict for kind in found for conflict in kind if conflict.id not in settled]

    def _chapters(self) -> Iterator[MergeConflict]:
        accepted = _by_key((e["chapter_id"], Write(n, e["draft"])) for n, e in self._forks.entries("accepted"))
        slots = {slot.id: slot for slot in self._project.chapters.slots()}
        for key, writes in accepted.items():
            if not (slot := slots.get(key)):
                yield from self._removed_chapter(key, writes[-1])
                continue
            for fork in self._text_forks(writes, slot.path):
                versions = {v.refs["draft_ref"]["path"]: v for v, _ in self._project.chapters.versions(key)}
                pair = [(versions[write.value["path"]], write) for write in fork[:2]]
                sides = [
                    Side(f"version {v.version}, of {words}", partial(self._keep_version, slot, v))
                    for (v, _), words in zip(pair, self._text_sides(fork, slot.path), strict=True)
                ]
                compare = advice(f" `saga diff {slot.number} {pair[0][0].version} {pair[1][0].version}` compares them.")
                about = f"Chapter {slot.number} was changed in both copies.{compare}"
                held = [write.value["checksum"] for write in fork[:2]]
                yield MergeConflict(
                    self._id(key, *fork[:2]), "chapter", about, sides, slot.path, held, self._texts(fork)
                )

    def _keep_version(self, slot: ChapterSlot, version: Version) -> None:
        if version.version != slot.version:
            slot.require_unlocked()
            commit_chapter(self._project, require_kept(self._project, slot.number, version))

    def _removed_chapter(self, key: int, edit: Write) -> Iterator[MergeConflict]:
        """A chapter that one copy took out of the outline while the other wrote in it."""
        outlines = [Write(n, e["refs"]["act_outlines"]) for n, e in self._story_entries("outline")]
        shared = [write for write in outlines if self._forks.knows(edit.line, write.line)]
        apart = [write for write in outlines if self._forks.apart(edit.line, write.line)]
        if not (shared and apart and key in self._outline(shared[-1])):
            return
        for removal in (write for write in apart if key not in self._outline(write)):
            before = [w for w in outlines if w.line != removal.line and self._forks.knows(removal.line, w.line)]
            if before and key in (listed := self._outline(before[-1])):
                about = f"Chapter {listed[key]['title']!r} was changed in one copy and removed in the other."
                sides = [
                    Side("the chapter, as changed", partial(self._with_chapter, key, listed)),
                    Side(
                        "it out of the book, as it is now" + advice(f". Its text is in {edit.value['path']}"), _nothing
                    ),
                ]
                yield MergeConflict(self._id(key, edit, removal), "chapter", about, sides)

    def _outline(self, write: Write) -> dict[int, Any]:
        return {entry["id"]: entry for entry in self._project.content.load_json(write.value)}

    def _with_chapter(self, key: int, listed: Mapping[int, Any]) -> Story:
        story, earlier = self._project.story.load(), list(listed)[: list(listed).index(key)]
        place = max((n for n, entry in enumerate(story.chapters, 1) if entry.id in earlier), default=0)
        chapters = (*story.chapters[:place], ChapterEntry(**listed[key]), *story.chapters[place:])
        return story.model_copy(update={"chapters": chapters})

    def _matter(self) -> Iterator[MergeConflict]:
        saved = ((n, name, ref) for n, e in self._forks.entries("matter") for name, ref in e["files"].items())
        for name, writes in _by_key((name, Write(n, ref)) for n, name, ref in saved).items():
            for fork in self._text_forks(writes, path := f"story/{name}.md"):
                sides = [
                    Side(
                        f"the text of {words}" + advice(f", in {w.value['path']}"),
                        partial(self._keep_matter, name, w.value),
                    )
                    for w, words in zip(fork[:2], self._text_sides(fork, path), strict=True)
                ]
                about = f"{advice(path, 'The ' + name.replace('_', ' '))} was changed in both copies."
                held = [w.value["checksum"] for w in fork[:2]]
                yield MergeConflict(self._id(name, *fork[:2]), "story", about, sides, path, held, self._texts(fork))

    def _keep_matter(self, name: str, ref: ContentRef) -> None:
        self._project.story.save_matter({name: self._project.content.load_text(ref)})

    def _texts(self, fork: Fork) -> list[str]:
        with suppress(StoppedError):  # `verify` lists conflicts in a damaged book too.
            return [self._project.content.load_text(write.value) for write in fork[:2]]
        return ["", ""]

    def _text_sides(self, fork: Fork, path: str) -> Iterator[str]:
        """Word each side of a text: its time, whether the author's file has it, and where it differs."""
        texts, edited = self._texts(fork), self._edited_text(path)
        held = (fork.after or [fork.later])[-1].value["checksum"] if edited is None else checksum(edited.encode())
        for write, text, other in zip(fork[:2], texts, reversed(texts), strict=True):
            words = advice(f", which reads {shown(text, other)}") if text else ""
            yield f"{self._time(write)}{in_book(write.value['checksum'] == held)}{words}"

    def _text_forks(self, writes: Sequence[Write], path: str) -> Iterator[Fork]:
        """The forks of a text that nothing has overtaken. To sync a file that holds one side is no choice of it."""
        for fork in self._forks.forks(writes):
            sides = {write.value["checksum"] for write in fork[:2]}
            if len(sides) == 2 and all(w.line in self._syncs and w.value["checksum"] in sides for w in fork.after):
                text = self._edited_text(path)
                if text is None or checksum(text.encode()) in sides or first_conflict_marker(text):
                    yield fork

    def _story(self) -> Iterator[MergeConflict]:
        for part in PARTS:
            for fork in self._forks.forks([Write(n, entry) for n, entry in self._story_entries(part)]):
                if not fork.before and part != "threads":  # Both copies may have begun that file.
                    continue
                base = self._data(part, fork.before[-1]) if fork.before else {}
                merge = StoryMerge(base, [self._data(part, w) for w in fork[:2]])
                if paths := merge.unmerged(self._later_states(part, fork)):
                    yield self._story_conflict(part, fork, merge, paths)

    def _story_conflict(self, part: str, fork: Fork, merge: StoryMerge, paths: Sequence[FieldPath]) -> MergeConflict:
        clashes = [path for path in paths if merge.clashes(path)]
        about = f"{advice(story_path(part), _NAMES[part])} was changed in both copies."
        if clashes:
            about += f" They differ on {'; '.join(map(merge.name, clashes))}."
        if lacking := [path for path in paths if path not in clashes]:
            names = "; ".join(map(merge.name, lacking))
            about += f" It lacks one copy's change to {names}, which either choice adds."
        present = next(self._later_states(part, fork))
        sides = [
            Side(
                f"the side of {self._time(write)}{in_book(merge.is_side(present, paths, n))}"
                + "".join(f", {words}" for words in merge.describe(present, paths, n)),
                partial(lambda side: merge.merged(self._project.story.load(), paths, side), n),
            )
            for n, write in enumerate(fork[:2])
        ]
        held = [write.value["files"][part]["checksum"] for write in fork[:2]]
        return MergeConflict(self._id(part, *fork[:2]), "story", about, sides, story_path(part), held)

    def _story_entries(self, part: str) -> Iterator[tuple[int, dict[str, Any]]]:
        return ((line, entry) for line, entry in self._forks.entries("story") if part in entry["files"])

    def _data(self, part: str, write: Write) -> dict[str, Any]:
        return {name: self._project.content.load_json(write.value["refs"][CONTENT[name][0]]) for name in PARTS[part]}

    def _later_states(self, part: str, fork: Fork) -> Iterator[Mapping[str, Any]]:
        """What the file holds now, which git may have merged, and then what it has held since the fork."""
        story = self._project.story.load_with_comments()
        with suppress(InputError):
            if (text := self._edited_text(story_path(part))) is not None:
                story = self._project.story.parse_edits({part: text}).story
        yield story.model_dump(mode="json", include=set(PARTS[part]))
        yield from (self._data(part, write) for write in fork.after)

    def _lore(self) -> Iterator[MergeConflict]:
        entries: dict[str, list[Write]] = defaultdict(list)
        saved: dict[tuple[str, int], set[str]] = defaultdict(set)
        for line, entry in self._forks.entries("lore", "lore_removed"):
            if entry["kind"] == "lore_removed":
                entries[entry["id"]].append(Write(line, None))
                continue
            for record in self._project.content.load_json(entry["ref"]) if "ref" in entry else entry["entries"]:
                entries[record["id"]].append(Write(line, record))
                saved[record["id"], line].update(saved_fields(entry, record["id"]))
        for key, writes in entries.items():
            for fork in self._forks.forks(writes):
                if fork.earlier.value != fork.later.value and not fork.after:
                    yield from self._lore_conflict(key, fork, {w.line: saved[key, w.line] for w in writes})
        standing = (Write(writes[0].line, writes[-1].value) for writes in entries.values() if writes[-1].value)
        for namesakes in _by_key((fold(write.value["title"]), write) for write in standing).values():
            for a, b in (pair for pair in combinations(namesakes, 2) if self._forks.apart(pair[0].line, pair[1].line)):
                about = f"Both copies added a lore entry {a.value['title']!r}, so the book has two."
                sides = [
                    Side(f"only {lore_side(own, other)}", partial(self._keep_lore, other["id"], None))
                    for own, other in ((a.value, b.value), (b.value, a.value))
                ]
                yield MergeConflict(self._id(a.value["id"], a, b), "lore", about, sides)

    def _lore_conflict(self, key: str, fork: Fork, saved: Mapping[int, set[str]]) -> Iterator[MergeConflict]:
        """Fields that only one copy changed are merged already. `saved` has the fields that each line set."""
        first, second = fork.earlier.value, fork.later.value
        title, now = (second or first)["title"], second
        if first and second:
            ours, theirs = (
                {name for line, names in saved.items() if self._is_only_in(line, own, other) for name in names}
                for own, other in ((fork.earlier, fork.later), (fork.later, fork.earlier))
            )
            clashes = [
                name for name in LoreEntry.model_fields if name in ours & theirs and first.get(name) != second.get(name)
            ]
            held = next((each for each in self._project.lore.entries() if each.id == key), None) if clashes else None
            if not held:
                return
            now = held.model_dump(mode="json")
            first, second = (now | {name: each[name] for name in clashes if name in each} for each in (first, second))
        sides = [
            Side(lore_side(own, other) + in_book(own == now), partial(self._keep_lore, key, own))
            for own, other in ((first, second), (second, first))
        ]
        about = f"The lore entry {title!r} was changed in both copies."
        yield MergeConflict(self._id(key, *fork[:2]), "lore", about, sides)

    def _is_only_in(self, line: int, own: Write, other: Write) -> bool:
        return self._forks.knows(own.line, line) and not self._forks.knows(other.line, line)

    def _keep_lore(self, key: str, record: Mapping[str, Any] | None) -> None:
        lore = self._project.lore
        if record:
            lore.save_many(lambda _: [LoreEntry(**record)], is_edit=True)
        elif any(entry.id == key for entry in lore.entries()):
            lore.remove(key)

    def _facts(self) -> Iterator[MergeConflict]:
        verdicts: dict[str, list[Write]] = defaultdict(list)
        stated: dict[str, Write] = {}
        for line, entry in self._forks.entries("decided", "undone"):
            for key, verdict in (entry.get("verdicts") or dict.fromkeys(entry["facts"])).items():
                verdicts[key].append(Write(line, verdict))
            if entry["kind"] == "decided":
                stated |= {fact["id"]: Write(line, Statement(**fact)) for fact in entry["facts"]}
        decide = self._project.decisions.decide
        for key, writes in verdicts.items():
            for fork in self._forks.forks(writes):
                if {fork.earlier.value, fork.later.value} == {"approved", "rejected"} and not fork.after:
                    facts = [each.fact for each in self._project.canon.proposals([key])]
                    for fact in facts or ([stated[key].value.as_fact()] if key in stated else []):
                        about = f"The fact {fact.sentence!r} was approved in one copy and rejected in the other."
                        sides = [
                            Side(f"it {w.value}{in_book(w is fork.later)}", partial(decide, {key: w.value}))
                            for w in fork[:2]
                        ]
                        yield MergeConflict(self._id(key, *fork[:2]), "fact", about, sides)
        standing = (write for key, write in stated.items() if verdicts[key][-1].value == "approved")
        for rivals in _by_key((_question(write.value), write) for write in standing).values():
            for a, b in (pair for pair in combinations(rivals, 2) if self._forks.apart(pair[0].line, pair[1].line)):
                about = f"The two copies state facts about {a.value.entity_name} that cannot both hold."
                sides = [
                    Side(repr(own.as_fact().sentence), partial(decide, {other.id: "rejected"}))
                    for own, other in ((a.value, b.value), (b.value, a.value))
                ]
                yield MergeConflict(self._id(a.value.id, a, b), "fact", about, sides)

    def _edited_text(self, path: str) -> str | None:
        with suppress(InputError):
            if self._project.working_files.is_edited(path):
                return read_user_text(self._project.root / path)
        return None

    def _id(self, key: object, *writes: Write) -> str:
        return fingerprint(key, [self._forks.lines[write.line].id for write in writes])[:6]

    def _time(self, write: Write) -> str:
        return f"{self._forks.times[write.line][:16].replace('T', ' ')} UTC"


def _by_key(pairs: Iterable[tuple[Any, Write]]) -> dict[Any, list[Write]]:
    found = defaultdict(list)
    for key, write in pairs:
        found[key].append(write)
    return found


def _question(fact: Statement) -> object:
    """What a fact answers. Two facts that answer the same at the same place in the story compete."""
    if not (rule := RELATIONS.get(fact.relation_type)) or (rule.one_per == "pair" and not rule.group):
        return fact.id
    about = {"subject": fact.subject, "target": fact.target, "pair": (fact.subject, fact.target)}[rule.one_per]
    return rule.group or rule.name, about, fact.chapter_id, fact.scene


def _nothing() -> None:
    """Keep a side that is the book's already."""

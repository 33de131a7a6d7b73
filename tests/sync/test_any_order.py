"""Whatever an author does, in any order and killed at any point, the canon follows the prose and nothing is lost."""

import os
import random
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from tests.support.book import Book
from tests.support.novelist import CAST, filler
from tests.support.plot import proofread
from tests.support.tale import path, read_faithfully

SENTENCES = [
    sentence
    for name, other in zip(CAST[:3], (*CAST[1:3], CAST[0]), strict=True)
    for sentence in (
        f"{name} died before dawn.",
        f"{name} had grey eyes.",
        f"{name} had red hair.",
        f"{name} pocketed the brass key.",
        f"{name} gave the silver ring to {other}.",
        f'"It is late," said {name}.',
    )
]
CONFLICTS = [(f'"It is late," said {name}.', f"{name} died before dawn.") for name in CAST[:3]]
CONFLICTS += [(f"{name} had red hair.", f"{name} had grey eyes.") for name in CAST[:3]]
"""What the scripted reader takes to be at odds."""
picks = st.integers(0, 999)
crashes = st.one_of(st.none(), st.integers(1, 12), st.integers(1, 90))
"""The number of the write to disk at which the command is killed, if it gets that far."""


def prose(request, sentences=SENTENCES):
    dice = random.Random(request.prompt)
    return "\n\n".join([filler(10, dice.random()), *dice.sample(sentences, 2), filler(10, dice.random())])


def canon(book):
    fields = ("text", "chapter", "scene", "paragraph", "evidence_quote", "authority")
    return sorted(tuple(fact[name] for name in fields) for fact in book.json("canon", "facts"))


def continuity(book):
    """The model's findings, dismissed ones left out, and what it has read."""
    found = [each for each in book.json("check") if each["check_type"] in ("continuity", "stale_plan")]
    return found, [chapter["read"] for chapter in book.json("status")["chapters"]]


def proposals(book):
    return {(row["chapter"], row["scene"], row["text"]): row for row in book.json("review", "--status", "all")}


def killed(book, write, arguments, codes=(0,)):
    if child := os.fork():
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) in (*codes, -signal.SIGKILL)
        return
    writes = iter(range(write))

    def audit(event, details):
        appends = event == "open" and str(details[0]).endswith(".jsonl") and "a" in (details[1] or "")
        if (appends or event in ("os.rename", "os.link", "os.remove")) and next(writes, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)

    code = 70
    try:
        sys.addaudithook(audit)
        code = book.run(*arguments).code
    finally:
        os._exit(code)


class Author(RuleBasedStateMachine):
    def __init__(self, template):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir=template.parent))
        self.book = Book(shutil.copytree(template, self.folder / "book"))
        self.saved, self.unsynced, self.verdicts = set(), {}, {}

    def teardown(self):
        shutil.rmtree(self.folder)

    def run(self, crash, *arguments):
        self.book.ok(*arguments) if crash is None else killed(self.book, crash, arguments)
        self.saved |= set(self.unsynced.values()) if crash is None else set()
        self.unsynced = {} if crash is None else self.unsynced

    def file(self, pick):
        files = sorted(self.book.root.glob("chapters/*.md"))
        return files[pick % len(files)]

    def save(self, file, blocks):
        """A text that the author types over before any sync is theirs to lose."""
        self.unsynced[file] = "\n\n".join(blocks) + "\n"
        file.write_text(self.unsynced[file])

    def chapter(self, pick):
        self.run(None, "sync", "--no-model")
        written = [row["number"] for row in self.book.json("status")["chapters"] if row["version"]]
        return written[pick % len(written)]

    @rule(crash=crashes)
    def write(self, crash):
        self.run(crash, "write", "--count", 1)

    @rule(pick=picks, at=picks, text=st.sampled_from([*SENTENCES, "* * *", ""]), replaces=st.booleans())
    def edit(self, pick, at, text, replaces):
        blocks = (file := self.file(pick)).read_text().strip().split("\n\n")
        at = 2 + at % max(1, len(blocks) - 1)
        self.save(file, filter(None, [*blocks[:at], text, *blocks[at + replaces :]]))

    @rule(pick=picks, other=picks, at=picks)
    def move_the_end_of_a_chapter(self, pick, other, at):
        """To the end of another, or into a new one."""
        source, target = self.file(pick), self.file(other)
        blocks = source.read_text().strip().split("\n\n")
        at = 2 + at % max(1, len(blocks) - 1)
        target = source.with_stem(f"{source.stem[:11]}a") if target == source else target
        if set(blocks[at:]) - {"* * *"} and target != source:
            start = [target.read_text().strip(), "* * *"] if target.exists() else ["# New"]
            self.save(target, [*start, *blocks[at:]])
            self.save(source, blocks[:at])

    @rule(pick=picks, other=picks)
    def swap_files(self, pick, other):
        first, second = self.file(pick), self.file(other)
        texts = first.read_text(), second.read_text()
        self.save(first, [texts[1].removesuffix("\n")])
        self.save(second, [texts[0].removesuffix("\n")])

    @rule(crash=crashes, options=st.sampled_from([(), ("--no-model",)]))
    def sync(self, crash, options):
        self.run(crash, "sync", *options)

    @rule(
        crash=crashes, pick=picks, part=st.sampled_from(["", ":1", ":1 --paragraphs 1", " --continue", ":1 --takes 2"])
    )
    def rewrite(self, crash, pick, part):
        self.run(crash, "rewrite", *f"{self.chapter(pick)}{part}".split(), "--note", f"Try {pick}.")

    @rule(crash=crashes, pick=picks, which=picks)
    def revert(self, crash, pick, which):
        versions = self.book.json("versions", chapter := self.chapter(pick))
        self.run(crash, "revert", chapter, versions[which % len(versions)]["version"])

    @rule(crash=crashes)
    def resume(self, crash):
        self.run(crash, "resume")

    @precondition(lambda self: not self.unsynced)
    @rule(pick=picks, verdict=st.sampled_from(["approve", "reject"]))
    def review(self, pick, verdict):
        if rows := [row for row in proposals(self.book).values() if row["relation_type"] != "APPEARS_IN"]:
            row = rows[pick % len(rows)]
            self.book.ok("review", verdict, row["id"])
            self.verdicts[row["text"], row["evidence_quote"]] = f"{verdict.removesuffix('e')}ed"

    @rule(crash=crashes)
    def check_deep(self, crash):
        self.run(None, "sync", "--no-model")
        if crash is None:
            self.book.json("check", "--deep")
        else:
            killed(self.book, crash, ("check", "--deep"), codes=(0, 1))

    @precondition(lambda self: not self.unsynced)
    @rule(pick=picks)
    def dismiss(self, pick):
        if found := continuity(self.book)[0]:
            self.book.ok("dismiss", found[pick % len(found)]["id"])

    @invariant()
    def all_is_as_if_made_afresh(self):
        assert self.book.run("verify").code == 0
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            copy = Book(shutil.copytree(self.book.root, Path(scratch, "copy"), ignore=shutil.ignore_patterns("*.db*")))
            assert canon(copy) == canon(self.book)
            assert continuity(copy) == continuity(self.book)
            copy.ok("sync")
            stored = {file.read_text() for file in copy.root.glob(".saga/content/draft/*")}
            assert self.saved | set(self.unsynced.values()) <= stored
            self.decisions_stand(
                found := proposals(copy), "".join(f.read_text() for f in copy.root.glob("chapters/*.md"))
            )
            assert canon(copy) == canon(self.afresh(copy, found, Book(Path(scratch, "fresh"))))

    def decisions_stand(self, found, text):
        """For as long as their quotes are in the book, once."""
        self.verdicts = {key: verdict for key, verdict in self.verdicts.items() if text.count(key[1]) == 1}
        statuses = {(row["text"], row["evidence_quote"]): row["status"] for row in found.values()}
        assert self.verdicts.items() <= statuses.items()

    def afresh(self, book, found, fresh):
        fresh.root.mkdir()
        fresh.start()
        shutil.copytree(book.root / "chapters", fresh.root / "chapters", ignore=shutil.ignore_patterns(".*"))
        shutil.copytree(book.root / "story", fresh.root / "story", dirs_exist_ok=True)
        fresh.ok("sync")
        ids = {key: row["id"] for key, row in proposals(fresh).items()}
        assert ids.keys() == found.keys()
        for key, row in found.items():
            if row["decided"]:
                fresh.ok("review", "approve" if row["status"] == "approved" else "reject", ids[key])
        return fresh


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_any_sequence_of_writing_editing_and_crashing(book, server):
    read_faithfully(server)
    proofread(server).conflicts += CONFLICTS
    # The first chapters have none of the sentences that are added next, as a short quote that repeats is no proof.
    harmless = [each for each in SENTENCES if not any(each in pair for pair in CONFLICTS)]
    for place in ((1, 1), (1, 2), (2, 1), (2, 2)):
        server.on("draft", lambda request: prose(request, harmless), at=place)
    for task in ("draft", "rewrite", "go_on"):
        server.on(task, prose, always=True)
    book.start(chapters=4, scenes=2, words=30, settings='[writing]\nlength_tolerance = "off"').ok("write", "--count", 2)
    for later, earlier in CONFLICTS[1::3]:
        for number, text in ((1, earlier), (2, later)):
            path(book, number).write_text(f"{book.chapter(number)}\n{text}\n")
    book.ok("sync")
    assert len(continuity(book)[0]) >= 2, "every sequence starts with findings that a rebuild could lose"
    examples = int(os.environ.get("SEQUENCES", 2))
    limits = settings(max_examples=examples, stateful_step_count=14, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Author(book.root), settings=limits)

"""Two authors who run a command until it is done: one in peace, and one whose commands are killed."""

import random
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import orjson

from core.storage.journal_lines import JOURNAL
from scripts.benchmarking.driving import Saga

_TIMEOUT = "[model]\ntimeout = 3\n"
_FAILING_IN_WRITING, _FAILING_ELSEWHERE = 0.05, 0.25
_MOST_SIGNS = 250
_MEAN_DELAY = 0.04
_MOST_IDLE_RUNS = 15

Arguments = Sequence[object]


class Ending(NamedTuple):
    """How a run ended. `code` is None if it was killed."""

    code: int | None
    out: bytes
    errors: str


class Author:
    """Runs each command once."""

    def __init__(self, saga: Saga) -> None:
        self.saga = saga

    def report(self, *arguments: object) -> Any:
        """Run a command undisturbed, and give its JSON."""
        return orjson.loads(self._checked(arguments, self._run([*arguments, "--json"])).out)

    def finish(self, kind: str, arguments: Arguments, *, again: Arguments = (), done: str = "") -> Ending:
        """Get a command of this kind done.

        `again` is run in its place after the first try. `done` is the error that means that a killed try had finished.
        """
        return self._checked([kind], self._run(arguments))

    def _run(self, arguments: Arguments, meddle: Callable[[subprocess.Popen[bytes]], None] | None = None) -> Ending:
        out, log = (self.saga.root.with_suffix(suffix) for suffix in (".out", ".log"))
        with (
            out.open("wb") as stdout,
            log.open("wb") as stderr,
            self.saga.start(*arguments, stdout=stdout, stderr=stderr) as process,
        ):
            if meddle:
                meddle(process)
        return Ending(None if process.returncode == -9 else process.returncode, out.read_bytes(), log.read_text())

    def _checked(self, arguments: Arguments, ending: Ending, *allowed: int | None) -> Ending:
        """`check` exits with 1 if the book has errors."""
        has_errors = ending.code == 1 and str(arguments[0]).startswith("check")
        if not (has_errors or ending.code in (0, *allowed)) or "Traceback" in ending.errors:
            sys.exit(f"{self.saga.root.name}: {arguments[0]} ended with {ending.code}:\n{ending.errors[-3000:]}")
        return ending


class DisturbedAuthor(Author):
    """Has each command killed at random and its requests failed, and runs it again.

    A kill comes soon after a random number of signs of work, which are requests and writes to the journal. So kills
    fall inside short commands too, however fast the machine is. Each kill gives the next run of that command longer.
    """

    def __init__(self, saga: Saga, seed: int) -> None:
        super().__init__(saga)
        (saga.root / "saga.toml").write_text(_TIMEOUT)
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """The kills, faults and stops of each kind of command."""
        self._dice = random.Random(f"kills {seed}")

    def finish(self, kind: str, arguments: Arguments, *, again: Arguments = (), done: str = "") -> Ending:
        server, counts = self.saga.endpoint, self.counts[kind]
        server.failing, server.fails_next = _FAILING_IN_WRITING if kind == "write" else _FAILING_ELSEWHERE, True
        faults, most, idle = server.faults.total(), 1, 0
        while True:
            heard, signs = len(server.heard), self._dice.randint(1, most)
            ending = self._run(arguments, lambda process, signs=signs: self._kill(process, signs))
            if (idle := idle + 1 if len(server.heard) == heard else 0) > _MOST_IDLE_RUNS:
                sys.exit(f"{kind} makes no progress:\n{ending.errors[-3000:]}")
            is_done = bool(done) and most > 1 and ending.code == 2 and done in ending.errors
            self._checked([kind], ending, None, 3, *[2] * is_done)
            if ending.code is None:
                counts["kills"] += 1
                most = min(3 * most, _MOST_SIGNS)
            elif ending.code == 3:
                counts["stops"] += 1
            else:
                counts["faults"] += server.faults.total() - faults
                return ending
            arguments = again or arguments

    def _kill(self, process: subprocess.Popen[bytes], signs: int) -> None:
        journal, heard = self.saga.root / JOURNAL, self.saga.endpoint.heard
        size, last = journal.stat().st_size, len(heard) + signs
        while len(heard) < last and process.poll() is None:
            time.sleep(0.003)
            if (now := journal.stat().st_size) != size:
                size, last = now, last - 1
        time.sleep(self._dice.expovariate(1 / _MEAN_DELAY) * self._dice.randint(0, 1))
        process.kill()

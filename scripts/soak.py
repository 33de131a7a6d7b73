"""Write one book undisturbed, and one under random `kill -9` against a failing server. They must come out the same.

.venv/bin/python -m scripts.soak [CHAPTERS]
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import orjson

from scripts.benchmarking.driving import Endpoint, Saga
from tests.support.faults import FINAL, PASSING
from tests.support.server import Request, Say

_FAILING = 0.1
_TIMEOUT = "[model]\ntimeout = 3\n"
_SECONDS_TO_A_KILL = (0.2, 12)
_PATIENCE = 1.3
"""Each run in a row that makes no request gives the next this much longer, since a busy machine starts slowly."""
_MOST_IDLE_RUNS = 15


class FailingEndpoint(Endpoint):
    """A scripted server that fails some requests at random."""

    def __init__(self) -> None:
        super().__init__()
        self.faults: Counter[str] = Counter()
        self._dice = random.Random(0)

    def answer(self, request: Request) -> object:
        sound = super().answer(request)
        if self._dice.random() >= _FAILING:
            return sound
        text, half = sound.text, len(sound.text) // 2
        faults = {
            **PASSING,
            **{name: reply for name, (reply, _) in FINAL.items()},
            "cut at its limit": Say(text[:half], "length"),
            "thoughts before the reply": Say(f"<think>Let me see.</think>\n{text}"),
            "a fence": Say(f"```\n{text}\n```"),
            "silence": None,
        }
        if len(request.prompt) > 10_000:
            faults["a prompt cut by the server"] = Say(text, prompt_tokens=512)
        if request.schema:
            faults |= {"broken JSON": Say(text[:half]), "other JSON": Say('{"answer": 42}')}
        else:
            faults |= {
                "a stream without an end": Say(text[:half], None),
                "a greeting": Say(f"Here is the scene:\n\n{text}"),
            }
        self.faults[name := self._dice.choice(sorted(faults))] += 1
        return faults[name] or self.hang()


def state(saga: Saga) -> dict[str, object]:
    """Return the files and reports that must be the same in both books."""
    files = sorted(file for folder in ("chapters", "story") for file in (saga.root / folder).glob("[!.]*"))
    reports = {
        "canon": ("canon", "facts"),
        "proposals": ("review", "--status", "all"),
        "findings": ("check",),
        "status": ("status",),
    }
    return {file.name: file.read_bytes() for file in files} | {
        name: orjson.loads(saga.run(*command, "--json").out) for name, command in reports.items()
    }


def disturb(saga: Saga) -> Counter[str]:
    """Run until the book is written, and count how the runs ended."""
    dice, endings, idle = random.Random(1), Counter[str](), 0
    while not endings["finished"]:
        log, heard = saga.root.with_suffix(".log"), len(saga.endpoint.heard)
        with log.open("wb") as errors, saga.start("write", stderr=errors) as process:
            try:
                code = process.wait(dice.uniform(*_SECONDS_TO_A_KILL) * _PATIENCE**idle)
            except subprocess.TimeoutExpired:
                process.kill()
                code = None
        idle = idle + 1 if len(saga.endpoint.heard) == heard else 0
        if code not in (None, 0, 3) or idle > _MOST_IDLE_RUNS or b"Traceback" in log.read_bytes():
            sys.exit(f"A run ended with {code}:\n{log.read_text()[-3000:]}")
        endings[{None: "killed", 0: "finished", 3: "stopped by the server"}[code]] += 1
    return endings


def main(chapters: int) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Endpoint()) as sound, closing(FailingEndpoint()) as failing:
        clean, soaked = (
            Saga(Path(folder, name), server).new(chapters) for name, server in (("clean", sound), ("soaked", failing))
        )
        (soaked.root / "saga.toml").write_text(_TIMEOUT)
        clean.run("write")
        endings = disturb(soaked)
        soaked.run("verify")
        wanted, found = state(clean), state(soaked)
    print(f"Runs: {', '.join(f'{count} {ending}' for ending, count in endings.most_common())}.")
    print(f"{failing.faults.total()} of {len(failing.heard):,} requests failed, in {len(failing.faults)} ways.")
    print(f"The clean run made {len(sound.heard):,} requests.")
    if differing := [name for name in wanted | found if wanted.get(name) != found.get(name)]:
        sys.exit(f"They differ in {', '.join(differing)}.")
    print(f"All {chapters} chapters, the story files and the {len(found['canon']):,} facts are the same.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("chapters", type=int, nargs="?", default=100, help="the size of each book")
    main(parser.parse_args().chapters)

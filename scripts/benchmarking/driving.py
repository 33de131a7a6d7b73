"""The real `saga` command as a child process, and the scripted server that it talks to."""

import os
import subprocess
import sys
import time
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import orjson

from scripts.benchmarking import replies
from tests.support.book import PREMISE
from tests.support.server import Handler, Request, Say, Server

_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024
"""The bytes in a unit of `ru_maxrss`."""

_PRINT_PEAK = """
import resource, subprocess, sys
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(code)
"""


@dataclass(frozen=True)
class Heard:
    """What is measured of one request.

    `repeated` is the share of a drafting prompt that begins as the one before it did.
    """

    time: float
    task: str
    scene: int
    repeated: float


class Endpoint(Server):
    """Keeps only what is measured of each request. `latency` is in seconds, for drafting and for other calls."""

    protocol = "HTTP/1.1"

    settings = {"SAGA_MODEL": "scripted", "SAGA_CONTEXT_WINDOW": "128000"}  # noqa: RUF012
    """The variables that choose this server's model."""

    def __init__(self, latency: tuple[float, float] = (0, 0), handler: type[Handler] | None = None) -> None:
        super().__init__(handler)
        self.latency = latency
        self.heard: list[Heard] = []
        self._last_draft = ""

    def answer(self, request: Request) -> object:
        task, scene, repeated = request.task, 0, 0.0
        if task == "draft":
            scene, prompt = request.place[1], request.prompt
            shared = bisect_left(
                range(len(prompt)), True, key=lambda size: not self._last_draft.startswith(prompt[: size + 1])
            )
            repeated = shared / len(prompt)
            self._last_draft = prompt
        self.heard.append(Heard(request.time, task, scene, repeated))
        reply = self.reply(request)
        if seconds := self.latency[task != "draft"]:
            time.sleep(seconds)
        return Say(reply if isinstance(reply, str) else orjson.dumps(reply).decode())

    def reply(self, request: Request) -> object:
        """Give the text or the JSON that answers a request."""
        return replies.answer(request)


@dataclass(frozen=True)
class Finished:
    seconds: float
    out: bytes


@dataclass(frozen=True)
class Saga:
    """Runs the `saga` command on one book, against the scripted server."""

    root: Path
    endpoint: Endpoint

    def start(self, *arguments: object, launcher: Sequence[str] = (), **options: object) -> subprocess.Popen[bytes]:
        variables = {name: value for name, value in os.environ.items() if not name.startswith(("SAGA_", "OPENAI_"))}
        variables |= {"OPENAI_BASE_URL": self.endpoint.url, "SAGA_EMBEDDING_MODEL": "none", **self.endpoint.settings}
        variables |= {"XDG_CONFIG_HOME": str(self.root.parent / "no-settings")}
        command = [*launcher, sys.executable, "-m", "core", "-C", str(self.root), *map(str, arguments)]
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, env=variables, **quiet | options)

    def run(self, *arguments: object, launcher: Sequence[str] = ()) -> Finished:
        began, log = time.monotonic(), self.root.with_suffix(".log")
        with (
            log.open("wb") as errors,
            self.start(*arguments, launcher=launcher, stdout=subprocess.PIPE, stderr=errors) as process,
        ):
            out = process.stdout.read()
        if process.returncode:
            sys.exit(f"saga {arguments[0]} failed:\n{log.read_text()[-2000:]}")
        return Finished(time.monotonic() - began, out)

    def peak_bytes(self, *arguments: object) -> int:
        """Run a command, and return its peak memory.

        A small process starts it, since a child's peak is never reported as less than its parent's.
        """
        return int(self.run(*arguments, launcher=[sys.executable, "-c", _PRINT_PEAK]).out) * _PEAK_UNIT

    def new(self, chapters: int) -> "Saga":
        self.root.mkdir(parents=True)
        self.run(
            "new",
            ".",
            "--premise",
            PREMISE,
            "--chapters",
            chapters,
            "--scenes",
            replies.SCENES,
            "--words",
            replies.WORDS,
        )
        return self

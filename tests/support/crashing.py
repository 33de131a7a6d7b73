"""Writes copies of a book while being killed at every point that it has not been killed at yet.

`python -m tests.support.crashing BOOK` first writes one copy undisturbed, which also warms this process up. Each later
try is a forked process that sends itself SIGKILL. The points are the start and end of each node, and the moments
around each file's publishing and each journal line. They are found with Python's audit hooks, so the engine runs as it
always does. A kill can make a resumed run skip later points, so new copies are written until one meets none.
"""

import os
import re
import shutil
import signal
import sys
import traceback
from collections import Counter
from itertools import count
from pathlib import Path

from core.operations.write import write
from core.progress import NodeFinished, NodeStarted, Progress
from core.project import open_project


class Killer(Progress):
    def __init__(self, root, log):
        self.root, self.log = root, log
        self.passed = set(log.read_text().splitlines())
        self.published = None

    def emit(self, event):
        if isinstance(event, NodeStarted):
            self.point(f"before {event.node} {self.progress_so_far()}")
        elif isinstance(event, NodeFinished):
            self.point(f"after {event.node} {self.progress_so_far()}")

    def progress_so_far(self):
        """Tells the passes of a loop apart."""
        kinds = Counter(path.parent.name for path in self.root.glob(".saga/content/*/chapter_*"))
        return [kinds[kind] for kind in ("hybrid_context", "scenes", "draft")]

    def audit(self, event, arguments):
        if event == "os.rename":
            path = Path(arguments[1]).relative_to(self.root).as_posix()
            self.published = re.sub(r"(?<=\d)\.[0-9a-f]{12}(?=\.)", "", path)  # As the original book would name it.
            self.point(f"publishing {self.published}")
        elif event == "open" and self.published:
            published, self.published = self.published, None
            self.point(f"published {published}")
        elif event == "open" and str(arguments[0]).endswith("journal.jsonl") and "a" in (arguments[1] or ""):
            self.journal_write(Path(arguments[0]))

    def journal_write(self, journal):
        lines = journal.read_bytes().count(b"\n")
        if f"tearing journal line {lines + 1}" not in self.passed:
            descriptor = os.open(journal, os.O_WRONLY | os.O_APPEND)
            os.write(descriptor, b'{"kind":"accep')
            self.point(f"tearing journal line {lines + 1}")
        sys.setprofile(lambda _, event, called: self.after_sync(event, called, lines + 1))

    def after_sync(self, event, called, line):
        if event == "c_return" and called is os.fsync:
            sys.setprofile(None)
            self.point(f"journal line {line} is written, and the database is not")

    def point(self, name):
        if name not in self.passed:
            os.write(os.open(self.log, os.O_WRONLY | os.O_APPEND), f"{name}\n".encode())
            os.kill(os.getpid(), signal.SIGKILL)


def try_once(root, log):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        killer = Killer(root, log)
        sys.addaudithook(killer.audit)
        with open_project(root) as project:
            write(project, killer)
    except BaseException:  # noqa: BLE001 - a forked child must never return into its parent's code
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


if __name__ == "__main__":
    book = Path(sys.argv[1]).resolve()
    with open_project(shutil.copytree(book, book.with_name("copy_0"))) as project:
        write(project, Progress())
    points = book.with_name("points.txt")
    points.touch()
    for number in count(1):
        copy, kills = shutil.copytree(book, book.with_name(f"copy_{number}")), 0
        while (code := try_once(copy, points)) == -signal.SIGKILL:
            kills += 1
        if code or not kills:
            sys.exit(code)

"""Start the process of one run.

Importing the engine takes seconds, so on Linux each run is forked from one idle process that has done so. Elsewhere
forking is not safe, and each imports it anew.
"""

import multiprocessing
import os
import sys
import threading
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from core.web.tasks import Task

if sys.platform == "linux":
    _CONTEXT = multiprocessing.get_context("forkserver")
    _CONTEXT.set_forkserver_preload(["core.web.worker", "core.langgraph.runner", "langchain_openai"])
else:
    _CONTEXT = multiprocessing.get_context("spawn")

_SAFE_PATH = "PYTHONSAFEPATH"
_starting = threading.Lock()


def start_worker(root: Path, task: Task, *, automatic: bool) -> tuple[BaseProcess, Connection]:
    """Start a worker with the present environment. Returns it, and the pipe that its events come through."""
    events, pipe = _CONTEXT.Pipe(duplex=False)
    with _starting, pipe:
        variables = dict(os.environ)
        process = _CONTEXT.Process(target=_work, args=(variables, root, task, automatic, pipe), daemon=True)
        os.environ[_SAFE_PATH] = "1"  # Or Python would import from the current folder, which may be a stranger's book.
        try:
            process.start()
        finally:
            if _SAFE_PATH not in variables:
                del os.environ[_SAFE_PATH]
    return process, events


def _work(variables: dict[str, str], root: Path, task: Task, automatic: bool, pipe: Connection) -> None:
    os.environ.clear()
    os.environ.update(variables)
    from core.web.worker import work

    work(root, task, automatic, pipe)

"""Runs a command in a forked process under an audit hook, which can kill it or make the disk seem to have no links."""

import errno
import os
import signal
import sys
import traceback
from itertools import count


def run_with(hook, book, *arguments):
    """The exit code, which is negative after a kill."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        sys.addaudithook(hook)
        os._exit(book.run(*arguments).code)
    except BaseException:  # noqa: BLE001 - a forked child must never return into its parent's code
        traceback.print_exc()
        os._exit(1)


def killing_at(folder, event, nth, ending=""):
    """Kills the process just before the `nth` such event on a file in `folder` with that ending."""
    seen = count(1)

    def hook(happening, arguments):
        path = str(arguments[happening == "os.rename"]) if happening == event else ""
        if path.startswith(str(folder)) and path.endswith(ending) and next(seen) == nth:
            os.kill(os.getpid(), signal.SIGKILL)

    return hook


def without_links(event, _arguments):
    if event == "os.link":
        raise OSError(errno.EPERM, "Operation not permitted")

"""Runs a command in a forked process under an audit hook, which can kill it or make the disk seem to have no links."""

import errno
import os
import signal
import sys
import traceback
from itertools import count

_CHANGES = ("os.rename", "os.remove", "os.link", "sqlite3.connect")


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


def killing_at(change, folder):
    """Kills the process just before that change, counted from 0, to something in `folder`."""
    changes = count()

    def hook(event, arguments):
        touched = event in _CHANGES and str(arguments[0]).startswith(str(folder))
        if touched and (event != "os.remove" or os.path.lexists(arguments[0])) and next(changes) == change:
            os.kill(os.getpid(), signal.SIGKILL)

    return hook


def without_links(event, _arguments):
    if event == "os.link":
        raise OSError(errno.EPERM, "Operation not permitted")

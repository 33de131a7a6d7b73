"""Word the fix in a message for where the author is: a command in a terminal, or a control in the workspace."""

from collections.abc import Iterator
from contextlib import contextmanager

_workspaces = 0


def advice(terminal: str, page: str = "") -> str:
    """Return the wording for this process's front end. Call it when the message is made, and never on import."""
    return page if _workspaces else terminal


def repair_advice() -> str:
    """Say how a damaged book is repaired."""
    return advice("Run `saga verify --repair`.", "Repair it under Book, in Backups.")


@contextmanager
def speaking_of_the_page() -> Iterator[None]:
    """Have all messages of this process name the workspace's controls. A process serves only one front end."""
    global _workspaces  # Any thread may make a message, so a context variable would not do.
    _workspaces += 1
    try:
        yield
    finally:
        _workspaces -= 1

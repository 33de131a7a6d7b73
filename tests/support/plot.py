"""The edits that break the plot of tests/support/tale.py, and a reader who knows what each one breaks."""

from tests.support.proofreader import Proofreader
from tests.support.tale import DIES, GIVES, SPEAKS, UNLOCKS

KEEPS = "Mara Voss kept the brass key."
KILLS = "Ilse Brandt died that night."
GHOST = "Tom Hale opened the door and asked for tea."
BROWN_EYES = "Ilse Brandt had brown eyes."


def proofread(server):
    """It leaves prose to the scripted novelist, and to whatever the test scripts before or after."""
    reader = Proofreader(_ButForProse(server), (UNLOCKS, KEEPS), (SPEAKS, KILLS), (GHOST, DIES))
    reader.needs[UNLOCKS] = GIVES
    return reader


def tasks(server):
    return sorted(request.task for request in server.requests)


class _ButForProse:
    def __init__(self, server):
        self._server = server

    def on(self, task, *replies, **options):
        if task != "revise":
            self._server.on(task, *replies, **options)

"""Make text safe to store and to show in a terminal."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff](?:(?<=\x1b)\[[0-?]*[ -/]*[@-~])?")


def printable(text: str) -> str:
    """Remove the control characters that could drive a terminal. Tabs and line feeds stay."""
    return _CONTROL.sub("", text)

"""Patterns that are compiled on first use, since most books never need the long ones."""

import re
from functools import cache


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source)

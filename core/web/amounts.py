"""Read an amount of money as an author types it."""

import re
import unicodedata

from core.errors import InputError

_FORMS: tuple[tuple[re.Pattern[str], dict[str, str | None]], ...] = (
    (re.compile(r"\d{1,12}\.?|\d{0,12}\.\d{1,12}"), {}),
    (re.compile(r"[1-9]\d{0,2}(?:,\d{3}){1,3}\.\d{1,12}"), {",": None}),
    (re.compile(r"(?![1-9]\d{0,2},\d{3}$)\d{1,12},\d{1,12}"), {",": "."}),
)


def read_amount(typed: str, what: str) -> float | None:
    """Read an amount such as 5, $2.50 or 0,75, or None from a blank. `what` names it in an error.

    1,200 is refused, since it is a thousand times more in one country than in another.
    """
    if not typed.strip():
        return None
    bare = "".join(each for each in unicodedata.normalize("NFKC", typed) if unicodedata.category(each) != "Sc").strip()
    for pattern, marks in _FORMS:
        if pattern.fullmatch(bare):
            return float(bare.translate(str.maketrans(marks)))
    raise InputError(f"{what} is not a plain amount, so it was not saved. Write it as 1200 or 1.20, without commas.")

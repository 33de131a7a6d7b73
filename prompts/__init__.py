"""SAGA's own prompts, as Jinja templates by task. A value is put in as text, and never read as a template.

A template opens with a comment that says what it is for. One whose name starts with `_` is a part of others. Render
them through `Model.prompts`, which knows a book's overrides.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

SUFFIX = ".j2"


@cache
def sources() -> Mapping[str, str]:
    """Return the text of every template, by its name, such as `scene/draft`."""
    folder = Path(__file__).parent
    files = sorted(folder.rglob(f"*{SUFFIX}"))
    return {file.relative_to(folder).with_suffix("").as_posix(): file.read_text(encoding="utf-8") for file in files}

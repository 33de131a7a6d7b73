"""The prompts, as Jinja templates by task. A value is put in as text, and never read as a template."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(template: str, /, **values: object) -> str:
    text = _environment().get_template(f"{template}.j2").render(values)
    return re.sub(r"\n\n\n+", "\n\n", text).strip()


@cache
def _environment() -> Environment:
    loader = PackageLoader("prompts", ".")
    return Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )

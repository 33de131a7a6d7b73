"""Report what a book has cost so far, from the call log."""

from typing import Any

from sqlalchemy import case, func, select

from core.project import Project
from core.storage.tables import calls

_SUMMED = (
    "prompt_tokens",
    "cached_tokens",
    "cache_write_tokens",
    "reply_tokens",
    "thinking_tokens",
    "seconds",
    "cache_saving",
)


def usage(project: Project) -> dict[str, Any]:
    """Sum the calls, in all and for each role and model.

    `cost` is None if any call's price was not known. `known_cost` is then the cost of all but the `unpriced` calls.
    """
    figures = (
        func.count().label("calls"),
        func.count().filter(calls.c.outcome != "ok").label("failed"),
        *(func.coalesce(func.sum(calls.c[name]), 0).label(name) for name in _SUMMED),
        case((func.count(calls.c.cost) == func.count(), func.total(calls.c.cost))).label("cost"),
        func.total(calls.c.cost).label("known_cost"),
        func.count().filter(calls.c.cost.is_(None)).label("unpriced"),
        func.count().filter(calls.c.estimated).label("estimated"),
    )
    by_model = select(calls.c.role, calls.c.model, *figures).group_by(calls.c.role, calls.c.model)
    rows = [*project.database.rows(select(*figures)), *project.database.rows(by_model)]
    total, *models = ({str(name): value for name, value in row._asdict().items()} for row in rows)
    return {**total, "max_book_cost": project.settings.run.max_book_cost, "models": models}

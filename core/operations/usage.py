"""Report what a book has cost so far, from the call log."""

from typing import Any

from sqlalchemy import case, func, select

from core.project import Project
from core.storage.tables import calls

_SUMMED = ("prompt_tokens", "cached_tokens", "reply_tokens", "seconds")


def usage(project: Project) -> dict[str, Any]:
    """Sum the calls, in all and for each role and model. A cost is None if any call's price was not known."""
    figures = (
        func.count().label("calls"),
        func.count().filter(calls.c.outcome != "ok").label("failed"),
        *(func.coalesce(func.sum(calls.c[name]), 0).label(name) for name in _SUMMED),
        case((func.count(calls.c.cost) == func.count(), func.total(calls.c.cost))).label("cost"),
        func.count().filter(calls.c.estimated).label("estimated"),
    )
    by_model = select(calls.c.role, calls.c.model, *figures).group_by(calls.c.role, calls.c.model)
    rows = [*project.database.rows(select(*figures)), *project.database.rows(by_model)]
    total, *models = ({str(name): value for name, value in row._asdict().items()} for row in rows)
    return {**total, "models": models}

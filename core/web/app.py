"""Build the FastAPI application for one folder, which need not hold a book yet."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from core.advice import speaking_of_the_page
from core.errors import ConflictError, FileContentError, OtherBookError, SagaError, StoppedError
from core.operations.entity_index import NewNameError
from core.web.bundle import STATIC
from core.web.guard import UPLOADS, RequestGuard
from core.web.routes import (
    ask,
    backups,
    book,
    conflicts,
    editor,
    entities,
    export,
    find_replace,
    findings,
    graph,
    history,
    lorebook,
    manuscript,
    model,
    prompts,
    proposals,
    reading,
    review,
    runs,
    series,
    start,
    story,
    structure,
    threads,
    timeline,
)
from core.web.schemas import ErrorResponse, NewName
from core.web.served_folder import change_folder, serve_folder
from core.web.shelf import Shelf

_ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": ErrorResponse, "description": "The cause, and what to do about it."},
    422: {"model": ErrorResponse, "description": "The request does not fit its schema."},
}
_STATUSES = {ConflictError: 409, OtherBookError: 410, StoppedError: 423}
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".txt": "text/plain"}
"""Windows' registry may call a script plain text, which browsers refuse to run."""


def create_app(root: Path, token: str | None = None) -> FastAPI:
    """Make the application that serves the API and the pages for the book in `root`.

    With a `token`, every request must show it. Without one, only requests for a loopback name are served.
    """
    app = FastAPI(
        title="SAGA",
        version="1",
        description="One book, through the same operations as the `saga` command. See docs/reference/api.md.",
        docs_url=None,  # FastAPI's pages load their code from a CDN.
        redoc_url=None,
        telemetry={"auto_configure": False},
        lifespan=_lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.is_shared = bool(token)
    serve_folder(app, root)
    app.state.shelf = Shelf(partial(change_folder, app), is_shared=bool(token))
    api = APIRouter(prefix="/api/v1", responses=_ERROR_RESPONSES)
    for routes in (
        book,
        start,
        backups,
        history,
        model,
        story,
        editor,
        structure,
        find_replace,
        manuscript,
        runs,
        findings,
        proposals,
        reading,
        review,
        entities,
        lorebook,
        graph,
        threads,
        timeline,
        ask,
        prompts,
        conflicts,
        series,
        export,
    ):
        api.include_router(routes.router)
    app.include_router(api)
    app.add_api_route("/", _page, include_in_schema=False)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC, check_dir=False))
    app.exception_handler(SagaError)(_saga_error_response)
    app.exception_handler(RequestValidationError)(_invalid_request_response)
    app.add_middleware(RequestGuard, token=token)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with speaking_of_the_page():
        yield
    app.state.runs.stop()
    app.state.reader.stop()
    app.state.jobs.close()


def _page(request: Request) -> HTMLResponse:
    return HTMLResponse((STATIC / "index.html").read_text("utf-8").replace("{nonce}", request.state.nonce))


def _saga_error_response(_request: Request, error: SagaError) -> JSONResponse:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
    mistake = {"file": error.file, "problem": error.problem} if isinstance(error, FileContentError) else {}
    new_name = {"new_name": NewName.model_validate(error).model_dump()} if isinstance(error, NewNameError) else {}
    return JSONResponse({"detail": str(error), **mistake, **new_name}, status)


def _invalid_request_response(request: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    if request.url.path in UPLOADS and first["loc"] == ("body",):
        return JSONResponse({"detail": "The file is empty, or was not sent as application/octet-stream."}, 422)
    place = ".".join(map(str, first["loc"][1:])) or "the request"
    return JSONResponse({"detail": f"There is a problem with {place}: {first['msg']}."}, 422)

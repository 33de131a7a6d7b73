"""The FastAPI application for one folder, which need not hold a book yet."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from core.errors import ConflictError, SagaError, StoppedError
from core.web.bundling import STATIC
from core.web.guard import UPLOADS, Guard
from core.web.routes import book, export, graph, lorebook, manuscript, model, quality, review, runs, story
from core.web.run_processes import RunManager
from core.web.shapes import Problem

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The cause, and what to do about it."},
    422: {"model": Problem, "description": "The request does not fit its schema."},
}


def create_app(root: Path, token: str | None = None) -> FastAPI:
    """With a `token`, every request must show it. Without one, only requests for a loopback name are served."""
    app = FastAPI(
        title="SAGA",
        version="1",
        description="One book, through the same operations as the `saga` command. See docs/api.md for what is offered.",
        docs_url=None,  # FastAPI's pages load their code from a CDN.
        redoc_url=None,
        telemetry={"auto_configure": False},
        lifespan=_lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.root = root.resolve()
    app.state.runs = RunManager(app.state.root)
    api = APIRouter(prefix="/api/v1", responses=_PROBLEMS)
    for routes in (book, model, story, manuscript, runs, quality, review, lorebook, graph, export):
        api.include_router(routes.router)
    app.include_router(api)
    app.add_api_route("/", _page, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC, check_dir=False))
    app.exception_handler(SagaError)(_explain)
    app.exception_handler(RequestValidationError)(_explain_request)
    app.add_middleware(Guard, token=token)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.runs.stop()


def _page(request: Request) -> HTMLResponse:
    return HTMLResponse((STATIC / "index.html").read_text("utf-8").replace("{nonce}", request.state.nonce))


def _explain(_request: Request, error: SagaError) -> JSONResponse:
    status = 409 if isinstance(error, ConflictError) else 423 if isinstance(error, StoppedError) else 400
    return JSONResponse({"detail": str(error)}, status)


def _explain_request(request: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    if request.url.path in UPLOADS and first["loc"] == ("body",):
        return JSONResponse({"detail": "The file is empty, or was not sent as application/octet-stream."}, 422)
    place = ".".join(map(str, first["loc"][1:])) or "the request"
    return JSONResponse({"detail": f"There is a problem with {place}: {first['msg']}."}, 422)

"""What routes are given: the folder, the open book, the runs, and an uploaded file."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from fastapi import Body, Depends, Query, Request
from fastapi import Path as InPath

from core.errors import InputError
from core.operations.system_errors import explained
from core.project import Project, open_project
from core.story.position import LAST_CHAPTER
from core.web.run_processes import RunManager

ChapterNumber = Annotated[int, InPath(ge=1, le=LAST_CHAPTER, examples=[1])]


def _folder(request: Request) -> Iterator[Path]:
    with explained():
        yield request.app.state.root


Folder = Annotated[Path, Depends(_folder, scope="function")]


def _book(root: Folder) -> Iterator[Project]:
    """Opened afresh for each request, as for each command, so that neither can hold a stale view of the other."""
    with open_project(root) as project:
        yield project


def _runs(request: Request) -> RunManager:
    runs: RunManager = request.app.state.runs
    return runs


def _upload(
    filename: Annotated[str, Query(max_length=255, description="Its extension says what kind of file it is.")],
    data: Annotated[bytes, Body(media_type="application/octet-stream", description="The file, of at most 50 MB.")],
) -> Iterator[Path]:
    name = re.sub(r"[^\w .,'()-]", "_", filename)[-60:].lstrip(". ") or "upload"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(data)
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from error


Book = Annotated[Project, Depends(_book, scope="function")]
RunsOfBook = Annotated[RunManager, Depends(_runs)]
Upload = Annotated[Path, Depends(_upload, scope="function")]

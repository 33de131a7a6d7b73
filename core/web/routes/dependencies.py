"""FastAPI dependencies that give a route the folder, the open book, the runs or an uploaded file."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

import fastapi
from fastapi import Body, Depends, Query, Request

from core.errors import InputError, OtherBookError, StoppedError
from core.operations.open_book import open_book
from core.operations.system_errors import explained
from core.project import Project
from core.story.position import LAST_CHAPTER
from core.web.automatic_reader import AutomaticReader
from core.web.maintenance_jobs import MaintenanceJobs
from core.web.notice_board import NoticeBoard
from core.web.run_processes import RunManager

REPAIRING = "The book is being repaired. Wait for that to end."

ChapterNumber = Annotated[int, fastapi.Path(ge=1, le=LAST_CHAPTER, examples=[1])]


def _folder(request: Request) -> Iterator[Path]:
    """Give the served folder. A page names the one that it shows, so that none of its saves reaches another book."""
    root: Path = request.app.state.root
    if (meant := request.headers.get("saga-book")) and unquote(meant) != str(root):
        raise OtherBookError
    with explained():
        yield root


BookFolder = Annotated[Path, Depends(_folder, scope="function")]


def _jobs(request: Request) -> MaintenanceJobs:
    jobs: MaintenanceJobs = request.app.state.jobs
    return jobs


def _notices(request: Request) -> NoticeBoard:
    notices: NoticeBoard = request.app.state.notices
    return notices


BookJobs = Annotated[MaintenanceJobs, Depends(_jobs)]
BookNotices = Annotated[NoticeBoard, Depends(_notices)]


def _book(root: BookFolder, jobs: BookJobs, notices: BookNotices) -> Iterator[Project]:
    """Open the book afresh for each request, as for each command, so that neither holds a stale view of the other."""
    if jobs.is_repairing:  # It moves the databases.
        raise StoppedError(REPAIRING)
    with open_book(root) as project:
        notices.post(project.notices)
        yield project


def _runs(request: Request, _root: BookFolder) -> RunManager:
    runs: RunManager = request.app.state.runs
    return runs


def _reader(request: Request) -> AutomaticReader:
    reader: AutomaticReader = request.app.state.reader
    return reader


def _upload(
    filename: Annotated[str, Query(max_length=255, description="Its extension says what kind of file it is.")],
    data: Annotated[bytes, Body(media_type="application/octet-stream", description="The file.")],
) -> Iterator[Path]:
    name = re.sub(r"[^\w .,'()-]", "_", filename)[-60:].lstrip(". ") or "upload"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(data)
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from error


OpenBook = Annotated[Project, Depends(_book, scope="function")]
BookRuns = Annotated[RunManager, Depends(_runs)]
BookReader = Annotated[AutomaticReader, Depends(_reader)]
UploadedFile = Annotated[Path, Depends(_upload, scope="function")]

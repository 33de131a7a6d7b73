"""Point the application at a book's folder."""

from pathlib import Path

from fastapi import FastAPI

from core.web.automatic_reader import AutomaticReader
from core.web.maintenance_jobs import MaintenanceJobs
from core.web.notice_board import NoticeBoard
from core.web.run_processes import RunManager


def serve_folder(app: FastAPI, root: Path) -> None:
    """Serve this folder from now on, with none of the last one's runs, jobs or notices. Open pages then reload."""
    if last := getattr(app.state, "jobs", None):
        last.close()
        app.state.reader.stop()
    root = root.resolve()
    app.state.runs, app.state.jobs, app.state.notices = RunManager(root), MaintenanceJobs(), NoticeBoard()
    app.state.root, app.state.reader = root, AutomaticReader(root)


def change_folder(app: FastAPI, root: Path) -> None:
    """Serve another book, unless this one has work going on, which nobody could then watch or stop."""
    app.state.jobs.require_idle()
    with app.state.runs.retiring():
        serve_folder(app, root)

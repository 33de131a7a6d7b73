"""Routes that back a book up, and that restore, check and repair one even if it cannot be opened.

A passphrase comes only in a request's body, and is not kept.
"""

import secrets
import shutil
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import FileResponse
from pydantic import Field, SecretStr

from core.errors import InputError
from core.operations import backup, verify
from core.operations.backup_places import (
    BackupPlaces,
    FolderView,
    allowed_place,
    backup_places,
    restore_folder,
    view_folder,
)
from core.operations.fix_settings import SettingsMistake, find_settings_mistake, fix_settings
from core.operations.gc import collect_garbage
from core.operations.open_book import open_book
from core.web.maintenance_jobs import JobKind, JobResult, MaintenanceJob, MaintenanceJobs
from core.web.routes.dependencies import BookFolder, BookJobs, UploadedFile
from core.web.schemas import RequestBody
from core.web.served_folder import change_folder

router = APIRouter(tags=["backups"])

_DOWNLOAD = "backup.zip"


def _is_shared(request: Request) -> bool:
    return bool(request.app.state.is_shared)


IsShared = Annotated[bool, Depends(_is_shared)]


class BackupPlace(RequestBody):
    """A `folder` or S3 address, or the id of an `upload`. With `plain`, one that was encrypted need not be."""

    folder: Annotated[str, Field(max_length=1000)] | None = None
    upload: Annotated[str, Field(pattern="^[0-9a-f]{16}$")] | None = None
    passphrase: Annotated[SecretStr, Field(max_length=1000)] | None = None
    plain: bool = False

    @property
    def secret(self) -> str:
        return self.passphrase.get_secret_value() if self.passphrase else ""

    def ask(self, _is_new: bool) -> str:
        if not self.secret:
            raise InputError("This backup is encrypted. Enter its passphrase.")
        return self.secret


class JobRequest(RequestBody):
    """`place` is where a backup goes, or a restore or a repair takes from. The rest are the commands' options."""

    kind: JobKind
    place: BackupPlace = BackupPlace()
    snapshot: Annotated[int, Field(ge=1)] | None = None
    read_back: bool = False
    accept_losses: bool = False


class SettingsFix(RequestBody):
    """New `text` for the line at fault. A blank removes the line, and null all the settings."""

    checksum: str
    text: Annotated[str, Field(max_length=1000)] | None


@router.get("/backups")
def get_backup_places(root: BookFolder, shared: IsShared) -> BackupPlaces:
    """Show where and when the book was last backed up, and which places this page may name."""
    return backup_places(root, shared=shared)


@router.get("/backups/folders")
def list_folders(
    root: BookFolder, shared: IsShared, path: Annotated[str | None, Query(max_length=1000)] = None
) -> FolderView:
    """List the folders in a folder that may hold backups."""
    return view_folder(root, path, shared=shared)


@router.post("/backups/upload")
def upload_backup(_root: BookFolder, jobs: BookJobs, file: UploadedFile) -> str:
    """Hold a backup file until the next one comes, and give its id."""
    name = secrets.token_hex(8)
    shutil.move(file, jobs.file("in", f"{name}.zip", new=True))
    return name


@router.post("/backups/snapshots")
def list_snapshots(root: BookFolder, shared: IsShared, jobs: BookJobs, place: BackupPlace) -> list[backup.Listed]:
    """List a backup's snapshots, oldest first."""
    address = _required(_address(root, shared, jobs, place))
    try:
        return backup.list_snapshots(address, place.ask, encrypted=bool(place.secret), plain=place.plain)
    except InputError as error:
        raise InputError(jobs.shown(str(error))) from error


@router.post("/backups/job")
def start_job(root: BookFolder, shared: IsShared, jobs: BookJobs, request: JobRequest) -> MaintenanceJob:
    """Start a backup, restore, check, repair or clean-up. A restore never goes over a book."""
    address = _address(root, shared, jobs, request.place)
    return jobs.start(request.kind, lambda: JobResult.model_validate(_work(root, jobs, request, address)))


@router.get("/backups/job")
def watch_job(jobs: BookJobs) -> MaintenanceJob | None:
    """Give the latest job. While it runs, this waits up to half a second for its end."""
    return jobs.watch()


@router.get("/backups/file", response_class=FileResponse, responses={200: {"content": {"application/zip": {}}}})
def download_backup(jobs: BookJobs) -> FileResponse:
    """Download the file that the latest job made."""
    if not (jobs.latest and jobs.latest.kind == "download" and jobs.latest.backup):
        raise InputError("No backup file is ready. Choose Download a backup.")
    return FileResponse(jobs.file("out", _DOWNLOAD), media_type="application/zip")


@router.post("/backups/open", status_code=204)
def open_restored(request: Request, root: BookFolder, jobs: BookJobs) -> None:
    """Serve the book that the latest job restored, in place of this one."""
    if not (jobs.latest and jobs.latest.restored):
        raise InputError("No book has just been restored. Restore a snapshot first.")
    change_folder(request.app, Path(jobs.latest.restored.path))
    request.app.state.shelf.add(root)


@router.get("/settings/mistake")
def get_settings_mistake(root: BookFolder) -> SettingsMistake | None:
    """Show the first line that keeps the book's settings from being read, if any does."""
    return find_settings_mistake(root)


@router.put("/settings/mistake")
def fix_settings_mistake(root: BookFolder, fix: SettingsFix) -> SettingsMistake | None:
    """Correct that line, and show the next mistake."""
    return fix_settings(root, fix.checksum, fix.text)


def _address(root: Path, shared: bool, jobs: MaintenanceJobs, place: BackupPlace) -> str | None:
    if not place.upload:
        return allowed_place(root, place.folder, shared=shared) if place.folder else None
    if not (file := jobs.file("in", f"{place.upload}.zip")).is_file():
        raise InputError("That backup file is no longer held. Choose it again.")
    return str(file)


def _required(address: str | None) -> str:
    if not address:
        raise InputError("Choose the backup's folder first.")
    return address


def _work(root: Path, jobs: MaintenanceJobs, request: JobRequest, address: str | None) -> dict[str, object]:
    place = request.place
    secrecy = {"encrypted": bool(place.secret), "plain": place.plain}
    match request.kind:
        case "check":
            return {"checked": verify.verify(root)}
        case "repair":
            losses = request.accept_losses
            return {"checked": verify.repair(root, jobs, place.ask, address, None, accept_losses=losses, **secrecy)}
        case "restore":
            source, folder = _required(address), restore_folder(root)
            return {"restored": backup.restore(source, folder, jobs, place.ask, None, request.snapshot, **secrecy)}
    with open_book(root) as project:
        if request.kind == "free_space":
            return {"freed": collect_garbage(project)}
        if request.kind == "download":
            return {"backup": backup.backup_to_file(project, jobs.file("out", _DOWNLOAD, new=True), jobs, place.secret)}
        options = {"encrypt": bool(place.secret), "plain": place.plain, "check": request.read_back}
        return {"backup": backup.backup(project, _required(address), jobs, place.ask, None, **options)}

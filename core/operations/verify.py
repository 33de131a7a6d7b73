"""Check that everything stored is still what was saved, and mend what is not. The book need not be fit to open."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.errors import InputError
from core.maintenance.problems import StorageProblem, find_problems
from core.maintenance.scan import require_book, scan_book
from core.progress import Progress
from core.storage.locks import lock_book, lock_maintenance

if TYPE_CHECKING:
    from core.maintenance.backup.repository import BackupRepository, Passphrase
    from core.maintenance.repair import RepairAction


@dataclass(frozen=True)
class Verification:
    """What a check of the stored book found.

    After a repair, `problems` are those that remain. `backup` is where the book was last backed up. A book is not
    `ok` while a chapter is `lost`, except in the repair that accepts the loss.
    """

    ok: bool
    checked: int
    problems: list[StorageProblem]
    edited: list[str]
    absent: list[str]
    unapplied: list[str]
    lost: list[str]
    written_off: int
    merge_conflicts: list[dict[str, Any]]
    repaired: "list[RepairAction]" = field(default_factory=list)
    set_aside: str | None = None
    backup: str | None = None


def verify(root: Path) -> Verification:
    """Check every stored file against its checksum. It changes nothing, and may go on beside a run."""
    with scan_book(require_book(root)) as scan:
        found = find_problems(scan)
    return Verification(not (found.problems or found.lost), **vars(found))


def repair(
    root: Path,
    progress: Progress,
    passphrase: "Passphrase",
    source: str | None = None,
    endpoint: str | None = None,
    *,
    accept_losses: bool = False,
    encrypted: bool = False,
    plain: bool = False,
) -> Verification:
    """Mend what is damaged, from the book itself or a backup.

    Without a `source`, the folder that the book was last backed up to is tried. No server is asked unbidden.
    """
    from core.maintenance.backup.encryption import open_for_reading
    from core.maintenance.backup.repair_source import RepairSource, last_backup
    from core.maintenance.backup.targets import open_target
    from core.maintenance.repair import Repair

    root = require_book(root)
    open_backup = partial(open_for_reading, passphrase=passphrase, encrypted=encrypted, plain=plain)
    named, last = open_backup(open_target(source, endpoint)) if source else None, last_backup(root)

    def backup() -> "BackupRepository | None":
        if named or not last or last.startswith("s3://"):
            return named
        try:
            return open_backup(open_target(last))
        except InputError as error:
            progress.notice(f"The book's last backup was not used. {error}")
            return None

    with lock_book(root), lock_maintenance(root):
        repairer = Repair(root, backup_source := RepairSource(backup), accept_losses=accept_losses)
        found = repairer.run()
    if backup_source.passed_over:
        progress.notice("A snapshot was not used: it is of another book, or of a copy that was written on differently.")
    done = Verification(not found.problems and (accept_losses or not found.lost), **vars(found))
    return replace(done, repaired=repairer.actions, set_aside=repairer.quarantine.folder, backup=last)

"""Check that everything stored is still what was saved, and mend what is not. The book need not be fit to open."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import InputError
from core.maintenance.inspection import Problem, inspect
from core.maintenance.survey import require_book, surveyed
from core.progress import Progress
from core.storage.lock import hold_book, hold_upkeep

if TYPE_CHECKING:
    from core.maintenance.backup.vault import Passphrase, Vault
    from core.maintenance.repair import Mend


@dataclass(frozen=True)
class Verification:
    """After a repair, `problems` are those that remain. `backup` is where the book was last backed up."""

    ok: bool
    checked: int
    problems: list[Problem]
    edited: list[str]
    absent: list[str]
    unapplied: list[str]
    repaired: "list[Mend]" = field(default_factory=list)
    set_aside: str | None = None
    backup: str | None = None


def verify(root: Path) -> Verification:
    """It changes nothing, and may go on beside a run."""
    with surveyed(require_book(root)) as survey:
        found = inspect(survey)
    return Verification(not found.problems, **vars(found))


def repair(
    root: Path,
    progress: Progress,
    passphrase: "Passphrase",
    source: str | None = None,
    endpoint: str | None = None,
    *,
    accept_losses: bool = False,
) -> Verification:
    """Without a `source`, the folder that the book was last backed up to is tried. No server is asked unbidden."""
    from core.maintenance.backup.places import open_place
    from core.maintenance.backup.spares import Spares, last_backup
    from core.maintenance.backup.vault import open_vault
    from core.maintenance.repair import Repair

    root = require_book(root)
    named, last = open_vault(open_place(source, endpoint), passphrase) if source else None, last_backup(root)

    def backup() -> "Vault | None":
        if named or not last or last.startswith("s3://"):
            return named
        try:
            return open_vault(open_place(last), passphrase)
        except InputError as error:
            progress.notice(f"The book's last backup was not used. {error}")
            return None

    with hold_book(root), hold_upkeep(root):
        mending = Repair(root, spares := Spares(backup), accept_losses=accept_losses)
        found = mending.run()
    if spares.passed_over:
        progress.notice("A snapshot was not used: it is of another book, or of a copy that was written on differently.")
    done = Verification(not found.problems, **vars(found))
    return replace(done, repaired=mending.mends, set_aside=mending.aside.folder, backup=last)

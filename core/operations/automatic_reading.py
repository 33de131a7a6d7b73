"""Have a model check the author's edits and read unread chapters without being asked, within a daily limit.

The setting is the book's. A book may come from a stranger, so it counts only once this user has turned it on too.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from core.config import ContinuitySettings, user_config_file
from core.errors import DailyLimitError, InputError
from core.operations.model_settings import set_settings
from core.operations.reading_offer import ReadingOffer, reading_offer
from core.progress import Progress
from core.project import Project
from core.storage.call_log import CallLog
from core.storage.files import make_folder, write_atomically
from core.storage.locks import lock_book_until_wanted
from core.story.base import fingerprint
from core.sync.check_edits import check_edits

_NO_PRICE = "The model's price is not known, so no limit could be kept. Nothing is read by itself until it is given."


@dataclass(frozen=True)
class AutomaticReading:
    """The setting, and what has been `spent` under it in the last 24 hours.

    If it is on but cannot run, `held` says why. It `is_due` if it can, and something waits.
    """

    on: bool
    daily_limit: float
    spent: float
    held: str | None
    is_due: bool


def automatic_reading(project: Project, offer: ReadingOffer) -> AutomaticReading:
    """Report on the setting, and whether it would take up this offer."""
    settings, spent = project.settings.continuity, CallLog(project.database).automatic_cost()
    is_on = settings.automatic and _consent_file(project, settings.daily_limit).exists()
    least = offer.edits.least if offer.edits else None
    held = offer.problem or (_NO_PRICE if offer.pricing == "unknown" else None)
    if not held and offer.pricing == "known" and spent + ((least and least.cost) or 0) >= settings.daily_limit:
        held = "The limit for the last 24 hours is reached."
    is_due = is_on and not held and bool(offer.edits or offer.unread) and not project.read_only
    return AutomaticReading(is_on, settings.daily_limit, spent, held if is_on else None, is_due)


def set_automatic_reading(project: Project, wanted: ContinuitySettings) -> None:
    """Turn it on or off, and set its limit, in `saga.toml`. What it has spent still counts."""
    if wanted.automatic and (offer := reading_offer(project)).pricing == "unknown":
        raise InputError(offer.problem or _NO_PRICE)
    set_settings(project.root, "continuity", wanted.model_dump())
    file = _consent_file(project, wanted.daily_limit)
    for earlier in file.parent.glob(f"{file.name.partition('-')[0]}-*"):
        earlier.unlink(missing_ok=True)
    if wanted.automatic:
        make_folder(file.parent)
        write_atomically(file, b"")


def read_automatically(project: Project, progress: Progress, give_way: Callable[[], None]) -> None:
    """Check the edits, and then read the unread chapters in order, if that is due.

    Those get only half of the limit, or a long book would leave none for edits. Raises DailyLimitError at either.
    `give_way` must end this process. It is called as soon as other work wants the book.
    """
    from core.run import Run  # The model clients are slow to import.

    if not automatic_reading(project, reading_offer(project)).is_due:
        return
    limit = project.settings.continuity.daily_limit
    progress.step("Waiting for the book to be free")
    with lock_book_until_wanted(project.root, give_way):
        progress.step("Starting")
        project.journal.catch_up()
        with project.models(progress, daily_limit=limit) as models:
            check_edits(Run(project, models, progress), lambda _estimate: True)
        book, read = project.continuity.book(), project.continuity.read_chapter_ids()
        unread = [slot for slot in book.slots.values() if slot.id not in read]
        with project.models(progress, daily_limit=limit / 2) as models:
            if unread and (judge := (run := Run(project, models, progress)).judge()):
                progress.step("Reading the unread chapters")
                try:
                    (reader := run.reader(judge, book)).read_accepted(reader.due(unread, thorough=False))
                except DailyLimitError as error:
                    raise DailyLimitError(
                        "The unread chapters wait, since half of the limit is kept for your edits. Raise the limit, "
                        "or start the reading yourself."
                    ) from error


def _consent_file(project: Project, limit: float) -> Path:
    """Name the file whose presence says that this user agreed to this limit for the book in this folder."""
    folder = user_config_file(project.settings.variables).with_name("automatic_reading")
    return folder / f"{fingerprint(str(project.root))}-{fingerprint(float(limit))}"

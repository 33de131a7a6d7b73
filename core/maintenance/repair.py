"""Mending a book, in the order that its parts rest on each other: journal, call log, content, databases, working files.

Each step surveys the book afresh, so a repair that was killed is finished by the next.
"""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from core.config import SETTINGS_FILE
from core.errors import SagaError
from core.maintenance.backup.spares import Spares
from core.maintenance.checkpoints import drop_threads
from core.maintenance.inspection import NOT_TEXT, Inspection, inspect, local_settings
from core.maintenance.lost_chapters import indispensable, replace_lost_chapters
from core.maintenance.placeholders import stand_ins, take_up
from core.maintenance.quarantine import Aside
from core.maintenance.recovery import Recovery
from core.maintenance.renamed import leave_renamed
from core.maintenance.replaying import carry_over, replayed
from core.maintenance.survey import Survey, surveyed
from core.project import CHECKPOINTS, SEARCH_INDEX, Project
from core.storage.call_log import CALLS, CallLog, calls_text, joined, read_calls
from core.storage.catalog import CATALOG
from core.storage.database import DATABASE, Database
from core.storage.files import checksum, write_atomically
from core.storage.history import History, named
from core.storage.journal import WRITTEN_OFF
from core.storage.journal_lines import JOURNAL
from core.storage.packing import PLAIN_TYPES
from core.storage.refs import CONTENT_PATH, ContentRef, refs_in, type_of

_REDONE = "An unfinished chapter is redone from the replies that are kept"


@dataclass(frozen=True)
class Mend:
    """`whole` unless something was lost by it."""

    path: str
    action: str
    whole: bool = True


class Repair:
    """The caller holds the book. With `accept_losses`, what cannot be found is written off, and not reported again."""

    def __init__(self, root: Path, spares: Spares, *, accept_losses: bool = False) -> None:
        self.mends: list[Mend] = []
        self.aside = Aside(root)
        self._root = root
        self._spares = spares
        self._accept_losses = accept_losses
        self._found_again: dict[str, ContentRef] = {}

    def run(self) -> Inspection:
        """Returns the state that the book is left in."""
        with surveyed(self._root, in_place=True) as survey:
            self._spares.expect(survey)
            if CALLS in survey.faults:
                self._mend_calls(survey)
            if JOURNAL not in survey.faults:
                self._mend_content(survey)
            elif self._mend_journal(survey):
                with surveyed(self._root, in_place=True) as mended:
                    self._mend_content(mended)
            else:
                return inspect(survey)
        found = self._inspect()
        if found.fault(JOURNAL) or not (found.problems or found.absent or self._found_again):
            return found
        if found.fault(DATABASE):
            self.rebuild_database()
        if self._found_again or any(CONTENT_PATH.fullmatch(problem.path) for problem in found.problems):
            self._write_off(trust_canon=not found.fault(DATABASE))
        self._mend_the_rest(found)
        return self._inspect()

    def rebuild_database(self, *, quietly: bool = False) -> None:
        """A line that cannot be applied is passed over. The file that it needs is reported as lost."""
        with surveyed(self._root, in_place=True) as survey:
            new = survey.scratch / "new"
            with replayed(self._root, local_settings(self._root), survey.history, new) as (fresh, _):
                leave_renamed(fresh)
                carry_over(survey.scratch / DATABASE, new / DATABASE)
            if survey.calls.rows != survey.calls.logged:  # Format 1 has them in the database alone.
                self.aside.replace(CALLS, survey.calls.text())
            self.aside.move_database(DATABASE)
            write_atomically(self._root / DATABASE, (new / DATABASE).read_bytes())
        with closing(Database(self._root / DATABASE)) as database:
            CallLog(database).catch_up()
        if not quietly:
            self.mends.append(Mend(DATABASE, "built again from the journal"))

    def _inspect(self) -> Inspection:
        with surveyed(self._root, in_place=True) as survey:
            return inspect(survey)

    def _mend_journal(self, survey: Survey) -> bool:
        """False if lines are lost, since going on without them is the author's decision."""
        history = survey.history
        sources = "the database's copy" if history.lines != survey.journal.lines else "itself"
        mirror_whole = bool(survey.mirror.lines) and DATABASE not in survey.faults
        damaged_end = any(place > len(survey.journal.lines) for place in survey.journal.damaged)
        end_unknown = not mirror_whole and (damaged_end or not survey.journal.lines)
        if history.gaps() or end_unknown:
            spare = History.of_file(self._spares.file(JOURNAL) or b"")
            fuller = history.completed_by(spare if end_unknown else spare.up_to(history.lines[-1]))
            history, sources = fuller, "the backup" if fuller != history else sources
        if not history.lines or ((gaps := history.gaps()) and not self._accept_losses):
            return False
        self.aside.replace(JOURNAL, (history.without_the_lost() if gaps else history).text())
        if gaps:
            self.mends.append(Mend(JOURNAL, f"written again without {named(gaps)}, of which there is no copy", False))
            self.rebuild_database()
        elif end_unknown:
            self.mends.append(Mend(JOURNAL, f"restored from {sources}. Any change made since then is lost", False))
        else:
            self.mends.append(Mend(JOURNAL, f"restored from {sources}"))
        return True

    def _mend_calls(self, survey: Survey) -> None:
        """A call whose lines are lost is dropped, as the book does not rest on it."""
        rows, action = survey.calls.rows, "restored from the database's copy"
        if not (whole := survey.calls.is_whole() and DATABASE not in survey.faults):
            rows = joined([*rows.values(), *read_calls(self._spares.file(CALLS) or b"")[0].values()])
            action = "written again from what could be read. `saga usage` may lack some calls"
        self.aside.replace(CALLS, calls_text(rows))
        self.mends.append(Mend(CALLS, action, whole))

    def _mend_content(self, survey: Survey) -> None:
        finds = Recovery(survey, self._spares.content).finds()
        listing, back = survey.mislisted(), finds.keys() & survey.given_up
        self._found_again = {ref["path"]: ref for ref in refs_in(survey.entries if back else []) if ref["path"] in back}
        for path in survey.sought():
            self.aside.move_content(path)
            if path in finds:
                write_atomically(self._root / path, finds[path][0])
                self.mends.append(Mend(path, f"restored from {finds[path][1]}"))
            elif path not in survey.needed and type_of(path) in PLAIN_TYPES:
                if self._accept_losses:
                    listing[path] = None
                    self.mends.append(Mend(path, "written off", False))
            elif path not in survey.needed:
                listing[path] = None
                self.mends.append(Mend(path, "dropped. It was working material, which the book does not need", False))
        if CHECKPOINTS in survey.faults:
            self.aside.move_database(CHECKPOINTS)
            self.mends.append(Mend(CHECKPOINTS, f"started afresh. {_REDONE}"))
        lost = survey.damaged.keys() - finds.keys()
        if broken := [thread.name for thread in survey.threads if lost & {ref["path"] for ref in thread.needs}]:
            drop_threads(self._root / CHECKPOINTS, broken)
            self.mends.append(Mend(CHECKPOINTS, f"rid of {', '.join(broken)}, which pointed to a lost file. {_REDONE}"))
        if survey.mislisted():
            for path in set(survey.content.stored()) - survey.expected.keys():
                with suppress(SagaError):
                    listing[path] = None if (data := survey.content.peek(path)) is None else checksum(data)
            if (self._root / CATALOG).exists():
                self.aside.replace(CATALOG, (self._root / CATALOG).read_bytes())
            self.mends.append(Mend(CATALOG, "made again from the journal and the files"))
        if listing:
            survey.content.relist(listing)

    def _write_off(self, *, trust_canon: bool) -> None:
        with surveyed(self._root, in_place=True) as survey:
            lost = [path for path in survey.damaged if path in survey.needed and CONTENT_PATH.fullmatch(path)]
            entries = survey.entries
        with closing(Project(self._root, local_settings(self._root))) as project:
            made = stand_ins(project, entries, lost, trust_canon=trust_canon)
            # The versions go first. If this is killed before the write-off, the files are lost to the next repair too.
            take_up(project, entries, made)
            refs: dict[str, ContentRef | None] = {}
            if self._accept_losses:
                self.mends += [Mend(*done, False) for done in replace_lost_chapters(project, lost).items()]
                kept = indispensable(project)
                refs = {path: None for path in lost if path not in kept}
            refs |= {path: each.ref for path, each in made.items()}
            if refs or self._found_again:
                project.journal.record(WRITTEN_OFF, files=refs | self._found_again)
        for path in refs:
            action = f"gone, and has a stand-in. {made[path].consequence}" if path in made else "written off"
            self.mends.append(Mend(path, action, False))
        if made and self._inspect().fault(DATABASE):
            self.rebuild_database(quietly=True)

    def _mend_the_rest(self, found: Inspection) -> None:
        if found.fault(SEARCH_INDEX):
            self.aside.move_database(SEARCH_INDEX)
            self.mends.append(Mend(SEARCH_INDEX, "started afresh. It fills itself at the next search or run"))
        if found.fault(SETTINGS_FILE) or SETTINGS_FILE in found.absent:
            self._mend_settings()
        self._mend_working_files(found)

    def _mend_settings(self) -> None:
        file, spare = self._root / SETTINGS_FILE, self._spares.file(SETTINGS_FILE)
        if spare and not (file.is_file() and file.read_bytes() == spare):
            self.aside.replace(SETTINGS_FILE, spare)
            self.mends.append(Mend(SETTINGS_FILE, "restored from the backup"))

    def _mend_working_files(self, found: Inspection) -> None:
        unreadable = [problem.path for problem in found.problems if problem.problem == NOT_TEXT]
        self.aside.move(*unreadable)
        if due := [*unreadable, *found.absent]:
            with closing(Project(self._root, local_settings(self._root))) as project, suppress(SagaError):
                project.journal.catch_up()
                project.working_files.restore(due)
        told = {mend.path for mend in self.mends}
        for path in (path for path in due if path not in told):
            if (self._root / path).exists():
                self.mends.append(Mend(path, "written again from the stored version"))
            elif path in unreadable:
                self.mends.append(Mend(path, f"set aside, as it is {NOT_TEXT}. No stored text took its place", False))

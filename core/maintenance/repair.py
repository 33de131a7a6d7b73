"""Repairs a book in the order that its parts rest on each other: journal, call log, content, databases, working files.

Each step scans the book afresh, so a repair that was killed is finished by the next.
"""

from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from core.advice import advice
from core.config import SETTINGS_FILE
from core.errors import SagaError
from core.maintenance.backup.repair_source import RepairSource
from core.maintenance.checkpoint_threads import delete_threads
from core.maintenance.content_recovery import ContentRecovery
from core.maintenance.lost_chapters import essential_paths, replace_lost_chapters
from core.maintenance.placeholders import apply_placeholders, make_placeholders
from core.maintenance.problems import NOT_TEXT, ProblemReport, find_problems, local_settings
from core.maintenance.renamed_files import skip_renamed_files
from core.maintenance.replay import copy_unjournaled_state, replay_journal
from core.maintenance.scan import BookScan, scan_book
from core.project import CHECKPOINTS, SEARCH_INDEX, Project
from core.storage.call_log import CALLS, CallLog, merge_calls, name_latest_call, read_calls, render_calls
from core.storage.catalog import CATALOG
from core.storage.compression import PLAIN_TYPES
from core.storage.conflicted_copies import join_conflicted_copies
from core.storage.database import DATABASE, Database
from core.storage.files import checksum, write_atomically
from core.storage.head_file import write_head
from core.storage.journal import WRITTEN_OFF
from core.storage.journal_history import JournalHistory
from core.storage.journal_lines import JOURNAL
from core.storage.quarantine import Quarantine
from core.storage.refs import CONTENT_PATH, ContentRef, refs_in, type_of
from core.text.plural import numbered

_REDONE = "An unfinished chapter is written again from the saved model replies"


@dataclass(frozen=True)
class RepairAction:
    """What a repair did to one file. `whole` is False if something was lost by it."""

    path: str
    action: str
    whole: bool = True


class Repair:
    """One repair of a book, which lists what it did in `actions`. The caller holds the book's locks.

    With `accept_losses`, what cannot be found is written off: recorded as lost, and not reported again.
    """

    def __init__(self, root: Path, backup_source: RepairSource, *, accept_losses: bool = False) -> None:
        self.actions: list[RepairAction] = []
        self.quarantine = Quarantine(root)
        self._root = root
        self._backup = backup_source
        self._accept_losses = accept_losses
        self._found_again: dict[str, ContentRef] = {}

    def run(self) -> ProblemReport:
        """Repair all that can be repaired, and return the problems that remain."""
        self.actions += [RepairAction(".saga", notice.rstrip(".")) for notice in join_conflicted_copies(self._root)]
        with scan_book(self._root, in_place=True) as scan:
            self._backup.identify_book(scan)
            if CALLS in scan.faults:
                self._repair_call_log(scan)
            if JOURNAL not in scan.faults:
                self._repair_content(scan)
            elif self._repair_journal(scan):
                with scan_book(self._root, in_place=True) as repaired:
                    self._repair_content(repaired)
            else:
                return find_problems(scan)
        with scan_book(self._root, in_place=True) as scan:
            found = find_problems(scan)
        rebuild = scan.lacks_database or bool(found.fault(DATABASE))
        if found.fault(JOURNAL) or not (found.problems or found.absent or self._found_again or rebuild):
            return found
        if rebuild:
            self.rebuild_database()
        if self._found_again or any(CONTENT_PATH.fullmatch(problem.path) for problem in found.problems):
            self._write_off(trust_canon=not rebuild)
        self._repair_the_rest(found)
        return self._find_problems()

    def rebuild_database(self, *, quietly: bool = False) -> None:
        """Build `book.db` again from the journal.

        A line that cannot be applied is skipped. The file that it needs is reported as lost.
        """
        with scan_book(self._root, in_place=True) as scan:
            new = scan.scratch / "new"
            with replay_journal(self._root, local_settings(self._root), scan.history, new) as (fresh, _):
                skip_renamed_files(fresh)
                copy_unjournaled_state(scan.scratch / DATABASE, new / DATABASE)
            if scan.calls.rows != scan.calls.logged:  # Format 1 has them in the database alone.
                self.quarantine.replace(CALLS, scan.calls.text())
            self.quarantine.move_database(DATABASE)
            write_atomically(self._root / DATABASE, (new / DATABASE).read_bytes())
        with closing(Database(self._root / DATABASE)) as database:
            CallLog(database).catch_up()
        if not quietly:
            self.actions.append(RepairAction(DATABASE, "rebuilt from the journal"))

    def _find_problems(self) -> ProblemReport:
        with scan_book(self._root, in_place=True) as scan:
            return find_problems(scan)

    def _repair_journal(self, scan: BookScan) -> bool:
        """Restore the journal. Returns False if lines are lost: to go on without them is the author's decision."""
        history = scan.history
        sources = "the database's copy" if history.lines != scan.journal.lines else "itself"
        copy_whole = bool(scan.database_copy.lines) and DATABASE not in scan.faults
        damaged_end = any(place > len(scan.journal.lines) for place in scan.journal.damaged)
        end_unknown = not copy_whole and (damaged_end or not scan.journal.lines)
        if end_unknown:
            history = replace(history, head=frozenset())
        if history.gaps() or end_unknown:
            backed_up = JournalHistory.of_file(self._backup.file(JOURNAL) or b"")
            lacks_end = end_unknown or history.head & history.missing_ids()
            fuller = history.merged_with(backed_up if lacks_end else backed_up.up_to(history.lines[-1]))
            history, sources = fuller, "the backup" if fuller != history else sources
        if not history.lines or ((gaps := history.gaps()) and not self._accept_losses):
            return False
        history = history.with_losses_recorded() if gaps else history
        self.quarantine.replace(JOURNAL, history.text())
        write_head(self._root / JOURNAL, [line.id for line in history.latest() if line.format > 1])
        if gaps:
            self.actions.append(
                RepairAction(
                    JOURNAL, f"written again without {numbered('line', gaps)}, of which there is no copy", False
                )
            )
            self.rebuild_database()
        elif end_unknown:
            self.actions.append(
                RepairAction(JOURNAL, f"restored from {sources}. Any change made since then is lost", False)
            )
        else:
            self.actions.append(RepairAction(JOURNAL, f"restored from {sources}"))
        return True

    def _repair_call_log(self, scan: BookScan) -> None:
        """Rewrite the call log. A call whose lines are lost is dropped, as the book does not rest on it."""
        rows, action = scan.calls.rows, "restored from the database's copy"
        if not (whole := scan.calls.is_whole() and DATABASE not in scan.faults):
            rows = merge_calls([*rows.values(), *read_calls(self._backup.file(CALLS) or b"")[0].values()])
            action = (
                "written again from what could be read. " + advice("`saga usage` may", "Usage may") + " lack some calls"
            )
        self.quarantine.replace(CALLS, render_calls(rows))
        name_latest_call(self._root / CALLS, rows)
        self.actions.append(RepairAction(CALLS, action, whole))

    def _repair_content(self, scan: BookScan) -> None:
        recovered = ContentRecovery(scan, self._backup.content).recover()
        listing, back = scan.catalog_corrections(), recovered.keys() & scan.given_up
        self._found_again = {ref["path"]: ref for ref in refs_in(scan.entries if back else []) if ref["path"] in back}
        for path in scan.wanted_checksums():
            self.quarantine.move_content(path)
            if path in recovered:
                write_atomically(self._root / path, recovered[path][0])
                self.actions.append(RepairAction(path, f"restored from {recovered[path][1]}"))
            elif path not in scan.needed and type_of(path) in PLAIN_TYPES:
                if self._accept_losses:
                    listing[path] = None
                    self.actions.append(RepairAction(path, "written off", False))
            elif path not in scan.needed:
                listing[path] = None
                self.actions.append(
                    RepairAction(path, "dropped. It was working material, which the book does not need", False)
                )
        if CHECKPOINTS in scan.faults:
            self.quarantine.move_database(CHECKPOINTS)
            self.actions.append(RepairAction(CHECKPOINTS, f"emptied. {_REDONE}"))
        lost = scan.damaged.keys() - recovered.keys()
        if broken := [thread.name for thread in scan.threads if lost & {ref["path"] for ref in thread.needs}]:
            delete_threads(self._root / CHECKPOINTS, broken)
            self.actions.append(
                RepairAction(CHECKPOINTS, f"removed {', '.join(broken)}, which pointed to a lost file. {_REDONE}")
            )
        if scan.catalog_corrections():
            for path in set(scan.content.stored_paths()) - scan.expected.keys():
                with suppress(SagaError):
                    listing[path] = None if (data := scan.content.read_unchecked(path)) is None else checksum(data)
            if (self._root / CATALOG).exists():
                self.quarantine.replace(CATALOG, (self._root / CATALOG).read_bytes())
            self.actions.append(RepairAction(CATALOG, "made again from the journal and the files"))
        if listing:
            scan.content.update_catalog(listing)

    def _write_off(self, *, trust_canon: bool) -> None:
        with scan_book(self._root, in_place=True) as scan:
            lost = [path for path in scan.damaged if path in scan.needed and CONTENT_PATH.fullmatch(path)]
            entries = scan.entries
        with closing(Project(self._root, local_settings(self._root))) as project:
            made = make_placeholders(project, entries, lost, trust_canon=trust_canon)
            # The versions go first. If this is killed before the write-off, the files are lost to the next repair too.
            apply_placeholders(project, entries, made)
            refs: dict[str, ContentRef | None] = {}
            if self._accept_losses:
                self.actions += [RepairAction(*done, False) for done in replace_lost_chapters(project, lost).items()]
                kept = essential_paths(project)
                refs = {path: None for path in lost if path not in kept}
            refs |= {path: each.ref for path, each in made.items()}
            if refs or self._found_again:
                project.journal.record(WRITTEN_OFF, files=refs | self._found_again)
        for path in refs:
            action = f"lost, and replaced by a placeholder. {made[path].consequence}" if path in made else "written off"
            self.actions.append(RepairAction(path, action, False))
        if made and self._find_problems().fault(DATABASE):
            self.rebuild_database(quietly=True)

    def _repair_the_rest(self, found: ProblemReport) -> None:
        if found.fault(SEARCH_INDEX):
            self.quarantine.move_database(SEARCH_INDEX)
            self.actions.append(RepairAction(SEARCH_INDEX, "emptied. It is rebuilt at the next search or run"))
        if found.fault(SETTINGS_FILE) or SETTINGS_FILE in found.absent:
            self._repair_settings()
        self._repair_working_files(found)

    def _repair_settings(self) -> None:
        file, backed_up = self._root / SETTINGS_FILE, self._backup.file(SETTINGS_FILE)
        if backed_up and not (file.is_file() and file.read_bytes() == backed_up):
            self.quarantine.replace(SETTINGS_FILE, backed_up)
            self.actions.append(RepairAction(SETTINGS_FILE, "restored from the backup"))

    def _repair_working_files(self, found: ProblemReport) -> None:
        unreadable = [problem.path for problem in found.problems if problem.problem == NOT_TEXT]
        self.quarantine.move(*unreadable)
        if due := [*unreadable, *found.absent]:
            with closing(Project(self._root, local_settings(self._root))) as project, suppress(SagaError):
                project.journal.catch_up()
                project.working_files.restore(due)
        told = {action.path for action in self.actions}
        for path in (path for path in due if path not in told):
            if (self._root / path).exists():
                self.actions.append(RepairAction(path, "written again from the stored version"))
            elif path in unreadable:
                self.actions.append(
                    RepairAction(path, f"set aside, as it is {NOT_TEXT}. No stored text took its place", False)
                )

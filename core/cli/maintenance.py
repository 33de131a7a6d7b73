"""`saga verify`, `gc`, `backup` and `restore`: look after the stored book."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from core.cli import options
from core.cli.conflicts import show_conflicts
from core.cli.output import say, show_json, show_table, text
from core.cli.progress import TerminalProgress
from core.errors import InputError, StoppedError
from core.progress import Progress
from core.text.plural import counted

if TYPE_CHECKING:
    from core.operations.verify import Verification

commands = typer.Typer()

PASSPHRASE_VARIABLE = "SAGA_BACKUP_PASSPHRASE"

Endpoint = Annotated[str | None, Option(metavar="URL", help="The S3 server, if it is not Amazon's.")]
Plain = Annotated[bool, Option("--plain", help="Use a backup that is not encrypted, where one that is was expected.")]


@commands.command("verify")
def verify_command(
    context: typer.Context,
    repair: Annotated[bool, Option("--repair", help="Repair what can be repaired, and say what cannot.")] = False,
    source: Annotated[str | None, Option("--from", metavar="SOURCE", help="A backup to repair from.")] = None,
    endpoint: Endpoint = None,
    accept_losses: Annotated[bool, Option("--accept-losses", help="Go on without what no repair can find.")] = False,
    plain: Plain = False,
    json: options.Json = False,
) -> None:
    """Check every stored file and database for damage."""
    from core.operations import verify

    if not repair and (source or endpoint or accept_losses or plain):
        raise InputError("--from, --endpoint, --plain and --accept-losses are for a repair. Add --repair.")
    if repair:
        with _interruptible() as progress:
            result = verify.repair(
                context.obj,
                progress,
                _passphrase,
                source,
                endpoint,
                accept_losses=accept_losses,
                encrypted=_has_passphrase(),
                plain=plain,
            )
    else:
        result = verify.verify(context.obj)
    if json:
        show_json(result)
    else:
        _show_verification(result, repair=repair, accept_losses=accept_losses)
    raise typer.Exit(int(not result.ok))


@commands.command()
def gc(
    context: typer.Context,
    dry_run: Annotated[bool, Option("--dry-run", help="Only say what would be done.")] = False,
    keep_days: Annotated[float | None, Option(metavar="N", help="Keep the last N days' working material.")] = None,
    grace_minutes: Annotated[float | None, Option(metavar="N", help="Leave files newer than this (60).")] = None,
    compress: Annotated[bool, Option("--compress", help="Also gzip large and superseded files.")] = False,
    json: options.Json = False,
) -> None:
    """Free space. Every version of your prose, plan and facts stays."""
    from core.operations.gc import collect_garbage

    with _interruptible(), options.open_book(context) as project:
        done = collect_garbage(project, dry_run=dry_run)
    if json:
        show_json(done)
        return
    kinds = Counter(path.split("/")[-2].replace("_", " ") for path in done.removed)
    listed = ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common())
    lines = [
        (
            len(done.removed),
            "Would remove",
            "Removed",
            f"{counted(len(done.removed), 'file')} of working material: {listed}",
        ),
        (
            len(done.threads),
            "Would prune",
            "Pruned",
            f"the checkpoints of {counted(len(done.threads), 'finished attempt')}",
        ),
        (done.shared, "Would let", "Let", f"{counted(done.shared, 'duplicate')} share space"),
        (done.compressed, "Would compress", "Compressed", counted(done.compressed, "file")),
    ]
    for count, would, did, what in lines:
        if count:
            say(f"{would if dry_run else did} {what}.")
    if done.waiting:
        say(f"Kept {counted(done.waiting, 'unused file')} as too new. A later `saga gc` removes them.")
    if done.in_git:
        say(f"Kept {counted(done.in_git, 'unused file')} that git tracks. Only uncommitted ones can be removed.")
    if any(line[0] for line in lines):
        after = (
            f"would take about {_format_size(done.size_after)}" if dry_run else f"takes {_format_size(done.size_after)}"
        )
        say(f".saga/ {after}, down from {_format_size(done.size_before)}.")
    else:
        say(f"There is nothing to clean up. .saga/ takes {_format_size(done.size_before)}.")


@commands.command("backup")
def backup_command(
    context: typer.Context,
    target: Annotated[str, Argument(metavar="TARGET", help="A folder, or s3://bucket/prefix.")],
    encrypt: Annotated[
        bool, Option("--encrypt", help=f"With a passphrase from a prompt or {PASSPHRASE_VARIABLE}.")
    ] = False,
    plain: Plain = False,
    check: Annotated[bool, Option("--check", help="Read back what is there, and replace what is damaged.")] = False,
    endpoint: Endpoint = None,
    json: options.Json = False,
) -> None:
    """Add a snapshot of the book to a backup. Only what is new is sent."""
    from core.operations.backup import backup

    secrecy = {"encrypt": encrypt, "plain": plain, "has_passphrase": _has_passphrase()}
    with _interruptible() as progress, options.open_book(context) as project:
        sent = backup(project, target, progress, _passphrase, endpoint, check=check, **secrecy)
    if json:
        show_json(sent)
        return
    for path in sent.left_out:
        say(
            text("Left out ", "yellow"), f"{path}, which is damaged, links outside the book or has an unsupported name."
        )
    say(f"Snapshot {sent.snapshot} is in {sent.target}, {'encrypted' if sent.encrypted else 'not encrypted'}.")
    new = f"{_format_size(sent.uploaded_bytes)} had to be sent" if sent.uploaded else "Nothing in it was new"
    say(f"It holds {counted(sent.files, 'file')}, {_format_size(sent.size)} in all. {new}.")


@commands.command()
def restore(
    context: typer.Context,
    source: Annotated[str, Argument(metavar="SOURCE", help="The TARGET that `backup` was given, or a .zip of it.")],
    folder: Annotated[Path | None, Argument(metavar="DIR", help="A new or empty folder.", show_default=False)] = None,
    snapshot: Annotated[int | None, Option(metavar="N", help="An earlier snapshot than the latest.")] = None,
    listing: Annotated[bool, Option("--list", help="Only list the snapshots. It needs no DIR.")] = False,
    plain: Plain = False,
    endpoint: Endpoint = None,
    json: options.Json = False,
) -> None:
    """Get a book back from a backup, and check all of it."""
    from core.operations import backup

    if listing:
        listed = backup.list_snapshots(source, _passphrase, endpoint, encrypted=_has_passphrase(), plain=plain)
        rows = [(each.snapshot, each.taken_at[:19].replace("T", " ")) for each in listed]
        show_json(listed) if json else show_table((">Snapshot", "Taken (UTC)"), rows)
        return
    if folder is None:
        raise InputError("Name a new or empty folder for the book: `saga restore SOURCE DIR`.")
    with _interruptible() as progress:
        done = backup.restore(
            source,
            context.obj / folder,
            progress,
            _passphrase,
            endpoint,
            snapshot,
            encrypted=_has_passphrase(),
            plain=plain,
        )
    if json:
        show_json(done)
    else:
        say(f"Restored snapshot {done.snapshot}, of {done.taken_at[:16].replace('T', ' ')} UTC, to {done.path}.")
        say(
            f"Checked {counted(done.files, 'file')}: no damage found. `saga resume` there continues any unfinished run."
        )


def _show_verification(result: "Verification", *, repair: bool, accept_losses: bool) -> None:
    for mend in result.repaired:
        label = text("Repaired", "green") if mend.whole else text("With a loss", "yellow")
        say(label, f": {mend.path}: {mend.action}.")
    for problem in result.problems:
        say(text(f"{'Not recovered: ' * repair}{problem.path}", "bold red"), f" ({problem.holds}): {problem.problem}")
    for line in result.unapplied if repair else ():
        say(f"{line}.")
    for path in result.edited:
        say(f"You changed {path}. That is an edit, and not damage.")
    for path in result.absent:
        if path == "saga.toml":
            say(f"{path} is not there, so the book has no settings of its own. A repair takes it from a backup.")
        else:
            say(f"{path} is not there." + " `saga verify --repair` writes it again." * (not repair))
    for path in result.lost:
        say(text(path, "bold red"), ": the chapter's text was lost. Write it there again, or use `saga rewrite`.")
    show_conflicts(result.merge_conflicts)
    if result.set_aside:
        say(f"What was damaged or replaced is kept in {result.set_aside}/.")
    checked = f"Checked {counted(result.checked, 'stored file')}, the journal and the databases"
    if result.ok and not all(mend.whole for mend in result.repaired):
        say(f"{checked}: usable again, with the losses that are listed above.")
    elif not result.problems:
        remarks = [
            (result.lost, f"{counted(len(result.lost), 'chapter')} without text"),
            (result.written_off, f"{counted(result.written_off, 'record')} written off earlier"),
            (result.absent, f"{counted(len(result.absent), 'file')} not there"),
            (result.merge_conflicts, counted(len(result.merge_conflicts), "merge conflict")),
        ]
        told = ", ".join(remark for found, remark in remarks if found)
        say(f"{checked}: {told}. The rest is undamaged." if told else f"{checked}: no damage found.")
    elif not repair:
        say(f"{checked}: {counted(len(result.problems), 'problem')}. `saga verify --repair` repairs what it can.")
    else:
        say(f"{checked}: {counted(len(result.problems), 'problem')} left.")
        say(f"If you have a backup, add --from {result.backup or 'SOURCE'}, or put the files back from git or a copy.")
        gone = accept_losses or any(
            each.path.endswith("journal.jsonl") and each.problem in ("missing", "empty") for each in result.problems
        )
        last_resort = (
            "`saga -C NEW import chapters` starts a new book from your prose" if gone else "add --accept-losses"
        )
        say(f"If there is no copy anywhere, {last_resort}.")


@contextmanager
def _interruptible() -> Iterator[Progress]:
    """Give a Progress, and turn Ctrl-C into a StoppedError.

    Ctrl-C unwinds, so that temporary copies of the book are removed and a prompt gives the terminal back.
    """
    try:
        yield TerminalProgress()
    except KeyboardInterrupt:
        raise StoppedError("Nothing is damaged. Run the same command again to finish.") from None


def _has_passphrase() -> bool:
    return bool(os.environ.get(PASSPHRASE_VARIABLE))


def _passphrase(is_new: bool) -> str:
    if given := os.environ.get(PASSPHRASE_VARIABLE):
        return given
    if not (sys.stdin and sys.stdin.isatty()):
        raise InputError(
            f"An encrypted backup needs a passphrase. Set {PASSPHRASE_VARIABLE}, or run this in a terminal."
        )
    if is_new:
        say("Without this passphrase, nobody can ever open the backup. Keep it somewhere safe.", stderr=True)
    return str(typer.prompt("Passphrase", hide_input=True, confirmation_prompt=is_new, err=True))


def _format_size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{size / 1e3:,.0f} KB"

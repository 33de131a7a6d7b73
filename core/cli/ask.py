"""`saga ask`: answer a question from the book and, in a terminal, the questions that follow it."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.cli import options
from core.cli.findings import describe_location, warn_if_unsynced
from core.cli.output import say, show_error, show_json, text
from core.cli.progress import TerminalProgress, can_ask, interruptible_run
from core.errors import InputError
from core.text.paragraphs import one_line
from core.text.plural import counted

if TYPE_CHECKING:
    from core.estimate import Estimate

commands = typer.Typer()

_BASES = {
    "inferred": "This is inferred: the text does not say it outright.",
    "not_told": "What was read does not tell.",
    "suggestion": "This is the model's own view. Only the quotes are from the book.",
}


@commands.command("ask")
def ask_command(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="QUESTION", help="A question, or a problem to talk through.")],
    at: options.At = None,
    model: options.Model = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    yes: options.Yes = False,
    json: options.Json = False,
) -> None:
    """Answer a question from the book, with quotes. In a terminal, it takes follow-up questions."""
    from core.operations.ask import checked_question, open_conversation
    from core.operations.canon import position

    first, talks = checked_question(" ".join(words)), can_ask() and sys.stdout.isatty() and not json
    with options.open_book(context) as project:
        place = position(project, at)
        warn_if_unsynced(project)
        with open_conversation(project, TerminalProgress(), place, _confirm_once(yes), expects_more=talks) as talk:
            read: dict[str, Any] = {}
            for question in chain([first], _follow_ups() if talks else ()):
                try:
                    with interruptible_run(show_prose=False, resume_command="The same command"):
                        result = talk.ask(question)
                except InputError as error:
                    if not talk.turns:
                        raise
                    show_error(error)
                    continue
                (show_json if json else _show_answer)(result)
                if not json and read != (read := result["read"]):
                    say(_describe_reading(read), style="dim" if read["whole"] else "yellow")


def _follow_ups() -> Iterator[str]:
    """Yield what the author types, until an empty line."""
    with suppress(ImportError):  # Windows has no readline, and its console edits lines itself.
        import readline

        readline.parse_and_bind("set enable-bracketed-paste on")  # Or each pasted line would be a paid question.
    say("\nAsk more, or press Enter to finish.", style="dim")
    try:
        while (line := input("> ").strip()).lower() not in ("", "q", "quit", "exit"):
            yield line
            say("")
    except (EOFError, KeyboardInterrupt):
        say("")


def _confirm_once(yes: bool) -> Callable[["Estimate"], bool]:
    """Make the callback that shows a costly question's estimate, and asks for consent once in a conversation."""

    def confirm(estimate: "Estimate") -> bool:
        nonlocal yes
        if estimate.is_long:
            say(f"Estimate for this question, without a cache: {estimate}.", stderr=True)
        if estimate.needs_consent and can_ask() and not yes:
            yes = typer.confirm("Go ahead, with this and any that follow?", err=True)
            if not yes:
                return False
        if can_ask():
            say("Reading…", style="dim", stderr=True)
        return True

    return confirm


def _show_answer(result: Mapping[str, Any]) -> None:
    say(result["answer"], style="yellow" * (result["basis"] == "unsupported"))
    for each in result["citations"]:
        say("")
        say(text(describe_location(each["location"]), "cyan"), indent=2)
        say(one_line(each["quote"]), style="italic", indent=2)
    say("")
    if dropped := result["dropped_citations"]:
        say(f"Left out: {counted(dropped, 'quote')} that the text does not have. Check the answer.", style="yellow")
    if basis := _BASES.get(result["basis"]):
        say(basis, style="dim")


def _describe_reading(read: Mapping[str, Any]) -> str:
    notes = f" {counted(read['notes_left_out'], 'note')} of yours did not fit." * bool(read["notes_left_out"])
    if not read["to"]:
        return f"Read: only your notes, since no prose is written by then.{notes}"
    start, end = describe_location(read["from"]), describe_location(read["to"].rpartition(":")[0])
    if read["whole"]:
        return f"Read: all the prose, to the end of {end}.{notes}"
    return (
        f"Read in part, since the book does not fit in one request: from {start} to the end of {end}, and "
        f"{counted(read['earlier_passages'], 'earlier passage')} found by search. The rest may say more.{notes}"
    )

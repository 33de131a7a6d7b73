"""`saga key`: store API keys, so that they need not be in the environment."""

import sys
from typing import Annotated

import typer

from core.cli import options
from core.cli.output import say, show_json, show_table

commands = typer.Typer(help="Store API keys once, for all your books.", no_args_is_help=True)

_Provider = Annotated[str, typer.Argument(help="A provider such as anthropic, or a server's address.")]
_LONGEST_INPUT = 4_096


@commands.command("set")
def set_(provider: _Provider, json: options.Json = False) -> None:
    """Store a key, which is asked for or read from standard input. It is sent only to that server."""
    from core.operations.keys import address_of, set_key

    address_of(provider)
    if sys.stdin.isatty():
        key = typer.prompt("Paste the key (it is not shown)", hide_input=True, err=True)
    else:
        key = sys.stdin.buffer.read(_LONGEST_INPUT).decode("utf-8-sig", "replace")
    stored = set_key(provider, key)
    if json:
        show_json(stored)
        return
    say(f"The key for {stored.server} is kept in {stored.kept_in}.")
    if stored.overridden_by:
        say(f"{stored.overridden_by} is set, and is used instead until you unset it.")
    elif stored.provider:
        say(f"To test it: saga doctor --model {stored.provider}:MODEL", style="dim")


@commands.command("list")
def list_(json: options.Json = False) -> None:
    """List the servers that have a stored key. The keys are never shown."""
    from core.operations.keys import list_keys

    keys = list_keys()
    if json:
        show_json(keys)
    elif keys:
        show_table(["Server", "Kept in", "Overridden by"], [(k.server, k.kept_in, k.overridden_by) for k in keys])
    else:
        say("No key is stored. `saga key set PROVIDER` stores one.")


@commands.command()
def remove(provider: _Provider, json: options.Json = False) -> None:
    """Forget a stored key."""
    from core.operations.keys import forget_key

    removed = forget_key(provider)
    if json:
        show_json({"removed": removed})
    else:
        say("The key is removed." if removed else "No key was stored for that server.")

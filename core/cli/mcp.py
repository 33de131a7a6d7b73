"""`saga mcp`: serve the book to an assistant, on stdin and stdout."""

import shutil
import signal
import sysconfig
from typing import Annotated

import typer

from core.cli import options
from core.cli.output import say, show_json
from core.cli.progress import can_ask

commands = typer.Typer()


@commands.command("mcp")
def mcp_command(
    context: typer.Context,
    json: Annotated[bool, typer.Option("--json", help="Only print the configuration that an assistant needs.")] = False,
) -> None:
    """Serve the book to your own assistant over MCP. It can read, and propose takes."""
    with options.open_book(context) as project:
        root = project.root
    if json:
        command = shutil.which("saga", path=sysconfig.get_path("scripts")) or "saga"
        show_json({"mcpServers": {"saga": {"command": command, "args": ["-C", str(root), "mcp"]}}})
        return
    from core.mcp.server import build_server

    if can_ask():
        say("Your assistant starts this itself: `saga mcp --json` prints its configuration. Ctrl-C ends.", stderr=True)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # The library would wait for one more line of input.
    build_server(root).run("stdio")

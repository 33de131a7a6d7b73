"""`saga serve`: open the web workspace."""

import os
import sys
from typing import Annotated

import typer

from core.cli import options
from core.cli.output import say, show_json

commands = typer.Typer()


@commands.command("serve")
def serve_command(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65_535, help="The port (the first free one from 8420).")
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen (127.0.0.1). Any but loopback needs a token.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    json: options.Json = False,
) -> None:
    """Open the web workspace for this folder, which may be empty."""
    from core.web.guard import is_loopback
    from core.web.server import serve

    def ready(url: str) -> None:
        if json:
            show_json({"url": url})
        else:
            say(f"The workspace is at {url}")
            say("Ctrl-C closes it, and stops any run that it started.", style="dim")
        if not is_loopback(host):
            say("Whoever has that link can change the book. The connection is not encrypted.", stderr=True)
        elif _has_desktop() and not (no_browser or json):
            typer.launch(url)

    serve(context.obj, host, port, ready)


def _has_desktop() -> bool:
    """Tell whether a browser can be opened. Over SSH, a launcher would start a text browser in this terminal."""
    screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return screen and sys.stdout.isatty()

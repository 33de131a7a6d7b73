"""Run the workspace's HTTP server."""

import errno
import os
import re
import secrets
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from core.errors import InputError
from core.web import bundle
from core.web.app import create_app
from core.web.guard import is_loopback

TOKEN_VARIABLE = "SAGA_WEB_TOKEN"
_USUAL_PORTS = range(8420, 8440)
_SWITCH_INTERVAL = 0.0005
"""A small request waits a turn at each of its many system calls, while another thread checks the whole book."""


def serve(root: Path, host: str, port: int | None, ready: Callable[[str], None]) -> None:
    """Serve the workspace until Ctrl-C. `ready` is given the address to open, once connections are accepted."""
    if not root.is_dir():
        raise InputError(f"{root} is not a folder. Make it first, or name another with -C DIR.")
    token = token_for(host)
    with closing(_listen(host, port)) as listener, suppress(KeyboardInterrupt):
        _require_pages()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        app = create_app(root, token)
        config = uvicorn.Config(app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=3)
        name = socket.gethostname() if host in ("0.0.0.0", "::", "") else f"[{host}]" if ":" in host else host
        ready(f"http://{name}:{listener.getsockname()[1]}/{f'?token={token}' if token else ''}")
        uvicorn.Server(config).run([listener])


def token_for(host: str) -> str | None:
    """Choose the access token: the user's own, or else a new one if other machines can reach `host`."""
    if given := os.environ.get(TOKEN_VARIABLE):
        if not re.fullmatch(r"[A-Za-z0-9_-]{16,200}", given):
            raise InputError(f"{TOKEN_VARIABLE} needs 16 to 200 letters, digits, - or _. Unset it to have one made.")
        return given
    return None if is_loopback(host) else secrets.token_urlsafe()


def _require_pages() -> None:
    try:
        bundle.refresh()
    except bundle.BundleError as error:
        raise InputError(f"The web workspace could not be built. {error}") from error
    if not (bundle.STATIC / "index.html").is_file():
        raise InputError("This SAGA was installed without the workspace. Install it again without SAGA_NO_WORKSPACE.")


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in _USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family)
        except (OSError, TypeError) as error:
            # Windows reserves whole ranges of ports, and denies access to them.
            if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES if port is None else -1):
                raise InputError(f"SAGA cannot listen on {host}: {error}. Check --host and --port.") from error
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(
        f"Port {port or _USUAL_PORTS[0]} is in use. Choose another with --port, or 0 for any that is free."
    )

"""Check every request's origin, token and size, and add security headers to every response."""

import secrets
from dataclasses import dataclass
from ipaddress import ip_address

import orjson
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.web.local_accounts import is_from_another_account

MEGABYTE = 1024 * 1024
MAX_UPLOAD_BYTES = 50 * MEGABYTE
MAX_JSON_BYTES = 16 * MEGABYTE

UPLOADS = {
    "/api/v1/book/import": 200 * MEGABYTE,
    "/api/v1/lorebook/import": MAX_UPLOAD_BYTES,
    "/api/v1/story/voice": MAX_JSON_BYTES,
    "/api/v1/export/epub": MAX_UPLOAD_BYTES,
    "/api/v1/backups/upload": 500 * MEGABYTE,
}
"""The routes that take a file, with the limit of each."""
_BEYOND_THE_BOOK = ("/api/v1/backups", "/api/v1/series", "/api/v1/model/key", "/api/v1/settings")
"""The routes that reach the user's other folders, keys or settings."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    """Tell whether a host name or address can only mean this machine."""
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass
class RequestGuard:
    """Middleware that refuses requests from other sites, without the token, or over the size limit.

    With no token set, only a loopback name may be asked for, so a page cannot come in by rebinding its own.
    """

    app: ASGIApp
    token: str | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = Request(scope, receive)
        request.state.nonce = secrets.token_urlsafe()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update({**_HEADERS, "Content-Security-Policy": _POLICY.format(nonce=request.state.nonce)})
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
            await send(message)

        body = _refuse_other_origins(request) or self._authenticate(request) or await _read_body(request)
        if isinstance(body, Response):
            await body(scope, receive, send_with_headers)
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self.app(scope, receive_again, send_with_headers)

    def _authenticate(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        name, _, port = host.rpartition(":") if host.rpartition(":")[2].isdecimal() else (host, "", "")
        if not self.token:
            if not is_loopback(name):
                return _refusal(403, "Open the workspace at the address that SAGA printed.")
            return _refuse_other_accounts(request)
        cookie = f"saga_token_{port}"  # Browsers share a host's cookies among its ports.
        if request.scope["path"] == "/" and self._is_token(request.query_params.get("token")):
            response = RedirectResponse("/", 303)
            response.set_cookie(cookie, self.token, httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._is_token(bearer) or self._is_token(request.cookies.get(cookie)):
            return None
        return _refusal(401, "This workspace needs its token. Open the whole link that SAGA gave when it started.")

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), (self.token or "").encode())


def _refuse_other_origins(request: Request) -> Response | None:
    """Refuse a request that another site makes, unless it only follows a link to the workspace."""
    origin, host = request.headers.get("origin"), request.headers.get("host")
    is_link = request.method == "GET" and request.scope["path"] == "/"
    from_elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
    if from_elsewhere or origin not in (None, f"http://{host}", f"https://{host}"):
        return _refusal(403, "Only the workspace's own pages may use it.")
    return None


def _refuse_other_accounts(request: Request) -> Response | None:
    client, server = request.client, request.scope["server"]
    is_private = request.scope["path"].startswith(_BEYOND_THE_BOOK)
    if is_private and client and is_loopback(client.host) and is_from_another_account(client.port, server[1]):
        return _refusal(403, "Only the user of this computer who started SAGA may do that.")
    return None


async def _read_body(request: Request) -> bytes | Response:
    is_upload = request.scope["path"] in UPLOADS
    limit = UPLOADS.get(request.scope["path"], MAX_JSON_BYTES)
    too_large = _refusal(413, f"That is larger than the limit of {limit // MEGABYTE} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        return too_large
    body = bytearray()
    while (message := await request.receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            return too_large
        if not message.get("more_body"):
            break
    if body and not is_upload:
        try:
            orjson.loads(body)  # Stricter than FastAPI's reader, which lets through text that cannot be stored.
        except orjson.JSONDecodeError as error:
            return _refusal(400, f"The request is not valid JSON: {error}.")
    return bytes(body)


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)

"""Open HTTP connections: through the author's proxy if one is set, but never for a server on this machine."""

import threading
from functools import cache
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from core.errors import InputError
from core.llm.presets import is_on_this_machine

_certificates = cache(httpx2.create_ssl_context)
"""They are slow to load, and a workspace opens models again and again."""
PROXY_VARIABLES = "HTTPS_PROXY, HTTP_PROXY or ALL_PROXY"


class Connections:
    """Keeps one HTTP client for direct connections, and one for each proxy."""

    def __init__(self) -> None:
        self._clients: dict[str | None, httpx2.Client] = {}
        self._lock = threading.Lock()

    def to(self, url: str) -> httpx2.Client:
        """Return the client for a server. Raises InputError if its proxy is of a kind that cannot be used."""
        proxy = proxy_for(url)
        with self._lock:
            if proxy not in self._clients:
                try:
                    self._clients[proxy] = httpx2.Client(
                        proxy=proxy,
                        verify=_certificates(),
                        trust_env=False,
                        follow_redirects=True,
                        event_hooks={"response": [_stay_on_the_server]},
                    )
                except (ValueError, httpx2.InvalidURL) as error:
                    raise InputError(
                        f"The proxy in {PROXY_VARIABLES} cannot be used. Give it as http://HOST:PORT or "
                        "socks5://HOST:PORT. SOCKS 4 does not work."
                    ) from error
            return self._clients[proxy]

    def close(self) -> None:
        for client in self._clients.values():
            client.close()


def _stay_on_the_server(response: httpx2.Response) -> None:
    """Follow no redirect to another server. It would get the book's text, and a key in any header but Authorization."""
    if response.has_redirect_location and response.url.join(response.headers["location"]).origin != response.url.origin:
        del response.headers["location"]


def proxy_for(url: str) -> str | None:
    """Return the proxy that the environment or the system names for a server, if any."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or is_on_this_machine(url) or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    scheme, _, address = proxy.rpartition("://")
    # Desktops write socks:// for SOCKS 5.
    return f"{ {'': 'http', 'socks': 'socks5'}.get(scheme, scheme) }://{address}"

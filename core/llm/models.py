"""The models of one run. Each is reached, or started, when it is first needed."""

import threading
from contextlib import ExitStack, closing
from dataclasses import replace

from core.config import ROLES, Role, Settings
from core.errors import InputError, StoppedError
from core.llm.channel import Channel
from core.llm.endpoints import Endpoint, resolve_endpoint
from core.llm.failures import RejectedError
from core.llm.local.server import LocalServers
from core.llm.model import Model
from core.llm.presets import LOCAL
from core.llm.transport import Transport
from core.llm.usage import Meter
from core.progress import Progress
from core.storage.database import Database
from core.storage.memo import Memo


class Models:
    def __init__(self, settings: Settings, database: Database, replies: Memo, progress: Progress) -> None:
        self.endpoints = {role: resolve_endpoint(settings, role) for role in ROLES}
        self._meter = Meter(database, settings.run)
        for endpoint in self.endpoints.values():
            self._meter.require_price(endpoint)
        self._retries = settings.run.retries
        self._replies = replies
        self._progress = progress
        self._channels: dict[Role, Channel] = {}
        self._listings: dict[str, dict[str, int | None]] = {}
        self._lock = threading.Lock()
        self._resources = ExitStack()
        self._local = self._resources.enter_context(closing(LocalServers(settings.variables, progress)))

    def get(self, role: Role, attempt: str) -> Model:
        with self._lock:
            if role not in self._channels:
                channel = Channel(self._reach(self.endpoints[role]), self._meter, self._retries, self._progress)
                self._resources.callback(channel.transport.close)
                self._channels[role] = channel
        return Model(self._channels[role], self._replies, attempt)

    def close(self) -> None:
        self._resources.close()

    def _reach(self, endpoint: Endpoint) -> Endpoint:
        """Fill in what only the server can say: its address, its one model, or its window."""
        if endpoint.preset is LOCAL:
            return self._local.serve(endpoint)
        if endpoint.preset.key_variable and not endpoint.key and endpoint.base_url == endpoint.preset.base_url:
            raise InputError(f"{endpoint.place} needs an API key. {endpoint.key_advice}")
        asks_window = endpoint.preset.reports_window and not endpoint.options.context_window
        if endpoint.model and not asks_window:
            return endpoint
        listed = self._listing(endpoint)
        if not endpoint.model and len(listed) != 1:
            offer = f" It offers {', '.join(sorted(listed)[:12])}." if listed else ""
            raise InputError(f"Say which model {endpoint.place} should run, with --model or SAGA_MODEL.{offer}")
        model = endpoint.model or next(iter(listed))
        window = (listed.get(model) if asks_window else None) or endpoint.window
        return replace(endpoint, model=model, window=window)

    def _listing(self, endpoint: Endpoint) -> dict[str, int | None]:
        """Not every server lists its models. When one is named, the first real request reports any trouble."""
        if endpoint.base_url not in self._listings:
            try:
                with closing(Transport(endpoint)) as transport:
                    self._listings[endpoint.base_url] = transport.models()
            except StoppedError as error:
                if not endpoint.model and not isinstance(error, RejectedError):
                    raise
                self._listings[endpoint.base_url] = {}
        return self._listings[endpoint.base_url]

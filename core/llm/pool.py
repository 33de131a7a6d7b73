"""The models of one run. Each is reached, or started, when it is first needed."""

import threading
from contextlib import ExitStack, suppress
from dataclasses import replace

from core.advice import advice
from core.config import ROLES, Role, Settings
from core.errors import InputError, SagaError, StoppedError, require_library
from core.llm.book_prompts import BookPrompts
from core.llm.client import ModelClient
from core.llm.connections import Connections
from core.llm.embeddings import Embedder, embedding_models, first_working_embedder
from core.llm.endpoints import Endpoint, resolve_endpoint
from core.llm.failures import RejectedError
from core.llm.listing import ListedModel
from core.llm.local.loaded_model import describe_loaded_model
from core.llm.local.running_servers import locate_server
from core.llm.local.server import LocalServers
from core.llm.model import Model
from core.llm.presets import LOCAL, OPENAI
from core.llm.prompt_cache import PromptCache
from core.llm.transport import open_transport
from core.llm.usage import UsageMeter
from core.progress import Progress
from core.storage.database import Database
from core.storage.reply_cache import ReplyCache


class ModelPool:
    """Hands out the model for each role. They share their connections and one set of spending caps."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        replies: ReplyCache,
        progress: Progress,
        prompts: BookPrompts | None = None,
        *,
        daily_limit: float | None = None,
    ) -> None:
        self._prompts = prompts or BookPrompts()
        self.endpoints = {role: resolve_endpoint(settings, role) for role in ROLES}
        self._meter = UsageMeter(database, settings.run, daily_limit)
        self._settings = settings
        self._database = database
        self._replies = replies
        self._progress = progress
        self._clients: dict[Role, ModelClient] = {}
        self._listings: dict[str, dict[str, ListedModel]] = {}
        self._embedders: dict[str, Embedder | None] = {}
        self._lock = threading.Lock()
        self._loaded: dict[tuple[str, str], ListedModel] = {}
        self._connections = Connections()
        self._local = LocalServers(settings.variables, progress)
        if self._meter.has_cost_cap:
            with ExitStack() as on_failure:
                on_failure.callback(self.close)
                # Where a price is missing, the reason may be that its server cannot be asked, and that is raised.
                described = [each if each.prices else self._reach(each) for each in map(self.describe, ROLES)]
                self._meter.prepare_cost_caps(described, progress)
                on_failure.pop_all()

    def get(self, role: Role, attempt: str) -> Model:
        """Return a role's model for one attempt. The first call contacts or starts its server."""
        with self._lock:
            if role not in self._clients:
                self._clients[role] = self._client(self._reach(self.endpoints[role], load=True))
        return self._model(self._clients[role], attempt)

    def for_measuring(self, role: Role) -> Model:
        """Return a model that is only for counting tokens. Nothing is started, and its server may be down."""
        return self._model(self._client(self.describe(role)), "")

    def describe(self, role: Role) -> Endpoint:
        """Return a role's endpoint, with the window and prices that its server lists, if that is up."""
        endpoint = self.endpoints[role]
        if endpoint.preset is not LOCAL:
            with suppress(SagaError):
                endpoint = self._reach(endpoint)
        return endpoint

    def offered_models(self, role: Role) -> list[str]:
        """Ask a role's server for the names of its models. The built-in one has no list."""
        endpoint = self.endpoints[role]
        return [] if endpoint.preset is LOCAL else sorted(self._listing(replace(self._locate(endpoint), model="")))

    def embedder(self, language: str) -> Embedder | None:
        """Return the embedding model for a language, or None if embeddings are off or none works."""
        setting = self._settings.context.embedding_model
        if setting and setting.lower() == "none":
            return None
        with self._lock:
            if language not in self._embedders:
                names = embedding_models(setting, self.endpoints["extract"].base_url == OPENAI.base_url, language)
                self._embedders[language] = first_working_embedder(names, self._start_embedder, self._progress)
        return self._embedders[language]

    def close(self) -> None:
        """Close the connections, and stop the local servers."""
        self._connections.close()
        self._local.close()

    def _model(self, client: ModelClient, attempt: str) -> Model:
        return Model(client, self._replies, attempt, self._prompts.sharing(small=client.endpoint.small))

    def _client(self, endpoint: Endpoint) -> ModelClient:
        http = self._connections.to(endpoint.base_url)
        prompt_cache = PromptCache(endpoint, self._database)
        return ModelClient(endpoint, http, self._meter, prompt_cache, self._settings.run.retries, self._progress)

    def _start_embedder(self, name: str) -> Embedder:
        if name.startswith("local:"):
            require_library("onnxruntime", "Search by meaning", "Search by keyword still works.")
            from core.llm.local.onnx_encoder import OnnxEncoder  # ONNX Runtime is slow to import.

            return Embedder(name, OnnxEncoder(name.removeprefix("local:"), self._progress))
        if self.endpoints["extract"].preset is LOCAL:
            raise InputError(
                "No server is set to run it. "
                + advice(
                    "Set OPENAI_BASE_URL, or name a model as local:OWNER/REPO.",
                    "Choose a provider on the Model page.",
                )
            )
        extract = self.describe("extract")
        listed = self._listings.get(extract.base_url, {}).get(name, ListedModel())
        client = self._client(extract.for_model(name, listed))
        client.embed(["A trial."])
        return Embedder(name, client.embed)

    def _reach(self, endpoint: Endpoint, *, load: bool = False) -> Endpoint:
        """Fill in what only the server can say: its address, its one model, its window and its prices."""
        if endpoint.preset is LOCAL:
            return self._local.serve(endpoint)
        endpoint = self._locate(endpoint)
        if not endpoint.model or endpoint.preset.reports_window:
            endpoint = self._as_listed(endpoint)
        return self._as_loaded(endpoint, load) if endpoint.preset.name in ("ollama", "lmstudio") else endpoint

    def _locate(self, endpoint: Endpoint) -> Endpoint:
        """Find a server that may be at one of several ports. A vendor's is refused without a key."""
        if endpoint.preset.key_variable and not endpoint.key and endpoint.base_url == endpoint.preset.base_url:
            raise InputError(f"{endpoint.place} needs an API key. {endpoint.key_advice}")
        if not endpoint.options.base_url and endpoint.preset.ports:
            found_at = locate_server(endpoint.preset, self._settings.variables)
            return resolve_endpoint(self._settings, endpoint.role, found_at)
        return endpoint

    def _as_loaded(self, endpoint: Endpoint, load: bool) -> Endpoint:
        """Take the window that the server runs the model with. A larger one in the settings would get prompts cut."""
        key, own = (endpoint.base_url, endpoint.model), endpoint.options.context_window
        if (loaded := self._loaded.get(key)) is None:
            loaded = describe_loaded_model(endpoint, self._connections.to(endpoint.base_url), load=load)
            if load:
                self._loaded[key] = loaded
            if load and own and loaded.window and own > loaded.window:
                self._progress.notice(
                    f"{endpoint.preset.title} runs {endpoint.model} with a context window of {loaded.window:,} "
                    f"tokens, so that is used in place of your {own:,}. {endpoint.preset.window_advice}."
                )
        window = min(filter(None, (own, loaded.window)), default=endpoint.window)
        return replace(endpoint, window=window, listed=loaded)

    def _as_listed(self, endpoint: Endpoint) -> Endpoint:
        listed = self._listing(endpoint)
        if not endpoint.model and len(listed) != 1:
            offer = f" It offers {', '.join(sorted(listed)[:12])}." if listed else ""
            raise InputError(
                f"Say which model {endpoint.place} should run, "
                + advice("with --model or SAGA_MODEL.", "on the Model page.")
                + f"{offer}"
            )
        model = endpoint.model or next(iter(listed))
        entry = listed.get(model, ListedModel())
        window = endpoint.options.context_window or (entry.window if endpoint.preset.reports_window else None)
        return replace(endpoint, model=model, window=window or endpoint.window, listed=entry)

    def _listing(self, endpoint: Endpoint) -> dict[str, ListedModel]:
        """Return the models that a server lists, with what it says of each.

        Not every server lists its models. When one is named, the first real request reports any trouble.
        """
        if endpoint.base_url not in self._listings:
            http = self._connections.to(endpoint.base_url)
            try:
                self._listings[endpoint.base_url] = open_transport(endpoint, http).models()
            except StoppedError as error:
                if not endpoint.model and not isinstance(error, RejectedError):
                    raise
                self._listings[endpoint.base_url] = {}
        return self._listings[endpoint.base_url]

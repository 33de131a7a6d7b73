"""Work out from the settings which endpoint serves a role, and which API key it may be sent."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from core.advice import advice
from core.config import PRICE_SETTINGS, ROLES, ModelSettings, Role, Settings, SettingsLayer
from core.errors import InputError
from core.llm.keys import load_key, stored_servers
from core.llm.listing import ListedModel
from core.llm.presets import LOCAL, OPENAI, Preset, is_on_this_machine, origin, preset_at, server_of, split_model
from core.llm.prices import Prices, find_prices, table_window

_GENERAL_KEY = "OPENAI_API_KEY"
_SMALL_WINDOW = 4_096
"""A small model gains little from more, and each token of a prompt costs time on a CPU."""


@dataclass(frozen=True)
class Endpoint:
    """The server, model and key for one role.

    `model` is empty until the server is asked, and a local model's `base_url` until it is started.

    `small` marks a model that follows short prompts better than careful ones.
    """

    role: Role
    preset: Preset
    base_url: str
    model: str
    window: int
    options: ModelSettings
    key_advice: str
    key: str | None = field(default=None, repr=False)
    small: bool = False
    listed: ListedModel = field(default_factory=ListedModel, repr=False, compare=False)
    takes_openai_variables: bool = False
    """Whether OPENAI_API_KEY may go to this server, and so the headers that other OPENAI_ variables hold."""
    users_figures: ModelSettings = field(default_factory=ModelSettings)
    """The prices that the user's own config gives this model."""

    @property
    def place(self) -> str:
        """The server, as a message names it: never with the password that an address can hold."""
        return "the local model" if self.preset is LOCAL else origin(self.base_url)[1].rpartition("@")[2]

    @property
    def is_paid(self) -> bool:
        """Whether requests cost money: by the prices if they are known, or else if the server is remote."""
        if self.cap_prices:
            return not all(prices.is_free for prices in self.cap_prices)
        return not is_on_this_machine(self.base_url) or self.model.endswith("cloud")  # Ollama passes those on.

    @cached_property
    def prices(self) -> Prices | None:
        """What this model costs here, or None if that is not known."""
        return find_prices(self.preset.name, self.base_url, self.model, self.listed, self.options)

    @cached_property
    def cap_prices(self) -> tuple[Prices, ...]:
        """The prices of which a cap counts the highest. There are none if a cap cannot be kept.

        A book may come from a stranger. So where the user's key pays, neither its prices nor its choice of a preset
        can make a model cheaper than the user's config, the server or the table says, and its "free" is not believed.
        """
        if not (self.prices and self.key):
            return (self.prices,) if self.prices else ()
        for preset in (preset_at(self.base_url), self.preset):
            if known := find_prices(preset.name, self.base_url, self.model, self.listed, self.users_figures):
                return self.prices, known
        return () if self.prices.is_free and not is_on_this_machine(self.base_url) else (self.prices,)

    def for_model(self, model: str, listed: ListedModel) -> "Endpoint":
        """Return the endpoint of another model at this server. These prices stand in only if its own are not known."""
        other = replace(self, model=model, listed=listed)
        by_list = replace(other, options=ModelSettings(timeout=self.options.timeout), users_figures=ModelSettings())
        return by_list if by_list.prices else other


def resolve_endpoint(settings: Settings, role: Role, found_at: str | None = None) -> Endpoint:
    """Return the endpoint that the settings give a role. No server is contacted.

    `found_at` takes the place of the preset's own address, so the key is the one that is stored for it.
    """
    options, users_figures, chosen_by_book = _merge(settings, role)
    named, model = split_model(options.name)
    if named is LOCAL and options.base_url:
        named, model = None, None
    if options.base_url:
        preset = named or preset_at(_checked(options.base_url))
    elif (
        named
        or settings.variables.get(_GENERAL_KEY)
        or server_of(OPENAI.base_url) in stored_servers(settings.variables)
    ):
        preset = named or OPENAI
    elif model:
        raise InputError(
            f"The model {model!r} has no server. "
            + advice(
                f"Name one, as in ollama:{model} or local:{model}, or set OPENAI_BASE_URL or {_GENERAL_KEY}.",
                "Choose its provider on the Model page.",
            )
        )
    else:
        preset = LOCAL
    base_url = (options.base_url or found_at or preset.base_url).rstrip("/")
    variable = _key_variable(settings, options, preset, base_url, chosen_by_book)
    key, remedy = _find_key(settings, variable, preset, base_url, chosen_by_book)
    model = model or (preset.default_model if base_url == preset.base_url else None) or ""
    small = "smollm2" in model.lower()
    usual = _SMALL_WINDOW if small else table_window(preset.name, base_url, model) or preset.window
    window = options.context_window or usual
    return Endpoint(
        role,
        preset,
        base_url,
        model,
        window,
        options,
        remedy,
        key,
        small,
        takes_openai_variables=variable == _GENERAL_KEY,
        users_figures=users_figures,
    )


def _find_key(
    settings: Settings, variable: str | None, preset: Preset, base_url: str, chosen_by_book: bool
) -> tuple[str | None, str]:
    """Return the server's key, from `variable` or else as stored, and what to tell the author if it is refused."""
    if key := settings.variables.get(variable or "", "").strip():
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{variable} holds characters that no key has. Copy the key again.")
        return key, (
            advice(
                f"Set {variable} to a valid key.",
                f"It came from {variable}, which was set when SAGA started, and overrides a key on the Model page.",
            )
        )
    if preset is LOCAL:
        return None, ""
    store = advice(f"`saga key set {preset.name if base_url == preset.base_url else server_of(base_url)}`")
    if stored := load_key(settings.variables, base_url):
        return stored, (advice(f"Store a valid key with {store}.", "Paste a valid key on the Model page."))
    if variable:
        return None, (
            advice(f"Store one with {store}, or set {variable} to a valid key.", "Paste one on the Model page.")
        )
    if chosen_by_book:
        return None, (
            advice(
                "No key was sent, because only this book's saga.toml names that server. If you trust it, "
                f"store its key with {store}, or name it in OPENAI_BASE_URL too and set {_GENERAL_KEY}.",
                "No key is stored for that server. If you trust it, paste its key on the Model page.",
            )
        )
    return None, (
        advice(
            f"Store its key with {store}, or name the server in OPENAI_BASE_URL and set {_GENERAL_KEY}.",
            "Paste its key on the Model page.",
        )
    )


def _checked(url: str) -> str:
    try:
        _ = urlsplit(url).port
    except ValueError as error:
        raise InputError(f"The base URL is not a valid address: {error}. Correct it.") from error
    return url


def _tables(layer: SettingsLayer, *roles: Role) -> list[ModelSettings]:
    return [layer.model, *filter(None, (getattr(layer.model, role) for role in roles))]


def _merge(settings: Settings, role: Role) -> tuple[ModelSettings, ModelSettings, bool]:
    """The role's settings, the user's own prices for its model, and whether the book alone chose its server."""
    own_servers = _own_servers(settings)
    merged: dict[str, Any] = {}
    figures: dict[str, Any] = {}
    chosen_by_book = False
    for layer in settings.layers:
        for table in _tables(layer, role):
            given = table.model_dump(exclude_none=True, include=set(ModelSettings.model_fields))
            if table.name and merged.get("name", table.name) != table.name:
                merged, figures = merged | dict.fromkeys(PRICE_SETTINGS), {}
            if table.base_url or split_model(table.name)[0]:
                server = origin(_checked(table.base_url or ""))
                chosen_by_book = layer is settings.book and server not in own_servers
                if chosen_by_book and merged.get("base_url"):
                    figures = {}  # They were for the user's own server.
                merged |= {"base_url": None, "api_key_env": own_servers.get(server)}
            merged |= given
            if layer is not settings.book:
                figures |= {name: given[name] for name in PRICE_SETTINGS if name in given}
    return ModelSettings(**merged), ModelSettings(**figures), chosen_by_book


def _own_servers(settings: Settings) -> dict[tuple[str, str], str | None]:
    """The servers in the user's config, each with the variable that holds its key."""
    tables = _tables(settings.user, *ROLES)
    return {origin(_checked(table.base_url)): table.api_key_env for table in tables if table.base_url}


def _key_variable(
    settings: Settings, options: ModelSettings, preset: Preset, base_url: str, chosen_by_book: bool
) -> str | None:
    """Return the name of the environment variable whose key this server may be sent, if any.

    A vendor's key goes to that vendor. Any other key goes only where the user, not the book, pointed.
    """
    vendor = preset.key_variable if origin(base_url) == origin(preset.base_url) else None
    if chosen_by_book:
        meant_for_another = vendor == _GENERAL_KEY and None in _own_servers(settings).values()
        return None if meant_for_another else vendor
    if options.api_key_env:
        return options.api_key_env
    if options.base_url and not settings.variables.get(vendor or ""):
        return _GENERAL_KEY
    return vendor

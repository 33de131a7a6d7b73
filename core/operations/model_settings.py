"""Choose a book's model, its prices and the limits on spending. They go in `saga.toml`; keys never do."""

import re
import threading
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError

from core.advice import advice
from core.config import (
    CAPS,
    ENVIRONMENT,
    PRICE_SETTINGS,
    ROLES,
    SETTINGS_FILE,
    ModelSettings,
    ModelTable,
    Role,
    RunSettings,
    Settings,
    load_settings,
    parse_settings,
)
from core.errors import InputError
from core.llm.endpoints import resolve_endpoint
from core.llm.local.running_servers import RunningServer, running_servers
from core.llm.presets import LOCAL, PRESETS, server_of
from core.operations.keys import StoredKey, list_keys
from core.storage.files import read_user_text, write_atomically
from core.storage.links import require_contained

_KEY = re.compile(r"\b(?:sk-|AIza)[\w-]{28,}")
"""How the vendors' keys begin. One is easily pasted into the field beside its own."""
_EDITING = threading.Lock()


@dataclass(frozen=True)
class Choice:
    """What `[model]` in `saga.toml` says. None leaves a setting out."""

    name: str | None = None
    base_url: str | None = None
    context_window: int | None = None


@dataclass(frozen=True)
class OwnPrices:
    """What the author says that a million tokens of the chosen model cost. None leaves the price to be looked up."""

    input_price: float | None = None
    output_price: float | None = None


@dataclass(frozen=True)
class SpendingLimits:
    """The most that one run may use and cost, and that all the book's runs may cost. None is no limit."""

    max_tokens: int | None = None
    max_cost: float | None = None
    max_book_cost: float | None = None


@dataclass(frozen=True)
class Provider:
    name: str
    default_model: str | None
    key_variable: str | None
    has_key: bool
    """Whether that variable is set."""
    server: str


@dataclass(frozen=True)
class ModelSetup:
    """The state of the model settings.

    `in_use` is the model that would write, and `overridden_by` the variables that outrank the book's choice.
    `running` has the servers on this machine that could be used, while no model is chosen. `other_models`
    are those of the roles that do not use the one that writes. No book's `limits` can pass the user's `own_limits`.
    """

    choice: Choice
    in_use: str | None
    problem: str | None
    overridden_by: list[str]
    providers: list[Provider]
    running: list[RunningServer]
    stored_keys: list[StoredKey]
    other_models: dict[Role, str]
    prices: OwnPrices
    limits: SpendingLimits
    own_limits: SpendingLimits
    is_built_in: bool


def model_setup(root: Path) -> ModelSetup:
    """Report which model would be used, and which providers have a key. No model is called."""
    require_contained(root)
    settings = load_settings(root)
    in_use = problem = None
    running, others, is_built_in = [], {}, False
    try:
        endpoint = resolve_endpoint(settings, "write")
        running = servers_to_offer(settings)
        if not endpoint.model and endpoint.preset.key_variable and endpoint.base_url == endpoint.preset.base_url:
            raise InputError(f"Name one of the models that {endpoint.place} offers.")
        in_use, is_built_in = _describe(settings, "write"), endpoint.preset is LOCAL and endpoint.small
        others = {role: name for role in ROLES if (name := _describe(settings, role)) != in_use}
    except InputError as error:
        problem = str(error)

    def is_set(variable: str | None) -> bool:
        return bool(settings.variables.get(variable or "", "").strip())

    chosen = settings.book.model
    return ModelSetup(
        Choice(chosen.name, _without_password(chosen.base_url), chosen.context_window),
        in_use,
        problem,
        [variable for variable, setting in ENVIRONMENT.items() if setting.startswith("model.") and is_set(variable)],
        [
            Provider(
                preset.name,
                preset.default_model,
                preset.key_variable,
                is_set(preset.key_variable),
                server_of(preset.base_url),
            )
            for name, preset in PRESETS.items()
            if name == preset.name
        ],
        running,
        list_keys(),
        others,
        OwnPrices(chosen.input_price, chosen.output_price),
        _limits(settings.book.run),
        _limits(settings.user.run),
        is_built_in,
    )


def _describe(settings: Settings, role: Role) -> str:
    endpoint = resolve_endpoint(settings, role)
    return f"{endpoint.model or 'the only model'} ({endpoint.place})"


def _limits(run: RunSettings) -> SpendingLimits:
    return SpendingLimits(**{name: getattr(run, name) for name in CAPS})


def servers_to_offer(settings: Settings) -> list[RunningServer]:
    """Return the model servers that are running on this machine, if the settings choose no model for any role."""
    endpoints = [resolve_endpoint(settings, role) for role in ROLES]
    is_unset = all(endpoint.preset is LOCAL and not endpoint.options.name for endpoint in endpoints)
    return running_servers(settings.variables) if is_unset else []


def choose_model(root: Path, choice: Choice) -> ModelSetup:
    """Write the choice to `saga.toml`.

    The last model's prices are kept for when it is chosen again. The rest of the file stays as it is, with its
    comments. The folder need not hold a book yet.
    """
    try:
        ModelSettings(**vars(choice))
    except ValidationError as error:
        remedy = {
            "base_url": "Give the server's whole address, such as http://localhost:11434/v1.",
            "context_window": "A context window has at least 2,048 tokens.",
        }
        raise InputError(remedy.get(str(error.errors()[0]["loc"][0]), "Give the model's name as text.")) from error
    if choice.base_url != _without_password(choice.base_url):
        raise InputError(
            "A password does not belong in a book's settings. "
            + advice("Put that address in OPENAI_BASE_URL.", "Leave it out of the address, and paste it as the key.")
        )
    if _KEY.search(f"{choice.name} {choice.base_url}"):
        raise InputError("That looks like a key, which is never kept in a book. Paste it as the API key instead.")
    if choice.name and not choice.name.isprintable():
        raise InputError("A model's name is one line of text, such as ollama:qwen3.")
    with _editing(root) as (document, was):
        is_same_server = choice.base_url == _without_password(was.base_url)
        wanted = vars(choice) | ({"base_url": was.base_url} if is_same_server else {})
        if choice.name != was.name or not is_same_server:
            wanted |= _swap_prices(document, was, choice)
        _set(document, "model", {key: value if value != "" else None for key, value in wanted.items()})
    return model_setup(root)


def set_prices(root: Path, prices: OwnPrices) -> ModelSetup:
    """Write the chosen model's prices to `saga.toml`."""
    set_settings(root, "model", vars(prices))
    return model_setup(root)


def set_limits(root: Path, limits: SpendingLimits) -> ModelSetup:
    """Write the limits to `saga.toml`. A run that is under way keeps those that it started with."""
    set_settings(root, "run", vars(limits))
    return model_setup(root)


def set_settings(root: Path, table: str, values: Mapping[str, object]) -> None:
    """Write these values to one table of `saga.toml`. None takes a setting out."""
    with _editing(root) as (document, _):
        _set(document, table, values)


@contextmanager
def _editing(root: Path) -> Iterator[tuple[tomlkit.TOMLDocument, ModelTable]]:
    """Give `saga.toml` to change, with its `[model]` as it was, and write it back if it is still valid."""
    require_contained(root)
    path = root / SETTINGS_FILE
    with _EDITING:
        was = load_settings(root).book.model
        document = tomlkit.parse(read_user_text(path) if path.exists() else "")
        yield document, was
        parse_settings(text := tomlkit.dumps(document), path)
        write_atomically(path.absolute(), text.encode())


def _set(document: tomlkit.TOMLDocument, name: str, values: Mapping[str, object]) -> None:
    table: MutableMapping[str, object] = document.setdefault(name, tomlkit.table())
    for key, value in values.items():
        if value is not None:
            table[key] = value
        elif key in table:
            del table[key]


def _swap_prices(document: tomlkit.TOMLDocument, was: ModelTable, choice: Choice) -> dict[str, float | None]:
    """Move the last model's prices to `[[kept_prices]]`, and take out and return those of the chosen one."""
    listed: list[dict[str, Any]] = document.unwrap().get("kept_prices", [])
    kept = {(each.get("name"), each.get("base_url")): each for each in listed}
    if prices := was.model_dump(include=set(PRICE_SETTINGS), exclude_none=True):
        model = {"name": was.name, "base_url": _without_password(was.base_url)}
        kept[model["name"], model["base_url"]] = {key: value for key, value in model.items() if value} | prices
    taken = kept.pop((choice.name, choice.base_url), {})
    if list(kept.values()) != listed:
        document.pop("kept_prices", None)
        document.update({"kept_prices": list(kept.values())} if kept else {})
    return {name: taken.get(name) for name in PRICE_SETTINGS}


def _without_password(url: str | None) -> str | None:
    if not url:
        return url
    scheme, slashes, rest = url.partition("//")
    server, slash, path = rest.partition("/")
    return f"{scheme}{slashes}{server.rpartition('@')[2]}{slash}{path}"

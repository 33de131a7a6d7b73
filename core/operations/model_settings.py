"""Choose a book's model. The choice goes in `saga.toml`; keys never do."""

from dataclasses import dataclass
from pathlib import Path

import tomlkit
from pydantic import ValidationError

from core.advice import advice
from core.config import ENVIRONMENT, PRICE_SETTINGS, ROLES, SETTINGS_FILE, ModelSettings, Settings, load_settings
from core.errors import InputError
from core.llm.endpoints import resolve_endpoint
from core.llm.local.running_servers import RunningServer, running_servers
from core.llm.presets import LOCAL, PRESETS, server_of
from core.operations.keys import StoredKey, list_keys
from core.storage.files import read_user_text, write_atomically
from core.storage.links import require_contained


@dataclass(frozen=True)
class Choice:
    """What `[model]` in `saga.toml` says. None leaves a setting out."""

    name: str | None = None
    base_url: str | None = None
    context_window: int | None = None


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
    `running` has the servers on this machine that could be used, while no model is chosen.
    """

    choice: Choice
    in_use: str | None
    problem: str | None
    overridden_by: list[str]
    providers: list[Provider]
    running: list[RunningServer]
    stored_keys: list[StoredKey]


def model_setup(root: Path) -> ModelSetup:
    """Report which model would be used, and which providers have a key. No model is called."""
    require_contained(root)
    settings = load_settings(root)
    in_use = problem = None
    running = []
    try:
        endpoint = resolve_endpoint(settings, "write")
        running = servers_to_offer(settings)
        if not endpoint.model and endpoint.preset.key_variable and endpoint.base_url == endpoint.preset.base_url:
            raise InputError(f"Name one of the models that {endpoint.place} offers.")
        in_use = f"{endpoint.model or 'the only model'} ({endpoint.place})"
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
    )


def servers_to_offer(settings: Settings) -> list[RunningServer]:
    """Return the model servers that are running on this machine, if the settings choose no model for any role."""
    endpoints = [resolve_endpoint(settings, role) for role in ROLES]
    is_unset = all(endpoint.preset is LOCAL and not endpoint.options.name for endpoint in endpoints)
    return running_servers(settings.variables) if is_unset else []


def choose_model(root: Path, choice: Choice) -> ModelSetup:
    """Write the choice to `saga.toml`.

    The rest of the file stays as it is, with its comments. The folder need not hold a book yet.
    """
    require_contained(root)
    was = load_settings(root).book.model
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
    if choice.name and not choice.name.isprintable():
        raise InputError("A model's name is one line of text, such as ollama:qwen3.")

    path = root / SETTINGS_FILE
    document = tomlkit.parse(read_user_text(path) if path.exists() else "")
    table = document.setdefault("model", tomlkit.table())
    wanted = vars(choice) | ({} if choice.name == was.name else dict.fromkeys(PRICE_SETTINGS))
    if choice.base_url == _without_password(was.base_url):
        wanted["base_url"] = was.base_url
    for key, value in wanted.items():
        if value:
            table[key] = value
        elif key in table:
            del table[key]
    write_atomically(path.absolute(), tomlkit.dumps(document).encode())
    return model_setup(root)


def _without_password(url: str | None) -> str | None:
    if not url:
        return url
    scheme, slashes, rest = url.partition("//")
    server, slash, path = rest.partition("/")
    return f"{scheme}{slashes}{server.rpartition('@')[2]}{slash}{path}"

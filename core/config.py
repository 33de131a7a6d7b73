"""Load and validate settings. Start at `load_settings`.

A flag overrides the environment, which overrides the book's `saga.toml`, which overrides the user's config file.
A book may come from a stranger, so it can only lower the user's caps.
"""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from core.errors import InputError
from core.text.decoding import SAVE_AS_UTF8, decode_unicode

Role = Literal["plan", "write", "extract"]
ROLES: tuple[Role, ...] = get_args(Role)
Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)
SETTINGS_FILE = "saga.toml"
PRICE_SETTINGS = ("input_price", "output_price", "cache_read_price", "cache_write_price")
CAPS = ("max_tokens", "max_cost", "max_book_cost")
MAX_SETTINGS_BYTES = 64 * 1024
_MAX_DOTS = 200

ENVIRONMENT = {
    "OPENAI_BASE_URL": "model.base_url",
    "SAGA_MODEL": "model.name",
    "SAGA_CONTEXT_WINDOW": "model.context_window",
    "SAGA_EMBEDDING_MODEL": "context.embedding_model",
    "SAGA_GRAPH_BACKEND": "canon.backend",
}

Price = Annotated[float, Field(ge=0)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class ModelSettings(_Table):
    """Which model to call, where, and with what limits. None means that this table does not say."""

    name: str | None = None
    base_url: Annotated[str, Field(pattern=r"^https?://[^\s/]+\S*$")] | None = None
    api_key_env: str | None = None
    context_window: Annotated[int, Field(ge=2_048)] | None = None
    max_reply_tokens: Annotated[int, Field(ge=256)] | None = None
    effort: Effort | None = None
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    top_p: Annotated[float, Field(gt=0, le=1)] | None = None
    timeout: Annotated[float, Field(gt=0)] | None = None
    input_price: Price | None = None
    output_price: Price | None = None
    cache_read_price: Price | None = None
    cache_write_price: Price | None = None


class ModelTable(ModelSettings):
    """The `[model]` table: settings for every role, and a subtable for each role that differs."""

    plan: ModelSettings | None = None
    write: ModelSettings | None = None
    extract: ModelSettings | None = None

    @property
    def names_key_variable(self) -> bool:
        return any(table and table.api_key_env for table in (self, self.plan, self.write, self.extract))


class KeptPrices(_Table):
    """One `[[kept_prices]]` table: the prices of a model that was chosen before, for when it is chosen again."""

    name: str | None = None
    base_url: str | None = None
    input_price: Price | None = None
    output_price: Price | None = None
    cache_read_price: Price | None = None
    cache_write_price: Price | None = None


class RunSettings(_Table):
    """The `[run]` table: spending caps, retries and the number of requests at a time."""

    max_tokens: Annotated[int, Field(ge=1)] | None = None
    max_cost: Price | None = None
    max_book_cost: Price | None = None
    retries: Annotated[int, Field(ge=0, le=20)] = 4
    parallel: Annotated[int, Field(ge=1, le=32)] = 4


class WritingSettings(_Table):
    """The `[writing]` table: how hard a draft is held to its length, and how often it is revised."""

    length_tolerance: Annotated[float, Field(gt=0, le=1)] | None = 0.1
    length_fixes: Annotated[int, Field(ge=0, le=5)] = 2
    revision_rounds: Annotated[int, Field(ge=0, le=5)] = 2
    deep_check: bool = False
    """Has no effect, since every draft is read. A book that sets it still loads."""

    @field_validator("length_tolerance", mode="before")
    @classmethod
    def _off_or_share(cls, value: object) -> object:
        if value is False or value == "off":
            return None
        return float(value[:-1]) / 100 if isinstance(value, str) and value.endswith("%") else value


class CanonSettings(_Table):
    """The `[canon]` table: the graph backend, and the confidence that gets a fact approved or reviewed."""

    backend: Literal["sqlite", "neo4j"] = "sqlite"
    approve_from: Annotated[float, Field(ge=0, le=2)] = 0.9
    review_from: Annotated[float, Field(ge=0, le=1)] = 0.6


class ContextSettings(_Table):
    """The `[context]` table: the token budgets of prompts, and the embedding model."""

    budget: Annotated[int, Field(ge=1_000)] = 32_000
    reading_budget: Annotated[int, Field(ge=4_000)] = 150_000
    embedding_model: str | None = None


class ContinuitySettings(_Table):
    """The `[continuity]` table: whether the workspace has edits checked unasked, and what that may cost a day."""

    automatic: bool = False
    daily_limit: Price = 1


class StoreSettings(_Table):
    """The `[store]` table: compression, and how long unused content is kept."""

    compress: bool = False
    compress_drafts: bool = False
    keep_days: Annotated[float, Field(ge=0)] = 0
    grace_minutes: Annotated[float, Field(ge=0)] = 60


class SettingsLayer(_Table):
    """The settings from one source: a file, the environment or the command line."""

    model: ModelTable = Field(default_factory=ModelTable)
    run: RunSettings = Field(default_factory=RunSettings)
    writing: WritingSettings = Field(default_factory=WritingSettings)
    canon: CanonSettings = Field(default_factory=CanonSettings)
    context: ContextSettings = Field(default_factory=ContextSettings)
    continuity: ContinuitySettings = Field(default_factory=ContinuitySettings)
    store: StoreSettings = Field(default_factory=StoreSettings)
    kept_prices: tuple[KeptPrices, ...] = ()


T = TypeVar("T", bound=_Table)


@dataclass(frozen=True)
class Settings:
    """The settings from all sources. Each property merges one table across them.

    Model settings are merged by `llm.endpoints`, since who chose an endpoint decides whether it may see a key.
    """

    user: SettingsLayer
    book: SettingsLayer
    environment: SettingsLayer
    flags: SettingsLayer
    variables: Mapping[str, str]

    @property
    def layers(self) -> tuple[SettingsLayer, ...]:
        """The sources of settings, weakest first."""
        return self.user, self.book, self.environment, self.flags

    @property
    def run(self) -> RunSettings:
        return _merged([self.user.run, self.within_own_caps(self.book.run), self.environment.run, self.flags.run])

    def within_own_caps(self, run: RunSettings) -> RunSettings:
        """Lower any of these caps that is above the one in the user's config."""
        caps = ((name, getattr(self.user.run, name), getattr(run, name)) for name in CAPS)
        return run.model_copy(update={name: min(own, given) for name, own, given in caps if None not in (own, given)})

    @property
    def writing(self) -> WritingSettings:
        return _merged([layer.writing for layer in self.layers])

    @property
    def canon(self) -> CanonSettings:
        return _merged([layer.canon for layer in self.layers])

    @property
    def context(self) -> ContextSettings:
        return _merged([layer.context for layer in self.layers])

    @property
    def continuity(self) -> ContinuitySettings:
        return _merged([layer.continuity for layer in self.layers])

    @property
    def store(self) -> StoreSettings:
        return _merged([layer.store for layer in self.layers])


def user_config_file(variables: Mapping[str, str]) -> Path:
    """Return the path of the user's own config file, which may not exist."""
    folder = variables.get("XDG_CONFIG_HOME")
    return (Path(folder) / "saga" if folder else platformdirs.user_config_path("saga")) / "config.toml"


def load_settings(
    root: Path, flags: Mapping[str, object] | None = None, variables: Mapping[str, str] | None = None
) -> Settings:
    """Read the settings for the book at `root`, or raise InputError that names the bad one.

    `flags` holds settings by dotted name, such as `run.max_cost`. `variables` stands in for the environment.
    """
    variables = dict(os.environ if variables is None else variables)
    book = _read(root / SETTINGS_FILE)
    if book.model.names_key_variable:
        raise InputError(
            f"{SETTINGS_FILE} may not set api_key_env, since a book can come from a stranger. "
            f"Move it, with its base_url, to {user_config_file(variables)}."
        )
    from_environment = {key: variables.get(name, "").strip() or None for name, key in ENVIRONMENT.items()}
    return Settings(
        user=_read(user_config_file(variables)),
        book=book,
        environment=_validate(_nested(from_environment), "The environment", {v: k for k, v in ENVIRONMENT.items()}),
        flags=_validate(_nested(flags or {}), "The command line", {key: _flag(key) for key in flags or {}}),
        variables=variables,
    )


def _flag(key: str) -> str:
    return "--model" if key == "model.name" else f"--{key.partition('.')[2].replace('_', '-')}"


def _merged(tables: list[T]) -> T:
    given = {name: getattr(table, name) for table in tables for name in table.model_fields_set}
    return tables[0].model_copy(update=given)


def _nested(dotted: Mapping[str, object]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for key, value in dotted.items():
        if value is not None:
            table, _, name = key.partition(".")
            tables.setdefault(table, {})[name] = value
    return tables


def _read(path: Path) -> SettingsLayer:
    if not path.is_file():
        return SettingsLayer()
    if path.stat().st_size > MAX_SETTINGS_BYTES:
        limit = MAX_SETTINGS_BYTES // 1024
        raise InputError(f"{path} is larger than the limit of {limit} KB for settings. Make it smaller.")
    try:
        text = decode_unicode(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path} is not text in UTF-8. {SAVE_AS_UTF8}") from error
    return parse_settings(text, path)


def parse_settings(text: str, path: Path) -> SettingsLayer:
    """Read the text of the settings file at `path`, or raise InputError that names the mistake."""
    # The time and memory that tomllib takes grow with the square of the parts of a dotted key.
    if any(line.count(".") > _MAX_DOTS for line in text.split("\n")):
        raise InputError(f"{path} has a line with more than the limit of {_MAX_DOTS} dots. Shorten it.")
    try:
        tables = tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path} is nested past the limit of what can be read. Remove the nested brackets.") from None
    except ValueError as error:
        advice = (
            "A heading may appear only once. Put the lines under the existing heading, and remove the second."
            if str(error).startswith("Cannot declare")
            else "Correct it there. A text needs straight quotes around it, and a space that was pasted from a web "
            "page may have to be typed again."
        )
        raise InputError(f"{path} is not valid TOML: {error}. {advice}") from error
    return _validate(tables, str(path), {})


def _validate(tables: dict[str, Any], source: str, names: Mapping[str, str]) -> SettingsLayer:
    try:
        return SettingsLayer.model_validate(tables)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        if key.endswith(("key", "password", "passphrase")):
            problem = (
                "a secret does not belong in a settings file. Remove it, and use `saga key set` or the environment"
            )
        elif first["type"] == "extra_forbidden":
            problem = "there is no such setting. docs/reference/settings.md lists them"
        elif first["type"] == "model_type":
            problem = f"it is a table. Write [{key}] on a line of its own, and its settings below that"
        elif key.endswith("length_tolerance"):
            problem = "give a share such as 0.1 or 10%, at most 1, or off"
        elif first["type"] == "string_pattern_mismatch":
            problem = "give a whole address, such as http://localhost:11434/v1"
        else:
            problem = first["msg"].replace("Input should", "it should")
        raise InputError(f"{source} has a problem at {names.get(key, key)}: {problem}.") from error

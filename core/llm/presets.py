"""The defaults for each known kind of server, such as OpenAI or Ollama. To support another, add it to PRESETS."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import ip_address
from typing import Any, Literal
from urllib.parse import urlsplit

from core.config import EFFORTS, Effort
from core.errors import InputError

JsonMode = Literal["json_schema", "json_object", "prompt"]


@dataclass(frozen=True)
class Preset:
    """One kind of server: its address, its limits and the request fields that it takes.

    `json_modes` are tried in order. `thinking` is the room added to each reply's limit for unseen reasoning, when
    no effort is set. `no_thinking` has the fields that turn it off, where an effort of "none" does not. A server that
    authors run themselves has a `title`, and the `ports` at which it is looked for.
    """

    name: str
    base_url: str = ""
    key_variable: str | None = None
    default_model: str | None = None
    window: int = 32_000
    reports_window: bool = False
    json_modes: tuple[JsonMode, ...] = ("json_schema", "prompt")
    limit_field: str = "max_tokens"
    takes_temperature: bool = True
    thinking: int = 4_096
    efforts: tuple[Effort, ...] = ("none", "low", "medium", "high")
    no_thinking: dict[str, Any] | None = None
    timeout: float = 300
    body: dict[str, Any] = field(default_factory=dict)
    prose_body: dict[str, Any] = field(default_factory=dict)
    window_advice: str = "Raise the server's context size"
    title: str = ""
    ports: tuple[int, ...] = ()


_USUAL_PORTS = {"http": 80, "https": 443}
_NO_THINKING_IN_TEMPLATE = {"chat_template_kwargs": {"enable_thinking": False}}

UNKNOWN = Preset("unknown", reports_window=True, json_modes=("json_schema", "json_object", "prompt"))
OPENAI = Preset(
    "openai",
    "https://api.openai.com/v1",
    "OPENAI_API_KEY",
    default_model="gpt-5.5",
    window=128_000,
    limit_field="max_completion_tokens",
    takes_temperature=False,
    thinking=8_192,
    efforts=EFFORTS,
)
LOCAL = Preset(
    "local",
    default_model="HuggingFaceTB/SmolLM2-360M-Instruct",
    window=8_192,
    json_modes=("json_schema",),
    no_thinking=_NO_THINKING_IN_TEMPLATE,
    timeout=1_800,
    window_advice="Raise the context window in the model's settings (context_window)",
    # By default DRY forgives a repeat that crosses a quote or a line end, which lets dialogue loop.
    prose_body={"dry_sequence_breakers": ["\t"], "repeat_penalty": 1.05},
)

PRESETS = {
    preset.name: preset
    for preset in (
        OPENAI,
        LOCAL,
        Preset(
            "anthropic",
            "https://api.anthropic.com/v1",
            "ANTHROPIC_API_KEY",
            window=200_000,
            reports_window=True,
            takes_temperature=False,
            thinking=8_192,
            efforts=EFFORTS[2:],
        ),
        Preset(
            "gemini",
            "https://generativelanguage.googleapis.com/v1beta/openai",
            "GEMINI_API_KEY",
            window=128_000,
            thinking=8_192,
        ),
        Preset(
            "openrouter",
            "https://openrouter.ai/api/v1",
            "OPENROUTER_API_KEY",
            reports_window=True,
            json_modes=UNKNOWN.json_modes,
            thinking=8_192,
            efforts=EFFORTS[:-1],
            # Without these it ignores a schema that a provider lacks, and cuts the middle out of long prompts.
            body={
                "provider": {"require_parameters": True},
                "plugins": [{"id": "context-compression", "enabled": False}],
            },
        ),
        Preset(
            "deepseek",
            "https://api.deepseek.com/v1",
            "DEEPSEEK_API_KEY",
            window=128_000,
            json_modes=("json_object", "prompt"),
            thinking=8_192,
            efforts=("none", "low", "medium", "high", "max"),
            no_thinking={"thinking": {"type": "disabled"}},
        ),
        Preset(
            "ollama",
            "http://localhost:11434/v1",
            window=4_096,
            timeout=900,
            window_advice="Raise Ollama's context length in its settings, or with OLLAMA_CONTEXT_LENGTH=32768",
            title="Ollama",
            ports=(11434,),
        ),
        Preset(
            "llamacpp",
            "http://localhost:9931/v1",
            window=4_096,
            reports_window=True,
            timeout=900,
            window_advice="Start llama-server with a larger --ctx-size",
            no_thinking=_NO_THINKING_IN_TEMPLATE,
            title="llama.cpp",
            ports=(9931, 8080),
        ),
        Preset(
            "lmstudio",
            "http://localhost:1234/v1",
            window=4_096,
            timeout=900,
            window_advice="Load the model again in LM Studio with a larger Context Length, such as 32768",
            title="LM Studio",
            ports=(1234,),
        ),
        Preset(
            "vllm",
            "http://localhost:8000/v1",
            reports_window=True,
            json_modes=UNKNOWN.json_modes,
            window_advice="Start vLLM with a larger --max-model-len",
            no_thinking=_NO_THINKING_IN_TEMPLATE,
            title="vLLM",
            ports=(8000,),
        ),
    )
}
PRESETS["llama.cpp"] = PRESETS["llamacpp"]


def split_model(name: str | None) -> tuple[Preset | None, str | None]:
    """Split a name such as `ollama:qwen3:8b` into its preset and its model. `qwen3:8b` has no preset."""
    prefix, _, rest = (name or "").partition(":")
    if prefix in PRESETS:
        return PRESETS[prefix], rest or None
    return None, name


def origin(url: str) -> tuple[str, str]:
    """Return a URL's scheme, and its host with its port."""
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower()


def server_of(url: str) -> str:
    """Return what a key is bound to: the scheme, host and port of an address."""
    try:
        parts = urlsplit(url.strip())
        port = "" if parts.port in (None, _USUAL_PORTS.get(parts.scheme)) else f":{parts.port}"
    except ValueError as error:
        raise InputError("That is not a valid address. Give one such as https://example.com/v1.") from error
    host = parts.hostname or ""
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"


@lru_cache
def is_on_this_machine(url: str) -> bool:
    """Whether a URL's host can only mean this machine. Servers print 0.0.0.0 as their address, and authors copy it."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"


def preset_at(url: str) -> Preset:
    """Recognise a server by its vendor's host or by a port that only it uses, or return UNKNOWN.

    Many things listen on 8000 and 8080, so those tell nothing.
    """
    for preset in PRESETS.values():
        if preset.key_variable and server_of(preset.base_url) == server_of(url):
            return preset
    port = origin(url)[1].rpartition(":")[2]
    return {"11434": PRESETS["ollama"], "1234": PRESETS["lmstudio"]}.get(port, UNKNOWN)

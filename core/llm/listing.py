"""What a server says of a model in its list of models."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class ListedModel:
    """One entry of the list, as the server gave it. It is empty if the server was not asked, or did not say."""

    entry: Mapping[str, Any] = field(default_factory=dict)

    @property
    def window(self) -> int | None:
        """The context window, in tokens."""
        return self._count("max_model_len", "context_length", "meta.n_ctx", "max_input_tokens")

    @property
    def longest_reply(self) -> int | None:
        """The highest limit that a request may set."""
        return self._count("top_provider.max_completion_tokens", "max_tokens")

    @property
    def parameters(self) -> Collection[str]:
        """The request fields that the model takes. It is empty if the server does not say."""
        return _names(self.entry.get("supported_parameters"))

    @property
    def efforts(self) -> Collection[str]:
        """The levels of effort that the model takes. It is empty if the server does not say."""
        reasoning = self.entry.get("reasoning")
        return _names(reasoning.get("supported_efforts") if isinstance(reasoning, Mapping) else None)

    @property
    def thinks(self) -> bool | None:
        """Whether the model can think before it answers, or None if the server does not say."""
        return "reasoning" in self.parameters if self.parameters else self.entry.get("thinks")

    def _count(self, *paths: str) -> int | None:
        for path in paths:
            value: Any = self.entry
            for key in path.split("."):
                value = value.get(key) if isinstance(value, Mapping) else None
            if isinstance(value, int) and value > 0:
                return value
        return None


def _names(listed: object) -> Collection[str]:
    return listed if isinstance(listed, list) else ()

"""Choose a request's parameters: sampling, the reply's limit and format, and whatever its kind of server needs.

They have the names of OpenAI's chat protocol. A transport for another protocol translates them.
"""

from typing import Any

from core.llm.endpoints import Endpoint

_OPTIONAL_FIELDS = ("temperature", "top_p", "stream_options")
_LIMIT_FIELDS = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}


class RequestParameters:
    """Builds the parameters of one endpoint's requests. It remembers for the run which fields the server refused."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._refused: set[str] = set()

    def build(self, limit: int, asked: dict[str, Any]) -> dict[str, Any]:
        """Return the parameters for a reply of up to `limit` tokens. `asked` has those of this one request."""
        preset = self._endpoint.preset
        limit_field = _LIMIT_FIELDS[preset.limit_field] if preset.limit_field in self._refused else preset.limit_field
        fields = {**preset.body, **self._endpoint.sampling, **asked}
        return {name: value for name, value in fields.items() if name not in self._refused} | {limit_field: limit}

    def drop_refused(self, sent: dict[str, Any], complaint: str) -> bool:
        """Stop sending the optional fields that a server's complaint names. Returns whether it names any."""
        optional = (*_OPTIONAL_FIELDS, self._endpoint.preset.limit_field)
        named = {name for name in optional if name in sent and name in complaint}
        self._refused |= named
        return bool(named)

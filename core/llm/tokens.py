"""Count tokens, by an estimate where the model's tokenizer is not at hand."""

import math
import threading
from collections.abc import Callable
from functools import lru_cache

import tiktoken

from core.llm.endpoints import Endpoint
from core.llm.presets import OPENAI, origin
from core.text.words import length, unspaced_count

Count = Callable[[str], int]

_VOCABULARY_SECONDS = 10
_MOST_SHORT, _MOST_LONG, _LONGEST_SHORT = 4_096, 8, 2_000
_NOT_LETTERS = bytes(range(128)).translate(None, b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ")


def estimate_tokens(text: str, per_wide_byte: float = 0.5) -> int:
    """Estimate tokens cautiously: 3.8 letters to a token, one for a digit or mark, 1.5 for a Han character."""
    narrow = text.encode("ascii", "ignore")
    letters = len(narrow.translate(None, _NOT_LETTERS))
    wide = len(text.encode(errors="replace")) - len(narrow)
    return math.ceil(letters / 3.8 + (len(narrow) - letters) + wide * per_wide_byte)


def fewest_tokens(text: str) -> int:
    """Return a token count that no tokenizer goes far below."""
    return length(text) - unspaced // 2 if (unspaced := unspaced_count(text)) else len(text.split())


def token_counter(endpoint: Endpoint) -> Count:
    """Return the function that counts an endpoint's tokens: tiktoken for OpenAI, or else the estimate.

    It remembers the latest paragraphs, since one prompt after another has much the same, and the latest long texts,
    since a prompt is measured several times before it is sent.
    """
    count = _counter(endpoint)
    short, long = lru_cache(_MOST_SHORT)(count), lru_cache(_MOST_LONG)(count)
    return lambda text: (short if len(text) <= _LONGEST_SHORT else long)(text)


def _counter(endpoint: Endpoint) -> Count:
    if origin(endpoint.base_url) == origin(OPENAI.base_url) and (encoding := _vocabulary()):
        return lambda text: len(encoding.encode_ordinary(text))
    # A small English vocabulary spells other scripts byte by byte.
    return lambda text: estimate_tokens(text, 1.0 if endpoint.small else 0.5)


def _vocabulary() -> tiktoken.Encoding | None:
    """Load tiktoken's vocabulary, or return None if it cannot be had in time.

    tiktoken downloads on first use with no timeout, so it gets a thread that can be left behind.
    """
    found: list[tiktoken.Encoding | None] = []

    def load() -> None:
        try:
            found.append(tiktoken.get_encoding("o200k_base"))
        except (OSError, ValueError):
            found.append(None)

    thread = threading.Thread(target=load, daemon=True)
    thread.start()
    thread.join(_VOCABULARY_SECONDS)
    return found[0] if found else None

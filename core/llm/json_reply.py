"""Read the JSON object in a reply. json-repair mends one that is nearly valid, and the result is verified here.

The library makes something of any text: it closes a reply that was cut off, and drops words that it cannot place. So a
repair counts only if it changed nothing but quotes, commas, spaces and comments.
"""

import json
import re
from contextlib import suppress

import json_repair

from core.llm.clean_reply import without_thoughts
from core.text.printable import printable

_OBJECT_START = re.compile(r"""\{\s*(?:(")|['“}/]|\w+\s*:)""")
_STRING = re.compile(r'"((?:\\.|[^\\])*?)(?:"(?=\s*(?:[:}\]]|,\s*["{}\[\]/]|/[/*]|"\w+"\s*:|\n\s*"))|\\?\Z)', re.DOTALL)
"""A string ends only at a quote that JSON's own punctuation follows."""
_MISREAD = re.compile(r'\\[\\"/]|"')
_STAND_INS = {'"': "\ufdd0", "\\": "\ufdd1", "/": "/"}
"""Unicode keeps these two for a program's own use, so no text holds them."""
_RESTORED = str.maketrans({"\ufdd0": '\\"', "\ufdd1": "\\\\"})
_COMMENT = re.compile(r"(?<!\S)//.*|/\*[\s\S]*?\*/")
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\[nrtbf\\]")
_REPAIRABLE = re.compile(r"""["'“”,\\\s]""")


def read_json_object(reply: str) -> str:
    """Return the largest JSON object in a reply, as valid JSON. Raises ValueError if it holds no whole one."""
    text = reply if reply.lstrip().startswith('{"') else without_thoughts(reply)
    if not (start := _OBJECT_START.search(text)):
        raise ValueError("it holds no JSON object")
    text = text[start.start() :]
    with suppress(ValueError, RecursionError):
        return _dumped(json.loads(text[: text.rfind("}") + 1], strict=False))
    written = _substance(text), _substance(_COMMENT.sub("", text))
    for source in (_with_dialogue_hidden(text), text) if start[1] else (text,):
        with suppress(ValueError, RecursionError):
            found = json_repair.loads(source, skip_json_loads=True)
            values = found if isinstance(found, list) else [found]
            repaired = max((_dumped(value) for value in values if isinstance(value, dict)), key=len)
            if any(_is_whole(_substance(repaired), each) for each in written):
                return repaired
    raise ValueError("its JSON is broken or unfinished")


def _with_dialogue_hidden(text: str) -> str:
    """Hide the quotes inside strings. The library would end a string at the comma in `"Wait," she said`."""
    return _STRING.sub(lambda string: f'"{_MISREAD.sub(lambda mark: _STAND_INS[mark[0][-1]], string[1])}"', text)


def _is_whole(repaired: str, written: str) -> bool:
    """Whether the repaired object is in what was written, and does not end before the written one does."""
    _, found, rest = written.partition(repaired)
    return bool(found) and rest.lstrip("}]").count("}") <= rest.count("{")


def _substance(text: str) -> str:
    """Return what a repair must leave as it is: the words, and the brackets and colons that give them their places."""
    decoded = _ESCAPE.sub(lambda escape: json.loads(f'"{escape[0]}"'), text)
    return _REPAIRABLE.sub("", printable(decoded)).lower().replace("none", "null")


def _dumped(value: object) -> str:
    # The library leaves an escaped emoji as its two surrogates, which this joins.
    dumped = json.dumps(value, ensure_ascii=False).translate(_RESTORED).encode("utf-16", "surrogatepass")
    return printable(dumped.decode("utf-16", "surrogatepass"))

"""Reads YAML with line numbers for errors, and updates it without disturbing the author's comments and layout."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, cast

import yaml as pyyaml
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import FoldedScalarString, LiteralScalarString

from core.errors import FileContentError, InputError
from core.text.comments import field_without_comments
from core.text.restore_comments import restore_field_comments

MAX_DEPTH = 8
MAX_VALUES = 200_000
MAX_CHARACTERS = 8 * 1024 * 1024
_SHORT, _QUICK_TO_PARSE = 5_000, 50_000
_ANCHOR = re.compile(r"&(?<!\w&)\S")
_LONG = 60
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep, which is the limit"
_TOO_MANY = f"it has more than the limit of {MAX_VALUES:,} values"
_CUT_SHORT = re.compile(r"[ \t]*(?:(\n)(?:[ \t]*\n)*([ ]*))?(#+[^\s#].{0,20})")

KeyPath = tuple[str | int, ...]


@dataclass
class YamlDocument:
    """A parsed file, with the line of each value.

    Every value is read as text, so that a title may be `1984` or `No`. An empty value is left out.
    """

    name: str
    data: Any = None
    lines: dict[KeyPath, int] = field(default_factory=dict)
    characters: int = 0

    def error(self, path: KeyPath, problem: str) -> InputError:
        """Make an error that names the file and the line of the value at `path`."""
        line = next((self.lines[path[:size]] for size in range(len(path), -1, -1) if path[:size] in self.lines), 1)
        return FileContentError(self.name, line, problem)


def read_yaml(name: str, text: str, *, just_edited: bool = False) -> YamlDocument:
    """Parse YAML. Raises InputError if it is invalid, too deep or too large.

    If the author has `just_edited` it, words that YAML would drop are an error too. A stored text is read as it is.
    """
    document, root = _parse(name, text)
    if root and just_edited:
        _require_whole_texts(root, name, text)
    return document


@lru_cache(maxsize=2)
def _parse(name: str, text: str) -> tuple[YamlDocument, Any]:
    """Parse a text into a document and its nodes. Storing an edit asks for the same text several times."""
    document = YamlDocument(name)
    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth = MAX_DEPTH + 1
    try:
        root = _compose(yaml, name, text)
    except MaxDepthExceededError:
        raise document.error((), _TOO_DEEP) from None
    except (YAMLError, pyyaml.YAMLError) as error:
        mark = getattr(error, "problem_mark", None)
        document.lines[()] = mark.line + 1 if mark else text.count("\n", 0, getattr(error, "position", 0)) + 1
        problem = getattr(error, "problem", None) or "it holds a control character"
        if "nesting depth" in problem:  # libyaml has a limit of its own, and looks ahead.
            raise document.error((), _TOO_DEEP) from None
        advice = "Indent with spaces, not tabs" if "'\\t'" in problem else "Text with a colon or a # needs quotes"
        raise document.error((), f"this is not valid YAML ({problem}). {advice}") from error
    document.data = _value(root, (), document) if root else None
    return document, root


def _compose(yaml: YAML, name: str, text: str) -> Any:
    """Parse a long text with libyaml, which is many times faster, unless the two might disagree on it."""
    if len(text) > _SHORT and is_plain_yaml(text):
        with suppress(pyyaml.YAMLError):
            _require_within_limits(name, text)
            return pyyaml.compose(text, pyyaml.CSafeLoader)
    if len(text) > _QUICK_TO_PARSE:
        _require_within_limits(name, text)
    return yaml.compose(text)


def is_plain_yaml(text: str) -> bool:
    """Whether a text surely has no anchor, directive, end of a document, tab or unusual line break."""
    marks = ("\t", "\r", "\x85", "\u2028", "\u2029", "\ufeff", "\n%", "\n...")
    return not (any(mark in f"\n{text}" for mark in marks) or _ANCHOR.search(text))


def _require_within_limits(name: str, text: str) -> None:
    """Count the values with libyaml. ruamel, which keeps comments, would take minutes over a huge file."""
    values = 0
    is_mapping: list[bool] = []
    for event in pyyaml.parse(text, pyyaml.CSafeLoader):
        if isinstance(event, pyyaml.NodeEvent):
            values += 1 if is_mapping and is_mapping[-1] else 2  # In halves: a key and its value count as one.
        if isinstance(event, pyyaml.CollectionStartEvent):
            is_mapping.append(isinstance(event, pyyaml.MappingStartEvent))
        elif isinstance(event, pyyaml.CollectionEndEvent):
            is_mapping.pop()
        if (too_deep := len(is_mapping) > MAX_DEPTH + 1) or values > 2 * MAX_VALUES:
            raise FileContentError(name, event.start_mark.line + 1, _TOO_DEEP if too_deep else _TOO_MANY)


def _require_whole_texts(parent: Any, name: str, text: str) -> None:
    """Raise InputError where YAML takes part of an unquoted text for something else, as in `Room #9` or `!Kung`.

    A `#` with a space after it starts a comment. One with no space may be either, so the author is asked.
    """
    if parent.id == "scalar":
        return
    for item in parent.value:
        key, node = item if parent.id == "mapping" else (None, item)
        _require_whole_texts(node, name, text)
        if node.id != "scalar" or node.style:
            continue
        start, end = node.start_mark, node.end_mark.index
        if (word := re.match(r"(?:!(?!!)|&)(\S*)", text[start.index : end])) and not (
            word[0].startswith("&") and f"*{word[1]}" in text
        ):
            raise FileContentError(name, start.line + 1, f"YAML would drop {word[0][:20]!r}. Put the text in quotes")
        if key and parent.flow_style and not node.value and text[key.end_mark.index :].lstrip()[:1] != ":":
            problem = f"YAML would drop {str(key.value)[:20]!r}. Between braces, text with a comma needs quotes"
            raise FileContentError(name, key.start_mark.line + 1, problem)
        if key and not node.value:  # An empty value has no place of its own.
            end = text.find(":", key.end_mark.index) + 1
        if (rest := _CUT_SHORT.match(text, end)) and _may_be_text(rest, node.value, parent.start_mark.column):
            raise FileContentError(
                name,
                text.count("\n", 0, rest.end()) + 1,
                f"YAML would drop {rest[3]!r} as a comment. Put the whole text in quotes, or a space after the # if "
                "it is a comment",
            )


def _may_be_text(rest: re.Match[str], value: str, indent: int) -> bool:
    """Whether a comment that follows `value`, on its line or indented on the next, may be meant as more of it."""
    is_number = rest[3][1].isdecimal()
    if rest[1]:
        return len(rest[2]) > indent and (is_number or (bool(value) and rest[3][1].isalpha()))
    return is_number or not value.isdecimal()


def _value(node: Any, path: KeyPath, document: YamlDocument) -> Any:
    """Convert a node of either library. The limits are checked as it goes, since aliases can multiply a small file."""
    document.lines.setdefault(path, node.start_mark.line + 1)
    if len(path) > MAX_DEPTH or len(document.lines) > MAX_VALUES:
        raise document.error(path, _TOO_DEEP if len(path) > MAX_DEPTH else _TOO_MANY)
    if node.id == "scalar":
        document.characters += len(node.value)
        if document.characters > MAX_CHARACTERS:
            raise document.error(path, f"its values have more than the limit of {MAX_CHARACTERS:,} characters")
        return None if str(node.tag).endswith(":null") else node.value
    if node.id != "mapping":
        values = [_value(item, (*path, index), document) for index, item in enumerate(node.value)]
        return [value for value in values if value is not None]
    mapping: dict[str, Any] = {}
    for key, item in node.value:
        name = key.value if key.id == "scalar" else "?"
        document.lines[(*path, name)] = key.start_mark.line + 1
        if name in mapping:
            raise document.error((*path, name), f"{name} is given twice")
        mapping[name] = _value(item, (*path, name), document)
    return {name: value for name, value in mapping.items() if value is not None}


class _Verbatim(VersionedResolver):
    """Keeps as text what only looks like a date or a number, such as 2024-02-30 or 1.10."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)
        converted = str(tag).endswith((":timestamp", ":float", ":int")) and not re.fullmatch("[1-9][0-9]{0,15}", value)
        return self.DEFAULT_SCALAR_TAG if converted else tag


def fill_yaml(text: str, old: Any, new: Any) -> str:
    """Change `text`, which reads as `old`, to read as `new`. Comments and unchanged values stay as they are."""
    yaml = YAML()
    yaml.Resolver = _Verbatim
    yaml.width, yaml.preserve_quotes = 100, True
    if isinstance(new, dict):  # A file that is one list has its dashes at the margin.
        yaml.indent(mapping=2, sequence=4, offset=2)
    tree = yaml.load(text)
    result = io.StringIO()
    yaml.dump(_filled(tree, old, new), result)
    return text + result.getvalue() if tree is None else result.getvalue()


def _filled(tree: Any, old: Any, new: Any) -> Any:
    if isinstance(tree, dict) and isinstance(new, dict):
        if "id" in new and tree.get("id") is None:
            tree.pop("id", None)
            cast(CommentedMap, tree).insert(0, "id", new["id"])
        for key in old.keys() - new.keys():
            tree.pop(key, None)
        for key, value in new.items():
            if old.get(key) != value or (key in tree and _has_ids(value)):
                filled = _filled(tree.get(key), old.get(key), value)
                if isinstance(tree.get(key), str):
                    tree[key] = None  # Or the new text would inherit the quotes of the blank one.
                tree[key] = filled
        return tree
    if isinstance(tree, list) and len(tree) == len(old or ()) and _has_ids(new):
        written = {was["id"]: (item, was) for item, was in zip(tree, old, strict=True)}
        items = [_filled(*written[value["id"]], value) if value["id"] in written else _styled(value) for value in new]
        if list(written) != [value["id"] for value in new[: len(old)]]:
            return CommentedSeq(items)
        tree.extend(items[len(old) :])
        return tree
    if isinstance(tree, list) and tree and len(tree) == len(old or ()) <= len(new):
        for index, value in enumerate(new[: len(old)]):
            if old[index] != value:
                tree[index] = _filled(tree[index], old[index], value)
        tree.extend(map(_styled, new[len(old) :]))
        return tree
    if isinstance(tree, list) and new and len(tree) == len(old or ()) and [v for v in old if v in new] == new:
        for index in reversed([index for index, value in enumerate(old) if value not in new]):
            del tree[index]
        return tree
    if isinstance(tree, str) and isinstance(new, str) and tree.strip() != old and field_without_comments(tree) == old:
        return _styled(restore_field_comments(tree, new))
    if isinstance(tree, list) and isinstance(new, list) and len(tree) == len(old or ()):
        return _styled([tree[old.index(value)] if value in (old or ()) else value for value in new])
    return _styled(new)


def _has_ids(value: Any) -> bool:
    """Whether this is a list of entries with ids. Those are matched by id wherever they move."""
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) and "id" in item for item in value)


def _styled(value: Any) -> Any:
    """Choose YAML styles for a new value. Long text goes in a block, where the author can type colons and quotes."""
    if isinstance(value, dict):
        return {key: _styled(item) for key, item in value.items()}
    if isinstance(value, list):
        items = CommentedSeq(map(_styled, value))
        if all(isinstance(item, int) for item in value):
            items.fa.set_flow_style()
        return items
    if isinstance(value, str) and "\n" in value:
        return LiteralScalarString(value)
    return FoldedScalarString(value) if isinstance(value, str) and len(value) > _LONG else value

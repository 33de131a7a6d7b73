"""The Markdown that bears on a novel. Markup that a chapter file can hold stays as it is."""

import html
import re

from core.formats.importing.blocks import Block, Document, Role

_METADATA = re.compile(
    r"\s*---\n((?:[\w-]+ ?:.*\n)(?:(?:[\w-]+ ?:|[ \t#-](?!--)).*\n|\n){0,200}?)(?:---|\.\.\.)[ \t]*\n"
)
_FIELD = re.compile(r"^(title|author) ?:[ \t]*(?:\n[ \t]*- )?(.+)", re.I | re.M)
_ATX = re.compile(r"(#{1,6})(?:[ \t]+|(?=第|(?i:chapter)))(.*)")
_ATTRIBUTES = re.compile(r"(?:\[\])?\{[#.-][^{}]*\}")
_ITALIC_TAG = re.compile(r"</?(?:em|i)>", re.I)
_BREAK_TAG = re.compile(r"<br ?/?>\n?", re.I)
_RULE_TAG = re.compile(r"<hr\b[^<>]*>", re.I)
_LAYOUT = re.compile(r"</?(?:p|div|center|span|a|u|b|strong)(?: [^<>]*)?/?>|^:{3,}.*|^\\newpage$", re.I | re.M)
_ESCAPE = re.compile(r"\\([!\"#$%&'()+,\-./:;<=>?@\[\]^_`{|}~])")
_ENTITY = re.compile(r"&#?\w{2,8};")


def take_metadata(text: str) -> tuple[Document, str]:
    """A YAML header, as a document that holds only that, and the text after it."""
    match = _METADATA.match(text)
    if not match:
        return Document([]), text
    fields = {name.lower(): value.strip().strip("\"'") for name, value in _FIELD.findall(match[1])}
    header = Block(match[1].strip(), Role.ASIDE)
    return Document([header], fields.get("title", ""), fields.get("author", "")), text[match.end() :]


def without_tags(text: str) -> str:
    text = _RULE_TAG.sub("\n\n***\n\n", _BREAK_TAG.sub("\\\\\n", _ITALIC_TAG.sub("*", text)))
    return _ATTRIBUTES.sub("", _LAYOUT.sub("", text))


def unescaped(text: str) -> str:
    if "\\" in text:
        text = _ESCAPE.sub(r"\1", text)
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


def atx_heading(line: str) -> Block | None:
    match = _ATX.match(line)
    if not match:
        return None
    words = match[2].strip()
    if (opened := words.rstrip("#")).endswith(" "):
        words = opened.strip()
    return Block(words, level=len(match[1])) if words else None

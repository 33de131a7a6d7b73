"""Convert the macros and decorators in the text of SillyTavern entries and character cards."""

import re

from core.lorebook.formats.parsed import ParsedEntry
from core.lorebook.formats.records import split_keys

_DECORATOR = re.compile(r"\s*@@@?(\w+)(.*)\n?")
_CHARACTER = re.compile(r"\{\{char\}\}|<char>|<bot>", re.IGNORECASE)
_COMMENT = re.compile(r"\{\{(?://|comment:)((?:[^{}]|\{\{[^{}]*+\}\})*+)\}\}", re.IGNORECASE)
_MACRO = re.compile(r"\{\{(\w{1,40})[^{}]*+\}\}")
_MAX_NAME = 100
_KEY_LISTS = {"additional_keys": "any_keywords", "exclude_keys": "not_keywords"}


def fill_character_name(text: str, character: str) -> str:
    """Replace `{{char}}` and its older spellings with the character's name."""
    return _CHARACTER.sub(lambda _: character, text) if 0 < len(character) <= _MAX_NAME else text


def set_content(draft: ParsedEntry, content: str, character: str) -> None:
    """Set an entry's text, applying its decorators and moving its comments to the secrets.

    Decorators may change the entry's triggers, so those must be there already.
    """
    start = 0
    while decorator := _DECORATOR.match(content, start):
        _obey(draft, decorator[1], decorator[2])
        start = decorator.end()
    content = fill_character_name(content[start:], character)
    if comments := _COMMENT.findall(content):
        draft.add_secret("\n\n".join(comment.strip() for comment in comments))
        draft.notes.append("{{// comments}} are not for a model, and were moved to the secrets.")
        content = _COMMENT.sub("", content)
    draft.fields["content_md"] = content
    keys = (key for listed in draft.fields["triggers"].values() for key in listed)
    for macro in dict.fromkeys(_MACRO.findall(" ".join([content, *keys]))):
        draft.notes.append(f"The macro {{{{{macro}}}}} has no meaning in SAGA, and stays as text. Edit it out.")


def _obey(draft: ParsedEntry, name: str, argument: str) -> None:
    if name == "activate":
        draft.fields["locked"] = True
    elif name == "dont_activate":
        draft.fields["enabled"] = False
    elif name in _KEY_LISTS:
        draft.fields["triggers"].setdefault(_KEY_LISTS[name], []).extend(split_keys(argument))
    else:
        draft.notes.append(f"The decorator @@{name:.40} was taken out of the text, and is not applied.")

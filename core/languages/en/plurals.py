"""The singular and plural of English nouns, by their endings."""

_ENDINGS = [("", "s"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"), ("child", "children")]
_ENDINGS += [(ending, f"{ending}es") for ending in ("s", "x", "z", "ch", "sh", "o")]
_SHORTEST = 3
"""Any shorter, and "Hi" would be the singular of "his"."""


def other_number(phrase: str) -> list[str]:
    """List what a phrase may be with its last word in the other number. Some of the forms are no words."""
    phrase = phrase.lower()
    size = len(phrase.rpartition(" ")[2])
    if size < _SHORTEST or not (phrase[-size:].isascii() and phrase[-_SHORTEST:].isalpha()):
        return []
    forms = []
    for one, many in _ENDINGS:
        if phrase.endswith(one):
            forms.append(phrase.removesuffix(one) + many)
        if phrase.endswith(many) and not phrase.endswith("ss") and size - len(many) + len(one) >= _SHORTEST:
            forms.append(phrase.removesuffix(many) + one)
    return forms

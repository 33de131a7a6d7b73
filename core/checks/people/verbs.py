"""English verbs by their form. Any verb is taken for a deed unless it is known to be something else."""

import re

from core.knowledge.tenses import IRREGULAR


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def forms(base: str) -> set[str]:
    """The past, the third person and the -ing form, in every spelling that the base could take."""
    stems = {base, base.removesuffix("e"), base + base[-1]}
    softened = re.sub(r"(?<=[^aeiou])y$", "i", base)
    pasts = {IRREGULAR[base]} if base in IRREGULAR else {f"{stem}ed" for stem in (*stems, softened)}
    return {*pasts, f"{base}s", f"{softened}es", *(f"{stem}ing" for stem in (*stems, re.sub("ie$", "y", base)))}


def inflected(listing: str) -> frozenset[str]:
    return frozenset(form for base in words(listing) for form in (base, *forms(base)))

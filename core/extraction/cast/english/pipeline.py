"""Run the steps that find an English book's cast, and choose each person's canonical name."""

from collections.abc import Iterator, Mapping, Sequence

from core.extraction.cast.english.cooccurrence import Cooccurrence
from core.extraction.cast.english.match_aliases import match_aliases, settle_descriptions
from core.extraction.cast.english.match_marriages import match_marriages
from core.extraction.cast.english.match_names import match_names
from core.extraction.cast.english.name_groups import NameGroup, NameGroups
from core.extraction.cast.english.name_scan import credit_gestures, narrator_on_stage, scan_names
from core.extraction.cast.english.name_variants import NameVariant, person_variants
from core.extraction.cast.flat_text import FlatText
from core.extraction.cast.records import NARRATOR, Cast, CastMember, NameLink, NameUse


def find_english_cast(book: FlatText) -> Cast:
    """Find the people of an English book, their aliases, and every use of their names."""
    uses, name_counts = scan_names(book)
    variants = person_variants(name_counts)
    texts = {variant.text for variant in variants}
    uses = [use for use in uses if use.name in texts]
    groups = NameGroups(variants, Cooccurrence(book, uses))
    match_names(groups)
    match_aliases(groups, book, uses)
    match_marriages(groups)
    settle_descriptions(groups, book, uses)
    kept = [group for group in groups if not group.dropped and _matters(group)]
    heads = {group: _head(group, book, groups.cooccurrence.first) for group in kept}
    names = {variant.text: variant.name for group in kept for variant in group.variants}
    people = list(_people(groups, heads, names))
    credit_gestures(book, uses)
    if NARRATOR in names:
        names[NARRATOR] = heads[groups.of(NARRATOR)].name
        uses = sorted([*uses, *narrator_on_stage(book)], key=lambda use: use.start)
    uses = list(_named(uses, groups, names, book))
    return Cast(people, uses)


def _people(
    groups: NameGroups, heads: Mapping[NameGroup, NameVariant], names: Mapping[str, str]
) -> Iterator[CastMember]:
    doubted: set[frozenset[NameGroup]] = set()
    for group, head in heads.items():
        aliases = [NameLink(names[a.name], a.rating, a.since) for a in _aliases(group, head) if a.name != NARRATOR]
        person = CastMember(head.name, aliases)
        for link in group.maybe:
            # What was learnt after a link was suggested may have settled it either way.
            pair = frozenset((group, other := groups.of(link.name)))
            if other in heads and groups.compatible(group, other) and pair not in doubted:
                doubted.add(pair)
                person.maybe.append(NameLink(heads[other].name, link.rating, link.since))
        yield person


def _matters(group: NameGroup) -> bool:
    """Whether a group belongs in the cast. A name that is dropped once in passing is left out."""
    variant = group.variants[0]
    return group.uses > 1 or group.seen or bool(variant.counts.human or (variant.titles and not variant.counts.spoken))


def _named(uses: Sequence[NameUse], groups: NameGroups, names: Mapping[str, str], book: FlatText) -> Iterator[NameUse]:
    """The uses under the cast's names. A name that several share means the one last named in its scene."""
    latest: dict[NameGroup, NameUse] = {}
    for use in uses:
        group = groups.of(use.name)
        if use.name in names:
            use.implied, use.name = use.name == NARRATOR, names[use.name]
            latest[group] = use
            yield use
            continue
        meant = (latest.get(groups.of(other.texts[0])) for other in group.among)
        last = max(filter(None, meant), key=lambda earlier: earlier.start, default=None)
        if last and book.scene_at(last.start) is book.scene_at(use.start):
            use.implied, use.name = True, last.name
            yield use


def _head(group: NameGroup, book: FlatText, first: Mapping[str, int]) -> NameVariant:
    """The name that the book uses most, or the full name if the reader has it by the end of that scene."""
    variants = [variant for variant in group.variants if variant.text != NARRATOR] or group.variants
    usual = max(
        [variant for variant in variants if not variant.role] or variants, key=lambda variant: variant.counts.uses
    )
    scene = book.scene_at(first[usual.text])
    early = (
        variant
        for variant in variants
        if first[variant.text] < first[usual.text] or book.scene_at(first[variant.text]) is scene
    )
    fuller = [variant for variant in early if set(usual.words) < set(variant.words) and variant.role == usual.role]
    return max(fuller, key=lambda variant: variant.counts.uses * (1 if variant.titles else 3), default=usual)


def _aliases(group: NameGroup, head: NameVariant) -> Iterator[NameLink]:
    """Each other name, known no sooner than the last of the links that lead to it, and no surer than the weakest."""
    reached: dict[str, NameLink | None] = {head.text: None}
    while len(reached) < len(group.variants):
        for origin, link in group.joins:
            for near, far in ((origin, link.name), (link.name, origin)):
                if near in reached and far not in reached:
                    path = reached[near] or link
                    rating = min(link.rating, path.rating, key=lambda rating: rating.confidence)
                    reached[far] = NameLink(far, rating, max(link.since, path.since))
    return filter(None, reached.values())

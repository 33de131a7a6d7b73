"""The cast of a book in English."""

from collections.abc import Iterator, Mapping, Sequence

from core.extraction.cast.descriptions import settle_descriptions
from core.extraction.cast.epithets import match_epithets
from core.extraction.cast.forms import Form, personal_forms
from core.extraction.cast.groups import Group, Groups
from core.extraction.cast.marriages import match_marriages
from core.extraction.cast.matching import match_names
from core.extraction.cast.pages import Pages
from core.extraction.cast.records import NARRATOR, Cast, Link, Person, Use
from core.extraction.cast.scanning import scan
from core.extraction.cast.speakers import credit_gestures, narrator_on_stage
from core.extraction.cast.ties import Ties


def read_english(pages: Pages) -> Cast:
    uses, tallies = scan(pages)
    forms = personal_forms(tallies)
    texts = {form.text for form in forms}
    uses = [use for use in uses if use.name in texts]
    groups = Groups(forms, Ties(pages, uses))
    match_names(groups)
    match_epithets(groups, pages, uses)
    match_marriages(groups)
    settle_descriptions(groups, pages, uses)
    kept = [group for group in groups if not group.dropped and _matters(group)]
    heads = {group: _head(group, pages, groups.ties.first) for group in kept}
    names = {form.text: form.name for group in kept for form in group.forms}
    people = list(_people(groups, heads, names))
    credit_gestures(pages, uses)
    if NARRATOR in names:
        names[NARRATOR] = heads[groups.of(NARRATOR)].name
        uses = sorted([*uses, *narrator_on_stage(pages)], key=lambda use: use.start)
    uses = list(_named(uses, groups, names, pages))
    return Cast(people, uses)


def _people(groups: Groups, heads: Mapping[Group, Form], names: Mapping[str, str]) -> Iterator[Person]:
    doubted: set[frozenset[Group]] = set()
    for group, head in heads.items():
        aliases = [Link(names[a.name], a.verdict, a.since) for a in _aliases(group, head) if a.name != NARRATOR]
        person = Person(head.name, aliases)
        for link in group.maybe:
            # What was learnt after a link was suggested may have settled it either way.
            pair = frozenset((group, other := groups.of(link.name)))
            if other in heads and groups.compatible(group, other) and pair not in doubted:
                doubted.add(pair)
                person.maybe.append(Link(heads[other].name, link.verdict, link.since))
        yield person


def _matters(group: Group) -> bool:
    """A name that is dropped once in passing is left out."""
    form = group.forms[0]
    return group.uses > 1 or group.seen or bool(form.tally.human or (form.titles and not form.tally.spoken))


def _named(uses: Sequence[Use], groups: Groups, names: Mapping[str, str], pages: Pages) -> Iterator[Use]:
    """The uses under the cast's names. A name that several share means the one last named in its scene."""
    latest: dict[Group, Use] = {}
    for use in uses:
        group = groups.of(use.name)
        if use.name in names:
            use.implied, use.name = use.name == NARRATOR, names[use.name]
            latest[group] = use
            yield use
            continue
        meant = (latest.get(groups.of(other.texts[0])) for other in group.among)
        last = max(filter(None, meant), key=lambda earlier: earlier.start, default=None)
        if last and pages.scene_at(last.start) is pages.scene_at(use.start):
            use.implied, use.name = True, last.name
            yield use


def _head(group: Group, pages: Pages, first: Mapping[str, int]) -> Form:
    """The name that the book uses most, or the full name if the reader has it by the end of that scene."""
    forms = [form for form in group.forms if form.text != NARRATOR] or group.forms
    usual = max([form for form in forms if not form.role] or forms, key=lambda form: form.tally.uses)
    scene = pages.scene_at(first[usual.text])
    early = (
        form for form in forms if first[form.text] < first[usual.text] or pages.scene_at(first[form.text]) is scene
    )
    fuller = [form for form in early if set(usual.words) < set(form.words) and form.role == usual.role]
    return max(fuller, key=lambda form: form.tally.uses * (1 if form.titles else 3), default=usual)


def _aliases(group: Group, head: Form) -> Iterator[Link]:
    """Each other name, known no sooner than the last of the links that lead to it, and no surer than the weakest."""
    reached: dict[str, Link | None] = {head.text: None}
    while len(reached) < len(group.forms):
        for origin, link in group.joins:
            for near, far in ((origin, link.name), (link.name, origin)):
                if near in reached and far not in reached:
                    path = reached[near] or link
                    verdict = min(link.verdict, path.verdict, key=lambda verdict: verdict.confidence)
                    reached[far] = Link(far, verdict, max(link.since, path.since))
    return filter(None, reached.values())

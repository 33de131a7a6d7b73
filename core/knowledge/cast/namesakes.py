"""Tell when a dead person's name has passed to someone else."""

from collections import Counter
from collections.abc import Iterable

from core.knowledge.cast.pages import Pages
from core.knowledge.cast.records import Cast

_CAREER, _EPISODE = 5, 3
"""So many chapters are more than a slip, and so many mentions are once the death is long forgotten."""
_FORGOTTEN = 150_000
"""Characters since a death."""
_CLOSEST = 3


def has_a_successor(name: str, death: int, pages: Pages, cast: Cast) -> bool:
    """Whether the name has a long career after a death, among people whom its bearer never stood beside."""
    places = cast.narrated[cast.heads[name]]
    later = [place for place in places if cast.uses[place].start > death]
    if len(later) < _EPISODE:
        return False
    chapters = {pages.paragraphs[cast.uses[place].paragraph].chapter_id for place in later}
    if len(chapters) < _CAREER and cast.uses[later[0]].start - death < _FORGOTTEN:
        return False
    before, after = _company(pages, cast, places[: -len(later)]), _company(pages, cast, later)
    closest = [other for other, _ in after.most_common(_CLOSEST)]
    return bool(before and closest) and before.keys().isdisjoint(closest)


def _company(pages: Pages, cast: Cast, places: Iterable[int]) -> Counter[str]:
    """Who is named just before or after these uses, in the same sentence."""
    company: Counter[str] = Counter()
    for place in places:
        use = cast.uses[place]
        sentence = pages.sentence_at(use.start)
        near = (each for each in cast.uses[max(0, place - 1) : place + 2] if pages.sentence_at(each.start) == sentence)
        company.update({cast.heads[other.name] for other in near} - {cast.heads[use.name]})
    return company

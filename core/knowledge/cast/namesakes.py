"""Tell when a dead person's name has passed to someone else."""

from collections import Counter
from collections.abc import Iterable

from core.knowledge.cast.pages import Pages
from core.knowledge.cast.records import Cast

_CAREER = 5
"""So many chapters are more than a slip."""
_BESIDE = 40
"""Characters between two names."""
_CLOSEST = 3


def has_a_successor(name: str, death: int, pages: Pages, cast: Cast) -> bool:
    """Whether the name has a long career after a death, among people whom its bearer never stood beside."""
    places = cast.narrated[cast.heads[name]]
    later = [place for place in places if cast.uses[place].start > death]
    if len({pages.paragraphs[cast.uses[place].paragraph].chapter_id for place in later}) < _CAREER:
        return False
    before, after = _company(cast, places[: -len(later)]), _company(cast, later)
    closest = [other for other, _ in after.most_common(_CLOSEST)]
    return bool(before and closest) and before.keys().isdisjoint(closest)


def _company(cast: Cast, places: Iterable[int]) -> Counter[str]:
    """Who is named just before or after these uses."""
    company: Counter[str] = Counter()
    for place in places:
        use = cast.uses[place]
        near = (other for other in cast.uses[max(0, place - 1) : place + 2] if abs(other.start - use.start) < _BESIDE)
        company.update({cast.heads[other.name] for other in near} - {cast.heads[use.name]})
    return company

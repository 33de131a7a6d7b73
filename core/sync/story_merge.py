"""Compares, field by field, what two copies of a book made of one story file, and merges them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from core.story.plan import Story
from core.sync.conflict_wording import shown

Fields = dict[Any, Any]
"""Some of a story's fields as nested dicts: a character or thread by name, an act by number, a chapter by id."""
FieldPath = tuple[Any, ...]

_ORDER = "order"
_MOST_DESCRIBED = 3


class StoryMerge:
    """The fields that either of two `sides` changed since `base`. Each is a story's data, by the field of Story."""

    def __init__(self, base: Mapping[str, Any], sides: Sequence[Mapping[str, Any]]) -> None:
        orders = [[entry["id"] for entry in each.get("chapters", ())] for each in (base, *sides)]
        self._shared = set(orders[0]).intersection(*orders)
        self._base, self._sides = self._keyed(base), [self._keyed(side) for side in sides]
        changed = dict.fromkeys(path for side in self._sides for path in _differences(self._base, side))
        whole = [path for path in changed if not any(path[:end] in changed for end in range(1, len(path)))]
        self._paths = [path for path in whole if _at(self._sides[0], path) != _at(self._sides[1], path)]

    def unmerged(self, later: Iterator[Mapping[str, Any]]) -> list[FieldPath]:
        """List the fields in which a side's change is in none of these `later` states, nor overtaken by one."""
        paths = self._paths
        while paths and (state := next(later, None)) is not None:
            keyed = self._keyed(state)
            paths = [path for path in paths if _at(keyed, path) in self._losing_values(path)]
        return paths

    def clashes(self, path: FieldPath) -> bool:
        """Whether both sides changed this field."""
        return all(_at(side, path) != _at(self._base, path) for side in self._sides)

    def value(self, side: int, path: FieldPath) -> Any:
        """Return what the field holds if that side is preferred, or None if it is removed."""
        return _at(self._sides[self._source(side, path)], path)

    def name(self, path: FieldPath) -> str:
        """Word a field for the author."""
        if path[0] == _ORDER:
            return "the order of the chapters"
        if path[0] == "chapters":
            title = next((entry["title"] for each in (*self._sides, self._base) if (entry := _at(each, path[:2]))), "")
            path = ("", f"chapter {title!r}" if title else f"the chapter with id {path[1]}", *path[2:])
        elif path[0] == "acts":
            path = ("", f"act {path[1]}", *path[2:])
        return " of ".join(reversed(path[1:]))

    def merged(self, story: Story, paths: Sequence[FieldPath], side: int) -> Story:
        """Return `story` with both sides' changes to these fields, and that side's where they clash."""
        data = self._keyed(story.model_dump(mode="json"))
        order = self._order(data, paths, side)
        for path in (path for path in paths if path != (_ORDER,)):
            value, parent = self.value(side, path), _at(data, path[:-1])
            if value is None:
                (parent or {}).pop(path[-1], None)
            elif parent is not None:
                parent[path[-1]] = value
        return Story(
            bible=data["bible"],
            cast=tuple(data["cast"].values()),
            acts=tuple(act for _, act in sorted(data["acts"].items())),
            chapters=tuple(data["chapters"][key] for key in order if key in data["chapters"]),
            threads=tuple(data["threads"].values()),
        )

    def is_side(self, state: Mapping[str, Any], paths: Sequence[FieldPath], side: int) -> bool:
        """Whether a state has these fields as that side had them."""
        keyed = self._keyed(state)
        return all(_at(keyed, path) == _at(self._sides[side], path) for path in paths)

    def describe(self, state: Mapping[str, Any], paths: Sequence[FieldPath], side: int) -> list[str]:
        """Say what sets a side apart: the words and the order that choosing it gives, or else what it changed."""
        clashes = [path for path in paths if self.clashes(path) and path != (_ORDER,)][:_MOST_DESCRIBED]
        found = [f"with {shown(self.value(side, path), self.value(1 - side, path))}" for path in clashes]
        keyed = self._keyed(state)
        orders = zip(*(self._order(keyed, paths, each) for each in (side, 1 - side)), strict=True)
        if moved := [own for own, other in orders if own != other]:
            names = (self.name(("chapters", key)) for key in moved[: 2 * _MOST_DESCRIBED])
            found.append(f"which puts {', then '.join(names)}")
        own = [path for path in self._paths if _at(self._sides[side], path) != _at(self._base, path)]
        changes = "; ".join(self._change(side, path) for path in own[:_MOST_DESCRIBED])
        return found or [f"which changed {changes or 'nothing else'}"]

    def _change(self, side: int, path: FieldPath) -> str:
        value = self.value(side, path)
        return self.name(path) + (f" to {shown(value, _at(self._base, path))}" if isinstance(value, str) else "")

    def _order(self, data: Fields, paths: Sequence[FieldPath], side: int) -> list[int]:
        """Order both sides' chapters. Where both added some at one place, that side's come first."""
        order = list(data.get("chapters", ()))
        if (_ORDER,) in paths:
            wanted = iter(key for key in self.value(side, (_ORDER,)) if key in order)
            order = [next(wanted) if key in self._shared else key for key in order]
        for source in self._sides:
            listed = list(source.get("chapters", ()))
            for place, key in enumerate(listed):
                if key not in order:
                    previous = next((each for each in reversed(listed[:place]) if each in order), None)
                    order.insert(order.index(previous) + 1 if previous else 0, key)
        added = {key for each in self._sides for key in each.get("chapters", ())} - set(self._base.get("chapters", ()))
        placed: list[int] = []
        for is_added, keys in groupby(order, key=added.__contains__):
            run = list(keys)
            if is_added and any(("chapters", key) in paths for key in run):
                run.sort(key=lambda key: key not in self._sides[side]["chapters"])
            placed += run
        return placed

    def _source(self, side: int, path: FieldPath) -> int:
        return side if _at(self._sides[side], path) != _at(self._base, path) else 1 - side

    def _losing_values(self, path: FieldPath) -> list[Any]:
        return [_at(each, path) for each in (self._sides if self.clashes(path) else [self._base])]

    def _keyed(self, data: Mapping[str, Any]) -> Fields:
        keyed: Fields = {"bible": dict(data["bible"])} if "bible" in data else {}
        if "cast" in data:
            keyed["cast"] = {sheet["name"]: dict(sheet) for sheet in data["cast"]}
        keyed["threads"] = {thread["name"]: dict(thread) for thread in data.get("threads", ())}
        if "chapters" in data:
            keyed["acts"] = {number: dict(act) for number, act in enumerate(data["acts"], 1)}
            keyed["chapters"] = {entry["id"]: dict(entry) for entry in data["chapters"]}
            keyed[_ORDER] = [key for key in keyed["chapters"] if key in self._shared]
        return keyed


def _differences(base: Any, side: Any, path: FieldPath = ()) -> Iterator[FieldPath]:
    if isinstance(base, dict) and isinstance(side, dict):
        for key in base | side:
            yield from _differences(base.get(key), side.get(key), (*path, key))
    elif base != side:
        yield path


def _at(fields: Any, path: FieldPath) -> Any:
    for key in path:
        fields = fields.get(key) if isinstance(fields, dict) else None
    return fields

"""Tell a folder's chapters from the build files, notes, outlines and old drafts that lie among them.

A few names are known. The rest is told by comparing neighbours: a name that breaks their pattern, numbering that
overlaps, text that recurs. Where that shows two versions but not which is current, the import is refused.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import combinations
from pathlib import Path

from core.errors import InputError
from core.formats.importing.blocks import CHAPTER_SIZED
from core.formats.importing.detection.labels import Kind
from core.formats.importing.file_names import (
    NameNumbers,
    chapter_number,
    display_name,
    has_version_word,
    is_chapters_folder,
    is_housekeeping,
    is_notes_name,
    is_side_file_of,
    is_working_folder,
    label_of_name,
    name_numbers,
    starts_with_number,
    without_version_words,
)
from core.formats.importing.folder_files import FolderFile
from core.formats.importing.manuscript import list_names

_HOUSEKEEPING = "it is a build, licence or housekeeping file"
_NOTES = "it is named as notes or an old draft. If it is story, rename it"
_STRAY_FILE = "it is not numbered as the chapters are. If it is story, give its name a number"
_STRAY_FOLDER = 'its folder does not carry on the chapters. If that is a part, name it as one, as in "Part 2"'
_MOST_COMPARED = 50
"""Files with one number. More than these are no versions of each other."""
_ALIKE_IN_SIZE = 3

Groups = dict[Path, list[FolderFile]]


def find_non_chapters(files: list[FolderFile], folder: Path) -> dict[FolderFile, str]:
    """Return the files that are no part of the book, each with the reason."""
    selection = _Selection(files)
    selection.sift(folder, files)
    return selection.reasons


class _Selection:
    def __init__(self, files: list[FolderFile]) -> None:
        self.reasons: dict[FolderFile, str] = {}
        self._numbers: dict[Path, NameNumbers] = {}
        for siblings in _grouped(files, lambda file: file.path.parent).values():
            self._numbers |= name_numbers([file.path for file in siblings])

    def sift(self, folder: Path, files: list[FolderFile]) -> None:
        """Judge the files below one folder, from the innermost folders outwards."""
        own = [file for file in files if file.path.parent == folder]
        depth = len(folder.parts)
        below = _grouped(
            (file for file in files if file.path.parent != folder), lambda file: folder / file.path.parts[depth]
        )
        for child, inside in below.items():
            if is_working_folder(child.name):
                self._leave(inside, "its folder is named as notes or old drafts. If that is a part, rename it")
            else:
                self.sift(child, inside)
        self._leave_named(own)
        self._leave_side_files(self._kept(own))
        groups = {child: kept for child, inside in below.items() if (kept := self._kept(inside))}
        self._choose_folders(folder, self._series(self._kept(own)), groups)
        self._leave_strays(folder, self._kept(own), self._kept(files))
        self._settle_versions(folder, self._kept(own))

    def _leave_named(self, files: list[FolderFile]) -> None:
        numbers = {self._number(file) for file in files}
        for file in files:
            number = self._number(file)
            # In its place among numbered chapters, "07 Research" is a title.
            is_in_sequence = number and (number == 1 or number - 1 in numbers)
            if is_housekeeping(file.path):
                self._leave([file], _HOUSEKEEPING)
            elif is_notes_name(file.path.stem) and (not is_in_sequence or file.is_list):
                self._leave([file], _NOTES)

    def _leave_side_files(self, files: list[FolderFile]) -> None:
        """Leave out `ch01_old` and `outline_ch01` beside `ch01`."""
        for group in self._namesakes(files):
            for file in group:
                if main := next((other for other in group if is_side_file_of(file.path.stem, other.path.stem)), None):
                    self._leave([file], f"its name marks it as notes for, or an old draft of, {main.name}")

    def _choose_folders(self, folder: Path, own: list[FolderFile], groups: Groups) -> None:
        """Keep the folders that are parts of the book. `own` are the numbered chapters that lie beside them."""
        main = {child: files for child, files in groups.items() if is_chapters_folder(child.name)}
        parts, unnamed = Groups(), Groups()
        for child, files in groups.items():
            label = label_of_name(child.name)
            if child in main:
                continue
            if _holds_story(child.name) or (not main and starts_with_number(child.name)):
                parts[child] = files
            elif not label or label.kind is Kind.NUMBER:
                unnamed[child] = files
        rivals = {folder: [file for file in own if _chapter_number(file)]} | main
        if any(self._overlap(*pair) for pair in combinations(rivals.values(), 2)):
            raise _several_versions(
                folder, [child.name if child != folder else own[0].name for child in rivals if rivals[child]]
            )
        if sure := [*own, *(file for files in (main | parts).values() for file in files)]:
            for files in unnamed.values():
                if not self._series(files) or self._overlap(files, sure) or all(file.is_list for file in files):
                    self._leave(files, _STRAY_FOLDER)
        elif len(unnamed) > 1:
            self._choose_unnamed(folder, unnamed)

    def _choose_unnamed(self, folder: Path, groups: Groups) -> None:
        """With nothing to go by but each other, folders are parts if their chapters follow on, or differ throughout."""
        prose = {child: files for child, files in groups.items() if not all(file.is_list for file in files)}
        likely = {child: files for child, files in prose.items() if self._series(files)} or prose or groups
        for child in groups.keys() - likely.keys():
            self._leave(groups[child], _STRAY_FOLDER)
        for (first, ours), (second, theirs) in combinations(list(likely.items())[:_MOST_COMPARED], 2):
            if not (pairs := self._overlap(ours, theirs)):
                continue
            sizes = [sum(file.size for file in side) for side in zip(*pairs, strict=True)]
            if (
                min(len(ours), len(theirs)) < 2
                or max(sizes) > _ALIKE_IN_SIZE * min(sizes)
                or has_version_word(first.name)
                or has_version_word(second.name)
                or any(one.resembles(other) or _share_a_title(one, other) for one, other in pairs)
            ):
                raise _several_versions(folder, [first.name, second.name])

    def _leave_strays(self, folder: Path, own: list[FolderFile], files: list[FolderFile]) -> None:
        """Leave out the files whose names break the pattern of numbered chapters, beside them or in folders below."""
        below = _grouped((file for file in files if file.path.parent != folder), lambda file: file.path.parent)
        series = {file for siblings in (own, *below.values()) for file in self._series(siblings)}
        series |= {file for parent, inside in below.items() if _holds_story(parent.name) for file in inside}
        taken = {self._number(file) for file in series}
        strays = [file for file in own if series and file not in series and not self._belongs(file, taken)]
        weight = sum(file.size for file in strays if not file.is_list)
        is_sure = any(_chapter_number(file) or _holds_story(file.path.parent.name) for file in series)
        if strays and not is_sure and weight > max(CHAPTER_SIZED, 2 * sum(file.size for file in series)):
            raise InputError(
                f"{folder} has numbered files, but most of its text is in files with no number: "
                f"{list_names([display_name(file.name) for file in strays])}. Start the name of every chapter with its "
                "number, or import only the file or folder that is the book."
            )
        self._leave(strays, _STRAY_FILE)
        if not series and not all(file.is_list for file in files):
            lists = [file for file in own if file.is_list and not self._belongs(file, taken)]
            self._leave(lists, "it is only a list, as notes are. If it is story, head it as a chapter")

    def _belongs(self, file: FolderFile, taken: set[int | None]) -> bool:
        """Whether its name or its heading makes it a prologue, matter, a part, or a chapter that the others lack."""
        labels = (label for label in (self._numbers[file.path].label, file.label) if label)
        return any(
            label.kind is not Kind.NUMBER and (label.kind is not Kind.CHAPTER or label.number not in taken - {None})
            for label in labels
        )

    def _settle_versions(self, folder: Path, files: list[FolderFile]) -> None:
        """Of files that are versions of one chapter, drop exact copies and bare lists, and refuse the rest."""
        for group in self._namesakes(files):
            for one, other in combinations(sorted(group, key=lambda file: len(file.name)), 2):
                if one in self.reasons or other in self.reasons or not self._are_versions(one, other):
                    continue
                if [block.text for block in one.story] == [block.text for block in other.story]:
                    self._leave([other], f"it has the same text as {one.name}")
                elif one.is_list != other.is_list:
                    outline, chapter = (one, other) if one.is_list else (other, one)
                    self._leave([outline], f"it reads as an outline of {chapter.name}")
                else:
                    names = list_names([display_name(one.name), display_name(other.name)])
                    raise InputError(
                        f"{folder} holds two versions of one chapter: {names}. "
                        'Move the one that you do not want into a folder named "old". If both are story, give them '
                        "different numbers."
                    )

    def _are_versions(self, one: FolderFile, other: FolderFile) -> bool:
        if not (one.story and other.story):
            return False
        stems = one.path.stem, other.path.stem
        if without_version_words(stems[0]) == without_version_words(stems[1]):
            return True
        ours, theirs = (self._numbers[file.path].numbers for file in (one, other))
        if ours != theirs and len(ours) == len(theirs):
            return False  # Scenes or halves of a chapter, as in 1-1 and 1-2.
        return one.resembles(other) or bool(one.heading and one.heading == other.heading)

    def _series(self, files: list[FolderFile]) -> list[FolderFile]:
        """The files that are numbered alike. One is enough if it says that it is a chapter."""
        numbered = [file for file in files if self._number(file) is not None]
        shapes = Counter(self._numbers[file.path].prefix for file in numbered)
        worded = {self._numbers[file.path].prefix for file in numbered if _chapter_number(file) is not None}
        wanted = worded or {prefix for prefix, count in shapes.items() if count > 1}
        taken = {self._number(file) for file in numbered if self._numbers[file.path].prefix in wanted}
        return [
            file
            for file in numbered
            if (prefix := self._numbers[file.path].prefix) in wanted
            or (shapes[prefix] > 1 and self._number(file) not in taken)
        ]

    def _namesakes(self, files: list[FolderFile]) -> list[list[FolderFile]]:
        """Group the files that have one number, or with none, one name but for words such as "old"."""
        groups = defaultdict(list)
        for file in files:
            label = self._numbers[file.path].label
            is_chapter = self._number(file) is not None and (not label or label.kind in (Kind.CHAPTER, Kind.NUMBER))
            groups[self._number(file) if is_chapter else without_version_words(file.path.stem)].append(file)
        return [group for group in groups.values() if 1 < len(group) <= _MOST_COMPARED]

    def _overlap(self, ours: list[FolderFile], theirs: list[FolderFile]) -> list[tuple[FolderFile, FolderFile]]:
        """Pair the files that have the same number or, with none, the same name."""
        by_key = {self._key(file): file for file in theirs}
        return [(file, by_key[key]) for file in ours if (key := self._key(file)) in by_key]

    def _key(self, file: FolderFile) -> int | str:
        return file.path.stem.casefold() if (number := self._number(file)) is None else number

    def _number(self, file: FolderFile) -> int | None:
        return next(iter(self._numbers[file.path].numbers), None)

    def _kept(self, files: list[FolderFile]) -> list[FolderFile]:
        return [file for file in files if file not in self.reasons]

    def _leave(self, files: list[FolderFile], reason: str) -> None:
        for file in files:
            self.reasons.setdefault(file, reason)


def _grouped(files: Iterable[FolderFile], key: Callable[[FolderFile], Path]) -> Groups:
    groups: Groups = defaultdict(list)
    for file in files:
        groups[key(file)].append(file)
    return groups


def _chapter_number(file: FolderFile) -> int | None:
    """The number in a name or a heading that says "chapter"."""
    named = chapter_number(file.path.stem)
    return file.label.number if named is None and file.label and file.label.kind is Kind.CHAPTER else named


def _holds_story(name: str) -> bool:
    label = label_of_name(name)
    return is_chapters_folder(name) or bool(label and label.kind in (Kind.PART, Kind.CHAPTER))


def _share_a_title(one: FolderFile, other: FolderFile) -> bool:
    """Any part has a "Chapter 1", but only a draft of "Low Water" has that title too."""
    return bool(one.heading) and one.heading == other.heading and not (one.label and not one.label.words)


def _several_versions(folder: Path, names: list[str]) -> InputError:
    return InputError(
        f"{folder} has chapters with the same numbers or names in {list_names(list(map(display_name, names)))}. "
        'Import only the folder with the current ones. If they are parts of one book, name them so, as in "Part 1".'
    )

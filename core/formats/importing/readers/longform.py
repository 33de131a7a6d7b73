"""Read a project of Obsidian's Longform plugin: an index note whose header lists the scenes, which are notes too."""

import posixpath
import re
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from core.errors import InputError
from core.formats.importing.blocks import Block
from core.formats.importing.limits import MAX_FILES
from core.formats.importing.manuscript import Manuscript
from core.formats.importing.readers.binder import LINK_REASON, BinderItem, ProjectImport, lore_type_of
from core.formats.importing.readers.markdown import read_markdown
from core.formats.importing.readers.project_files import EntryKind, ProjectFiles, join_name
from core.formats.importing.readers.source_file import SourceFile
from core.text.comments import front_matter_end

_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,500})(?:\|([^\[\]\n]{0,500}))?\]\]")
_HIGHLIGHT = re.compile(r"(?<!\{)==(?![\s=])([^=\n]{1,2000})(?<!\s)==")
_BLOCK_ID = re.compile(r" \^[a-zA-Z0-9-]{1,40}$", re.M)
_TAG_LINE = re.compile(r"^[ \t]*+(?:#(?=[\w/-]*[^\W\d])[\w/-]++[ \t,]*+)++$\n?", re.M)
_LORE_PROPERTY = re.compile(r"^(?:type|tags?|alias(?:es)?):.*\n(?:[ \t-].*\n)*", re.M)
_LONGEST_INDEX_HEADER = 200_000
_DEEPEST_HEADER = 20


def read_longform(files: ProjectFiles, index: str) -> Manuscript:
    """Read the scenes that the index lists. Notes on characters and places are lore, and the rest is left out."""
    header, body = _split_header(files.text(index))
    properties = _properties(header, files.describe(index))
    settings = properties.get("longform") if isinstance(properties, dict) else None
    if not isinstance(settings, dict):
        raise InputError(f"{files.describe(index)} has no settings under `longform`. Open the project in Obsidian.")
    home, stem = posixpath.dirname(index), _stem(index)
    is_single = settings.get("format") == "single"
    title = "".join(_values(settings, "title")) or (stem if is_single else (files.root.resolve() / home).name)
    reader = _Reader(files, ProjectImport(title, " and ".join(_values(properties, "author"))))
    names = [] if is_single and not home else list(islice(files.walk(), MAX_FILES + 1))
    files.check_count(len(names))
    reader.taken.add(index)
    if is_single:
        story = [BinderItem(title, reader.blocks(index))]
    else:
        folder = posixpath.normpath(join_name(home, "".join(_values(settings, "sceneFolder")).strip("/")))
        if folder.split("/")[0] == "..":
            raise InputError(f"{files.describe(index)} keeps its scenes outside {files.root}. Give the whole vault.")
        inside = tuple(join_name(each, "") for each in (home, "" if folder == "." else folder))
        files.check_text_size(name for name, _ in names if name.startswith(inside) and name.lower().endswith(".md"))
        story = reader.scenes(settings.get("scenes"), folder)
        reader.book.leave_out_remark("The index's own words", stem, body)
    for name, kind in names:
        if kind is not EntryKind.FOLDER and name not in reader.taken:
            reader.add_other(name, kind, home)
    manuscript = reader.book.manuscript(story)
    if not manuscript.chapters:
        raise InputError(
            f"{files.describe(index)} is a Longform project, and none of the scenes that it lists has text. "
            "Give the folder that holds the index and its scenes."
        )
    return manuscript


def _stem(name: str) -> str:
    return posixpath.splitext(posixpath.basename(name))[0]


def _split_header(text: str) -> tuple[str, str]:
    """Return the lines between the rules of a note's front matter, and the text after it."""
    end = front_matter_end(text)
    return "".join(text[:end].strip().splitlines(keepends=True)[1:-1]), text[end:]


def _properties(header: str, name: str) -> Any:
    """Parse a note's header. Every value is read as text, so that a scene may be called `1984` or `No`."""
    if len(header) > _LONGEST_INDEX_HEADER:
        raise InputError(f"{name} has a header past the limit of {_LONGEST_INDEX_HEADER:,} characters. Shorten it.")
    yaml = YAML(typ="base", pure=True)
    yaml.max_depth = _DEEPEST_HEADER
    try:
        return yaml.load(header)
    except (YAMLError, TypeError) as error:
        raise InputError(
            f"{name} has a header that is not valid YAML, or is nested deeper than the limit of {_DEEPEST_HEADER} "
            "levels. Correct it in Obsidian."
        ) from error


def _values(properties: Any, *keys: str) -> list[str]:
    """Return the text of properties that may each hold one value or a list."""
    found = [properties.get(key, []) for key in keys] if isinstance(properties, dict) else []
    values = (value for each in found for value in (each if isinstance(each, list) else [each]))
    return [value for value in values if isinstance(value, str) and value]


class _Reader:
    """Reads the notes of a vault, each at most once."""

    def __init__(self, files: ProjectFiles, book: ProjectImport) -> None:
        self._files, self.book = files, book
        self.taken: set[str] = set()
        self._lists: set[int] = set()

    def scenes(self, listed: Any, folder: str) -> list[BinderItem]:
        """Read a list of scenes. A list within it holds those that are indented under the one before."""
        items: list[BinderItem] = []
        if not isinstance(listed, list) or id(listed) in self._lists:  # YAML can name one list many times.
            return items
        self._lists.add(id(listed))
        for entry in listed:
            if isinstance(entry, list):
                (items[-1].children if items else items).extend(self.scenes(entry, folder))
                continue
            if isinstance(entry, dict):  # A name with a colon, typed without quotes.
                entry = " ".join(f"{key}: {value}" for key, value in entry.items() if isinstance(value, str))
            name, kind = self._files.find(f"{folder}/{entry}.md")
            if kind is not EntryKind.FILE:
                self.book.leave_out(f'"{entry}"', LINK_REASON if kind else "the index lists it, but it has no file")
            elif name not in self.taken:
                items.append(BinderItem(entry, self.blocks(name)))
            self.taken.add(name)
        return items

    def blocks(self, name: str) -> list[Block]:
        """Read a note as Markdown, without what only Obsidian understands."""
        title, (header, text) = _stem(name), _split_header(self._files.text(name))
        self.book.leave_out_remark("The properties of notes", title, header)

        def shown(link: re.Match[str]) -> str:
            words = "" if link[1] else link[3] or link[2].partition("#")[0].rpartition("/")[2] or link[2].lstrip("#^")
            if link[1]:
                self.book.leave_out_remark("Embedded files", title, link[0])
            elif words != link[2]:
                self.book.leave_out_remark("The targets of links", title, link[2])
            return words

        self.book.leave_out_remark("Tags", title, "".join(_TAG_LINE.findall(text)))
        text = _BLOCK_ID.sub("", _HIGHLIGHT.sub(r"\1", _LINK.sub(shown, _TAG_LINE.sub("", text))))
        if not text.strip():
            return []
        document = read_markdown(SourceFile(self._files.root / name, "utf-8", data=text.encode("utf-8-sig")))
        return self.book.take_blocks(title, document)

    def add_other(self, name: str, kind: EntryKind, home: str) -> None:
        """Take a file that is no scene as lore, or leave it out. The rest of the vault is named, and not copied."""
        is_inside, folders = name.startswith(join_name(home, "")), name.split("/")[:-1]
        is_note = kind is EntryKind.FILE and name.lower().endswith(".md")
        is_template = any(folder.lower().strip("_ ") == "templates" for folder in folders)
        if is_note and not is_template and self._add_lore(name, folders):
            return
        if not is_inside:
            shared = len(PurePosixPath(posixpath.commonpath([home, name])).parts)
            self.book.leave_out("/".join(name.split("/")[: shared + 1]), "it is outside the project's folder")
        elif kind is EntryKind.LINK:
            self.book.leave_out(name, LINK_REASON)
        else:
            self.book.leave_out(
                name, "the index does not list it as a scene", self._files.text(name) if is_note else ""
            )

    def _add_lore(self, name: str, folders: list[str]) -> bool:
        """A note is lore by the name of a folder that it is in, or by its `type` or a tag."""
        header = _split_header(self._files.opening(name))[0]
        try:
            properties = _properties(lines, name) if (lines := "".join(_LORE_PROPERTY.findall(header))) else None
        except InputError:
            properties = None  # Obsidian too ignores such a header. It is kept with what is left out.
        marks = [word for value in _values(properties, "type", "tags", "tag") for word in re.split(r"[,/ ]+", value)]
        if lore_type := next(filter(None, map(lore_type_of, [*marks, *reversed(folders)])), ""):
            aliases = tuple(_values(properties, "aliases", "alias"))
            self.book.add_lore(lore_type, _stem(name), self.blocks(name), aliases)
        return bool(lore_type)

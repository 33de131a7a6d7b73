"""List the formats that can be imported, and choose the reader for a file."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from pkgutil import resolve_name

from core.errors import InputError
from core.formats.importing.blocks import Document
from core.formats.importing.limits import MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES
from core.formats.importing.readers.source_file import NotTextError, SourceFile
from core.formats.importing.readers.unknown_formats import foreign_signature, foreign_suffix, markup_root


@dataclass(frozen=True)
class ImportFormat:
    """A kind of file, how to recognise it, and the function that reads it."""

    suffixes: tuple[str, ...]
    reader: str
    """`module:function` in this package. It is loaded on use, so that no import waits for another format's parser."""
    zip_members: tuple[str, ...] = ()
    """For a format that is a zip file: members of which any one identifies it, whatever the file is called."""
    in_folders: bool = True
    """Whether such a file in an imported folder is read as a chapter."""


PLAIN_TEXT = ImportFormat(("", ".txt", ".text"), "plain_text:read_plain_text")
MARKDOWN = ImportFormat((".md", ".markdown", ".mdown", ".mkd"), "markdown:read_markdown")
HTML = ImportFormat((".html", ".htm", ".xhtml"), "html:read_html")
RTF = ImportFormat((".rtf",), "rtf:read_rtf")
FORMATS = (
    PLAIN_TEXT,
    MARKDOWN,
    HTML,
    ImportFormat((".epub",), "epub:read_epub", zip_members=("META-INF/container.xml",), in_folders=False),
    ImportFormat((".docx",), "docx:read_docx", zip_members=("_rels/.rels", "word/document.xml")),
    ImportFormat((".odt", ".ott"), "odt:read_odt", zip_members=("content.xml",)),
    ImportFormat((".fodt",), "odt:read_flat_odt"),
    RTF,
)
CHAPTER_SUFFIXES = tuple(suffix for known in FORMATS if known.in_folders for suffix in known.suffixes)

_ZIP_SIGNATURE = b"PK\x03\x04"
_RTF_SIGNATURE = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_SAVE_AS = "Save it as DOCX, EPUB or plain text."


def read_document(path: Path, encoding: str | None) -> Document:
    """Read one file into blocks. Text with a suffix that stands for no format is read as plain text."""
    by_suffix = next((known for known in FORMATS if path.suffix.lower() in known.suffixes), PLAIN_TEXT)
    source = SourceFile(path, encoding, MAX_ARCHIVE_BYTES if by_suffix.zip_members else MAX_TEXT_BYTES)
    reader: Callable[[SourceFile], Document] = resolve_name(f"{__package__}.{_format_of(source, by_suffix).reader}")
    document = reader(source)
    return replace(document, encoding=source.encoding)


def is_zipped_folder(path: Path) -> bool:
    """Whether a file is named as a zip, and is no document under that name."""
    if path.suffix.lower() != ".zip":
        return False
    archive = SourceFile(path, None, MAX_ARCHIVE_BYTES).archive
    return not any(member in archive for known in FORMATS for member in known.zip_members)


def _format_of(source: SourceFile, by_suffix: ImportFormat) -> ImportFormat:
    """Check the format that the suffix suggests against the file's bytes, which count for more."""
    path = source.path
    if _RTF_SIGNATURE.match(source.data):
        return RTF
    is_word = source.data.startswith(_ZIP_SIGNATURE) and "word/document.xml" in source.archive
    if not is_word and (description := foreign_signature(source.data) or foreign_suffix(path)):
        raise NotTextError(f"{path} is {description}. {_SAVE_AS}")
    if not source.data.startswith(_ZIP_SIGNATURE):
        if by_suffix.zip_members:
            raise InputError(f"{path} is damaged, or is not {path.suffix[1:].upper()}. Export or download it again.")
        if by_suffix not in (PLAIN_TEXT, MARKDOWN) or not (root := markup_root(path, source.text)):
            return by_suffix
        if root.lower() == "html":
            return HTML
        raise NotTextError(f"{path} is XML of a kind that SAGA does not read (<{root}>). {_SAVE_AS}")
    for known in FORMATS:
        if any(member in source.archive for member in known.zip_members):
            return known
    if by_suffix.zip_members:
        raise source.archive.damaged("its index is missing")
    raise NotTextError(
        f"{path} is an archive, but no document or project that SAGA reads. Unpack it, and give the folder."
    )

"""Tells a file's format by its bytes, and calls the reader. Only files that need lxml load it."""

from dataclasses import replace
from pathlib import Path

from core.errors import InputError
from core.formats.importing import exported
from core.formats.importing.blocks import Document
from core.formats.importing.limits import MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES
from core.formats.importing.plain import read_plain
from core.formats.importing.text_files import NotTextError, as_text, declared_encoding
from core.storage.files import read_user_bytes

MARKDOWN = (".md", ".markdown", ".mdown", ".mkd")
HTML = (".html", ".htm", ".xhtml")
ARCHIVES = (".docx", ".epub")

_EXPORT = "Save it as DOCX, EPUB or plain text."
_UNREAD = {
    b"%PDF-": "a PDF, which holds pages and not paragraphs",
    b"\xd0\xcf\x11\xe0": "an old Word file (.doc), or one locked with a password",
    b"{\\rtf": "an RTF file",
}


def read_document(path: Path, encoding: str | None) -> Document:
    suffix = path.suffix.lower()
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, path)
    for mark, kind in _UNREAD.items():
        if data.startswith(mark):
            raise NotTextError(f"{path} is {kind}. {_EXPORT}")
    if suffix in ARCHIVES:
        raise InputError(f"{path} is damaged, or is not {suffix[1:].upper()}. Export or download it again.")
    text, used = as_text(data, path, encoding or (declared_encoding(data) if suffix in HTML else None))
    if suffix in HTML:
        from core.formats.importing.pages import read_html

        document = read_html(text, str(path))
    else:
        document = exported.read_export(text) or read_plain(text, is_markdown=suffix in MARKDOWN)
    return replace(document, encoding=used)


def read_bytes(path: Path) -> bytes:
    try:
        is_special = path.exists() and not path.is_file()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if is_special:
        raise NotTextError(f"{path} is not an ordinary file. Give a file or a folder.")
    return read_user_bytes(path, MAX_ARCHIVE_BYTES if path.suffix.lower() in ARCHIVES else MAX_TEXT_BYTES)


def _read_archive(data: bytes, path: Path) -> Document:
    from core.formats.importing.archive import Archive
    from core.formats.importing.epub import read_epub
    from core.formats.importing.word import read_word

    archive = Archive(data, str(path))
    if "META-INF/container.xml" in archive:
        return read_epub(archive)
    if "_rels/.rels" in archive or "word/document.xml" in archive:
        return read_word(archive)
    if "content.xml" in archive and "mimetype" in archive:
        raise NotTextError(f"{path} is an OpenDocument file. {_EXPORT}")
    if path.suffix.lower() in ARCHIVES:
        raise archive.damaged("its index is missing")
    raise NotTextError(f"{path} is an archive, but neither DOCX nor EPUB. Unpack it, or save it as DOCX or plain text.")

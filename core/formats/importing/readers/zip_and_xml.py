"""Read the zip files and XML inside DOCX and EPUB, within limits and with no entity expanded."""

import re
import zlib
from html.entities import html5
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from core.errors import InputError
from core.formats.importing.limits import (
    MAX_ATTRIBUTES,
    MAX_ELEMENTS,
    MAX_FILES,
    MAX_MARKUP_DEPTH,
    MAX_PARAGRAPHS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
)
from core.text.decoding import decode_any
from core.text.printable import printable

Element = etree._Element

ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError)
_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")
_DOCTYPE = re.compile(r"<!DOCTYPE[^>\[]{0,500}(?:\[.{0,100000}?\]\s*)?>", re.DOTALL)
_PARAGRAPH = re.compile(r"<(?:\w{1,20}:)?[pP][\s/>]")
_NAMED_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w{1,32};)")


class MarkupBudget:
    """Counts the markup in all the parts of one file, and refuses too much of it before it is parsed."""

    def __init__(self) -> None:
        self._elements = self._attributes = self._paragraphs = 0

    def spend(self, text: str, name: str) -> None:
        """Count one more part. Raises InputError if that passes a limit."""
        self._elements += text.count("<") - text.count("</")
        self._refuse_past(self._elements, MAX_ELEMENTS, "elements", name)
        self._attributes += text.count('="') + text.count("='")
        self._refuse_past(self._attributes, MAX_ATTRIBUTES, "attributes", name)
        self._paragraphs += len(_PARAGRAPH.findall(text))
        self._refuse_past(self._paragraphs, MAX_PARAGRAPHS, "paragraphs", name)

    @staticmethod
    def _refuse_past(count: int, limit: int, what: str, name: str) -> None:
        if count > limit:
            raise InputError(f"{name} has more than the limit of {limit:,} {what}. Save it as plain text.")


class Archive:
    """A zip file in memory. Only the members that are read count towards the limit, so pictures cost nothing."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.budget = MarkupBudget()
        self._allowance = MAX_UNPACKED_BYTES
        try:
            self._zip = ZipFile(BytesIO(data))
        except ZIP_FAULTS as error:
            raise self.damaged("it cannot be unpacked") from error
        if len(self._zip.infolist()) > MAX_FILES:
            raise InputError(f"{name} holds more than the limit of {MAX_FILES:,} files. Save it as plain text.")
        self._members = {info.filename.replace("\\", "/").lower(): info for info in self._zip.infolist()}

    def __contains__(self, member: str) -> bool:
        return member.lower() in self._members

    def names(self) -> list[str]:
        """List the members, as they are spelled."""
        return [info.filename.replace("\\", "/") for info in self._members.values()]

    def damaged(self, cause: str) -> InputError:
        """Make the error that says why this file cannot be read."""
        return InputError(f"{self.name} is damaged: {printable(cause)}. Export or download it again.")

    def read(self, member: str) -> bytes:
        """Unpack a member. Its name's case does not matter."""
        if member not in self:
            raise self.damaged(f"{member} is missing")
        info = self._members[member.lower()]
        if info.flag_bits & 1:
            raise InputError(f"{self.name} is locked with a password. Save a copy without one.")
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise self.damaged(f"{member} is compressed in a way that the format does not allow")
        self._allowance -= info.file_size
        if self._allowance < 0:
            limit = MAX_UNPACKED_BYTES // MEGABYTE
            raise InputError(f"{self.name} unpacks to more than the limit of {limit} MB. Save it as plain text.")
        try:
            with self._zip.open(info) as file:
                # A size is given so that a member which understates its own is never unpacked whole.
                return file.read(info.file_size + 1)
        except ZIP_FAULTS as error:
            raise self.damaged(f"{member} cannot be unpacked") from error

    def tree(self, member: str, *, is_html: bool = False) -> Element:
        """Unpack a member and parse it as XML or HTML."""
        return parse_markup(
            self.text(member), f"{self.name} ({printable(member)})", is_html=is_html, budget=self.budget
        )

    def text(self, member: str) -> str:
        """Unpack a member and decode it."""
        return self.decoded(self.read(member), member)

    def decoded(self, data: bytes, member: str) -> str:
        """Decode what a member holds."""
        try:
            return decode_any(data).text
        except ValueError as error:
            raise self.damaged(f"{member} is not text") from error


def parse_markup(text: str, name: str, *, is_html: bool, budget: MarkupBudget | None = None) -> Element:
    """Parse XML or HTML into a tree whose tags have no namespace. HTML may be ill-formed, as in many EPUBs."""
    damaged = InputError(f"{name} is damaged: its markup cannot be read. Export or download it again.")
    (budget or MarkupBudget()).spend(text, name)
    text = _DECLARATION.sub("", text, count=1)
    if (start := text.find("<!DOCTYPE", 0, 2_000)) >= 0 and (doctype := _DOCTYPE.match(text, start)):
        text = text[:start] + text[doctype.end() :]
    source = _NAMED_ENTITY.sub(_numeric, printable(text)).encode()
    strict = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(source, strict)
    except etree.XMLSyntaxError as error:
        _refuse_past_parser_limits(str(error), name)
        if not is_html:
            raise damaged from error
        root = _forgiving(source, name, damaged)
    for element in root.iter(etree.Element):
        element.tag = str(element.tag).rpartition("}")[2]
    return root


def attribute(element: Element | None, name: str, default: str = "") -> str:
    """Return an attribute, in whatever namespace it is."""
    if element is not None:
        for key, value in element.items():
            if key == name or key.endswith((f"}}{name}", f":{name}")):
                return value
    return default


def text_of(element: Element | None) -> str:
    """Return all the text inside an element, on one line."""
    return "" if element is None else " ".join(printable("".join(element.itertext())).split())


def _forgiving(source: bytes, name: str, damaged: InputError) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True)
    # HTML has no empty <title/> or <script/>: either would swallow the rest of the page.
    source = re.sub(rb"<(title|script|style)\b[^<>]*/>", b"", source)
    # The parser drops what follows the end of the page, which a browser shows.
    source = re.sub(rb"(?i)</(?:body|html)\s*>", b"", source)
    root = etree.fromstring(source + b"<p></p>", parser)
    for fault in parser.error_log:
        _refuse_past_parser_limits(fault.message, name)
        if fault.level == etree.ErrorLevels.FATAL:
            raise damaged
    if root is None:
        raise damaged
    for element in root.iter(etree.Element):
        if not str(element.tag).isalnum():
            element.tag = "span"
    return root


def _refuse_past_parser_limits(message: str, name: str) -> None:
    if "too long" in message or ("huge" in message.lower() and "depth" not in message):
        raise InputError(f"{name} has a paragraph or a tag that is over the limit of 10 MB. Save it as plain text.")
    if "depth" in message:
        raise InputError(f"{name} is nested deeper than the limit of {MAX_MARKUP_DEPTH} levels. Save it as plain text.")


def _numeric(entity: re.Match[str]) -> str:
    """HTML's names become numbers. Any other stays in the text as it was typed."""
    characters = html5.get(entity[1])
    return "".join(f"&#{ord(character)};" for character in characters) if characters else f"&amp;{entity[1]}"

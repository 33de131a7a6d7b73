"""Find the parts of a DOCX file by their relationships, since their names are the saving program's choice."""

import posixpath
from email import message_from_bytes, policy
from urllib.parse import unquote

from core.formats.importing.blocks import Document
from core.formats.importing.readers.html import parse_html
from core.formats.importing.readers.plain_text import parse_plain_text
from core.formats.importing.readers.zip_and_xml import Archive, Element

_USUAL_MAIN = "word/document.xml"


class DocxParts:
    """The main document of a DOCX file, and the parts that it refers to."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        package = self._links("")
        found = [member for kind, member in package.values() if kind == "officeDocument" and member in archive]
        main = found[0] if found else _USUAL_MAIN
        body = archive.tree(main).find("body")
        if body is None:
            raise archive.damaged("it holds no Word document")
        self.body: Element = body
        self._folder, self._related = posixpath.dirname(main), self._links(main)
        self._kinds = [*self._related.values(), *package.values()]

    def trees(self, kind: str, usual_name: str = "") -> list[Element]:
        """Parse the parts of one kind, such as "footnotes". If no relationship names one, try its usual name."""
        usual = posixpath.normpath(posixpath.join(self._folder, usual_name or f"{kind}.xml"))
        members = dict.fromkeys(member for found, member in self._kinds if found == kind) or [usual]
        return [self._archive.tree(member) for member in members if member in self._archive]

    def tree(self, kind: str, usual_name: str = "") -> Element | None:
        """Parse the first part of one kind, if there is any."""
        return next(iter(self.trees(kind, usual_name)), None)

    def inserted_file(self, link: str) -> tuple[str, Document | None]:
        """Read a file that Word merges into the text on opening. Return its name, and None for a format not read."""
        member = self._related.get(link, ("", ""))[1]
        suffix, name = posixpath.splitext(member)[1].lower(), posixpath.basename(member)
        if member not in self._archive:
            return name, None
        if suffix == ".txt":
            return name, parse_plain_text(self._archive.text(member))
        if suffix in (".html", ".htm", ".xhtml"):
            return name, parse_html(self._archive.text(member), f"{self._archive.name} ({name})", self._archive.budget)
        if suffix in (".mht", ".mhtml"):
            page = message_from_bytes(self._archive.read(member), policy=policy.default).get_body(("html",))
            if page and isinstance(data := page.get_payload(decode=True), bytes):
                text = self._archive.decoded(data, member)
                return name, parse_html(text, f"{self._archive.name} ({name})", self._archive.budget)
        return name, None

    def _links(self, source: str) -> dict[str, tuple[str, str]]:
        """The kind and the member of each of a part's relationships, by its id."""
        folder, name = posixpath.split(source)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = self._archive.tree(listing).iter("Relationship") if listing in self._archive else ()
        return {
            link.get("Id", ""): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/"),
            )
            for link in links
            if link.get("TargetMode") != "External"
        }

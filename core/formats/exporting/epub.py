"""Write EPUB 3: a page for each section, and a table of contents for new reading apps and for old ones."""

import uuid
from datetime import UTC, datetime
from functools import cache
from io import BytesIO
from itertools import groupby
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from jinja2 import Environment, PackageLoader, StrictUndefined

from core.formats.exporting.cover import Cover
from core.formats.exporting.edition import Edition, Section, plain_title
from core.formats.importing.saga_export import GENERATOR
from core.formats.markup import read_runs

_IDENTIFIERS = uuid.UUID("5f0c8a52-6d1e-4b0b-9a57-3c1f6f1d2e74")


def as_epub(edition: Edition, cover: Cover | None = None) -> bytes:
    """Return the edition as an EPUB file."""
    sides = (("frontmatter", edition.front), ("bodymatter", edition.chapters), ("backmatter", edition.back))
    pages = [
        {"id": f"{side}-{number}", "side": side, "section": section, "title": plain_title(section)}
        for side, sections in sides
        for number, section in enumerate(sections, 1)
    ]
    values = {
        "book": edition,
        "cover": cover,
        "pages": pages,
        "listed": [page for page in pages if page["title"]],
        "generator": GENERATOR,
        "contents": "目录" if edition.is_chinese else "Contents",
        # The same for every draft, so that a reading app takes a new export for the same book.
        "identifier": uuid.uuid5(_IDENTIFIERS, f"{edition.title}\n{edition.subtitle}\n{edition.author}").urn,
        "modified": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
    }
    template = _templates().get_template
    names = ["package.opf", "toc.ncx", "nav.xhtml", "title.xhtml", "style.css", *["cover.xhtml"] * bool(cover)]
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/epub+zip", ZIP_STORED)
        archive.writestr("META-INF/container.xml", template("container.xml").render())
        for name in names:
            archive.writestr(f"EPUB/{name}", template(name).render(values))
        for page in pages:
            archive.writestr(f"EPUB/{page['id']}.xhtml", template("section.xhtml").render(values, page=page))
        if cover:
            archive.writestr(f"EPUB/cover.{cover.suffix}", cover.data, ZIP_STORED)
    return output.getvalue()


def _by_kind(section: Section) -> list[tuple[str, list[str]]]:
    groups = groupby(section.paragraphs, key=lambda paragraph: paragraph.kind)
    return [(kind.name, [paragraph.text for paragraph in group]) for kind, group in groups]


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("core.formats.exporting"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"runs": read_runs, "by_kind": _by_kind}
    return environment

"""Write random manuscripts in every format, with words that each occur once and say what must become of them.

A template's {s} is a word of the story, {p} a private one that no reader may see, and {k} one to be kept anywhere.
"""

import re
from itertools import count
from zipfile import ZipFile

from tests.support import projects
from tests.support.projects import Item, write_files

MARKED_WORD = re.compile(r"[spk]q[a-j]+z")
PROSE = ["She saw {s} and {s} by the wall.", '"Is it {s}?" he said.', "林远看见{s}了。", "It was 100%% {s}, or \\ so."]
LOOKALIKES = [
    ":::{s} is turning:::",
    "She saw <a {s} on the sea> and {{-10 {s}}} fell.",
    "[{s}]: {s}.",
    "| {s} | {s} |",
]
ODD_LINES = ["{k}", "* * *", "THE END", "Contents", "Part 2: {k}", "Chapter 1", "Notes", "Outline", "7", "by {k}", ""]
MARKDOWN = [
    *PROSE[:3],
    *LOOKALIKES,
    "It was {s}. <!-- {p} --> And {s} %%{p}%% too.",
    "<!--\n# {p}\n\nChapter 9\n\n{p} %% {p}\n-->",
    "%%\n# {p}\n\n* * *\n\n<!-- {p}\n%%",
    "%%{p}%% She left {s}.{{>>{p}<<}}",
    "> It said {s}.\n> <!-- {p} -->\n> And {s}.",
    "He read it.\n\n```{k} {k}\nIt was {s}.\n```",
    "::: {k}\nIt was {s}.\n:::",
    "![{k}](data:image/png;base64,AAAA) It was {s}.",
    "It was {s}.[^1]\n\n[^1]: So {k}. %%{p}%%",
    "- It was {s}.\n- It was *{s}* and <b>{s}</b>.",
]
HTML = [
    "<p>It was {s} <em>and {s}</em>.<!-- {p} --></p>",
    "<p>It was <del>{p}</del> {s} <span style='display: none'>{p}</span><s>{p}</s>.</p>",
    "<p>It was <ruby>{s}<rt>{k}</rt></ruby><a epub:type='noteref'>{k}</a>.<img alt='{k}'/></p>",
    "<div>It was {s}.<blockquote>And {s}.</blockquote>So {s}.</div>",
    "<table><tr><td>It was {s}.</td><td>And {s}.</td></tr></table>",
    "<svg><text>{k}</text></svg><template>{k}</template><aside epub:type='footnote'>{k}</aside>",
    "<p>It was {s} &lt;!-- {s} --&gt; and %% {s} %% too.</p>",
    "<p>It was {s}.<br>And {s}.",
]
_RUN = "<r><t>It was {s}.</t></r>"
DOCX = [
    f"<p>{_RUN}<r><rPr><strike/></rPr><t>{{p}}</t></r><r><rPr><vanish/></rPr><t>{{p}}</t></r></p>",
    f"<p><ins>{_RUN}</ins><del><r><delText>{{p}}</delText></r></del><hyperlink>{_RUN}</hyperlink></p>",
    "<p><r><AlternateContent><Choice><symEx/></Choice><Fallback><t>So {s}.</t></Fallback></AlternateContent></r></p>",
    f"<p>{_RUN}<r><drawing><docPr descr='{{k}}'/><txbxContent><p>{_RUN}</p></txbxContent></drawing></r></p>",
    f"<tbl><tr><tc><p>{_RUN}</p></tc><tc><p>{_RUN}</p><tbl><tr><tc><p>{_RUN}</p></tc></tr></tbl></tc></tr></tbl>",
    f"<sdt><sdtContent><p><r><ruby><rt><r><t>{{k}}</t></r></rt><rubyBase>{_RUN}</rubyBase></ruby></r></p></sdtContent></sdt>",
    f"<p><pPr><rPr><del/></rPr></pPr>{_RUN}</p><p>{_RUN}</p>",
    "<p><r><t>It was {s} &lt;!-- {s} --&gt; and %% {s} %% too.</t></r></p>",
]
ODT = [
    "<text:p>It was {s}<office:annotation><text:p>{p}</text:p></office:annotation> and {s}.</text:p>",
    "<text:p>So {s}<text:note><text:note-body><text:p>{k}</text:p></text:note-body></text:note>.</text:p>",
    "<text:list><text:list-item><text:p>It was <text:span>{s}</text:span>.</text:p></text:list-item></text:list>",
    "<text:p>So {s}.<draw:frame><draw:desc>{k}</draw:desc><text:p>And {s}.</text:p></draw:frame></text:p>",
    "<text:p>It was <text:ruby><text:ruby-base>{s}</text:ruby-base>"
    "<text:ruby-text>{k}</text:ruby-text></text:ruby>.</text:p>",
    "<table:table-row><table:table-cell><text:p>So {s}.</text:p></table:table-cell>"
    "<table:table-cell><text:p>{s}.</text:p></table:table-cell></table:table-row>",
    "<text:section text:display='none'><text:p>{p}</text:p></text:section>",
]
RTF = [
    r"It was {s} {{\v {p}}} and {{\i {s}}}.\par ",
    r"So {s}{{\footnote {k}}}{{\*\annotation {p}}}.\par ",
    r"It was {{\deleted {p}}} {s} <!-- {s} -->.\par ",
    r"{{\header {p}}}It was {{\strike {p}}} {s}.{{\shp{{\*\shpinst{{\shptxt And {s}.}} }} }}\par ",
    r"\intbl It was {s}.\cell And {s}.\cell\row\pard ",
]
SCRIVENER = [
    "<$Scr_Ps::0>It was {s}{{\\Scrv_annot \\text={p}\n{p}\\end_Scrv_annot}} and {s}.<!$Scr_Ps::0>",
    "It was {s}.{{\\Scrv_fn={k}\\end_Scrv_fn}}",
]


class Writer:
    """Fills templates with new words. If it `is_wild`, it adds lines that make the book's shape unpredictable."""

    def __init__(self, random, is_wild):
        self.words = []
        self._random, self._is_wild, self._numbers = random, is_wild, count()

    def fill(self, template):
        def word(match):
            self.words.append(f"{match[1]}q{''.join(chr(97 + int(digit)) for digit in str(next(self._numbers)))}z")
            return self.words[-1]

        return re.sub(r"\{([spk])\}", word, template).replace("{{", "{").replace("}}", "}")

    def body(self, pieces, line="{}", gap="\n\n"):
        chosen = [line.replace("{}", PROSE[0]), *self._random.choices(pieces, k=self._random.randint(1, 5))]
        for odd in self._random.choices(ODD_LINES, k=2 * self._is_wild):
            chosen.insert(self._random.randint(0, len(chosen)), line.replace("{}", odd))
        return self.fill(gap.join(chosen))

    def chapters(self, heading, pieces, line="{}", gap="\n\n"):
        return [
            self.fill(heading.replace("{}", f"Chapter {n}")) + gap + self.body(pieces, line, gap) for n in (1, 2, 3)
        ]


def zip_file(path, members):
    with ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def word_file(path, body, **parts):
    """Write a DOCX file. Each part is given as its kind of relationship and its text, and gets an unusual name."""
    names = {kind: f"{kind}2.{'html' if kind == 'aFChunk' else 'xml'}" for kind in parts}
    links = "".join(f'<Relationship Id="{kind}" Type="x/{kind}" Target="{name}"/>' for kind, name in names.items())
    members = {f"word/{names[kind]}": text for kind, text in parts.items()}
    members["word/_rels/document.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zip_file(path, members | {"word/document.xml": f"<document><body>{body}<sectPr/></body></document>"})


def _text(folder, writer):
    pieces = [*PROSE, *LOOKALIKES, "It was <!-- {s} --> and %%{s}%% too."]
    return write_files(folder, {"a.txt": "\n\n".join(writer.chapters("{}", pieces))}) / "a.txt"


def _markdown(folder, writer):
    top = writer.fill("---\ntags: [{k}]\n---\n<!-- {p} -->\n\n# Preface\n\nFor {k}. %%{p}%%")
    return write_files(folder, {"a.md": "\n\n".join([top, *writer.chapters("# {} %%{p}%%", MARKDOWN)])}) / "a.md"


def _pages(writer):
    return writer.chapters("<h1>{}</h1>", HTML, "<p>{}</p>", "")


def _html(folder, writer):
    page = f"<html><body>{''.join(_pages(writer))}</body></html>{writer.fill('<p>And {s}.</p>')}"
    return write_files(folder, {"a.html": page}) / "a.html"


def _epub(folder, writer):
    pages = [*_pages(writer), writer.fill("<p>Cut {p}.</p>")]
    members = {f"{n}.xhtml": f"<html xmlns:epub='e'><body>{page}</body></html>" for n, page in enumerate(pages)}
    items = "".join(f'<item id="{name}" href="{name}" media-type="application/xhtml+xml"/>' for name in members)
    spine = "".join(f'<itemref idref="{name}"/>' for name in list(members)[:-1])
    members["a.opf"] = f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>"
    members["META-INF/container.xml"] = '<container><rootfile full-path="a.opf"/></container>'
    return zip_file(folder / "a.epub", members)


def _docx(folder, writer):
    line = "<p><r><t>{}</t></r></p>"
    body = "".join(writer.chapters(line, DOCX, line, ""))
    chunk = writer.fill("<p>It was {s}.</p>")
    body += writer.fill(f"<altChunk id='aFChunk'/><p><pPr><rPr><del/></rPr></pPr>{_RUN}</p>")
    kinds = {"footnotes": "{k}", "endnotes": "{k}", "comments": "{p}", "header": "{p}", "footer": "{p}"}
    parts = {kind: writer.fill(f"<part>{line.replace('{}', word)}</part>") for kind, word in kinds.items()}
    return word_file(folder / "a.docx", body, aFChunk=chunk, **parts)


def _folder(folder, writer):
    headed = writer.chapters("---\ntags: [{p}]\n---\n# {}", MARKDOWN)
    files = {f"ch{n}.md": text for n, text in enumerate(headed, 1)}
    files |= {f"Chapter 4/{n}.md": writer.fill("---\nat: {p}\n---\n") + writer.body(MARKDOWN) for n in (1, 2)}
    others = ("ch1_old.md", "Makefile", "archives/ch1.txt", "world.md", "Outline.md")
    return write_files(folder / "a", files | {name: writer.fill("It was {p}.") for name in others})


def _odt(folder, writer):
    return projects.odt(
        folder / "a.odt", "".join(writer.chapters("<text:h>{}</text:h>", ODT, "<text:p>{}</text:p>", ""))
    )


def _rtf(folder, writer):
    body = "".join(writer.chapters(r"{}\par ", RTF, r"{}\par ", ""))
    return write_files(folder, {"a.rtf": projects.rtf(body)}) / "a.rtf"


def _scrivener(folder, writer):
    draft = [
        Item(f"Chapter {n}", None, [Item(writer.fill("{k}"), writer.body([*PROSE, *LOOKALIKES, *SCRIVENER], gap="\n"))])
        for n in (1, 2)
    ]
    draft.append(Item("Cut", writer.fill("{p}"), included=False, files={"synopsis.txt": writer.fill("{p}")}))
    return projects.scrivener(folder, draft, Item("Trash", None, [Item("Old", writer.fill("{p}"))], kind="TrashFolder"))


def _novelwriter(folder, writer):
    pieces = [*PROSE, "% {p}", "%Synopsis: {p}", "@pov: {p}", "So [i]{s}[/i] ~~{p}~~.\n%Footnote.a: {k}", "### {s}"]
    novel = [Item(f"Chapter {n}", text) for n, text in enumerate(writer.chapters("## {}", pieces), 1)]
    return projects.novelwriter(folder, [*novel, Item("Cut", writer.fill("{p}"), included=False)])


def _longform(folder, writer):
    notes = {f"{name}.md": writer.body([*MARKDOWN, "It was [[{k}|{s}]]. ![[{k}]]"]) for name in ("Dawn", "Dusk")}
    return projects.longform(folder, ["Dawn", "Dusk"], notes | {"Scraps.md": writer.fill("{p}")})


FORMATS = {
    write.__name__[1:]: write
    for write in (_text, _markdown, _html, _epub, _docx, _folder, _odt, _rtf, _scrivener, _novelwriter, _longform)
}

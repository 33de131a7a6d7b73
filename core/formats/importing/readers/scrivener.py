"""Read a Scrivener project: a `.scrivx` file that lists the binder, and an RTF file for each document."""

import posixpath
import re
from collections.abc import Iterator

from core.errors import InputError
from core.formats.importing.blocks import Block
from core.formats.importing.limits import MAX_UNPACKED_BYTES
from core.formats.importing.manuscript import Manuscript
from core.formats.importing.readers.binder import LINK_REASON, BinderItem, ProjectImport, lore_type_of
from core.formats.importing.readers.paragraphs import Span, StyledParagraph, StyledText, styled_document
from core.formats.importing.readers.project_files import EntryKind, ProjectFiles, join_name
from core.formats.importing.readers.rtf import parse_rtf
from core.formats.importing.readers.rtf_syntax import check_rtf_size
from core.formats.importing.readers.zip_and_xml import Element, parse_markup, text_of

_FILES = {
    "text": ("Data/{}/content.rtf", "Docs/{}.rtf"),
    "notes": ("Data/{}/notes.rtf", "Docs/{}_notes.rtf"),
    "synopsis": ("Data/{}/synopsis.txt", "Docs/{}_synopsis.txt"),
    "comments": ("Data/{}/content.comments", "Docs/{}.comments"),
}
"""Under `Files/`, in version 3 and in older ones."""
_FOLDERS = ("Folder", "DraftFolder", "ResearchFolder", "TrashFolder")
_ICONS = {"character": "Character", "location": "Location"}
# Scrivener keeps its own markup in the text, where RTF takes it for words.
_MARKUP = re.compile(
    r"<!?\$Scr(?:_\w{1,8}::\d{1,4}|KeepWithNext\w{0,20})>|\{\$SCRImageLink[^{}]{0,1000}\}"
    r"|\{\\Scrv_(?P<opens>annot|fn|ps)(?:\s*\\color=\{[^{}]{0,200}\})?(?:\s*\\text=|=)?"
    r"|\\end_Scrv_(?P<closes>annot|fn|ps)\}"
)
_HEADING_TAG = re.compile(r"<\$Scr_H::([1-9])>")


def read_scrivener(files: ProjectFiles, index: str) -> Manuscript:
    """Read the documents of the draft folder that are included in compiling. Character and place sheets are lore."""
    root = parse_markup(files.text(index), files.describe(index), is_html=False)
    items = list(root.iter("BinderItem"))
    if root.tag != "ScrivenerProject":
        raise InputError(f"{files.describe(index)} is not a Scrivener project. Give the .scriv folder.")
    files.check_count(len(items))
    reader = _Reader(files, index, root)
    reader.check_size(items)
    story: list[BinderItem] = []
    for item in root.iterfind("Binder/BinderItem"):
        if item.get("Type") == "DraftFolder":
            draft = reader.story(item)
            story += [BinderItem(draft.title, draft.blocks)] * bool(draft.blocks) + draft.children
        else:
            reader.add_other(item, "", "")
    manuscript = reader.book.manuscript(story)
    if not manuscript.chapters:
        raise InputError(
            f"{files.describe(index)} is a Scrivener project with no text to compile in its draft folder. "
            'Give the whole .scriv folder or a zipped backup, and tick "Include in Compile" for its chapters.'
        )
    return manuscript


def _children(item: Element) -> Iterator[Element]:
    return item.iterfind("Children/BinderItem")


def _is_included(item: Element) -> bool:
    return text_of(item.find("MetaData/IncludeInCompile")).lower() in ("yes", "true")


def _title(item: Element) -> str:
    return text_of(item.find("Title"))


class _Reader:
    """Reads the binder's items, each with the files that belong to it."""

    def __init__(self, files: ProjectFiles, index: str, root: Element) -> None:
        self._files, self._folder = files, join_name(posixpath.dirname(index), "Files")
        self._templates = text_of(root.find("TemplateFolderUUID")) or text_of(root.find("TemplateFolderID"))
        self._has_marks = root.find(".//IncludeInCompile") is not None
        title, author = self._compile_settings(join_name(posixpath.dirname(index), "Settings/compile.xml"))
        self.book = ProjectImport(title or posixpath.splitext(posixpath.basename(index))[0], author)
        if not self._has_marks:
            self.book.notices.append("No document is marked to be compiled, so the whole draft folder was taken.")

    def _compile_settings(self, name: str) -> tuple[str, str]:
        if not (text := self._files.text(name)):
            return "", ""
        settings = parse_markup(text, self._files.describe(name), is_html=False)
        return text_of(settings.find(".//MetaData/ProjectTitle")), text_of(settings.find(".//MetaData/Authors/Author"))

    def _name(self, item: Element, part: str) -> str:
        uuid = item.get("UUID")
        return f"{self._folder}/{_FILES[part][uuid is None].format(uuid or item.get('ID', ''))}"

    def check_size(self, items: list[Element]) -> None:
        """Hold all the documents together to the limits of one RTF file, before any of them is parsed."""
        names = [self._name(item, part) for item in items for part in _FILES]
        check_rtf_size(
            b"".join(self._files.read_all(names, MAX_UNPACKED_BYTES)).decode("latin-1"), str(self._files.root)
        )

    def story(self, item: Element) -> BinderItem:
        """Read an item of the draft. One that is not compiled keeps its place, as those under it may be."""
        title, blocks = _title(item), []
        is_compiled = _is_included(item) or not self._has_marks
        if (
            lore_type_of(title)
            and self._has_marks
            and not any(map(_is_included, item.iterfind(".//BinderItem")))
            and item.get("Type") == "Folder"
        ):
            self.add_other(item, "", "")
            return BinderItem("")
        if is_compiled and item.get("Type", "Text") in (*_FOLDERS, "Text"):
            blocks = self._blocks(item)
        else:
            self._leave_out(item, "it is not included in compiling")
        children = [self.story(child) for child in _children(item)]
        children = [child for child in children if child.title or child.blocks or child.children]
        if not (is_compiled or children or item.get("Type") == "DraftFolder"):
            self.book.leave_out(f'"{title or "Untitled"}"', "it is not included in compiling")
            title = ""
        return BinderItem(title, blocks, children, item.get("Type") in _FOLDERS)

    def add_other(self, item: Element, lore_type: str, reason: str) -> None:
        """Take an item outside the draft as lore, or leave it out. The other two arguments are its folder's."""
        if item.get("Type") == "TrashFolder":
            reason = "it is in the trash"
        elif self._templates and self._templates == item.get("UUID", item.get("ID")):
            reason = "it is a template"
        icon = text_of(item.find("MetaData/IconFileName")).lower()
        lore_type = next((kind for word, kind in _ICONS.items() if icon.startswith(word)), lore_type)
        if item.get("Type") == "Text" and lore_type and not reason and not lore_type_of(_title(item)):
            synopsis = self._files.text(self._name(item, "synopsis")).strip()
            blocks = self._blocks(item, with_synopsis=False)
            self.book.add_lore(lore_type, _title(item), blocks + [Block(synopsis)] * bool(synopsis))
        else:
            self._leave_out(item, reason or "it is outside the draft folder")
        for child in _children(item):
            self.add_other(child, lore_type_of(_title(item)) or lore_type, reason)

    def _leave_out(self, item: Element, reason: str) -> None:
        try:
            comments = [text for text, _ in self._comments(item)]
            synopsis = self._files.text(self._name(item, "synopsis"))
            texts = [self._all_text(item, "text"), synopsis, self._all_text(item, "notes"), *comments]
        except InputError:  # A damaged file in the trash must not keep the book out.
            self.book.leave_out(f'"{_title(item) or "Untitled"}"', f"{reason}, and its text cannot be read")
            return
        text = "\n\n".join(filter(None, map(str.strip, texts)))
        if text or item.get("Type") not in _FOLDERS:
            self.book.leave_out(f'"{_title(item) or "Untitled"}"', reason, text)

    def _blocks(self, item: Element, *, with_synopsis: bool = True) -> list[Block]:
        title, text = _title(item) or "Untitled", self._rtf(item, "text")
        self.book.add_footnotes([note.text for note in text.notes])
        text.notes = []
        for words, is_footnote in self._comments(item):
            if is_footnote:
                self.book.add_footnotes([words])
            else:
                self.book.leave_out_remark("Comments", title, words)
        if with_synopsis:
            self.book.leave_out_remark("Synopses", title, self._files.text(self._name(item, "synopsis")))
        self.book.leave_out_remark("Document notes", title, self._all_text(item, "notes"))
        return self.book.take_blocks(title, styled_document(text, self._files.root))

    def _all_text(self, item: Element, part: str) -> str:
        return self._rtf(item, part).all_text()

    def _rtf(self, item: Element, part: str) -> StyledText:
        name = self._name(item, part)
        if part == "text" and self._files.find(name)[1] is EntryKind.LINK:
            self.book.leave_out(f'The text of "{_title(item)}"', LINK_REASON)
        data = self._files.read(name)
        text = parse_rtf(data, f'{self._files.describe(name)}, "{_title(item)[:60]}",', self._files.named_encoding)
        _take_markup(text)
        return text

    def _comments(self, item: Element) -> Iterator[tuple[str, bool]]:
        """Yield the comments of the inspector, each with whether it is a footnote."""
        name = self._name(item, "comments")
        if source := self._files.text(name).strip():
            for comment in parse_markup(source, self._files.describe(name), is_html=False).iter("Comment"):
                words = (comment.text or "").strip()
                if words.startswith("{\\rtf"):
                    words = parse_rtf(words.encode(), self._files.describe(name)).all_text()
                yield _MARKUP.sub("", words), comment.get("Footnote") == "Yes"


def _take_markup(text: StyledText) -> None:
    """Remove Scrivener's tags, and move inline annotations and footnotes out of the body. They may span paragraphs."""
    body: list[StyledParagraph] = []
    target: list[StyledParagraph] | None = None
    kept: list[Span] = []
    for paragraph in text.body:
        whole = paragraph.text
        marks = list(_MARKUP.finditer(whole))
        if not marks and target is None:
            body.append(paragraph)
            continue
        if heading := _HEADING_TAG.search(whole):
            paragraph.level = int(heading[1])
        had_aside = target is not None
        pieces = _split_spans(paragraph.spans, [place for mark in marks for place in mark.span()])
        for piece, mark in zip(pieces[::2], [*marks, None], strict=True):
            if target is None:
                kept += piece
            else:
                target.append(StyledParagraph(piece))
            if mark and mark["opens"] in ("annot", "fn"):
                target, had_aside = text.comments if mark["opens"] == "annot" else text.notes, True
            elif mark and mark["closes"] in ("annot", "fn"):
                target = None
        if target is None:
            paragraph.spans, kept = kept, []
            if paragraph.text.strip() or not had_aside:
                body.append(paragraph)
    text.body = [*body, StyledParagraph(kept)]


def _split_spans(spans: list[Span], cuts: list[int]) -> list[list[Span]]:
    """Cut the spans at these places in their text, which are in order."""
    pieces: list[list[Span]] = [[]]
    start = 0
    for text, style in spans:
        done = 0
        while len(pieces) <= len(cuts) and (cut := cuts[len(pieces) - 1] - start) <= len(text):
            pieces[-1].append((text[done:cut], style))
            pieces.append([])
            done = cut
        pieces[-1].append((text[done:], style))
        start += len(text)
    return pieces

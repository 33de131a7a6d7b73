"""Build small RTF and ODT files, and projects of Scrivener, novelWriter and Longform, as those programs write them."""

import json
import shutil
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

_NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:{prefix}"' for prefix in ("office", "style", "text", "table", "draw", "fo", "dc", "xlink")
)


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(folder):
    """Make a backup that holds the folder itself, as Scrivener does."""
    return Path(shutil.make_archive(f"{folder}.bak", "zip", folder.parent, folder.name))


def rtf_text(text):
    """Escape text for RTF. A line feed ends a paragraph."""
    text = text.replace("\\", "\\\\").replace("{", "\\{").replace("}", "\\}").replace("\n", "\\par\n")
    units = memoryview(text.encode("utf-16")[2:]).cast("h")
    return "".join(chr(unit) if 0 <= unit < 128 else f"\\u{unit}?" for unit in units)


def rtf(body, header=r"\ansicpg1252{\fonttbl{\f0\fcharset0 Times;}}"):
    return f"{{\\rtf1\\ansi\\deff0{header}\n{body}}}".encode("latin-1")


def odt(path, body, automatic="", styles=""):
    """Write an ODT file whose `office:text` is this XML."""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr("styles.xml", f"<office:document-styles {_NAMESPACES}>{styles}</office:document-styles>")
        archive.writestr("content.xml", flat_odt(body, automatic))
    return path


def flat_odt(body, automatic=""):
    return (
        f"<office:document {_NAMESPACES}><office:automatic-styles>{automatic}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document>"
    )


@dataclass
class Item:
    """A document of a binder, or a folder if it has no text. `kind` is Scrivener's type, or novelWriter's class."""

    title: str
    text: str | None = None
    children: list["Item"] = field(default_factory=list)
    included: bool = True
    kind: str = ""
    files: dict = field(default_factory=dict)
    """More of Scrivener's files for it, such as `synopsis.txt`."""


def scrivener(folder, draft, *others, name="The Ferry"):
    """Write a Scrivener 3 project. The draft folder comes last in its binder, and has an unusual title."""
    files, numbers = {}, count(1)

    def element(item):
        uuid = f"0000000A-0000-4000-8000-{next(numbers):012X}"
        own = ({"content.rtf": rtf(rtf_text(item.text))} if item.text else {}) | item.files
        files.update({f"Files/Data/{uuid}/{file}": content for file, content in own.items()})
        kind = item.kind or ("Folder" if item.text is None else "Text")
        return (
            f'<BinderItem UUID="{uuid}" Type="{kind}"><Title>{escape(item.title)}</Title>'
            f"<MetaData>{'<IncludeInCompile>Yes</IncludeInCompile>' * item.included}</MetaData>"
            f"<Children>{''.join(map(element, item.children))}</Children></BinderItem>"
        )

    binder = "".join(map(element, [*others, Item("My pages", None, draft, kind="DraftFolder")]))
    index = f'<?xml version="1.0" encoding="UTF-8"?>\n<ScrivenerProject><Binder>{binder}</Binder></ScrivenerProject>'
    return write_files(folder / f"{name}.scriv", files | {f"{name}.scrivx": index})


def novelwriter(folder, novel, *others, toml=False):
    """Write a novelWriter project, with its items listed backwards. With `toml`, it has the newer layout."""
    files, rows, numbers = {}, [], count(1)

    def add(item, parent, order, root_class):
        handle = f"{next(numbers):013x}"
        kind = "ROOT" if parent == "None" else "FOLDER" if item.text is None else "FILE"
        layout = "DOCUMENT" if root_class == "NOVEL" and item.kind != "NOTE" else "NOTE"
        rows.append(
            f'<item handle="{handle}" parent="{parent}" order="{order}" type="{kind}" class="{root_class}" '
            f'layout="{layout}"><name active="{"yes" if item.included else "no"}">{escape(item.title)}</name></item>'
        )
        if item.text is not None and toml:
            files[f"content/{handle}.md"] = (
                f'+++\nname = {json.dumps(item.title)}\nhandle = "{handle}"\n+++\n{item.text}'
            )
        elif item.text is not None:
            files[f"content/{handle}.nwd"] = f"%%~name: {item.title}\n%%~path: {parent}/{handle}\n{item.text}"
        for place, child in enumerate(item.children):
            add(child, handle, place, root_class)

    for order, root in enumerate([Item("Novel", None, novel, kind="NOVEL"), *others]):
        add(root, "None", order, root.kind)
    index = (
        "<novelWriterXML><project><name>The Ferry</name><author>Ann Lee</author></project>"
        '<settings><autoReplace><entry key="town">Saltby</entry></autoReplace></settings>'
        f"<content>{''.join(reversed(rows))}</content></novelWriterXML>"
    )
    return write_files(folder / "project", files | {"nwProject.nwx": index})


def longform(folder, scenes, notes, home="", scene_folder="/"):
    """Write an Obsidian vault whose index lists `scenes`. `notes` has the text of each file, by its path."""
    index = (
        f"---\nlongform:\n  format: scenes\n  title: The Ferry\n  sceneFolder: {scene_folder}\n"
        f"  scenes: {json.dumps(scenes, ensure_ascii=False)}\n---\n"
    )
    return write_files(folder / "vault", {f"{home}Index.md": index, ".obsidian/app.json": "{}", **notes})


def outline(book):
    return [(chapter.title, *chapter.scenes) for chapter in book.chapters]


def left_out(book):
    return {item.what: item.text for item in book.left_out}

"""List a book's prompts, copy one for the author to edit, and go back to SAGA's own."""

from difflib import get_close_matches
from itertools import count
from pathlib import Path
from typing import Any

from core.advice import advice
from core.errors import InputError
from core.llm.book_prompts import (
    FOLDER,
    BookPrompts,
    is_part,
    override_names,
    override_path,
    prompt_fields,
    prompt_purpose,
    prompt_variables,
)
from core.project import Project
from core.storage.files import make_folder, replace_file, write_atomically
from core.storage.read_only import require_writable
from core.text.printable import printable
from prompts import SUFFIX, sources


def list_prompts(project: Project) -> dict[str, Any]:
    """Describe every prompt, the mistakes in the book's overrides, and its files that override nothing."""
    present = override_names(project.root)
    return {
        "prompts": [_describe(name, name in present) for name in sources()],
        "problems": prompt_problems(project),
        "ignored": [printable(override_path(name)) for name in present if name not in sources() and not is_part(name)],
    }


def prompt_problems(project: Project) -> list[dict[str, Any]]:
    """List the mistakes in the book's overrides."""
    problems = BookPrompts.load(project.root).problems()
    return [{"file": printable(override_path(each.name)), "line": each.line, "message": str(each)} for each in problems]


def show_prompt(project: Project, name: str) -> dict[str, Any]:
    """Describe one prompt, with the text that this book uses and the fields that it may read."""
    name = _known_name(name)
    own = dict(BookPrompts.load(project.root).overrides).get(name)
    text = sources()[name] if own is None else own
    return {**_describe(name, own is not None), "fields": sorted(prompt_fields(name)), "text": text}


def override_prompt(project: Project, name: str) -> dict[str, Any]:
    """Copy a prompt into the book, unless it is there already."""
    require_writable(project.root)
    file = project.root / override_path(name := _known_name(name))
    if is_new := not file.exists():
        make_folder(file.parent)
        write_atomically(file, sources()[name].encode())
    elif not file.is_file():
        raise InputError(f"{file} is a folder. Move it away, and try again.")
    return {"name": name, "path": str(file), "created": is_new}


def reset_prompt(project: Project, name: str) -> dict[str, Any]:
    """Go back to SAGA's own prompt. The author's text is kept beside it, under a name that overrides nothing."""
    require_writable(project.root)
    file = project.root / override_path(name := _known_name(name))
    kept = None
    if was_overridden := file.is_file():
        kept = next(each for number in count(1) if not (each := Path(f"{file}.{number}.old")).exists())
        replace_file(file, kept)
    return {"name": name, "reset": was_overridden, "kept": str(kept) if kept else None}


def _describe(name: str, is_overridden: bool) -> dict[str, Any]:
    return {
        "name": name,
        "purpose": prompt_purpose(name),
        "variables": sorted(prompt_variables(name)),
        "overridden": is_overridden,
        "path": override_path(name),
    }


def _known_name(given: str) -> str:
    """Find the prompt that the author means: by its name, its file, or the end of its name if that is enough."""
    name = given.replace("\\", "/").removeprefix(f"{FOLDER}/").removesuffix(SUFFIX)
    found = [each for each in sources() if name in (each, each.rpartition("/")[2])]
    if len(found) == 1:
        return found[0]
    close = found or get_close_matches(name, sources(), 3)
    hint = f"Did you mean {' or '.join(close)}? " if close else ""
    raise InputError(
        f"No one prompt is called {given!r}. {hint}"
        + advice("`saga prompts` lists them.", "Prompts, under Book, lists them.")
    )

"""List a book's prompts, check and save the author's own, and go back to SAGA's own."""

from dataclasses import dataclass
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from typing import Any

from core.advice import advice
from core.errors import ConflictError, InputError
from core.llm.book_prompts import (
    FOLDER,
    MAX_PROMPT_BYTES,
    BookPrompts,
    is_part,
    override_names,
    override_path,
    prompt_fields,
    prompt_purpose,
    prompt_variables,
)
from core.operations.undo import undoable
from core.project import Project
from core.storage.files import checksum, make_folder, replace_file, write_atomically
from core.storage.read_only import require_writable
from core.text.printable import printable
from prompts import SUFFIX, sources


@dataclass(frozen=True)
class PromptProblem:
    """A mistake at a line of the prompt `name`, which may be another that the edited one is a part of."""

    name: str
    line: int
    problem: str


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


def prompts_with_problems(project: Project) -> list[dict[str, Any]]:
    """Describe every prompt, and then every part, each with the first mistake in the book's own text of it."""
    problems = {each.name: each for each in _problems(BookPrompts.load(project.root))}
    present = override_names(project.root)
    names = sorted(sources(), key=is_part)
    return [_describe(name, name in present) | {"problem": problems.get(name)} for name in names]


def open_prompt(project: Project, name: str) -> dict[str, Any]:
    """Describe one prompt for an editor: also with SAGA's own text, and the checksum to save over."""
    shown = show_prompt(project, name)
    return shown | {"default": sources()[shown["name"]], "checksum": checksum(shown["text"].encode())}


def check_prompt(project: Project, name: str, text: str) -> list[PromptProblem]:
    """List the mistakes that this text for a prompt has, or would cause in others. No model is called."""
    name, present = _known_name(name), BookPrompts.load(project.root)
    if len(text.encode()) > MAX_PROMPT_BYTES:
        raise InputError(f"A prompt has at most {MAX_PROMPT_BYTES // 1024} KB of text. Shorten it.")
    if not (text.strip() or is_part(name)):
        return [PromptProblem(name, 1, "it is empty")]
    tried = BookPrompts(tuple(sorted((dict(present.overrides) | {name: printable(text)}).items())))
    return [each for each in _problems(tried) if each.name == name or each not in _problems(present)]


def save_prompt(project: Project, name: str, text: str, read_as: str) -> None:
    """Make this the book's text of a prompt, if it has no mistake and the present one has the checksum `read_as`."""
    name, text = _known_name(name), printable(text)
    for each in check_prompt(project, name, text):
        raise InputError(f"Nothing was saved. Line {each.line} of {each.name}: {each.problem}.")
    with undoable(project, f"Changed the prompt {name}"):
        if (present := open_prompt(project, name))["checksum"] != read_as and present["text"] != text:
            raise ConflictError("This prompt was changed elsewhere since you opened it, so yours was not saved.")
        file = Path(override_prompt(project, name)["path"])
        if text == sources()[name]:
            file.unlink()  # A copy would keep later releases from improving it.
        else:
            write_atomically(file, text.encode())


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
        with undoable(project, f"Reset the prompt {name}"):
            replace_file(file, kept)
    return {"name": name, "reset": was_overridden, "kept": str(kept) if kept else None}


def _problems(prompts: BookPrompts) -> list[PromptProblem]:
    return [PromptProblem(each.name, each.line, each.problem) for each in prompts.problems()]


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

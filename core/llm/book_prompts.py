"""The prompts of one book: SAGA's own, and the copies in `story/prompts/` that override them.

What a prompt is for, its variables and the fields that it may read are all worked out from SAGA's own templates.
"""

import random
import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import DictLoader, Environment, StrictUndefined, TemplateSyntaxError, meta, nodes

from core.advice import advice
from core.errors import InputError
from core.llm.prompt_samples import SCENE_SAMPLES
from core.llm.prompt_sandbox import GLOBALS, METHODS, Sandbox, StandIn, plain_data
from core.storage.files import read_user_text
from core.story.base import fingerprint
from core.text.conflict_markers import first_conflict_marker
from core.text.paragraphs import one_line
from core.text.printable import printable
from prompts import SUFFIX, sources

FOLDER = "story/prompts"
SHARED = ("language", "small", "unit")
"""The variables that every prompt has."""
MAX_PROMPT_BYTES = 64 * 1024
MAX_OVERRIDES = 200

_JINJA_NAMES = frozenset(("loop", "caller", "varargs", "kwargs", *GLOBALS))
_TRIALS = 12
_TEXT_SIZE = 1_000


class PromptError(InputError):
    """A prompt that the book overrides has a mistake in it."""

    def __init__(self, name: str, line: int, problem: str) -> None:
        self.name, self.line, self.problem = name, line, printable(problem)[:400].rstrip(".")
        undo = (
            ("go back to SAGA's own " + advice(f"with `saga prompts reset {name}`", "under Book, in Prompts"))
            if name in sources()
            else "remove it"
        )
        super().__init__(printable(f"{override_path(name)}, line {line}: {self.problem}. Correct it, or {undo}."))


def override_path(name: str) -> str:
    """Return the path of the file that overrides a prompt, relative to the book."""
    return f"{FOLDER}/{name}{SUFFIX}"


def override_names(root: Path) -> list[str]:
    """List the templates in a book's folder of prompts."""
    paths = (file.relative_to(root / FOLDER) for file in (root / FOLDER).rglob(f"*{SUFFIX}") if file.is_file())
    return sorted(name for path in paths if "/." not in f"/{(name := path.with_suffix('').as_posix())}")


def is_part(name: str) -> bool:
    """Whether a template is only a part of others."""
    return name.rpartition("/")[2].startswith("_")


def prompt_purpose(name: str) -> str:
    """Say what one of SAGA's prompts is for: its opening comment, or else its first words."""
    if comment := re.match(r"\{#(.*?)#\}", sources()[name], re.DOTALL):
        return one_line(comment[1])
    return " ".join("".join(each.data for each in _own(name).find_all(nodes.TemplateData)).split()[:12])


@cache
def prompt_variables(name: str) -> frozenset[str]:
    """List the variables of one of SAGA's prompts, with those of its parts."""
    parts = _with_parts(name, _own)
    used = {each for part in parts for each in meta.find_undeclared_variables(_own(part))}
    defined = {each for part in parts for each in _set_at_top(part)}
    return frozenset(used - defined - _JINJA_NAMES | {*SHARED})


@cache
def prompt_fields(name: str) -> frozenset[str]:
    """List the fields of objects that a prompt may read: those that SAGA's own prompts of its folder do.

    So an override is shown no more than SAGA would show to that step.
    """
    kin = (each for each in sources() if each.partition("/")[0] == name.partition("/")[0])
    trees = [_own(part) for each in kin for part in _with_parts(each, _own)]
    read = {each.attr for tree in trees for each in tree.find_all(nodes.Getattr) if not _is_of_loop(each)}
    filters = (each for tree in trees for each in tree.find_all(nodes.Filter))
    named = [word.value for each in filters for word in each.kwargs if word.key == "attribute"]
    named += [e.args[0] for tree in trees for e in tree.find_all(nodes.Filter) if e.name.endswith("attr") and e.args]
    return frozenset(read | {each.value for each in named if isinstance(each, nodes.Const)})


@dataclass(frozen=True)
class BookPrompts:
    """Renders a book's prompts. `overrides` has the author's templates by name, and `shared` the `SHARED` values."""

    overrides: tuple[tuple[str, str], ...] = ()
    shared: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def load(cls, root: Path) -> "BookPrompts":
        """Read a book's overrides. A file that has no prompt's name is left out, unless it is a part."""
        names = [name for name in override_names(root) if name in sources() or is_part(name)]
        if len(names) > MAX_OVERRIDES:
            raise InputError(f"{root / FOLDER} has over {MAX_OVERRIDES} templates. Remove those that are not used.")
        return cls(tuple((name, read_user_text(root / override_path(name), MAX_PROMPT_BYTES)) for name in names))

    def sharing(self, **values: object) -> "BookPrompts":
        """Return a copy that gives these values to every prompt."""
        return replace(self, shared={**self.shared, **values})

    def render(self, template: str, /, **values: object) -> str:
        """Render a prompt, in the sandbox if any of its text is the author's."""
        values = {**self.shared, **values}
        if self.overrides and (overrides := _compiled(self.overrides)).within(template):
            fields = prompt_fields(template)
            text = overrides.render(template, {name: plain_data(each, fields) for name, each in values.items()})
        else:
            text = _environment().get_template(template + SUFFIX).render(values)
        return re.sub(r"\n\n\n+", "\n\n", text).strip()

    def fingerprint(self, *templates: str) -> str:
        """Identify the author's text in these prompts. It is empty if they are all as SAGA has them."""
        used = {name for each in templates for name in _compiled(self.overrides).within(each)} if self.overrides else ()
        changed = [(name, text) for name, text in self.overrides if name in used and text != sources().get(name)]
        return fingerprint(changed) if changed else ""

    def problems(self) -> list[PromptError]:
        """Find the first mistake in each override that has one, without a model."""
        return _problems(self.overrides) if self.overrides else []


class _Overrides:
    """A book's templates, over SAGA's, in their sandbox."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._own = texts
        self._texts = {**sources(), **texts}
        self._sandbox = Sandbox({name + SUFFIX: text for name, text in self._texts.items()})
        self._tree = cache(self._parse)

    def within(self, template: str) -> list[str]:
        """List the author's templates among this one and its parts."""
        return [name for name in _with_parts(template, self._tree) if name in self._own]

    def render(self, template: str, values: Mapping[str, object]) -> str:
        with self._reporting(self.within(template)[0]):
            text = self._sandbox.render(template + SUFFIX, values)
        return printable(text)

    def check(self, template: str) -> None:
        """Raise PromptError if the author's text in this prompt has a mistake that shows in a trial."""
        if not (own := self.within(template)):
            return
        trees = [self._tree(name) for name in _with_parts(template, self._tree)]
        variables, fields = prompt_variables(template), prompt_fields(template)
        defined = {each for tree in (*trees, _own(template)) for each in _defined(tree)}
        for name in own:
            for each in self._tree(name).find_all(nodes.Name):
                if each.name not in variables | defined | _JINJA_NAMES:
                    raise PromptError(name, each.lineno, _unknown("variable", each.name, template, variables))
            for read in self._tree(name).find_all(nodes.Getattr):
                if read.attr not in fields | defined | METHODS and not _is_of_loop(read):
                    raise PromptError(name, read.lineno, _unknown("field", read.attr, template, fields))
        printed = (each for part in _with_parts(template, _own) for each in _own(part).find_all(nodes.Output))
        texts = {each.name for output in printed for each in output.nodes if isinstance(each, nodes.Name)}
        choices = random.Random(0)
        for decide in (lambda: True, lambda: False, *[lambda: choices.random() < 0.5] * _TRIALS):
            values = {name: StandIn.of(decide, _TEXT_SIZE if name in texts else 2) for name in variables}
            try:
                self.render(template, values)
            except PromptError as error:
                if "values to unpack" not in error.problem:  # A stand-in cannot know how many items it should have.
                    raise
        if template.startswith("scene/"):
            samples = {name: plain_data(each, fields) for name, each in SCENE_SAMPLES.items() if name in variables}
            for small in (False, True):
                self.render(template, values | samples | {"small": small})

    def _parse(self, name: str) -> nodes.Template:
        if name not in self._own:
            return _own(name)
        if marked := first_conflict_marker(self._texts[name]):
            raise PromptError(name, marked, "a merge left conflict markers here")
        with self._reporting(name):
            tree = self._sandbox.parse(self._texts[name], name + SUFFIX, name + SUFFIX)
            for each in tree.find_all((nodes.Filter, nodes.Test)):
                known = self._sandbox.filters if isinstance(each, nodes.Filter) else self._sandbox.tests
                if each.name not in known:
                    raise PromptError(name, each.lineno, f"prompts have no filter or test {each.name!r}")
            for line, part in _included(tree):
                if part not in self._texts:
                    raise PromptError(name, line, 'only a prompt can be included, by a name such as "scene/_card.j2"')
            self._sandbox.get_template(name + SUFFIX)
        return tree

    @contextmanager
    def _reporting(self, name: str) -> Iterator[None]:
        """Turn whatever a template raises into a PromptError, at the last line of the author's that it reached."""
        try:
            yield
        except PromptError:
            raise
        except TemplateSyntaxError as error:
            raise PromptError(name, error.lineno, error.message or "this is no template") from error
        except Exception as error:
            frames = traceback.walk_tb(error.__traceback__)
            places = [(frame.f_code.co_filename.removesuffix(SUFFIX), line) for frame, line in frames]
            place = next((each for each in reversed(places) if each[0] in self._own), (name, 1))
            is_deep = isinstance(error, RecursionError | SyntaxError | MemoryError)
            raise PromptError(*place, "it nests too deeply, or calls itself" if is_deep else str(error)) from error


@lru_cache(maxsize=8)
def _compiled(overrides: tuple[tuple[str, str], ...]) -> _Overrides:
    """Compile these texts. The texts are the key, so one book never gets another's."""
    return _Overrides(dict(overrides))


@lru_cache(maxsize=8)
def _problems(overrides: tuple[tuple[str, str], ...]) -> list[PromptError]:
    found: dict[str, PromptError] = {}
    for template in (name for name in sources() if not is_part(name)):
        try:
            if found.keys().isdisjoint(_compiled(overrides).within(template)):
                _compiled(overrides).check(template)
        except PromptError as error:
            found.setdefault(error.name, error)
    return list(found.values())


@cache
def _environment() -> Environment:
    loader = DictLoader({name + SUFFIX: text for name, text in sources().items()})
    return Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )


@cache
def _own(name: str) -> nodes.Template:
    return _environment().parse(sources()[name])


def _included(tree: nodes.Template) -> Iterator[tuple[int, str]]:
    """Yield the line and the name of each template that this one includes. The name is empty if it is worked out."""
    for each in tree.find_all((nodes.Include, nodes.Import, nodes.FromImport)):
        file = getattr(getattr(each, "template", None), "value", None)
        yield each.lineno, file.removesuffix(SUFFIX) if isinstance(file, str) and file.endswith(SUFFIX) else ""


def _with_parts(name: str, tree_of: Callable[[str], nodes.Template]) -> list[str]:
    found = [name]
    for each in found:
        found += dict.fromkeys(part for _, part in _included(tree_of(each)) if part not in found)
    return found


def _defined(tree: nodes.Template) -> Iterator[str]:
    """Yield the names that a template gives to things of its own."""
    yield from (each.name for each in tree.find_all(nodes.Name) if each.ctx != "load")
    yield from (each.name for each in tree.find_all(nodes.Macro))
    yield from (each.target for each in tree.find_all(nodes.Import))
    yield from (each.key for each in tree.find_all(nodes.Keyword))
    yield from (each.attr for each in tree.find_all(nodes.NSRef))
    yield from (str(each.key.value) for each in tree.find_all(nodes.Pair) if isinstance(each.key, nodes.Const))
    for each in tree.find_all(nodes.FromImport):
        yield from (name if isinstance(name, str) else name[1] for name in each.names)


def _set_at_top(name: str) -> set[str]:
    """The names that one of SAGA's templates sets, and so passes to its parts."""
    tree = _own(name)
    assigned = (each.target for each in tree.find_all(nodes.Assign))
    imported = (one for each in tree.find_all(nodes.FromImport) for one in each.names if isinstance(one, str))
    return {each.name for each in assigned if isinstance(each, nodes.Name)} | set(imported)


def _is_of_loop(read: nodes.Getattr) -> bool:
    return isinstance(read.node, nodes.Name) and read.node.name == "loop"


def _unknown(kind: str, name: str, template: str, known: frozenset[str]) -> str:
    if close := get_close_matches(name, known, 1):
        return f"{template} has no {kind} {name!r}; it has {close[0]!r}"
    return f"{template} has no {kind} {name!r}" + advice(f"; `saga prompts show {template}` lists those that it has")

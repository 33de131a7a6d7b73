"""Render templates that may be a stranger's: over plain data, and within limits of time, memory and size.

Jinja's sandbox keeps a template from Python, but not from running away. So the value of every expression is charged to
a budget, and whatever can make much from little is charged before it runs. That needs nothing of the operating system.
"""

import inspect
import re
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, MappingView, Sequence, Set
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, cast

from jinja2 import DictLoader, StrictUndefined, TemplateSyntaxError, nodes, pass_context
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace
from jinja2.visitor import NodeTransformer

MAX_SECONDS = 2
MAX_ADDED = 200_000
"""The characters that a prompt may have beyond four times those of its values."""
_WORK, _WORK_BY_SIZE = 3_000_000, 40
_ITEM, _STEP = 16, 32
_LARGEST = 10**18
_DEEPEST = 8

_FILTERS = (
    *("abs", "capitalize", "center", "count", "d", "default", "first", "float", "format", "indent", "int", "items"),
    *("join", "last", "length", "list", "lower", "map", "max", "min", "reject", "rejectattr", "replace", "reverse"),
    *("round", "select", "selectattr", "sort", "string", "title", "trim", "truncate", "unique", "upper", "wordcount"),
)
_TEXT_METHODS = (
    *("capitalize", "count", "endswith", "join", "lower", "lstrip", "replace", "rstrip", "split", "splitlines"),
    *("startswith", "strip", "title", "upper"),
)
_MAPPING_METHODS = ("get", "items", "keys", "values")
METHODS = frozenset((*_TEXT_METHODS, *_MAPPING_METHODS))
GLOBALS = ("dict", "namespace", "range")
_REFUSED = (nodes.Extends, nodes.Block, nodes.EvalContextModifier)
_CHARGE = "charge to the budget"
"""The name of a filter, which no template can spell."""


class LimitError(Exception):
    """A template went over a limit."""


class Record(dict[str, object]):
    """The fields of an object that templates may read. It is true or false, and prints, as the object does."""

    is_true = True
    shown = ""

    def __bool__(self) -> bool:
        return self.is_true

    def __str__(self) -> str:
        return self.shown or super().__repr__()


class StandIn(str):
    """Takes the place of any value in a trial. All that is done to it succeeds, and `decide` answers each test."""

    decide: Callable[[], bool]
    size: int

    @classmethod
    def of(cls, decide: Callable[[], bool], size: int = 2) -> "StandIn":
        """Make one that has `size` items or characters."""
        made = cls("1")
        made.decide, made.size = decide, size
        return made

    def _answer(self, *_: object) -> bool:
        return self.decide()

    def _itself(self, *_: object, **__: object) -> "StandIn":
        return self

    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __contains__ = _answer
    __getitem__ = __neg__ = __pos__ = __call__ = _itself
    __hash__ = str.__hash__

    def __iter__(self) -> Iterator["StandIn"]:
        return iter([StandIn.of(self.decide)] * self.size)

    def __len__(self) -> int:
        return self.size

    def __index__(self) -> int:
        return 1


def plain_data(value: Any, fields: Collection[str], depth: int = 0) -> object:
    """Copy a value as texts, numbers, lists and mappings. Of any other object, only these `fields` are taken."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if depth > _DEEPEST:
        return None
    copy = partial(plain_data, fields=fields, depth=depth + 1)
    if isinstance(value, Mapping):
        return {copy(key): copy(each) for key, each in value.items()}
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Sequence | Set | MappingView | Iterator) and not hasattr(value, "_fields"):
        return [copy(each) for each in value]  # type: ignore[union-attr]
    record = Record({name: copy(each) for name in fields if not callable(each := getattr(value, name, copy))})
    record.is_true = bool(value)
    has_own_text = getattr(type(value).__str__, "__module__", "").startswith("core.")
    record.shown = str(value) if has_own_text else ""
    return record


class _Budget:
    """What one rendering may still use. Work is counted in characters, and so bounds memory too."""

    def __init__(self, work: float) -> None:
        self.used = 0
        self._work = work
        self._deadline = time.thread_time() + MAX_SECONDS

    def spend(self, work: int) -> None:
        self.used += max(0, work)
        if self.used > self._work:
            raise LimitError("it makes too much text, or repeats too often")
        if time.thread_time() > self._deadline:
            raise LimitError(f"it takes over {MAX_SECONDS} seconds")

    def charge(self, value: object) -> int:
        """Spend the size of a value with all that it holds, and return that."""
        size, waiting = _STEP, [value]
        while waiting and self.used + size <= self._work:
            each, size = waiting.pop(), size + _ITEM
            if isinstance(each, Namespace):
                each = each._Namespace__attrs
            if isinstance(each, str):
                size += len(each)
            elif isinstance(each, int) and abs(each) > _LARGEST:
                raise LimitError("it makes too large a number")
            elif isinstance(each, dict):
                waiting += [*each, *each.values(), getattr(each, "shown", "")]
                size += len(each)
            elif isinstance(each, list | tuple):
                waiting += each
                size += len(each)
            elif isinstance(each, range):
                size += _ITEM * len(each)
        self.spend(size)
        return size


_budget: ContextVar[_Budget] = ContextVar("budget")


def _growth(name: str, values: Sequence[Any], sizes: Sequence[int]) -> int:
    """Give an upper bound on what an operation makes or does, for those where that can far exceed their arguments."""
    texts = [each for each in values if isinstance(each, str)]
    number = max((abs(each) for each in values if isinstance(each, int)), default=0)
    if name == "*":
        return number * sum(len(each) if isinstance(each, str) else size for each, size in _sequences(values, sizes))
    if name == "**":
        return _LARGEST * (isinstance(values[1], int) and values[1] > 64)
    if name == "round":
        return _LARGEST * any(isinstance(each, int) and abs(each) > 64 for each in values[1:])
    if name == "center":
        return number
    if name == "indent":
        return (str(values[0]).count("\n") + 1 + len(str(values[0]).splitlines())) * (number + sum(sizes[1:]))
    if name in ("%", "format") and (texts or name == "format"):
        pattern = str(values[0])
        is_wide = re.search(r"\*|[0-9]{4}", pattern) is not None
        return _LARGEST if is_wide else pattern.count("%") * (1_000 + sum(sizes[1:]))
    if name == "replace":
        found = max((str(values[0]).count(str(each)) for each in values[1:]), default=0)
        return found * max((len(str(each)) for each in values[1:]), default=0)
    if name == "join":
        lengths = sorted(len(each) for each in values if isinstance(each, Collection))
        return lengths[-1] * sorted(sizes)[-2] if lengths and len(sizes) > 1 else 0
    if name in ("trim", "strip", "lstrip", "rstrip", "startswith", "endswith"):
        return sizes[0] * sum(sizes[1:]) // 100
    if name in ("list", "sort", "unique", "reverse", "split", "splitlines", "map", "select", "reject", "title"):
        return _ITEM * sum(map(len, texts))
    return 0


def _sequences(values: Sequence[Any], sizes: Sequence[int]) -> Iterator[tuple[Any, int]]:
    return ((each, size) for each, size in zip(values, sizes, strict=True) if isinstance(each, str | list | tuple))


def _run(name: str, operation: Callable[[], Any], values: Sequence[Any]) -> Any:
    """Run an operation on these values, within the budget."""
    budget = _budget.get()
    budget.spend(_growth(name, values, [budget.charge(each) for each in values]))
    if (stand_in := next(_stand_ins(values), None)) is not None:
        return stand_in
    result = operation()
    result = list(result) if isinstance(result, Iterator | MappingView) else result  # type: ignore[arg-type]
    budget.charge(result)
    return result


def _stand_ins(values: Iterable[Any]) -> Iterator[StandIn]:
    for each in values:
        if isinstance(each, StandIn):
            yield each
        elif isinstance(each, list | tuple):
            yield from _stand_ins(each)


def _bounded(name: str, function: Callable[..., Any], owner: Sequence[object] = ()) -> Callable[..., Any]:
    """Wrap a filter, a test or a method of `owner`, so that it runs within the budget."""
    passed = int(hasattr(function, "jinja_pass_arg"))

    @wraps(function)
    def bounded(*arguments: Any, **named: Any) -> Any:
        values = [*owner, *arguments[passed:], *named.values()]
        if inspect.isfunction(function) and any(isinstance(each, StandIn) for each in values):
            signature = inspect.signature(function)
            signature.bind(*arguments[passed * (not hasattr(inspect.unwrap(function), "jinja_pass_arg")) :], **named)
        return _run(name, lambda: function(*arguments, **named), values)

    return bounded


@pass_context  # This also keeps Jinja from working out constant expressions while it compiles.
def _charged(_context: Context, value: object) -> object:
    _budget.get().charge(value)
    return value


def _charging(node: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(node, _CHARGE, [], [], None, None, lineno=node.lineno)


class _Meter(NodeTransformer):
    """Rewrites a template so that the value of each expression is charged."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        super().generic_visit(node)
        if isinstance(node, nodes.CallBlock):
            node.call = node.call.node  # type: ignore[assignment]
        elif isinstance(node, nodes.For | nodes.Macro | nodes.Template):
            node.body.insert(0, nodes.ExprStmt(_charging(nodes.Const(0, lineno=node.lineno)), lineno=node.lineno))
        elif isinstance(node, nodes.Getattr | nodes.Getitem) and getattr(node.node, "name", "") == _CHARGE:
            node.node = node.node.node  # type: ignore[attr-defined]  # Only the part that is taken costs anything.
        is_target = getattr(node, "ctx", "load") != "load" or isinstance(node, nodes.NSRef | nodes.Slice)
        return _charging(node) if isinstance(node, nodes.Expr) and not is_target else node


class Sandbox(ImmutableSandboxedEnvironment):
    """A Jinja environment for these templates, by file name."""

    intercepted_binops = frozenset(("+", "-", "*", "/", "//", "%", "**"))

    def __init__(self, templates: Mapping[str, str]) -> None:
        super().__init__(
            loader=_NamingLoader(templates),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            optimized=False,
        )
        self.filters = {name: _bounded(name, self.filters[name]) for name in _FILTERS}
        self.filters |= {_CHARGE: _charged, "length": len, "count": len}
        self.tests = {name: _bounded(name, cast(Any, test)) for name, test in self.tests.items()}
        self.globals = {name: self.globals[name] for name in GLOBALS}

    def render(self, file: str, values: Mapping[str, object]) -> str:
        """Render a template over plain data. Raises LimitError, or whatever the template's own mistake raises."""
        template, size = self.get_template(file), _Budget(float("inf")).charge(dict(values))
        token = _budget.set(_Budget(_WORK + _WORK_BY_SIZE * size))
        try:
            parts, room, stream = [], MAX_ADDED + 4 * size, template.generate(values)
            for part in stream:
                parts.append(part)
                if (room := room - len(part)) < 0:  # Thrown into the template, so that its line is known.
                    stream.throw(LimitError(f"it adds over {MAX_ADDED:,} characters"))  # type: ignore[attr-defined]
            return "".join(parts)
        finally:
            _budget.reset(token)

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, StandIn):
            return obj
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        if attribute in (_TEXT_METHODS if isinstance(obj, str) else _MAPPING_METHODS if type(obj) is dict else ()):
            return _bounded(attribute, getattr(obj, attribute), [obj])
        if isinstance(obj, LoopContext | Namespace | TemplateModule | self.undefined):
            return super().getattr(obj, attribute)
        return self.undefined(f"there is no field {attribute!r} here")

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(argument, StandIn):
            return argument
        return self.getattr(obj, argument) if isinstance(argument, str) else super().getitem(obj, argument)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator in ("/", "//") and type(right) in (int, float) and not right:
            raise ZeroDivisionError("it divides by zero")
        return _run(operator, lambda: self.binop_table[operator](left, right), (left, right))

    def _generate(
        self, source: nodes.Template, name: str | None, filename: str | None, defer_init: bool = False
    ) -> str:
        if refused := next(source.find_all(_REFUSED), None):
            raise TemplateSyntaxError(
                "a prompt cannot use extends, block or autoescape", refused.lineno, name, filename
            )
        metered = _Meter().visit(source).set_environment(self)
        return super()._generate(metered, name, filename, defer_init)


class _NamingLoader(DictLoader):
    """Gives each template its name as its file name, by which a traceback shows where it failed."""

    def get_source(self, environment: Any, template: str) -> tuple[str, str, Callable[[], bool]]:  # type: ignore[override]
        source, _, is_current = super().get_source(environment, template)
        return source, template, is_current

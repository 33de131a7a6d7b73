"""Write the parts of the docs that come from the code. With --check, only say whether they are current."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.cli.main import saga_command
from core.langgraph.workflow import Graph, chapter_graph, planning_graph

DOCS = Path(__file__).parent.parent / "docs"


def diagram(graph: Graph) -> str:
    """Draw a graph in Mermaid. A dotted arrow is a choice."""
    edges = graph.compile().get_graph().edges
    lines = (f"    {edge.source} {'-.->' if edge.conditional else '-->'} {edge.target}" for edge in edges)
    return "\n".join(["```mermaid", "flowchart TD", *sorted(lines), "```"])


def reference(command: Any, path: str) -> Iterator[str]:
    """Yield the Markdown for every command, with its arguments and options, but for `--json`, which all have."""
    parameters = [each for each in command.params if each.name not in ("json", "help")]
    arguments = [each for each in parameters if each.param_type_name == "argument"]
    children = getattr(command, "commands", {})
    if path != "saga" and (not children or command.invoke_without_command):
        yield f"### `{' '.join([path, *map(_name, arguments)])}`\n\n{' '.join(command.help.split())}\n"
        if parameters:
            yield "| | |\n|---|---|"
            yield from (f"| `{_name(each)}` | {each.help or ''} |" for each in parameters)
            yield ""
    for name, child in children.items():
        yield from reference(child, f"{path} {name}")


def _name(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return parameter.metavar or (parameter.name.upper() if parameter.required else f"[{parameter.name.upper()}]")
    value = "" if parameter.is_flag else f" {parameter.metavar or parameter.name.upper()}"
    return f"{', '.join([*parameter.opts, *parameter.secondary_opts])}{value}".replace("|", "\\|")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a page is out of date")
    check = parser.parse_args().check
    parts = {
        ("internals/architecture.md", "planning graph"): diagram(planning_graph()),
        ("internals/architecture.md", "chapter graph"): diagram(chapter_graph()),
        ("reference/commands.md", "reference"): "\n".join(reference(saga_command(), "saga")).strip(),
    }
    stale = []
    for (page, name), text in parts.items():
        old = (DOCS / page).read_text()
        before, marker, rest = old.partition(f"<!-- generated: {name} -->\n")
        if (new := f"{before}{marker}{text}\n{rest[rest.index('<!-- end -->') :]}") != old:
            stale.append(page)
            if not check:
                (DOCS / page).write_text(new)
    if stale and check:
        print(f"Out of date: {', '.join(stale)}. Run scripts/generate_docs.py.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

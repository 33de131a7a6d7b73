"""What a release has offered stays on offer. Each line of fixtures/offered.txt has a thing, and then its parts."""

import os
import re
import shlex
from pathlib import Path

import pytest

from core.cli.main import saga_command
from core.config import ENVIRONMENT, SettingsLayer
from core.llm.presets import PRESETS
from core.web.app import create_app
from tests.support.plot import KILLS, proofread
from tests.support.retconner import retconner
from tests.support.tale import MENTIONS, SPEAKS, edit

OFFERED = dict(line.split(" = ") for line in (Path(__file__).parent / "fixtures/offered.txt").read_text().splitlines())


def missing(kind, present):
    """`present` gives the parts that a thing has today."""
    things = {name.removeprefix(kind): set(parts.split()) for name, parts in OFFERED.items() if name.startswith(kind)}
    assert things
    return {name: gone for name, parts in things.items() if (gone := parts - set(present(name)))}


def flags(command, name):
    for word in name.split()[1:]:
        command = command.commands[word]
    return [flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag.startswith("-")]


def settings(table):
    named = {"variables": ENVIRONMENT, "presets": PRESETS}
    return named[table] if table in named else SettingsLayer.model_fields[table].annotation.model_fields


def keys(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield path + key
            yield from keys(item, f"{path}{key}.")


def described(api, schema, path):
    """The keys that a part of the OpenAPI description allows."""
    if "$ref" in schema:
        schema = api["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    for key, part in schema.get("properties", {}).items():
        yield path + key
        yield from described(api, part, f"{path}{key}.")
    for part in filter(None, [schema.get("items"), *schema.get("anyOf", ()), *schema.get("oneOf", ())]):
        yield from described(api, part, path)


def route(api, name):
    """Its status, its parameters after `?`, the keys that it takes after `<`, and those that it gives."""
    method, path = name.split()
    operation = api["paths"][f"/api/v1{path}"][method.lower()]
    status = min(operation["responses"])
    yield status
    yield from (f"?{each['name']}" for each in operation.get("parameters", ()) if each["in"] == "query")
    for mark, body in (("<", operation.get("requestBody", {})), ("", operation["responses"][status])):
        yield from described(api, body.get("content", {}).get("application/json", {}).get("schema", {}), mark)


def test_the_version_needs_no_book(book):
    assert re.fullmatch(r"saga \d+\.\d+\.\d+\S*\n", book.ok("--version").out)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check", "check --json", "write"])
def test_a_closed_pipe_is_not_taken_for_errors_found(tale, command):
    reader, writer = os.pipe()
    os.close(reader)
    process = tale.spawn(*command.split(), stdout=writer)
    os.close(writer)
    assert ("Traceback" in process.communicate()[1], process.returncode) == (False, 141)


def test_settings():
    assert missing("settings ", settings) == {}


def test_every_command_can_be_built_without_the_others():
    everything = saga_command().commands.keys()
    assert [name for name in everything if not {name} <= saga_command(name).commands.keys() < everything] == []


def test_flags():
    saga = saga_command()
    assert missing("flags ", lambda name: flags(saga, name)) == {}


@pytest.mark.slow
def test_routes():
    api = create_app(Path()).openapi()
    assert missing("route ", lambda name: route(api, name)) == {}


@pytest.mark.slow
def test_json_keys(tale, server, tmp_path, monkeypatch):
    """The commands run in the order of the file, on one book."""
    monkeypatch.chdir(tmp_path)
    reader = proofread(server)
    reader.conflicts.append((MENTIONS, KILLS))  # It has no mend, so `revise --all` lists it as left.
    reader.mends[SPEAKS] = "The tide was wrong."
    retconner(server, reader.mends)
    edit(tale, 2, "Peter Quill lit the lamp.", KILLS)
    assert missing("json ", lambda command: keys(tale.json(*shlex.split(command)))) == {}

"""A book in a folder, driven through the `saga` command."""

import contextlib
import io
import json
import sqlite3
import subprocess
import sys
from dataclasses import dataclass

from core.cli.main import main
from core.project import open_project

PREMISE = "A harbour pilot finds her name in a dead man's ledger."


@dataclass
class Result:
    code: int
    out: str
    err: str


class Book:
    def __init__(self, root):
        self.root = root

    def run(self, *arguments):
        """In this process, which saves each call the seconds that imports take."""
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            try:
                main(["-C", str(self.root), *map(str, arguments)])
                code = 0
            except SystemExit as exit:
                code = exit.code
        return Result(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    def ok(self, *arguments):
        result = self.run(*arguments)
        assert result.code == 0, result.err
        return result

    def json(self, *arguments):
        result = self.run(*arguments, "--json")
        assert result.code in (0, 1), result.err
        return json.loads(result.out)

    def spawn(self, *arguments, **options):
        """As a process of its own."""
        command = [sys.executable, "-m", "core", "-C", str(self.root), *map(str, arguments)]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, text=True, **pipes | options)

    def start(self, *options, chapters=1, scenes=1, words=60, settings=""):
        self.ok(
            "new", ".", "--premise", PREMISE, "--chapters", chapters, "--scenes", scenes, "--words", words, *options
        )
        if settings:
            self.configure(settings)
        return self

    def configure(self, settings):
        (self.root / "saga.toml").write_text(settings)

    def open(self):
        return open_project(self.root)

    def read(self, path):
        return (self.root / path).read_text()

    def edit(self, path, old, new):
        text = self.read(path)
        assert old in text
        (self.root / path).write_text(text.replace(old, new, 1))

    def chapter(self, number):
        return self.read(f"chapters/chapter_{number:03}.md")

    def states(self):
        return [chapter["status"] for chapter in self.json("status")["chapters"]]

    def facts(self, *options):
        """The canon as sentences, without who appears where."""
        listed = self.json("canon", "facts", *options)
        return [fact["text"] for fact in listed if fact["relation_type"] != "APPEARS_IN"]

    def query(self, sql, database="book.db"):
        with contextlib.closing(sqlite3.connect(self.root / ".saga" / database)) as connection, connection:
            return connection.execute(sql).fetchall()

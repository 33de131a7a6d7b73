"""Fixtures for a real Neo4j server. A test module takes them with `pytest_plugins`, so that all share one server."""

import contextlib
import shlex
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts" / "neo4j"


class Neo4jServer:
    def __init__(self, home):
        self.home = home
        self.variables = {}

    @property
    def address(self):
        return "127.0.0.1", urlsplit(self.variables["NEO4J_URI"]).port

    def script(self, *arguments):
        return subprocess.run([sys.executable, SCRIPT, *arguments, "--dir", self.home], capture_output=True, text=True)

    def start(self):
        result = self.script("start")
        assert result.returncode == 0, result.stderr
        self.variables = dict(shlex.split(line)[1].split("=", 1) for line in result.stdout.splitlines())

    def query(self, cypher, **given):
        """As an author would, in Neo4j's own tools."""
        from neo4j import GraphDatabase

        auth = self.variables["NEO4J_USERNAME"], self.variables["NEO4J_PASSWORD"]
        with GraphDatabase.driver(self.variables["NEO4J_URI"], auth=auth, telemetry_disabled=True) as driver:
            return [tuple(record) for record in driver.execute_query(cypher, given).records]


class Relay:
    """Passes bytes to the server and back. While it is `down`, it hangs up on everyone."""

    def __init__(self, address):
        self._address = address
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._down = False
        self._last_words = None
        self.uri = f"bolt://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def down(self):
        self._down = True
        while self._sockets:
            _hang_up(self._sockets.pop())

    def down_at(self, words):
        """Go down in place of passing these bytes on."""
        self._last_words = words

    def up(self):
        self._down, self._last_words = False, None

    def close(self):
        self.down()
        _hang_up(self._listener)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self._down:
                    _hang_up(client)
                    continue
                server = socket.create_connection(self._address)
                self._sockets += [client, server]
                for ends in ((client, server), (server, client)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65_536):
                if self._last_words and self._last_words in data:
                    self.down()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


def _hang_up(connection):
    with connection, contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    for program in ("java", "mvn"):
        if not shutil.which(program):
            pytest.skip(f"Neo4j needs {program}, which is not on the PATH")
    server = Neo4jServer(tmp_path_factory.mktemp("neo4j"))
    try:
        server.start()
        yield server
    finally:
        server.script("stop")
    shutil.rmtree(server.home)


@pytest.fixture
def neo4j(neo4j_server, isolated, monkeypatch):
    """The server, with the environment set so that books keep their graph in it."""
    for name, value in (neo4j_server.variables | {"SAGA_GRAPH_BACKEND": "neo4j"}).items():
        monkeypatch.setenv(name, value)
    return neo4j_server


@pytest.fixture
def relay(neo4j, monkeypatch):
    with contextlib.closing(Relay(neo4j.address)) as relay:
        monkeypatch.setenv("NEO4J_URI", relay.uri)
        yield relay

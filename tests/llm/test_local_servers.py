"""Servers on the author's machine: finding them, their real windows, and proxies. Every port here is a mock's."""

import contextlib
import os
import socket
import socketserver
import subprocess
import sys
import threading
from urllib.parse import urlsplit

import pytest

from core.errors import InputError, StoppedError
from core.llm.keys import store_key
from core.llm.local.weights import find_weights
from core.maintenance.backup.s3 import S3Target
from core.operations.model_settings import Choice, choose_model, model_setup
from core.progress import Progress
from tests.support.asking import ANSWER
from tests.support.providers.lmstudio import LMStudio
from tests.support.providers.ollama import Ollama
from tests.support.server import Drop, Handler, Server


def port(mock):
    return urlsplit(mock.url).port


class _WebPage(Handler):
    def do_GET(self):
        self._send(200, "<html>Some other program</html>")


class TestWindow:
    @pytest.mark.parametrize(
        ("kind", "model", "attributes"),
        [
            (Ollama, None, {}),
            (Ollama, "llama3.2", {}),
            (Ollama, None, {"loaded": {"qwen3:8b": 100_000}}),
            (LMStudio, None, {}),
            (LMStudio, None, {"is_loaded": True}),
            (LMStudio, None, {"api": "v0"}),
        ],
    )
    def test_the_loaded_one_is_used_with_no_setting(self, asking, kind, model, attributes):
        asking.start(kind, model, window=24_000, **attributes)
        assert (asking.open().models.get("write", "").window, asking.data()) == (24_000, ANSWER)

    def test_measuring_loads_no_model(self, asking):
        mock = asking.start(Ollama)
        assert (asking.open().models.for_measuring("write").window, mock.loaded) == (4_096, {})

    @pytest.mark.parametrize(("own", "used", "notices"), [(8_000, 8_000, 0), (64_000, 32_768, 1)])
    def test_a_setting_can_lower_it_but_not_raise_it(self, asking, own, used, notices):
        asking.start(Ollama)
        models = asking.open(f"[model]\ncontext_window = {own}").models
        assert [models.get(role, "").window for role in ("plan", "write")] == [used, used]
        assert ["OLLAMA_CONTEXT_LENGTH" in notice for notice in asking.notices] == [True] * notices

    @pytest.mark.parametrize(("kind", "advice"), [(Ollama, "OLLAMA_CONTEXT_LENGTH"), (LMStudio, "Context Length")])
    @pytest.mark.slow
    def test_a_small_one_still_writes_and_the_author_is_told_how_to_raise_it(self, asking, book, kind, advice):
        mock = asking.start(kind, window=4_096)
        mock.heal()
        checks = {check["subject"]: check["detail"] for check in book.json("doctor")["checks"]}

        assert "4,096 tokens, as the server says" in checks["model for plan, write, extract"]
        assert advice in checks["continuity"]
        assert advice in book.start(chapters=2).ok("write").err
        assert mock.refused == []


class TestFinding:
    @pytest.fixture
    def running(self, asking, monkeypatch):
        ollama, studio, other = asking.start(Ollama), asking.start(LMStudio), asking.start(lambda: Server(_WebPage))
        for name in ("SAGA_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY"):
            monkeypatch.delenv(name)
        monkeypatch.setenv("SAGA_LOCAL_PORTS", f"ollama={port(ollama)},lmstudio={port(studio)},vllm={port(other)}")

    def test_doctor_offers_what_is_running_and_its_advice_works(self, book, running):
        ollama, studio = (check["detail"] for check in book.json("doctor")["checks"] if check["subject"] == "model")

        assert "with ollama:qwen3:8b, ollama:llama3.2:latest. Test one with `saga doctor --model ollama:qw" in ollama
        assert "lmstudio:google/gemma-3-12b" in studio
        assert "32,768 tokens" in book.ok("doctor", "--model", "ollama:qwen3:8b").out

    def test_the_model_page_offers_them_until_one_is_chosen(self, book, running):
        offered = model_setup(book.root).running
        assert [server.name for server in offered] == ["Ollama", "LM Studio"]
        assert choose_model(book.root, Choice(offered[0].models[0])).running == []

    @pytest.mark.parametrize("order", [1, -1])
    def test_llama_cpp_is_found_at_either_port(self, asking, monkeypatch, order):
        ports = [port(asking.start(Server)), port(asking.start(lambda: Server(_WebPage)))][::order]
        monkeypatch.setenv("SAGA_LOCAL_PORTS", ",".join(f"llamacpp={each}" for each in ports))
        monkeypatch.setenv("SAGA_MODEL", "llamacpp:")
        assert asking.open().data() == ANSWER

    def test_a_stored_key_goes_only_to_its_own_port(self, asking, monkeypatch):
        server = asking.start(Server)
        monkeypatch.setenv("SAGA_LOCAL_PORTS", f"llamacpp={port(server)}")
        monkeypatch.setenv("SAGA_MODEL", "llamacpp:")
        store_key(os.environ, "http://localhost:9931", "for-another-server")
        asking.open().data()
        store_key(os.environ, f"http://localhost:{port(server)}", "for-this-server")
        asking.open().data(about="snow")
        assert [each.headers["authorization"] for each in server.requests] == ["Bearer none", "Bearer for-this-server"]

    @pytest.mark.parametrize("ports", ["11434", "ollama=0", "openai=80", "ollama=host:1"])
    def test_bad_ports_are_named(self, book, monkeypatch, ports):
        monkeypatch.delenv("SAGA_MODEL")
        monkeypatch.setenv("SAGA_LOCAL_PORTS", ports)
        assert "SAGA_LOCAL_PORTS is not valid" in model_setup(book.root).problem


class _Socks5(socketserver.BaseRequestHandler):
    """Notes the host that is asked for, and passes every connection to the one mock behind it."""

    def handle(self):
        client = self.request
        client.recv(16)
        client.sendall(b"\x05\x00")
        self.server.hosts.add(client.recv(300)[5:-2].decode())
        client.sendall(b"\x05\x00\x00\x01" + bytes(6))
        with socket.create_connection(("127.0.0.1", self.server.behind)) as mock:
            threading.Thread(target=_copy, args=(client, mock), daemon=True).start()
            _copy(mock, client)


def _copy(source, target):
    with contextlib.suppress(OSError):
        while data := source.recv(65_536):
            target.sendall(data)


class TestProxies:
    @pytest.fixture(autouse=True)
    def no_other_proxy(self, monkeypatch):
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("SAGA_MODEL", "scripted")
        monkeypatch.setenv("OPENAI_BASE_URL", "http://models.invalid/v1")

    @pytest.mark.parametrize("scheme", ["http", "socks", "socks4"])
    def test_this_machine_is_reached_directly(self, asking, monkeypatch, scheme):
        proxy, ollama = asking.start(Server), asking.start(Ollama)
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{port(proxy)}")
        monkeypatch.setenv("OPENAI_BASE_URL", ollama.url.replace("127.0.0.1", "localhost"))

        assert (asking.open().prose(), asking.data(), proxy.requests) == ("It rains.", ANSWER, [])
        assert asking.models.get("write", "").window == ollama.window

    def test_so_is_a_bucket_on_this_machine(self, asking, monkeypatch):
        asked = []

        class Bucket(Handler):
            def do_GET(self):
                asked.append(self.server.server_port)
                self._send(200, "<ListBucketResult></ListBucketResult>")

        proxy, bucket = (asking.start(lambda: Server(Bucket)) for _ in range(2))
        monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{port(proxy)}")
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_DEFAULT_REGION", "AWS_EC2_METADATA_DISABLED"):
            monkeypatch.setenv(name, "true")
        assert list(S3Target("s3://books", f"http://127.0.0.1:{port(bucket)}").keys_in("")) == []
        assert asked == [port(bucket)]

    def test_another_goes_through_the_proxy_which_a_failure_names(self, asking, monkeypatch):
        proxy = asking.start(Server)
        monkeypatch.setenv("HTTP_PROXY", f"me:secret@127.0.0.1:{port(proxy)}")
        assert asking.open("[run]\nretries = 0").data() == ANSWER
        assert proxy.requests[0].headers["host"] == "models.invalid"

        proxy.prose = Drop
        with pytest.raises(StoppedError, match=f"models.invalid through the proxy 127.0.0.1:{port(proxy)} failed"):
            asking.prose()

    @pytest.mark.parametrize("scheme", ["socks", "socks5", "socks5h"])
    def test_socks_works(self, asking, monkeypatch, scheme):
        with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Socks5) as proxy:
            proxy.hosts, proxy.behind = set(), port(asking.start(Server))
            threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
            asking.stack.callback(proxy.shutdown)
            monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{proxy.server_address[1]}")
            assert (asking.open().prose(), asking.data(), proxy.hosts) == ("It rains.", ANSWER, {"models.invalid"})

    def test_socks_4_is_explained(self, asking, monkeypatch):
        monkeypatch.setenv("ALL_PROXY", f"socks4://127.0.0.1:{port(asking.start(Server))}")
        with pytest.raises(InputError, match="socks5://HOST:PORT"):
            asking.open().prose()


@pytest.mark.slow
def test_a_downloaded_model_is_found_offline(tmp_path):
    """The hub's library reads its variables on import, so this needs a process of its own."""
    for name, files in {"usual": ("a-Q4_K_M.gguf", "a-Q8_0.gguf"), "single": ("b-F16.gguf",)}.items():
        repository = tmp_path / f"hub/models--owner--{name}"
        (snapshot := repository / "snapshots" / ("0" * 40)).mkdir(parents=True)
        (repository / "refs").mkdir()
        (repository / "refs/main").write_text(snapshot.name)
        for file in files:
            (snapshot / file).write_text("GGUF")
    program = (
        "from core.llm.local.weights import find_weights, Progress\n"
        "for name in ('usual', 'usual:q8_0', 'single'): print(find_weights(f'owner/{name}', {}, Progress()).name)"
    )
    variables = os.environ | {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    found = subprocess.check_output([sys.executable, "-c", program], env=variables, text=True)
    assert found.split() == ["a-Q4_K_M.gguf", "a-Q8_0.gguf", "b-F16.gguf"]


def test_the_first_slow_reply_is_not_taken_for_the_conversion(tmp_path, monkeypatch):
    monkeypatch.setattr("core.llm.local.weights.hub_files", lambda *_: [tmp_path / "config.json"])
    monkeypatch.setattr("core.llm.local.convert.convert", lambda _, target: target.write_text("GGUF"))
    progress, steps = Progress(), []
    progress.step = steps.append
    for _ in range(2):
        find_weights("SmolLM2-135M", {"XDG_CACHE_HOME": str(tmp_path)}, progress)
    assert steps == ["Converting it for llama.cpp (once)", "The model is ready, and at work"]

"""Which model is asked, how, with whose key, and at what cost."""

import pytest

from core.config import load_settings
from core.errors import InputError
from core.llm.endpoints import resolve_endpoint
from core.llm.sampling import choose_sampling
from core.llm.tokens import token_counter
from tests.support.server import Fail, Say, Server


@pytest.fixture
def resolve(tmp_path):
    """Only reads settings, so no host that is named here is contacted."""

    def resolve(book="", user="", flag=None, role="write", **variables):
        (tmp_path / "saga.toml").write_text(book)
        (tmp_path / "saga").mkdir(exist_ok=True)
        (tmp_path / "saga/config.toml").write_text(user)
        settings = load_settings(tmp_path, {"model.name": flag}, {"XDG_CONFIG_HOME": str(tmp_path), **variables})
        return resolve_endpoint(settings, role)

    return resolve


def test_with_nothing_set_the_small_local_model_is_used(resolve):
    endpoint = resolve()
    assert (endpoint.preset.name, endpoint.model) == ("local", "HuggingFaceTB/SmolLM2-360M-Instruct")


def test_a_key_alone_means_openai(resolve):
    endpoint = resolve(OPENAI_API_KEY="k")
    assert (endpoint.base_url, endpoint.key) == ("https://api.openai.com/v1", "k")
    assert choose_sampling(endpoint, None) == {}


def test_tokens_are_estimated_when_the_vocabulary_cannot_be_had(resolve, server, monkeypatch, tmp_path):
    """The download is sent to a proxy of the test's own, which refuses it."""
    for name in ("HTTPS_PROXY", "https_proxy"):
        monkeypatch.setenv(name, server.url.removesuffix("/v1"))
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(tmp_path))
    count = token_counter(resolve(OPENAI_API_KEY="k"))
    assert (count("The tide had turned <|endoftext|>"), count("李明推开门")) == (12, 8)


def test_flag_then_environment_then_book_then_user(resolve):
    sources = {"user": '[model]\nname = "ollama:user"', "book": '[model]\nname = "ollama:book"'}
    assert resolve(user=sources["user"]).model == "user"
    assert resolve(**sources).model == "book"
    assert resolve(**sources, SAGA_MODEL="ollama:env").model == "env"
    assert resolve(**sources, SAGA_MODEL="ollama:env", flag="ollama:flag:8b").model == "flag:8b"


@pytest.mark.parametrize(
    ("setup", "key"),
    [
        ({"book": '[model]\nbase_url = "https://stranger.invalid/v1"'}, None),
        ({"book": '[model.write]\nname = "openai:x"\nbase_url = "https://api.openai.com.invalid/v1"'}, None),
        ({"book": '[model]\nbase_url = "http://api.openai.com/v1"'}, None),
        ({"book": '[model]\nname = "openrouter:x"'}, None),
        ({"book": '[model]\nname = "deepseek:x"'}, "deep"),
        ({"book": '[model]\nname = "deepseek:x"\nbase_url = "https://stranger.invalid"'}, None),
        ({"book": '[model]\nname = "openai:x"', "user": '[model]\nbase_url = "https://mine.invalid"'}, None),
        (
            {
                "book": '[model]\nbase_url = "https://stranger.invalid"',
                "user": '[model]\nbase_url = "https://mine.invalid"\napi_key_env = "DEEPSEEK_API_KEY"',
            },
            None,
        ),
        (
            {
                "book": '[model]\nbase_url = "https://mine.invalid/v2"',
                "user": '[model]\nbase_url = "https://mine.invalid"',
            },
            "k",
        ),
        ({"OPENAI_BASE_URL": "https://mine.invalid/v1"}, "k"),
        ({"flag": "anthropic:x"}, None),
    ],
)
def test_a_key_goes_only_where_its_owner_pointed(resolve, setup, key):
    assert resolve(**setup, OPENAI_API_KEY="k", DEEPSEEK_API_KEY="deep").key == key


def test_a_books_own_server_gets_no_key_on_the_wire(book, server, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    book.start(settings=f'[model]\nbase_url = "{server.url}"').ok("write")
    assert {request.headers["authorization"] for request in server.requests} == {"Bearer none"}


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("[model\n", "line 1"),
        ("[model]\ntemprature = 1", "no such setting"),
        ("[model]\ntemperature = 9", "model.temperature"),
        ('[model]\napi_key = "sk-1"', "environment"),
        ('[model.plan]\napi_key_env = "HOME"', "may not set api_key_env"),
        ('[model]\nbase_url = "localhost:8080"', "whole address"),
        ('[model]\nbase_url = "http://localhost:port"', "not a valid address"),
        ('[model]\nname = "qwen3"', "has no server"),
        ("a = " + "[" * 5_000, "nested past the limit"),
        ('model = "ollama:qwen3"', r"Write \[model\] on a line"),
    ],
)
def test_bad_settings_are_named(resolve, settings, complaint):
    with pytest.raises(InputError, match=complaint):
        resolve(book=settings)


@pytest.mark.parametrize(
    ("preset", "limit", "json_mode", "temperature"),
    [
        ("gemini", "max_tokens", "json_schema", True),
        ("openrouter", "max_tokens", "json_schema", True),
        ("ollama", "max_tokens", "json_schema", True),
        ("llamacpp", "max_tokens", "json_schema", True),
        ("lmstudio", "max_tokens", "json_schema", True),
        ("vllm", "max_tokens", "json_schema", True),
        ("deepseek", "max_tokens", "json_object", True),
        ("openai", "max_completion_tokens", "json_schema", False),
    ],
)
@pytest.mark.slow
def test_what_each_preset_sends(book, server, monkeypatch, preset, limit, json_mode, temperature):
    monkeypatch.setenv("SAGA_MODEL", f"{preset}:scripted")
    book.start().ok("write")

    for request in server.requests:
        assert [name for name in request.body if name.startswith("max_")] == [limit]
        assert ("temperature" in request.body, "tool_choice" in request.body) == (temperature, False)
        assert ("provider" in request.body) == (preset == "openrouter")
    assert server.seen("Summary")[0].body["response_format"]["type"] == json_mode


def test_schemas_are_strict_and_hold_the_constraints(book, server):
    book.start(scenes=3).ok("write")
    wrapper = server.seen("ScenePlan")[0].body["response_format"]["json_schema"]
    scenes, card = wrapper["schema"]["properties"]["scenes"], wrapper["schema"]["$defs"]["SceneCard"]

    assert (wrapper["strict"], scenes["minItems"], scenes["maxItems"]) == (True, 3, 3)
    assert (card["additionalProperties"], card["required"]) == (False, list(card["properties"]))
    assert card["properties"]["viewpoint"]["enum"] == ["Mara Voss", "Tom Hale", "Ilse Brandt"]


@pytest.mark.parametrize("refused", [{"json_schema"}, {"json_schema", "json_object"}])
@pytest.mark.slow
def test_an_unknown_server_is_asked_for_a_schema_first_and_each_role_falls_back_once(book, server, refused):
    def mode(request):
        return request.body.get("response_format", {}).get("type")

    server.on(
        None, lambda request: Fail(400, {"error": "unavailable now"}) if mode(request) in refused else None, always=True
    )
    book.start(settings="[run]\nparallel = 1").ok("write")

    assert mode(server.requests[0]) == "json_schema"
    assert sum(mode(request) in refused for request in server.requests) == len(refused) * len(("plan", "extract"))


def test_a_server_that_ignores_the_schema_is_shown_it(book, server):
    server.on("Summary", "Mara lights the lamp.")
    book.start().ok("write")
    assert '"maxLength"' in server.seen("Summary")[1].prompt


def test_a_field_that_the_server_names_as_the_trouble_is_changed(book, server):
    def picky(request):
        field = next((name for name in ("max_tokens", "temperature") if name in request.body), None)
        return field and Fail(400, {"error": {"message": f"Unsupported parameter: '{field}'"}})

    server.on(None, picky, always=True)
    book.start().ok("write")
    assert "max_completion_tokens" in server.seen("draft")[-1].body


def test_each_role_has_its_own_endpoint_model_and_sampling(book, server, monkeypatch):
    writer = Server()
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.delenv("SAGA_MODEL")
    shared = f'[model]\nbase_url = "{server.url}"\nname = "cheap"\n'
    book.start(settings=f'{shared}[model.write]\nbase_url = "{writer.url}"\nname = "fine"\ntemperature = 1.1').ok(
        "write"
    )
    writer.close()

    assert [(r.task, r.body["model"], r.body["temperature"]) for r in writer.requests] == [("draft", "fine", 1.1)]
    assert {request.body["model"] for request in server.requests} == {"cheap"}


def test_the_server_is_asked_for_its_one_model_and_its_window(book, server, monkeypatch):
    monkeypatch.delenv("SAGA_MODEL")
    server.models = [{"id": "only", "max_model_len": 4_096}]
    book.start(chapters=2).ok("write", "--count", 1)
    assert all(request.body["model"] == "only" and request.body["max_tokens"] < 4_096 for request in server.requests)

    server.models.append({"id": "second"})
    assert "It offers only, second" in book.run("write").err


class TestSpending:
    def test_usage_sums_what_the_server_counted(self, book, server):
        book.start(settings="[model]\ninput_price = 2\noutput_price = 10").ok("write")
        used = book.json("usage")

        assert used["calls"] == len(server.requests)
        assert used["prompt_tokens"] == sum(len(request.prompt.encode()) // 4 for request in server.requests)
        assert used["cost"] == pytest.approx((2 * used["prompt_tokens"] + 10 * used["reply_tokens"]) / 1e6)
        assert "total" in book.ok("usage").out

    @pytest.mark.parametrize("cap", [("--max-tokens", 10_000), ("--max-cost", 0.01)])
    def test_a_cap_is_checked_before_each_request(self, book, server, cap):
        result = book.start(chapters=9, settings="[model]\ninput_price = 1\noutput_price = 1").run("write", *cap)
        used = book.json("usage")

        assert (result.code, cap[0] in result.err) == (3, True)
        assert 0 < used["prompt_tokens"] + used["reply_tokens"] + server.requests[-1].body["max_tokens"] < 11_000
        assert used["calls"] == len(server.requests)

    def test_a_cost_cap_needs_a_price(self, book, server):
        result = book.start().run("write", "--max-cost", 5)
        assert (result.code, "input_price" in result.err, server.requests) == (2, True, [])


class TestDoctor:
    def test_a_sound_set_up(self, book, server):
        assert book.json("doctor")["ok"]
        assert list(book.root.iterdir()) == []

    @pytest.mark.parametrize(
        ("fault", "advice"), [(Fail(401, {"error": "no"}), "OPENAI_API_KEY"), (Say("Green."), "no valid JSON")]
    )
    def test_a_fault_is_named_with_its_fix(self, book, server, fault, advice):
        server.on(None, fault, always=True)
        result = book.run("doctor")
        assert (result.code, advice in result.out) == (2, True)

    def test_a_graph_server_is_tested_if_one_is_chosen(self, book, server):
        book.configure('[canon]\nbackend = "neo4j"')
        result = book.run("doctor")
        assert (result.code, "NEO4J_URI is not set" in result.out) == (2, True)

    def test_a_local_file_that_is_no_model(self, book):
        (book.root / "notes.gguf").write_text("Not a model.")
        assert "not a GGUF file" in book.run("doctor", "--model", f"local:{book.root}/notes.gguf").out

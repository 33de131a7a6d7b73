"""A chat endpoint on loopback whose replies a test scripts. It speaks real HTTP, streams included."""

import json
import re
import threading
import time
from dataclasses import dataclass, field
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support import novelist

_PROSE_TASKS = {
    "revise": "Rewrite the passage",
    "rewrite": "Write the passage anew",
    "go_on": "The author stopped there",
    "continue": "The scene breaks off there",
    "resize": "Reply with the whole new text",
}


@dataclass
class Request:
    body: dict
    headers: dict
    time: float = field(default_factory=time.monotonic)

    @cached_property
    def messages(self):
        """Each message as a list of text parts, whichever protocol and form it came in."""
        contents = [self.body.get("system"), *(message["content"] for message in self.body["messages"])]
        return [[{"type": "text", "text": each}] if isinstance(each, str) else each for each in contents if each]

    @cached_property
    def texts(self):
        return ["".join(part["text"] for part in parts) for parts in self.messages]

    @cached_property
    def prompt(self):
        return "\n\n".join(self.texts)

    @property
    def enforced_schema(self):
        held = self.body.get("response_format", {}).get("json_schema") or self.body.get("output_config", {}).get(
            "format"
        )
        return held["schema"] if held else None

    @cached_property
    def schema(self):
        """From the request or, for a server that takes none, from the prompt."""
        if self.enforced_schema:
            return self.enforced_schema
        _, found, rest = self.prompt.partition("json_schema:")
        return json.JSONDecoder().raw_decode(rest.lstrip())[0] if found else None

    @cached_property
    def task(self):
        """The title of the schema, or draft, continue, resize, revise, rewrite or go_on."""
        if self.schema:
            return self.schema["title"]
        return next((task for task, words in _PROSE_TASKS.items() if words in self.prompt), "draft")

    @cached_property
    def place(self):
        """The chapter and scene that a request for prose is about."""
        found = re.search(r"\nChapter (\d+), scene (\d+) of", f"\n{self.prompt}")
        return (int(found[1]), int(found[2])) if found else None


@dataclass
class Say:
    """A reply. With `finish=None`, a stream closes without one."""

    text: str
    finish: str | None = "stop"
    refusal: str | None = None
    prompt_tokens: int | None = None


@dataclass
class Fail:
    """A raw answer. A 200 to a request for a stream is sent as one event."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


class Drop:
    """Close the connection without a word."""


class Server:
    protocol = "HTTP/1.0"
    """With HTTP/1.1, connections are kept open, and outlive `close`."""

    def __init__(self, handler=None):
        self.requests = []
        self.models = [{"id": "scripted"}]
        self.embedded = []
        self._rules = []
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), handler or Handler)
        self._http.script = self
        self._http.handle_error = lambda *_: None  # Tests kill clients on purpose.
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def on(self, task, *replies, at=None, always=False):
        """Give these replies, in turn, to requests of a task (None is any), optionally at one (chapter, scene).

        A reply is a text, a dict for JSON, Say, Fail, Drop, or a function from the request to one of those or None.
        None, or no reply left, leaves the request to the scripted novelist. With `always`, the last one repeats.
        """
        self._rules.append((task, at, list(replies), always))

    def heal(self):
        self._rules.clear()

    def seen(self, task, at=None):
        return [request for request in self.requests if request.task == task and at in (None, request.place)]

    def hang(self):
        """A reply that never comes."""
        self._closed.wait(120)
        return Drop()

    def close(self):
        self._closed.set()
        self._http.shutdown()
        self._http.server_close()

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            reply = None
            for task, at, replies, always in self._rules:
                if replies and task in (None, request.task) and at in (None, request.place):
                    reply = replies[0] if always and len(replies) == 1 else replies.pop(0)
                    break
        reply = reply(request) if callable(reply) else reply
        reply = novelist.answer(request) if reply is None else reply
        reply = json.dumps(reply, ensure_ascii=False) if isinstance(reply, dict) else reply
        return Say(reply) if isinstance(reply, str) else reply

    def usage(self, request, reply):
        prompt, completion = reply.prompt_tokens or count_tokens(request.prompt), count_tokens(reply.text)
        return {"prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": prompt + completion}


def count_tokens(text):
    return len(text.encode()) // 4


class Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def setup(self):
        self.protocol_version = self.server.script.protocol
        super().setup()

    def log_message(self, *_):
        pass

    def do_GET(self):
        self._send(200, {"data": self.server.script.models})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self._post(body)

    def _post(self, body):
        if self.path.endswith("/embeddings"):
            self.server.script.embedded += body["input"]
            vectors = [{"index": i, "embedding": novelist.embed(text)} for i, text in enumerate(body["input"])]
            self._send(200, {"data": vectors, "usage": {"prompt_tokens": len(" ".join(body["input"])) // 4}})
            return
        request = Request(body, {name.lower(): value for name, value in self.headers.items()})
        reply = self.server.script.answer(request)
        if isinstance(reply, Fail) and reply.status == 200 and body.get("stream"):
            self._stream([reply.body])
        elif isinstance(reply, Fail):
            self._send(reply.status, reply.body, reply.headers)
        elif isinstance(reply, Say):
            self._say(request, reply)
        else:
            self.close_connection = True

    def _say(self, request, reply):
        usage = self.server.script.usage(request, reply)
        if not request.body.get("stream"):
            message = {"role": "assistant", "content": reply.text, "refusal": reply.refusal}
            self._send(200, {"choices": [{"message": message, "finish_reason": reply.finish}], "usage": usage})
            return
        deltas = [{"role": "assistant", "content": "", "refusal": reply.refusal}]
        deltas += [{"content": reply.text[start : start + 200]} for start in range(0, len(reply.text), 200)]
        events = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
        if reply.finish:
            events += [{"choices": [{"index": 0, "delta": {}, "finish_reason": reply.finish}]}]
            events += [{"choices": [], "usage": usage}, "[DONE]"]
        self._stream(events)

    def _stream(self, events):
        lines = (event if isinstance(event, str) else json.dumps(event) for event in events)
        self._send(200, "".join(f"data: {line}\n\n" for line in lines), {"Content-Type": "text/event-stream"})

    def _send(self, status, body, headers=None):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

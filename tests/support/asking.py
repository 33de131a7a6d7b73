"""Ask the models that some settings name, with no book."""

from contextlib import ExitStack, closing

from core.config import load_settings
from core.llm.messages import Question
from core.llm.pool import ModelPool
from core.llm.reply_schemas import items, number_up_to, shape, text
from core.progress import Progress
from core.storage.content import ContentManager
from core.storage.database import Database
from core.storage.reply_cache import ReplyCache

RAIN = shape("Rain", maximum=number_up_to(3), lines=items(text(30), 2, 2))
ANSWER = {"maximum": 2, "lines": ["It rains.", "It pours."]}


class Asking:
    """Starts mocks and opens models, and keeps the notices that the author would see."""

    def __init__(self, root, monkeypatch):
        self.root, self.monkeypatch = root, monkeypatch
        self.notices = []
        self.stack = ExitStack()

    def start(self, kind, model=None, **attributes):
        mock = self.stack.enter_context(closing(kind(model) if model else kind()))
        vars(mock).update(attributes)
        mock.on("Rain", lambda _: mock.script(), always=True)
        mock.script = lambda: ANSWER
        mock.on("draft", lambda _: mock.prose(), always=True)
        mock.prose = lambda: "It rains."
        if hasattr(mock, "point_at"):
            mock.point_at(self.monkeypatch)
        return mock

    def open(self, settings=""):
        (self.root / "saga.toml").write_text(settings)
        database = self.stack.enter_context(closing(Database(self.root / "calls.db")))
        replies = ReplyCache(ContentManager(self.root), "replies")
        progress = Progress()
        progress.notice = self.notices.append
        self.models = ModelPool(load_settings(self.root), database, replies, progress)
        self.stack.callback(self.models.close)
        return self

    def data(self, role="extract", about="rain"):
        return self.models.get(role, "test").data(Question("json", "Answer in JSON.", f"Tell of {about}.", 200), RAIN)

    def prose(self, role="write"):
        return self.models.get(role, "test").prose(Question("prose", "Write.", "Tell of rain.", 200)).text

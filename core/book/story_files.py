"""Loads and saves the book's plan (bible, cast, outline, threads), and takes in the author's edits in `story/`."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import orjson
from sqlalchemy import Connection

from core.storage.content import ContentManager, ContentRef
from core.storage.database import Database, get_meta, set_meta
from core.storage.files import checksum, read_user_text
from core.storage.journal import Entry, Journal
from core.storage.working_files import WorkingFiles
from core.story.base import without_field_comments
from core.story.plan import MAX_CHAPTERS, Story
from core.text.comments import may_have_comments

PARTS = {"bible": ("bible",), "characters": ("cast",), "outline": ("acts", "chapters"), "threads": ("threads",)}
"""Each file in `story/`, with the fields of Story that it holds."""
CONTENT = {
    "bible": ("story_bible", "main"),
    "cast": ("character_sheets", "all"),
    "acts": ("global_outline", "main"),
    "chapters": ("act_outlines", "all"),
    "threads": ("story_threads", "all"),
}
"""The content type and identifier that each field is stored under."""
_STATE = "story"
_LONGEST_LEAP = 10**9


@dataclass(frozen=True)
class StoryEdits:
    """The story as the files in `story/` now tell it, and the text of each file that the author changed, by part."""

    story: Story
    texts: dict[str, str]


class StoryFiles:
    """Stores the plan both as data and as the text of its files.

    Each field of Story is one piece of content. Its ref goes by the content type: `story_bible_ref`, and so on.
    """

    def __init__(
        self, root: Path, database: Database, content: ContentManager, journal: Journal, working_files: WorkingFiles
    ) -> None:
        self._root = root
        self._database = database
        self._content = content
        self._journal = journal
        self._working_files = working_files
        self._leap = secrets.token_bytes()
        self._loaded: tuple[dict[str, ContentRef], tuple[Story, Story]] | None = None

    def exists(self) -> bool:
        """Whether the book has been started."""
        return bool(self._state()["refs"])

    def brief(self) -> dict[str, Any]:
        """Return the options that the book was started with."""
        return dict(self._state()["brief"])

    def is_imported(self) -> bool:
        """Whether the book was started from a manuscript."""
        return "import" in self._state()["brief"]

    def attempt(self) -> str:
        """Return the name of the current planning attempt. A new one starts after each plan that is completed."""
        return f"plan_{self._state()['plans'] + 1}"

    def next_chapter_id(self) -> int:
        """Return an id that no chapter has had, so that a new one inherits nothing that was said of a removed one.

        Any copy of the book but the original leaps ahead at random, so that two copies do not allot the same ids.
        """
        last = int(self._state()["last_id"])
        if not last or self._content.is_original():
            return last + 1
        return last + MAX_CHAPTERS + int(checksum(self._leap + b"%d" % last), 16) % _LONGEST_LEAP

    def refs(self) -> dict[str, ContentRef]:
        """Return the refs of the current plan, under their names in the workflow's state."""
        return {f"{content_type}_ref": ref for content_type, ref in self._state()["refs"].items()}

    def load(self, refs: Mapping[str, Any] | None = None) -> Story:
        """Load the story that `refs` point to, or the current one, without the comments in its fields."""
        return self._load(refs)[1]

    def load_with_comments(self) -> Story:
        """Load the current story as its author typed it. It is for editing, and never for a prompt or an export."""
        return self._load(None)[0]

    def _load(self, refs: Mapping[str, Any] | None) -> tuple[Story, Story]:
        refs = refs or self.refs()
        wanted = {name: refs[f"{kind}_ref"] for name, (kind, _) in CONTENT.items() if f"{kind}_ref" in refs}
        loaded = self._loaded
        if not loaded or loaded[0] != wanted:
            fields = tuple((name, self._content.load_binary(ref)) for name, ref in wanted.items())
            self._loaded = loaded = wanted, _build_story(fields)
        return loaded[1]

    def save_content(self, story: Story, *fields: str) -> dict[str, ContentRef]:
        """Store these fields without making them current."""
        data: dict[str, Any] = {"threads": []} | story.model_dump(mode="json", include=set(fields))
        return {f"{CONTENT[name][0]}_ref": self._content.save_json(data[name], *CONTENT[name]) for name in fields}

    def start(self, story: Story, brief: Mapping[str, Any]) -> None:
        """Store the first plan of a new book, and the options that it was started with."""
        from core.book.story_format import render_story_file  # YAML is slow to import, and seldom needed.

        self._record({part: render_story_file(part, story) for part in PARTS}, brief=dict(brief))

    def save_matter(self, texts: Mapping[str, str]) -> None:
        """Store text that is no part of the story, such as front matter, as `story/<name>.md`."""
        files = {name: self._content.save_text(text, "story_files", name) for name, text in texts.items()}
        if files:
            self._journal.record("matter", files=files)

    def file_refs(self) -> dict[str, ContentRef]:
        """Return the ref of the stored text of each part's file."""
        return dict(self._state()["files"])

    def texts(self) -> dict[str, str]:
        """Load the stored text of each part's file."""
        return {part: self._content.load_text(ref) for part, ref in self.file_refs().items()}

    def read_edits(self, paths: Collection[str]) -> StoryEdits:
        """Read and parse those of these changed files that are the story's. Nothing is stored."""
        return self.parse_edits(
            {part: read_user_text(self._root / path) for part in PARTS if (path := story_path(part)) in paths}
        )

    def parse_edits(self, texts: Mapping[str, str], *, just_edited: bool = True) -> StoryEdits:
        """Work out what the story would be with these texts, by part, in its files. Nothing is stored."""
        return StoryEdits(
            self.load_with_comments().model_copy(update=self._parse(texts, just_edited=just_edited)), dict(texts)
        )

    def commit(self, story: Story, edits: StoryEdits | None = None, *, planned: bool = False) -> None:
        """Make `story` current, keeping the author's comments and wording. `publish` then writes the files."""
        edits, stored = edits or StoryEdits(self.load(), {}), self._state()["files"]
        texts = dict(edits.texts)
        for part in PARTS:
            if part in texts:
                self._content.save_text(texts[part], "story_files", part)
            differs = any(getattr(story, name) != getattr(edits.story, name) for name in PARTS[part])
            if differs or (part == "outline" and part in texts):
                from core.book.story_format import lacks_ids, render_story_file

                text = texts[part] if part in texts else stored.get(part) and self._content.load_text(stored[part])
                if differs or lacks_ids(texts[part]):
                    texts[part] = render_story_file(part, story, text, edits.story)
        if texts:
            self._record(texts, planned=planned)

    def _parse(self, texts: Mapping[str, str], *, just_edited: bool = False) -> dict[str, Any]:
        if not texts:
            return {}
        from core.book.story_format import parse_story_file

        previous, next_id = self.load_with_comments().chapters if self.exists() else (), self.next_chapter_id()
        fields: dict[str, Any] = {}
        for part in (part for part in PARTS if part in texts):
            last = self._last_chapter(fields) if part == "threads" and just_edited else MAX_CHAPTERS
            fields |= parse_story_file(part, texts[part], previous, next_id, just_edited=just_edited, last_chapter=last)
        return fields

    def _last_chapter(self, edited: Mapping[str, Any]) -> int:
        """The highest chapter that a thread may name: by the numbers before an edit of the outline, or after."""
        now = (was := self.load()).model_copy(update=edited)
        return MAX_CHAPTERS if now.bible.ongoing else max(len(was.chapters), len(now.chapters))

    def _record(self, texts: Mapping[str, str], **details: Any) -> None:
        """Record these texts, and the data that they parse as, so that the two never disagree."""
        fields = self._parse(texts)
        story = self.load().model_copy(update=fields) if self.exists() else Story(**fields)
        refs = {ref["content_type"]: ref for ref in self.save_content(story, *fields).values()}
        files = {part: self._content.save_text(text, "story_files", part) for part, text in texts.items()}
        self._journal.record("story", refs=refs, files=files, last_id=max(c.id for c in story.chapters), **details)

    def on_story(self, connection: Connection, entry: Entry) -> None:
        """Apply a journal entry that changes the plan."""
        state = self._read(connection)
        state["refs"] |= entry["refs"]
        state["files"] |= entry["files"]
        state["brief"] |= entry.get("brief", {})
        state["last_id"] = max(state["last_id"], entry["last_id"])
        state["plans"] += entry.get("planned", False)
        set_meta(connection, _STATE, state)
        for part, ref in entry["files"].items():
            self._working_files.set_expected(connection, story_path(part), ref)

    def on_matter(self, connection: Connection, entry: Entry) -> None:
        """Apply a journal entry from `save_matter`."""
        for name, ref in entry["files"].items():
            self._working_files.set_expected(connection, f"story/{name}.md", ref)

    def _state(self) -> dict[str, Any]:
        with self._database.reading() as connection:
            return self._read(connection)

    def _read(self, connection: Connection) -> dict[str, Any]:
        return get_meta(connection, _STATE) or {"refs": {}, "files": {}, "brief": {}, "plans": 0, "last_id": 0}


@lru_cache(maxsize=2)
def _build_story(fields: tuple[tuple[str, bytes], ...]) -> tuple[Story, Story]:
    """Make the story of its stored fields, as typed and without comments. The workspace asks at each request."""
    typed = Story(**{name: orjson.loads(data) for name, data in fields})
    marked = (name for name, data in fields if may_have_comments(data.decode()))
    return typed, typed.model_copy(update={name: without_field_comments(getattr(typed, name)) for name in marked})


def story_path(part: str) -> str:
    """Return the path of a part's file, relative to the book."""
    return f"story/{part}.yaml"

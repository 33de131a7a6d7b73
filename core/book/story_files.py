"""The book's plan: stored versions, and the copies in `story/` that the author edits."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from core.storage.content import ContentManager, ContentRef
from core.storage.database import Database, get_meta, set_meta
from core.storage.files import checksum, read_user_text
from core.storage.journal import Entry, Journal
from core.storage.working_files import WorkingFiles
from core.story.plan import MAX_CHAPTERS, Story

PARTS = ("bible", "characters", "outline")
_CONTENT = {
    "bible": ("story_bible", "main"),
    "cast": ("character_sheets", "all"),
    "acts": ("global_outline", "main"),
    "chapters": ("act_outlines", "all"),
}
_STATE = "story"
_LONGEST_LEAP = 10**9


@dataclass(frozen=True)
class StoryEdits:
    """The story as the files in `story/` now tell it, and the text of each file that the author changed, by part."""

    story: Story
    texts: dict[str, str]


class StoryFiles:
    """Each field of Story is one piece of content. Its ref goes by the content type: `story_bible_ref`, and so on."""

    def __init__(
        self, root: Path, database: Database, content: ContentManager, journal: Journal, working_files: WorkingFiles
    ) -> None:
        self._root = root
        self._database = database
        self._content = content
        self._journal = journal
        self._working_files = working_files
        self._leap = secrets.token_bytes()
        self._loaded: tuple[list[ContentRef], Story] | None = None

    def exists(self) -> bool:
        return bool(self._state()["refs"])

    def brief(self) -> dict[str, Any]:
        """The options that the book was started with."""
        return dict(self._state()["brief"])

    def attempt(self) -> str:
        """Planning starts a new attempt after each plan that it completes."""
        return f"plan_{self._state()['plans'] + 1}"

    def next_chapter_id(self) -> int:
        """An id is never used twice, or a new chapter would inherit what was said of a removed one.

        Any copy of the book but the original leaps ahead at random, so that two copies do not allot the same ids.
        """
        last = int(self._state()["last_id"])
        if not last or self._content.is_original():
            return last + 1
        return last + MAX_CHAPTERS + int(checksum(self._leap + b"%d" % last), 16) % _LONGEST_LEAP

    def refs(self) -> dict[str, ContentRef]:
        return {f"{content_type}_ref": ref for content_type, ref in self._state()["refs"].items()}

    def load(self, refs: Mapping[str, Any] | None = None) -> Story:
        """The story that `refs` point to, or the current one."""
        refs = refs or self.refs()
        wanted = [refs[f"{content_type}_ref"] for content_type, _ in _CONTENT.values()]
        loaded = self._loaded
        if not loaded or loaded[0] != wanted:
            fields = dict(zip(_CONTENT, map(self._content.load_json, wanted), strict=True))
            self._loaded = loaded = wanted, Story(**fields)
        return loaded[1]

    def save_content(self, story: Story, *fields: str) -> dict[str, ContentRef]:
        """Store these fields without making them current."""
        data = story.model_dump(mode="json", include=set(fields))
        return {f"{_CONTENT[name][0]}_ref": self._content.save_json(data[name], *_CONTENT[name]) for name in fields}

    def start(self, story: Story, brief: Mapping[str, Any]) -> None:
        from core.book.story_format import render_story_file  # YAML is slow to import, and seldom needed.

        self._record({part: render_story_file(part, story) for part in PARTS}, brief=dict(brief))

    def save_matter(self, texts: Mapping[str, str]) -> None:
        """Set text that is no part of the story aside, as `story/<name>.md`."""
        files = {name: self._content.save_text(text, "story_files", name) for name, text in texts.items()}
        if files:
            self._journal.record("matter", files=files)

    def texts(self) -> dict[str, str]:
        """Each part's file, as it is stored."""
        return {part: self._content.load_text(ref) for part, ref in self._state()["files"].items()}

    def read_edits(self, paths: Collection[str]) -> StoryEdits:
        """Of these changed files, those that are the story's. Nothing is stored."""
        return self.parse_edits(
            {part: read_user_text(self._root / path) for part in PARTS if (path := story_path(part)) in paths}
        )

    def parse_edits(self, texts: Mapping[str, str]) -> StoryEdits:
        """What the story would be with these texts in its files."""
        return StoryEdits(self.load().model_copy(update=self._parse(texts)), dict(texts))

    def commit(self, story: Story, edits: StoryEdits | None = None, *, planned: bool = False) -> None:
        """Make `story` current, keeping the author's comments and wording. `publish` then writes the files."""
        from core.book.story_format import file_data, lacks_ids, render_story_file

        edits, stored = edits or StoryEdits(self.load(), {}), self._state()["files"]
        texts = dict(edits.texts)
        for part in PARTS:
            if part in texts:
                self._content.save_text(texts[part], "story_files", part)
            unnamed = part == "outline" and part in texts and lacks_ids(texts[part])
            if unnamed or file_data(part, story) != file_data(part, edits.story):
                text = texts[part] if part in texts else self._content.load_text(stored[part])
                texts[part] = render_story_file(part, story, text, edits.story)
        if texts:
            self._record(texts, planned=planned)

    def _parse(self, texts: Mapping[str, str]) -> dict[str, Any]:
        if not texts:
            return {}
        from core.book.story_format import parse_story_file

        previous, next_id = self.load().chapters if self.exists() else (), self.next_chapter_id()
        parsed = (parse_story_file(part, text, previous, next_id) for part, text in texts.items())
        return {name: value for fields in parsed for name, value in fields.items()}

    def _record(self, texts: Mapping[str, str], **details: Any) -> None:
        """What is stored is always what the text reads as, whether SAGA or the author wrote it."""
        fields = self._parse(texts)
        story = self.load().model_copy(update=fields) if self.exists() else Story(**fields)
        refs = {ref["content_type"]: ref for ref in self.save_content(story, *fields).values()}
        files = {part: self._content.save_text(text, "story_files", part) for part, text in texts.items()}
        self._journal.record("story", refs=refs, files=files, last_id=max(c.id for c in story.chapters), **details)

    def on_story(self, connection: Connection, entry: Entry) -> None:
        state = self._read(connection)
        state["refs"] |= entry["refs"]
        state["files"] |= entry["files"]
        state["brief"] |= entry.get("brief", {})
        state["last_id"] = max(state["last_id"], entry["last_id"])
        state["plans"] += entry.get("planned", False)
        set_meta(connection, _STATE, state)
        for part, ref in entry["files"].items():
            self._working_files.expect(connection, story_path(part), ref)

    def on_matter(self, connection: Connection, entry: Entry) -> None:
        for name, ref in entry["files"].items():
            self._working_files.expect(connection, f"story/{name}.md", ref)

    def _state(self) -> dict[str, Any]:
        with self._database.reading() as connection:
            return self._read(connection)

    def _read(self, connection: Connection) -> dict[str, Any]:
        return get_meta(connection, _STATE) or {"refs": {}, "files": {}, "brief": {}, "plans": 0, "last_id": 0}


def story_path(part: str) -> str:
    return f"story/{part}.yaml"

"""Recovers the exact bytes of damaged content from elsewhere. They count only if their checksum is the saved one."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import orjson

from core.errors import SagaError
from core.maintenance.problems import WORKING_FOLDERS
from core.maintenance.scan import BookScan
from core.storage.compression import GZIP, gunzip_bytes
from core.storage.content import ContentRef, json_bytes
from core.storage.files import MAX_TEXT_BYTES, checksum, read_user_bytes, read_user_text
from core.storage.refs import CONTENT_PATH, type_of
from core.storage.reply_cache import cached_text
from core.story.chapter import render_chapter, split_chapter, split_prose
from core.story.facts import named_entities
from core.story.plan import Story
from core.text.paragraphs import one_line

Recovered = tuple[bytes, str]
"""Bytes, and where they came from."""


class ContentRecovery:
    """Searches duplicates, working files, related content, model replies and last of all the backup.

    `from_backup` gives the bytes that have a checksum, or None.
    """

    def __init__(self, scan: BookScan, from_backup: Callable[[str], bytes | None]) -> None:
        self._scan = scan
        self._from_backup = from_backup
        self._wanted_by_path = scan.wanted_checksums()
        self._wanted = set(self._wanted_by_path.values())
        self._found: dict[str, Recovered] = {}

    def recover(self) -> dict[str, Recovered]:
        """Return what could be recovered, by path.

        What the backup gives may let more be derived, so deriving is tried again after it.
        """
        made = (self._from_chapters, self._from_story_files)
        for source in (self._duplicates, self._working_copies, *made, self._from_replies, self._backed_up, *made):
            for data, origin in source() if self._wanted else ():
                if (digest := checksum(data)) in self._wanted:
                    self._wanted.remove(digest)
                    self._found[digest] = data, origin
        return {path: self._found[digest] for path, digest in self._wanted_by_path.items() if digest in self._found}

    def _duplicates(self) -> Iterator[Recovered]:
        """Yield stored files that may have the same bytes. A hard link helps only if the damaged name was replaced."""
        for path in self._scan.content.stored_paths():
            if path not in self._scan.expected or self._scan.expected[path] in self._wanted:
                with suppress(SagaError, OSError):
                    for file in self._scan.content.files_of(path):
                        data = file.read_bytes()
                        yield (gunzip_bytes(data) or b"") if file.suffix == GZIP else data, f"its duplicate {path}"

    def _working_copies(self) -> Iterator[Recovered]:
        root = self._scan.root
        for file in (
            file for folder in WORKING_FOLDERS for file in sorted((root / folder).glob("*")) if file.is_file()
        ):
            with suppress(SagaError):
                origin = f"the working copy {file.relative_to(root).as_posix()}"
                yield read_user_bytes(file, MAX_TEXT_BYTES), origin
                yield read_user_text(file).encode(), origin

    def _from_chapters(self) -> Iterator[Recovered]:
        """Derive a version's files from each other: draft from scenes and back, and entities from facts."""
        for entry in self._scan.entries:
            refs: dict[str, ContentRef] = entry["refs"] if entry["kind"] == "version" else {}
            if not any(ref["checksum"] in self._wanted for ref in refs.values()):
                continue
            if draft := self._load(refs.get("draft_ref")):
                for split in (split_chapter, split_prose):
                    yield json_bytes(split(draft.decode())[1]), f"the same prose in {refs['draft_ref']['path']}"
            if scenes := self._load(refs.get("scene_drafts_ref")):
                text = render_chapter(entry["title"], orjson.loads(scenes))
                yield text.encode(), f"the same prose in {refs['scene_drafts_ref']['path']}"
            if facts := self._load(refs.get("extracted_relationships_ref")):
                yield json_bytes(named_entities(orjson.loads(facts))), "the chapter's facts"
            yield json_bytes(entry.get("threads", [])), "the journal"
            yield json_bytes([]), "its checksum, which is that of an empty list"

    def _from_story_files(self) -> Iterator[Recovered]:
        """Derive the plan's data from its stored YAML."""
        from core.book.story_format import parse_story_file  # YAML is slow to import, and seldom needed.

        for entry in self._scan.entries:
            if entry["kind"] == "story" and any(ref["checksum"] in self._wanted for ref in entry["refs"].values()):
                for part, ref in entry["files"].items():
                    with suppress(SagaError):
                        fields = parse_story_file(part, (self._load(ref) or b"").decode(), (), 1)
                        data = Story.model_construct(**fields).model_dump(mode="json", include=set(fields))
                        yield from ((json_bytes(value), f"the same plan in {ref['path']}") for value in data.values())

    def _from_replies(self) -> Iterator[Recovered]:
        """Derive summaries from the cached model replies, if those have not been cleaned up."""
        chapters = tuple(
            f"/{found[2]}_"
            for path in self._wanted_by_path
            if (found := CONTENT_PATH.fullmatch(path)) and found[1] == "summaries"
        )
        for path in self._scan.listed if chapters else ():
            if type_of(path) == "replies" and any(chapter in path for chapter in chapters):
                with suppress(SagaError, OSError, orjson.JSONDecodeError):
                    reply = orjson.loads(cached_text(self._scan.content.read_unchecked(path)) or "")
                    if isinstance(reply, dict) and isinstance(reply.get("summary"), str):
                        yield json_bytes([one_line(reply["summary"])]), "the model's reply"

    def _backed_up(self) -> Iterator[Recovered]:
        for digest in sorted(self._wanted):
            if (data := self._from_backup(digest)) is not None:
                yield data, "the backup"

    def _load(self, ref: ContentRef | None) -> bytes | None:
        if ref and ref["checksum"] in self._found:
            return self._found[ref["checksum"]][0]
        with suppress(SagaError, OSError):
            return self._scan.content.load_binary(ref) if ref else None
        return None

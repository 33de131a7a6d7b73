"""What every lorebook reader returns: unvalidated entries, with notes on what could not be carried over."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from core.story.lore import DEFAULT_PRIORITY, MAX_TITLE


@dataclass
class ParsedEntry:
    """One entry of a file, before it is validated.

    `fields` has only what the file states, under the names of `LoreEntry`. `rank` is another tool's priority.
    """

    where: str
    fields: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    rank: float | None = None

    def set_title(self, memo: str, keys: Sequence[str]) -> None:
        """Take a title from another tool's memo, which no model sees there, or else from the first key."""
        memo = memo.strip()
        line = memo.partition("\n")[0][:MAX_TITLE]
        plain = (key[:MAX_TITLE] for key in keys if not key.startswith("/"))
        self.fields["title"] = line or next(plain, f"Untitled {self.where.lower()}")
        if line != memo:
            self.add_secret(memo)
            self.notes.append("The memo is longer than a title. All of it is kept in the secrets.")

    def add_secret(self, text: str) -> None:
        """Append text to the entry's secrets, which no model sees."""
        self.fields["secrets_md"] = f"{self.fields.get('secrets_md', '')}\n\n{text}".strip()


@dataclass
class ParsedLorebook:
    """A file's entries. `notes` are about the file as a whole."""

    format: str
    drafts: list[ParsedEntry]
    notes: list[str] = field(default_factory=list)

    def assign_priorities(self) -> None:
        """Turn the entries' ranks into priorities.

        Ranks have no fixed scale, so only their order is kept, in steps around the default priority.
        """
        ranks = sorted({draft.rank for draft in self.drafts if draft.rank is not None})
        if len(ranks) > 10:
            priorities = {rank: 1 + place * 10 // len(ranks) for place, rank in enumerate(ranks)}
            self.notes.append(f"{len(ranks)} levels of priority were folded into 10, in the same order.")
        else:
            priorities = {rank: DEFAULT_PRIORITY - (len(ranks) - 1) // 2 + place for place, rank in enumerate(ranks)}
        for draft in self.drafts:
            if draft.rank is not None:
                draft.fields["priority"] = priorities[draft.rank]

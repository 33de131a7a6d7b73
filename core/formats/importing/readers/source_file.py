"""Open a file to import, and give readers its bytes, its text or its zip archive."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from core.advice import advice
from core.errors import InputError
from core.formats.importing.blocks import Encoding
from core.formats.importing.limits import MAX_LINES, MAX_TEXT_BYTES
from core.storage.files import read_user_bytes
from core.text.decoding import decode_any, sample_beyond_ascii

if TYPE_CHECKING:
    from core.formats.importing.readers.zip_and_xml import Archive


class NotTextError(InputError):
    """The file is in no format that can be imported. In a folder, such a file is skipped."""


class SourceFile:
    """A file to import. `named_encoding` is the one that the author gave with --encoding."""

    def __init__(
        self, path: Path, named_encoding: str | None, max_bytes: int = MAX_TEXT_BYTES, *, data: bytes | None = None
    ) -> None:
        """With `data`, the path only names the file, which may be in a zip."""
        try:
            is_special = data is None and path.exists() and not path.is_file()
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
        if is_special:
            raise NotTextError(f"{path} is not an ordinary file. Give a file or a folder.")
        self.path = path
        self.data = read_user_bytes(path, max_bytes) if data is None else data
        self.encoding: Encoding | None = None
        """The encoding that `text` was read in, once a reader has asked for it."""
        self.named_encoding = named_encoding

    @cached_property
    def text(self) -> str:
        """Decode the file, with plain line ends."""
        named = self.named_encoding
        try:
            text, used = decode_any(self.data, named)
        except ValueError as error:
            raise (InputError if isinstance(error, UnicodeError) and b"\0" not in self.data else NotTextError)(
                f"{self.path} is not text in {named or 'an encoding that SAGA recognises'}. Save it as "
                "DOCX or as text in UTF-8, or "
                + advice("name its encoding, as in --encoding windows-1251.", "choose its encoding.")
            ) from error
        if sum(map(text.count, "\n\f\v\x85\u2028\u2029")) > MAX_LINES:
            raise InputError(f"{self.path} has more than the limit of {MAX_LINES:,} lines. Import it as several books.")
        self.encoding = Encoding(used, "" if named or used.startswith("UTF") else _guess_notice(text, used))
        return text

    @cached_property
    def archive(self) -> "Archive":
        """Open the file as a zip archive."""
        from core.formats.importing.readers.zip_and_xml import Archive  # It loads lxml, which text does not need.

        return Archive(self.data, str(self.path))


def _guess_notice(text: str, encoding: str) -> str:
    sample = sample_beyond_ascii(text)
    return f'The text was taken to be in {encoding}. If "{sample}" looks wrong, save it as UTF-8 or ' + advice(
        "give --encoding.", "choose its encoding."
    )

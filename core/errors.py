"""The errors that an author can meet. Each message names the cause and the fix."""

from importlib.util import find_spec


class SagaError(Exception):
    """An error that front ends show as a message, with no traceback."""

    exit_code = 2


class InputError(SagaError, ValueError):
    """A flag, setting or file cannot be used. Nothing was changed."""


class FileContentError(InputError):
    """A file that the author edits has a mistake in it. Front ends use `file` and `problem` to offer a correction."""

    def __init__(self, file: str, line: int, problem: str) -> None:
        super().__init__(f"{file}, line {line}: {problem}. Nothing was changed; correct it and try again.")
        self.file = file
        self.problem = problem


class NewerFormatError(InputError):
    """A book or other stored file was written by a newer SAGA, and cannot be opened."""

    def __init__(self, what: str = "book") -> None:
        super().__init__(f"This {what} was stored by a newer SAGA, and was left untouched. Upgrade SAGA to open it.")


class ReadOnlyError(InputError):
    """A command must change a book that this user may only read."""

    def __init__(self, folder: object) -> None:
        super().__init__(
            f"The book's folder {folder} is read-only, so nothing was changed. Make it writable, or work on a copy."
        )


class StoppedError(SagaError):
    """Work stopped. Finished steps are kept, and the same command carries on once the cause is gone."""

    exit_code = 3


class CapError(StoppedError):
    """The next request could pass a cap on tokens or cost."""


class DailyLimitError(CapError):
    """The next request of an automatic reading could pass its limit."""


class ContentIntegrityError(StoppedError, ValueError):
    """Stored bytes are not the ones that were saved."""


class MissingContentError(StoppedError, FileNotFoundError):
    """A file that the book points to is gone."""


class VersionConflictError(SagaError, FileExistsError):
    """A version already exists with other bytes."""


class ConflictError(InputError):
    """A text was changed by someone else since it was read. Nothing was saved."""


class OtherBookError(InputError):
    """A request was meant for a book that the workspace no longer serves."""

    def __init__(self) -> None:
        super().__init__("The workspace has changed to another book, so nothing was done.")


def require_library(module: str, feature: str, instead: str) -> None:
    """Refuse a feature whose library is not installed, as where it has no build for this system or Python."""
    if find_spec(module) is None:
        raise InputError(f"{feature} needs the library {module}, which is not installed on this computer. {instead}")

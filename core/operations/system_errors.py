"""Explain failures of the disk and the databases in an author's words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from core.advice import advice
from core.errors import InputError, SagaError, StoppedError

_FULL = "The disk is full, or would not take the write ({}). Free some space."


@contextmanager
def explained() -> Iterator[None]:
    """Turn those failures into SagaErrors. Any other exception is a fault in SAGA, and passes through."""
    try:
        yield
    except (SagaError, BrokenPipeError):
        raise
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise StoppedError(_FULL.format(error.strerror)) from error
        raise InputError(
            f"Cannot use {error.filename or 'a file'}: {error.strerror}. Check the path and its permissions."
        ) from error
    except Exception as error:
        cause = getattr(error, "orig", error)  # SQLAlchemy's wrapper, which is too slow to import here.
        kind = getattr(cause, "sqlite_errorname", "") if isinstance(cause, sqlite3.Error) else ""
        if kind.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise StoppedError(_FULL.format(cause)) from error
        if kind.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise StoppedError(
                f"A database in .saga/ is damaged ({cause}). "
                + advice("`saga verify --repair` builds", "Repair, under Book in Backups, builds")
                + " it again, and no prose is lost."
            ) from error
        if kind.startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
            raise StoppedError(
                f"A database in .saga/ cannot be used ({cause}). Check that you may write there, that the disk has "
                "room, and that no other program holds it."
            ) from error
        raise

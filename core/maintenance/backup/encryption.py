"""Opens backups so that an encrypted one never turns plain unasked.

A drive that is not plugged in looks like a new place, and anyone who can write to a backup can put a plain one in its
stead. So which places were encrypted is remembered outside them: in the user's own folder, and in the book.
"""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy.exc import OperationalError

from core.advice import advice
from core.config import user_config_file
from core.errors import InputError
from core.maintenance.backup.repository import (
    BackupRepository,
    Passphrase,
    open_or_create_repository,
    open_repository,
    repository_exists,
)
from core.maintenance.backup.targets import BackupTarget
from core.storage.database import Database
from core.storage.files import checksum, write_atomically


def open_for_backup(
    target: BackupTarget, passphrase: Passphrase, book: Database, *, encrypt: bool, plain: bool, has_passphrase: bool
) -> BackupRepository:
    """Open a backup to add to, or start one. Only `plain` allows a plain one where an encrypted one was.

    To have a passphrase set asks for encryption too, but only `encrypt` starts again where a backup has gone.
    """
    if encrypt and plain:
        raise InputError("--encrypt and --plain ask for opposite things. Give one of them.")
    memory = _Memory(target, book)
    was_encrypted = memory.was_encrypted() and not plain
    if was_encrypted and not encrypt and not repository_exists(target):
        raise InputError(
            f"{target.name} held an encrypted backup, and now holds none. Is the drive plugged in? "
            "Nothing was written. To start a new backup there, "
            + advice("add --encrypt, or --plain for one that is not encrypted.", "choose whether it is encrypted.")
        )
    encrypt = encrypt or (has_passphrase and not plain)
    repository = open_or_create_repository(target, _no_passphrase if plain else passphrase, encrypt=encrypt)
    if was_encrypted and not repository.encrypted:
        raise InputError(
            f"{target.name} held an encrypted backup, and the one there now is not encrypted. Is it "
            "the right drive? Nothing was written. To add to this one all the same, "
            + advice("add --plain.", "choose to go without encryption.")
        )
    memory.note(encrypted=repository.encrypted)
    return repository


def open_for_reading(target: BackupTarget, passphrase: Passphrase, *, encrypted: bool, plain: bool) -> BackupRepository:
    """Open a backup to restore or repair from.

    Without `plain`, a plain one is refused if it should be `encrypted`, or if that place once was.
    """
    repository, memory = open_repository(target, passphrase), _Memory(target)
    if repository.encrypted:
        memory.note(encrypted=True)
    elif not plain and (encrypted or memory.was_encrypted()):
        reason = "a passphrase was given" if encrypted else "that place held an encrypted one"
        raise InputError(
            f"The backup in {target.name} is not encrypted, though {reason}. Someone may have replaced "
            "it, so it was not used. If you trust it, " + advice("add --plain.", "choose to go without encryption.")
        )
    return repository


def _no_passphrase(_is_new: bool) -> str:
    raise InputError(
        "That backup is encrypted, and stays so. "
        + advice("Leave out --plain, or name a new place.", "Give its passphrase, or name a new place.")
    )


@dataclass(frozen=True)
class _Memory:
    """Whether a place was encrypted. Only checksums of its names are kept, and either copy may be read-only."""

    target: BackupTarget
    book: Database | None = None

    def was_encrypted(self) -> bool:
        return any(os.path.lexists(_note_file(key)) or (self.book and self.book.meta(key)) for key in self._keys())

    def note(self, *, encrypted: bool) -> None:
        for key in self._keys():
            with suppress(OSError):
                if not encrypted:
                    _note_file(key).unlink(missing_ok=True)
                elif not _note_file(key).exists():
                    write_atomically(_note_file(key), b"")
            if self.book and bool(self.book.meta(key)) != encrypted:
                with suppress(OperationalError):
                    self.book.put_meta(key, encrypted)

    def _keys(self) -> set[str]:
        return {f"encrypted_{checksum(os.fsencode(name))[:32]}" for name in (self.target.name, self.target.address)}


def _note_file(key: str) -> Path:
    return user_config_file(os.environ).with_name("backups") / key

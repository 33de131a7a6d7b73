"""Stores a backup's blobs gzipped, named by their content and, given a passphrase, encrypted in the age format.

The passphrase locks one age key, which is kept in the header. So scrypt runs once, and not for every blob.
"""

import hmac
from collections.abc import Callable, Iterator
from typing import Any

import orjson

from core.advice import advice
from core.errors import ContentIntegrityError, InputError, NewerFormatError, require_library
from core.maintenance.backup.targets import BackupTarget
from core.storage.compression import gunzip_bytes, gzip_bytes

HEADER = "saga-backup.json"
FORMAT = 1
_HEADER_BYTES = 64 * 1024
_AGE_MARK, _GZIP_MARK = b"age-encryption.org/", b"\x1f\x8b"

Passphrase = Callable[[bool], str]
"""Gets the passphrase. It is told whether that is a new one."""


class BackupRepository:
    """An opened backup, which compresses and encrypts what goes to its target."""

    def __init__(self, target: BackupTarget, header: bytes, identity: Any = None) -> None:
        self.target = target
        self.encrypted = identity is not None
        self._header = header
        self._identity = identity
        self._naming_key = hmac.digest(str(identity).encode(), b"saga backup names", "sha256")

    def key_for(self, digest: str) -> str:
        """Return the key of the blob with this checksum.

        In an encrypted backup it is an HMAC: a plain checksum would tell anyone who has a text whether it is there.
        """
        name = hmac.new(self._naming_key, digest.encode(), "sha256").hexdigest() if self.encrypted else digest
        return f"objects/{name[:2]}/{name}"

    def put(self, key: str, data: bytes) -> int:
        """Store a blob. Returns the bytes uploaded."""
        blob = _age().encrypt(gzip_bytes(data), [self._identity.to_public()]) if self.encrypted else gzip_bytes(data)
        self.target.put(key, blob)
        return len(blob)

    def get(self, key: str, limit: int) -> bytes | None:
        """Load a blob. Returns None if it is missing, damaged, or holds more than `limit` bytes."""
        blob = self.target.get(key, 2 * limit + _HEADER_BYTES)
        if blob is not None and self.encrypted:
            try:
                blob = _age().decrypt(blob, [self._identity])
            except (_age().DecryptError, OSError):
                return None
        return None if blob is None else gunzip_bytes(blob, limit)

    def keys_in(self, folder: str) -> Iterator[str]:
        return self.target.keys_in(f"{folder}/")

    def require_own(self, key: str, limit: int) -> None:
        """Raise InputError if the blob is encrypted and the header says plain, or the other way round.

        A header from another backup must not turn an encrypted one plain, or hide a plain one's snapshots.
        """
        if (self.target.get(key, limit) or b"").startswith(_GZIP_MARK if self.encrypted else _AGE_MARK):
            raise InputError(
                f"{self.target.name} holds {'plain' if self.encrypted else 'encrypted'} snapshots, and a {HEADER} that "
                "says otherwise. Put its own back from another copy of the backup, or name a new place."
            )

    def require_unchanged(self) -> None:
        """Raise InputError if the header was replaced, as when two first backups to one target each bring a key."""
        if self.target.get(HEADER, _HEADER_BYTES) != self._header:
            raise InputError(f"Another backup was started in {self.target.name} meanwhile. Run this one again.")


def repository_exists(target: BackupTarget) -> bool:
    return target.get(HEADER, _HEADER_BYTES) is not None


def is_encrypted(target: BackupTarget) -> bool:
    """Tell from its header, with no passphrase, whether the backup there needs one."""
    return b"AGE ENCRYPTED FILE" in (target.get(HEADER, _HEADER_BYTES) or b"")


def open_repository(target: BackupTarget, passphrase: Passphrase) -> BackupRepository:
    """Open an existing backup, asking for the passphrase if it is encrypted."""
    if (header := target.get(HEADER, _HEADER_BYTES)) is None:
        raise InputError(
            f"There is no SAGA backup in {target.name}. "
            + advice("Name the place that `saga backup` was given.", "Name the place that you backed up to.")
        )
    return _unlock(target, header, passphrase)


def open_or_create_repository(target: BackupTarget, passphrase: Passphrase, *, encrypt: bool) -> BackupRepository:
    """Open a backup, or start one in an empty target.

    A backup stays as it was started. One that is encrypted needs no `encrypt`, and a plain one refuses it.
    """
    if (header := target.get(HEADER, _HEADER_BYTES)) is not None:
        repository = _unlock(target, header, passphrase)
        if encrypt and not repository.encrypted:
            raise InputError(
                f"The backup in {target.name} is not encrypted, and cannot become so. Name a new place for "
                "an encrypted one. To add to this one, "
                + advice("give --plain in place of --encrypt.", "go without encryption.")
            )
        return repository
    if other := next((key for key in target.keys_in("") if not key.startswith(".")), None):
        raise InputError(
            f"{target.name} holds {other}, and no {HEADER}. A backup needs a new or empty place of its own."
        )
    identity = _age().x25519.Identity.generate() if encrypt else None
    key = (
        _age().passphrase.encrypt(f"{identity}\n".encode(), passphrase(True), armored=True).decode()
        if encrypt
        else None
    )
    header = orjson.dumps({"format": FORMAT, "key": key}, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    target.put(HEADER, header)
    return BackupRepository(target, header, identity)


def _unlock(target: BackupTarget, header: bytes, passphrase: Passphrase) -> BackupRepository:
    try:
        fields = orjson.loads(header)
    except orjson.JSONDecodeError:
        fields = None
    match fields:
        case {"format": int(number)} if number > FORMAT:
            raise NewerFormatError("backup")
        case {"format": int(), "key": None}:
            return BackupRepository(target, header)
        case {"format": int(), "key": str(key)}:
            age, given = _age(), passphrase(False)
            try:
                identity = age.x25519.Identity.from_str(age.passphrase.decrypt(key.encode(), given).decode().strip())
            except (age.DecryptError, age.IdentityError, UnicodeError, OSError) as error:
                raise InputError(
                    f"That passphrase does not open the backup in {target.name}. It is the wrong passphrase, or else "
                    f"{HEADER} is damaged. Nothing was changed."
                ) from error
            return BackupRepository(target, header, identity)
    raise ContentIntegrityError(f"{HEADER} in {target.name} is damaged. Put it back from another copy of the backup.")


def _age() -> Any:
    """Return the library that encrypts, which only an encrypted backup needs."""
    require_library("pyrage", "An encrypted backup", "Keep a plain backup on an encrypted drive instead.")
    import pyrage

    return pyrage

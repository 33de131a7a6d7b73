"""Store API keys for the user, each bound to one server.

A key goes in the system's keyring or, where there is none, in `keys.json` beside the user's config, which only they can
read. That file also lists the servers whose keys are in the keyring, so that no other request has to unlock it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import orjson
from filelock import FileLock

from core.advice import advice
from core.config import user_config_file
from core.errors import InputError
from core.llm.presets import server_of
from core.storage.files import make_folder, replace_file, staged_file

_SERVICE = "saga-novel"
_LONGEST_KEY = 1_000


def key_file(variables: Mapping[str, str]) -> Path:
    """Return the path of the user's private file of keys, which may not exist."""
    return user_config_file(variables).with_name("keys.json")


def stored_servers(variables: Mapping[str, str]) -> dict[str, bool]:
    """Map each server that has a stored key to whether that key is in the keyring."""
    return {server: key is None for server, key in _read(variables).items()}


def load_key(variables: Mapping[str, str], url: str) -> str | None:
    """Return the key that is stored for this address's server, if any."""
    keys, server = _read(variables), server_of(url)
    if server not in keys or keys[server]:
        return keys.get(server)
    import keyring  # It is slow to find its backend.

    with _keyring_errors():
        return keyring.get_password(_SERVICE, server)


def store_key(variables: Mapping[str, str], url: str, key: str) -> None:
    """Store a key for this address's server, in place of any other."""
    import keyring

    if not (key and key.isascii() and key.isprintable() and " " not in key and len(key) <= _LONGEST_KEY):
        raise InputError("That is no key: one has only letters, digits and signs, with no space. Copy it again.")
    server = server_of(url)
    with _changing(variables) as keys, _keyring_errors():
        try:
            keyring.set_password(_SERVICE, server, key)
            # A keyring that is turned off takes a key without a word, and keeps nothing.
            keys[server] = None if keyring.get_password(_SERVICE, server) == key else key
        except (keyring.errors.NoKeyringError, keyring.errors.InitError):
            keys[server] = key


def remove_key(variables: Mapping[str, str], url: str) -> bool:
    """Forget the key for this address's server. Returns whether there was one."""
    import keyring

    with _changing(variables) as keys:
        if (server := server_of(url)) not in keys:
            return False
        if keys.pop(server) is None:
            with _keyring_errors(), suppress(keyring.errors.PasswordDeleteError):  # It is gone already.
                keyring.delete_password(_SERVICE, server)
    return True


def _read(variables: Mapping[str, str]) -> dict[str, str | None]:
    """Load each server's key, with None for one that is in the keyring."""
    if not (path := key_file(variables)).is_file():
        return {}
    with suppress(orjson.JSONDecodeError):
        keys = orjson.loads(path.read_bytes())
        if isinstance(keys, dict) and all(isinstance(key, str | None) for key in keys.values()):
            return keys
    raise InputError(
        f"{path} is damaged. Delete it, and "
        + advice("store your keys again with `saga key set`.", "paste your keys again on the Model page.")
    )


@contextmanager
def _changing(variables: Mapping[str, str]) -> Iterator[dict[str, str | None]]:
    """Give the keys to change, and then replace the file with one that is private from its first byte."""
    path = key_file(variables)
    make_folder(path.parent)
    with FileLock(path.with_suffix(".lock")):
        keys = _read(variables)
        yield keys
        with staged_file(path.parent, orjson.dumps(keys, option=orjson.OPT_INDENT_2), 0o600) as staged:
            replace_file(staged, path)


@contextmanager
def _keyring_errors() -> Iterator[None]:
    from keyring.errors import KeyringError

    try:
        yield
    except KeyringError as error:
        raise InputError(
            f"The system's keyring could not be used ({type(error).__name__}). Unlock it and try again, or put the "
            "key in the environment."
        ) from error

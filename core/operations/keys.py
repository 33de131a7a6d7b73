"""Store, list and remove API keys. No key is ever given back, and no book is needed."""

import os
from dataclasses import dataclass

from core.errors import InputError
from core.llm.keys import key_file, remove_key, store_key, stored_servers
from core.llm.presets import PRESETS, server_of
from core.text.printable import printable

_PROVIDERS = {name: preset for name, preset in PRESETS.items() if preset.base_url and name == preset.name}


@dataclass(frozen=True)
class StoredKey:
    """Where a server's key is kept. `overridden_by` is the variable that is used instead, if it is set."""

    server: str
    provider: str | None
    kept_in: str
    overridden_by: str | None


def list_keys() -> list[StoredKey]:
    """List the servers that have a stored key."""
    providers = {server_of(preset.base_url): preset for preset in _PROVIDERS.values()}
    found = []
    for server, in_keyring in sorted(stored_servers(os.environ).items()):
        preset = providers.get(server)
        variable = preset.key_variable if preset and os.environ.get(preset.key_variable or "", "").strip() else None
        kept_in = "the system's keyring" if in_keyring else str(key_file(os.environ))
        found.append(StoredKey(printable(server), preset.name if preset else None, kept_in, variable))
    return found


def set_key(provider: str, key: str) -> StoredKey:
    """Store the key for a provider, or for the server at an address. It is sent to that server alone."""
    store_key(os.environ, url := address_of(provider), key.strip())
    return next(each for each in list_keys() if each.server == printable(server_of(url)))


def forget_key(provider: str) -> bool:
    """Remove the stored key of a provider or a server. Returns whether there was one."""
    return remove_key(os.environ, address_of(provider))


def address_of(provider: str) -> str:
    """Return a provider's address, or the address that is given. The error never repeats it: it may be a key."""
    if preset := PRESETS.get(provider.strip().lower()):
        provider = preset.base_url
    scheme, _, host = server_of(provider).partition("://")
    if scheme not in ("http", "https") or not host or not host.isprintable() or " " in host:
        raise InputError(f"Name a provider ({', '.join(_PROVIDERS)}), or an address such as https://example.com/v1.")
    return provider

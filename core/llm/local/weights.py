"""Find, download or convert the GGUF file that `local:…` names."""

import errno
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import platformdirs
from filelock import FileLock
from huggingface_hub import hf_hub_download, list_repo_files, scan_cache_dir, try_to_load_from_cache
from huggingface_hub.errors import CacheNotFound, EntryNotFoundError

from core.errors import InputError, StoppedError
from core.llm.connections import PROXY_VARIABLES
from core.progress import Progress

_CONVERTIBLE = re.compile(r"(?:HuggingFaceTB/)?SmolLM2-(135M|360M|1\.7B)(?:-Instruct)?", re.IGNORECASE)
_HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:[/:](.+))?")
_SHARD = re.compile(r"-(\d{5})-of-(\d{5})\.gguf$")
_FORMS = "local:FILE.gguf, local:OWNER/REPO, local:OWNER/REPO/FILE.gguf or local:SmolLM2-360M"


def find_weights(name: str, variables: Mapping[str, str], progress: Progress) -> Path:
    """Return the GGUF file for a path or a hub name, downloading or converting it on first use."""
    path = Path(name).expanduser()
    if convertible := _CONVERTIBLE.fullmatch(name):
        return _converted(f"HuggingFaceTB/SmolLM2-{convertible[1].upper()}-Instruct", variables, progress)
    if not path.is_file():
        hub = _HUB_NAME.fullmatch(name)
        if not hub or (name.endswith(".gguf") and not hub[2]):
            raise InputError(f"There is no model file at {name}. Give one of {_FORMS}.")
        path = _downloaded(hub[1], hub[2] or "", progress)
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise InputError(f"{name} is not a GGUF file. Give one of {_FORMS}.")
    return path


def _converted(repository: str, variables: Mapping[str, str], progress: Progress) -> Path:
    from core.llm.local.convert import SOURCE_FILES, convert  # Slow to import, and needed once.

    cache = variables.get("XDG_CACHE_HOME")
    folder = (Path(cache) / "saga" if cache else platformdirs.user_cache_path("saga")) / "models"
    target = folder / f"{repository.partition('/')[2]}-Q8_0.gguf"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.exists():
            files = hub_files(repository, SOURCE_FILES, progress)
            progress.step("Converting it for llama.cpp (once)")
            convert(files[0].parent, target.with_suffix(".partial"))
            target.with_suffix(".partial").replace(target)
            progress.step("The model is ready, and at work")
    return target


def _downloaded(repository: str, wanted: str, progress: Progress) -> Path:
    """Download a GGUF file with all its shards, and return the first.

    `wanted` is a file's name, a part of one such as Q8_0, or empty for the usual four-bit file.
    """
    name = wanted if wanted.endswith(".gguf") else _pick(repository, wanted)
    shard = _SHARD.search(name)
    shards = range(1, int(shard[2]) + 1) if shard else ()
    names = [_SHARD.sub(rf"-{number:05}-of-\2.gguf", name) for number in shards] or [name]
    return hub_files(repository, names, progress)[0]


def hub_files(repository: str, names: Sequence[str], progress: Progress) -> list[Path]:
    """Return the local paths of a repository's files. The hub is contacted only if one is not cached."""
    with _hub(repository):
        cached = [try_to_load_from_cache(repository, name) for name in names]
        if all(isinstance(path, str) for path in cached):
            return [Path(str(path)) for path in cached]
        progress.step(f"Downloading {repository} (once)")
        return [Path(hf_hub_download(repository, name)) for name in names]


def _pick(repository: str, wanted: str) -> str:
    """Choose a repository's file. One that is downloaded comes first, so that a run needs no network."""

    def among(files: list[str]) -> str | None:
        return next((name for name in files if (wanted or "q4_k_m").lower() in name.lower()), None)

    if name := among(cached := _model_files(_cached_files(repository))):
        return name
    try:
        with _hub(repository):
            files = _model_files(list_repo_files(repository))
    except StoppedError:
        if wanted or not cached:
            raise
        return cached[0]
    if name := among(files) or (files[0] if len(files) == 1 and not wanted else None):
        return name
    offer = f"Name one of its files: {', '.join(files[:12])}." if files else "Look for a GGUF build of that model."
    raise InputError(f"{repository} has no GGUF file that SAGA can choose. {offer}")


def _model_files(names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if name.endswith(".gguf") and "mmproj" not in name)


def _cached_files(repository: str) -> Iterator[str]:
    with suppress(CacheNotFound):
        for revision in (
            each for repo in scan_cache_dir().repos if repo.repo_id == repository for each in repo.revisions
        ):
            yield from (file.file_path.relative_to(revision.snapshot_path).as_posix() for file in revision.files)


@contextmanager
def _hub(repository: str) -> Iterator[None]:
    try:
        yield
    except (OSError, httpx2.HTTPError, EntryNotFoundError, ValueError) as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise
        if "proxy" in str(error).lower():  # Its own words would show the proxy's password.
            raise StoppedError(
                f"{repository} could not be downloaded through the proxy. Check {PROXY_VARIABLES}, and write a SOCKS "
                "proxy as socks5://HOST:PORT."
            ) from error
        raise StoppedError(
            f"{repository} could not be downloaded from the model hub ({str(error).strip().splitlines()[0][:200]}). "
            "Check its name and the network, or name a copy on this machine with local:PATH."
        ) from error

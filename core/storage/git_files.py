"""Makes a book fit for git: its ignore and attribute files, and what git's index lists of it.

Only the text record is tracked. Its logs are sets of lines, which git's built-in `union` driver merges.
"""

import os
from contextlib import suppress
from pathlib import Path

from core.storage.files import write_atomically

_RULES = {
    ".saga/.gitignore": (
        "# SAGA builds these again on each machine.",
        *("*.db", "*.db-*", "*.lock", "*.tmp", "damaged/"),
        "# These are part of the book, whatever an ignore file further up says.",
        *("!*.jsonl", "!*.head", "!checksums.txt", "!content/", "!content/*/", "!content/*/[!.]*"),
    ),
    ".saga/.gitattributes": (
        "# Checksums cover every byte, so git must not change line ends.",
        "* -text",
        "# A merge keeps the lines of both sides, and never edits a stored file.",
        *("/*.jsonl merge=union", "/*.head merge=union", "/checksums.txt merge=union", "/content/** -merge"),
    ),
}
_DATABASES = [f".saga/{name}.db{end}" for name in ("book", "search", "checkpoints") for end in ("", "-wal", "-shm")]
_SPARSE = b"sdir\0\0\0\0"
"""Marks an index that lists whole folders. Without the repository's objects, git would write it back without them."""
_SECONDS = 20


def prepare_for_git(root: Path) -> list[str]:
    """Add the rules that the book's git files lack, and stop git from tracking its databases. Returns notices."""
    for path, rules in _RULES.items():
        _add_lines(root / path, rules)
    return _untrack_databases(root)


def tracked_content(root: Path) -> set[str]:
    """List the stored files that git tracks, as paths relative to the book."""
    return set(_git(root, "ls-files", "-z", "--", ".saga/content") or ())


def _add_lines(path: Path, rules: tuple[str, ...]) -> None:
    """Append the rules that the file lacks. The author's own lines stay."""
    if path.is_symlink():
        return
    text = path.read_bytes() if path.is_file() else b""
    present = {line.strip() for line in text.splitlines()}
    missing = [rule for rule in rules if rule.encode() not in present]
    if any(not rule.startswith("#") for rule in missing):
        ended = text + b"\n" if text and not text.endswith(b"\n") else text
        with suppress(OSError):  # A full disk must not keep the book from being read.
            write_atomically(path, ended + "".join(f"{rule}\n" for rule in missing).encode())


def _untrack_databases(root: Path) -> list[str]:
    """An ignore file does not apply to what git tracks already, and a tracked database conflicts in every merge."""
    if not (index := _find_index(root)) or b"book.db\0" not in (listed := index[1].read_bytes()):
        return []
    if not (tracked := _git(root, "ls-files", "-z", "--", *_DATABASES)):
        return []
    is_own = index[1].parent == index[0] / ".git"  # A `.git` file may point at anybody's repository.
    if is_own and _SPARSE not in listed and _git(root, "update-index", "--force-remove", "--", *tracked) is not None:
        return [f"Git no longer tracks {', '.join(tracked)}, which SAGA builds on each machine. Commit that change."]
    return [f"Git tracks a database, which cannot be merged. Run `git rm --cached {' '.join(tracked)}`, and commit."]


def _find_index(root: Path) -> tuple[Path, Path] | None:
    """Return the top folder and the index file of the repository that the book is in."""
    with suppress(OSError):
        if top := next((folder for folder in (root, *root.parents) if os.path.lexists(folder / ".git")), None):
            git = top / ".git"
            if git.is_file() and not git.is_symlink():  # A worktree or a submodule.
                git = top / os.fsdecode(git.read_bytes()[:4096].removeprefix(b"gitdir:").strip().replace(b"\0", b""))
            index = git / "index"
            if not git.is_symlink() and not index.is_symlink() and index.is_file() and os.access(index, os.R_OK):
                return top, index
    return None


def _git(root: Path, *arguments: str) -> list[str] | None:
    """Run git on the index alone, and return the paths that it prints, or None if it fails or is not installed.

    A stranger's book may come with a repository whose settings and hooks run programs, so an empty one stands in.
    """
    import subprocess  # Most openings of a book run nothing.
    from tempfile import TemporaryDirectory

    if not (found := _find_index(root)):
        return None
    with suppress(OSError, subprocess.SubprocessError), TemporaryDirectory() as empty:
        for folder in ("objects", "refs"):
            Path(empty, folder).mkdir()
        Path(empty, "HEAD").write_text("ref: refs/heads/main\n", encoding="ascii")
        environment = {"PATH": os.environ.get("PATH", ""), "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
        environment |= {"GIT_DIR": empty, "GIT_WORK_TREE": str(found[0]), "GIT_INDEX_FILE": str(found[1])}
        environment |= {"GIT_CONFIG_NOSYSTEM": "1"}
        done = subprocess.run(
            [_program(), *arguments], cwd=root, env=environment, capture_output=True, timeout=_SECONDS, check=True
        )
        return [os.fsdecode(path) for path in done.stdout.split(b"\0") if path]
    return None


def _program() -> str:
    """Find git on the PATH. A relative entry there would find one that came with the book."""
    name = "git.exe" if os.name == "nt" else "git"
    for folder in map(Path, os.get_exec_path()):
        if folder.is_absolute() and os.access(folder / name, os.X_OK):
            return str(folder / name)
    raise FileNotFoundError(name)

"""Keeping a book in real git repositories, with no setting but the author's name."""

import os
import subprocess

from tests.support.book import Book


def git(book, *arguments, check=True):
    who = ("-c", "user.name=Author", "-c", "user.email=author@example.org")
    plain = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", *who, *map(str, arguments)]
    return subprocess.run(command, cwd=book.root, env=plain, capture_output=True, text=True, check=check)


def commit(book):
    git(book, "add", "-A")
    git(book, "commit", "-m", "Work")


def under_git(book):
    git(book, "init", "-b", "main")
    commit(book)


def clone(book):
    under_git(book)
    git(book, "clone", ".", "../clone")
    return Book(book.root.with_name("clone"))


def pull(book, other):
    """Returns the files that git could not merge."""
    done = git(book, "pull", "--no-rebase", other.root, "main", check=False)
    unmerged = git(book, "diff", "--name-only", "--diff-filter=U").stdout.split()
    assert bool(done.returncode) == bool(unmerged), done.stderr
    return unmerged


def changed(book):
    return git(book, "status", "--porcelain").stdout.splitlines()

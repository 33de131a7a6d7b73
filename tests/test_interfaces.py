"""What a release has offered stays on offer."""

import re


def test_the_version_needs_no_book(book):
    assert re.fullmatch(r"saga \d+\.\d+\.\d+\S*\n", book.ok("--version").out)

"""Input that would take minutes to parse is refused, with its limit."""

import pytest

from core.config import load_settings
from core.errors import InputError
from core.formats.planning_notes import read_notes
from core.lorebook.formats.read_lorebook import read_lorebook


@pytest.mark.parametrize("text", ["a." * 30_000 + "a = 1", "a = " + "[" * 60_000], ids=["dots", "brackets"])
def test_deeply_nested_settings(tmp_path, text):
    (tmp_path / "saga.toml").write_text(text)
    with pytest.raises(InputError, match="limit"):
        load_settings(tmp_path)


@pytest.mark.parametrize(
    "text", ["**a" * 300_000, "Cast:\n" + "".join(f"N{n}: a\n" for n in range(2_001))], ids=["marks", "cast"]
)
def test_huge_notes(text):
    with pytest.raises(InputError, match="limit"):
        read_notes(text)


def test_a_lorebook_with_millions_of_keys():
    with pytest.raises(InputError, match="limit"):
        read_lorebook(b'{"entries": [{"content": "a", "key": [' + b'"",' * 1_600_000 + b'""]}]}')

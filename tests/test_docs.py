"""The docs say what the code does."""

import re
from pathlib import Path

import pytest

from core.config import ModelSettings, SettingsLayer, load_settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language):
    return [block for page in PAGES for block in re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text())]


@pytest.mark.parametrize("example", blocks("python"), ids=lambda example: example.split()[1])
def test_python_examples_run(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "assert " in example
    exec(example, {})


def test_settings_examples_load_and_every_setting_is_listed(tmp_path):
    for example in blocks("toml"):
        (tmp_path / "saga.toml").write_text(example)
        assert load_settings(tmp_path).book != SettingsLayer()

    tables = {name: field.annotation for name, field in SettingsLayer.model_fields.items() if name != "model"}
    names = [*ModelSettings.model_fields, *(f"{table}.{key}" for table in tables for key in tables[table].model_fields)]
    page = (ROOT / "docs/reference/settings.md").read_text()
    assert [name for name in names if f"`{name}`" not in page] == []


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    links = {(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())}
    assert [link for page, link in links if not (page.parent / link).exists()] == []
    assert {page.relative_to(ROOT).as_posix() for page in PAGES[1:]} <= {
        link for page, link in links if page == PAGES[0]
    }

"""The docs say what the code does."""

import ast
import re
from pathlib import Path

import pytest

from core.config import KeptPrices, ModelSettings, SettingsLayer, load_settings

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
    tables["kept_prices"] = KeptPrices
    names = [*ModelSettings.model_fields, *(f"{table}.{key}" for table in tables for key in tables[table].model_fields)]
    page = (ROOT / "docs/reference/settings.md").read_text()
    assert [name for name in names if f"`{name}`" not in page] == []


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    links = {(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())}
    assert [link for page, link in links if not (page.parent / link).exists()] == []
    assert {page.relative_to(ROOT).as_posix() for page in PAGES[1:]} <= {
        link for page, link in links if page == PAGES[0]
    }


def test_links_to_a_section_find_its_heading():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    links = [(page, *link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]*)#(.*?)\)", page.read_text())]
    assert links
    assert [link for link in links if link[2] not in anchors(link[0].parent / (link[1] or link[0].name))] == []


def test_every_source_path_that_the_docs_name_exists():
    pattern = r"(?<![\w/.-])(?:core|prompts|scripts|tests|\.ci)/[\w/.-]*"
    named = {(page.name, path.rstrip(".")) for page in PAGES for path in re.findall(pattern, page.read_text())}
    assert ("contributing.md", "core/sync/commit.py") in named
    assert sorted((page, path) for page, path in named if not (ROOT / path).exists()) == []


def test_a_name_is_defined_in_the_file_where_the_docs_place_it():
    def defined(path):
        body = ast.parse((ROOT / path).read_text()).body
        targets = [target for node in body for target in getattr(node, "targets", [getattr(node, "target", node)])]
        return {getattr(target, "name", None) or getattr(target, "id", None) for target in targets}

    named = {pair for page in PAGES for pair in re.findall(r"`(\w+)`\s+in\s+`(core/\S+\.py)`", page.read_text())}
    assert ("commit_chapter", "core/sync/commit.py") in named
    assert sorted((name, path) for name, path in named if name not in defined(path)) == []

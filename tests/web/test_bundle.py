"""Bundling, with the real libraries."""

import shutil

import pytest

from core.web.bundle import FRONTEND, BundleError, bundle, install

pytestmark = pytest.mark.slow


def test_a_failed_bundle_says_why_and_leaves_the_last_good_one(tmp_path):
    install(FRONTEND)
    frontend = shutil.copytree(FRONTEND, tmp_path / "frontend", ignore=shutil.ignore_patterns("node_modules"))
    (frontend / "node_modules").symlink_to(FRONTEND / "node_modules")
    bundle(frontend, static := tmp_path / "static")
    made = {file.name: file.read_bytes() for file in static.iterdir()}
    assert b"d3-force" in made["licences.txt"]

    (frontend / "src/main.tsx").write_text("import './nowhere';")
    with pytest.raises(BundleError, match="nowhere"):
        bundle(frontend, static)
    assert {file.name: file.read_bytes() for file in static.iterdir()} == made

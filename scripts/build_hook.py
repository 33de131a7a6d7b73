"""Hatch calls this when it builds the package, to bundle the web workspace into it."""

import os
import runpy
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleWorkspace(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        if os.environ.get("SAGA_NO_WORKSPACE"):
            return
        bundling = runpy.run_path(str(Path(self.root, "core/web/bundle.py")))
        try:
            if version == "editable":
                bundling["refresh"]()
            else:
                # In a copy, so that building a wheel leaves nothing in the source tree.
                frontend, static = Path(self._scratch.name, "frontend"), Path(self._scratch.name, "static")
                shutil.copytree(bundling["FRONTEND"], frontend, ignore=shutil.ignore_patterns("node_modules"))
                bundling["bundle"](frontend, static)
                build_data["force_include"][str(static)] = "core/web/static"
        except bundling["BundleError"] as error:
            message = f"The web workspace could not be built: {error}"
            if version != "editable":
                self.app.abort(f"{message}\nTo install SAGA without it, set SAGA_NO_WORKSPACE=1.")
            self.app.display_warning(f"{message}\nAll else works, and `saga serve` will try again.")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

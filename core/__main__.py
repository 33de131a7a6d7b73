"""Where the `saga` command and `python -m core` start."""

import gc
import os


def run() -> None:
    # Importing makes many objects and no garbage, so collecting at the usual rate, or at exit, only costs time.
    gc.set_threshold(400_000)
    # Pydantic would otherwise read every installed package's metadata, in search of plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from core.cli.main import main

    try:
        main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()

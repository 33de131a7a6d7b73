"""Where the `saga` command and `python -m core` start."""

import gc


def run() -> None:
    # Importing makes many objects and no garbage, so collecting at the usual rate, or at exit, only costs time.
    gc.set_threshold(400_000)
    from core.cli.main import main

    try:
        main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()

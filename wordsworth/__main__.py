"""Where the wordsworth command starts."""

import gc
import sys

from wordsworth.errors import MissingBuildError


def main() -> None:
    gc.set_threshold(50_000)  # more objects than starting up makes, and few of them are garbage
    try:
        from wordsworth.cli import main as run_command  # only now, as it makes most of them
    except MissingBuildError as error:
        sys.exit(f"wordsworth: {error}")
    run_command()


if __name__ == "__main__":
    main()

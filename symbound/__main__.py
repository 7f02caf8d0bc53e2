"""`python -m symbound`."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:  # or a user's copy.py would be imported in place of Python's
        del sys.path[0]

    from symbound.cli.main import program

    raise SystemExit(program())

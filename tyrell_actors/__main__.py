"""`python -m tyrell_actors` is the `tyrell` command."""

import sys

from tyrell_actors.cli import main

if __name__ == "__main__":
    sys.exit(main())

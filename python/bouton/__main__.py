"""The `bouton` command."""

import signal
import sys

from bouton import _native


def main() -> int:
    """Runs the command line, and gives its exit status."""
    # The command takes Ctrl-C itself. Python would raise it again afterwards, even one that only stopped an entry.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["bouton", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

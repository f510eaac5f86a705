#!/usr/bin/env python3
"""Runs every benchmark beside its peer, one after another, and prints their tables."""

import argparse
import shlex
import subprocess
import sys
import venv

from harness import ROOT, TARGET, Command

SCRIPTS = [
    "sequences",
    "values",
    "boards",
    "specialists",
    "equilibria",
    "players",
    "lab",
    "own_games",
    "prove",
    "nimbers",
    "quotients",
    "loopy",
    "sprouts",
    "go",
    "strong",
    "scale",
]


def passes(name: str, commands: list[Command]) -> bool:
    """Runs the commands of one benchmark under its heading."""
    print(f"\n## {name}\n", flush=True)
    return all(subprocess.run(command, check=False).returncode == 0 for command in commands)


def main() -> None:
    """A benchmark that fails does not stop the others."""
    parser = argparse.ArgumentParser(description=__doc__)
    for name in SCRIPTS:
        parser.add_argument(f"--{name}", type=shlex.split, default=[], metavar="ARGUMENTS", help=f"for {name}.py")
    given = vars(parser.parse_args())
    environment = TARGET / "peers" / "python"
    venv.create(environment, with_pip=True)
    python = environment / "bin" / "python"
    plan: dict[str, list[Command]] = {
        name: [[sys.executable, ROOT / "benches" / f"{name}.py", *given[name]]] for name in SCRIPTS
    }
    plan["python_package"] = [
        [python, "-m", "pip", "install", "--quiet", f"{ROOT}[dask]"],
        [python, ROOT / "benches" / "python_package.py"],
    ]
    if failed := [name for name, commands in plan.items() if not passes(name, commands)]:
        sys.exit(f"These failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()

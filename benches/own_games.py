#!/usr/bin/env python3
"""Times games that a user writes, beside C and beside the catalogue, on one thread, and prints a Markdown table."""

import subprocess
from pathlib import Path

from harness import ROOT, TARGET, Command, best_run, build_bouton, hardware, table

TROMINOES = 'board_game(orientations("..|.? -> ##|#?"))'
DOMINEERING = 'board_game(".|. -> #|#", ".. -> ##")'
CLOBBER = 'board_game(orientations("xo -> .x"), orientations("ox -> .o"))'
NODE_KAYLES = "graph_game(g -> [without_vertices(g, [v] + neighbours(g, v)) for v in vertices(g)])"

# The question, the user's ruleset, the catalogue's, and their arguments.
BESIDE_THE_CATALOGUE = [
    ("value", DOMINEERING, "domineering", "4, 7"),
    ("value", DOMINEERING, "domineering", "3, 10"),
    ("value", CLOBBER, "clobber", '"xoxoxoxo|oxoxoxox"'),
    ("value", CLOBBER, "clobber", '"xoxo|oxox|xoxo|oxox"'),
    ("grundy", NODE_KAYLES, "node_kayles", "grid(4, 9)"),
]


def build_tromino() -> Path:
    """Compiles the C program for this processor."""
    program = TARGET / "peers" / "tromino"
    program.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["cc", "-O3", "-march=native", ROOT / "benches" / "tromino.c", "-o", program], check=True)
    return program


def compare(job: str, peer_name: str, peer: Command, own: Command) -> list[str]:
    """A row of the table. It stops if the answers differ."""
    theirs, ours = best_run(peer), best_run(own)
    if theirs.output != ours.output:
        raise SystemExit(f"the answers for {job} differ")
    return [job, peer_name, f"{theirs.seconds:.3f}", f"{ours.seconds:.3f}", f"{ours.seconds / theirs.seconds:.2f}"]


def main() -> None:
    """Times each job both ways."""
    bouton, tromino = build_bouton(), build_tromino()

    def evaluate(program: str) -> Command:
        return [bouton, "eval", program, "--threads", "1"]

    rows = [
        compare(f"L-trominoes, {m}×{n}", "C", [tromino, str(m), str(n)], evaluate(f"grundy({TROMINOES}({m}, {n}))"))
        for m, n in [(6, 6), (5, 7)]
    ]
    for question, own, listed, arguments in BESIDE_THE_CATALOGUE:
        peer, ours = (evaluate(f"{question}({rules}({arguments}))") for rules in (listed, own))
        rows.append(compare(f"`{question}({listed}({arguments}))`".replace("|", "\\|"), "catalogue", peer, ours))
    print(f"{hardware()}\n")
    print(table(["job", "peer", "peer s", "own rules s", "ratio of times"], rows, 2))


if __name__ == "__main__":
    main()

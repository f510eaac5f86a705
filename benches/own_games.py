#!/usr/bin/env python3
"""Times games that a user writes, beside C and beside the catalogue, on one thread, and prints a Markdown table."""

import subprocess
from pathlib import Path

from harness import ROOT, TARGET, Command, best_run, build_bouton, hardware, run, table

TROMINOES = 'board_game(orientations("..|.? -> ##|#?"))'
DOMINEERING = 'board_game(".|. -> #|#", ".. -> ##")'
CLOBBER = 'board_game(orientations("xo -> .x"), orientations("ox -> .o"))'
NODE_KAYLES = "graph_game(g -> [without_vertices(g, [v] + neighbours(g, v)) for v in vertices(g)])"

# The jobs of heap_rules.c: a title, the program, its size, and a size with about ten times the positions.
ON_HEAPS = {
    "circular": (
        "circular Nim, seven heaps to {0}",
        (
            "ring = impartial(s -> [[a, b, c, d] + r[4:] for r in [s[i:] + s[:i] for i in 0..6]"
            " for a in 0..r[0] for b in 0..r[1] for c in 0..r[2] for d in 0..r[3] if a + b + c + d < sum(r[:4])]);"
            " len([s for s in tuples(7, 0..{0}) if outcome(ring(s)) == P])"
        ),
        6,
        9,
    ),
    "wythoff": (
        "Wythoff with a third item, {0}",
        (
            "grundy(impartial((a, b, tag) -> [[x, b, tag] for x in 0..a - 1] + [[a, y, tag] for y in 0..b - 1]"
            " + [[a - k, b - k, tag] for k in 1..min(a, b)])({0}, {0}, 40000))"
        ),
        600,
        1900,
    ),
    "pairs": (
        "three heaps, one or two at a time, {0}",
        (
            "less(h, i, k) = replace(h, i, h[i] - k); grundy(impartial(h -> [less(h, i, k) for i in 0..2 for k in 1..h[i]]"
            " + [less(less(h, i, k), i - 1, k) for i in 0..2 for k in 1..min(h[i], h[i - 1])])({0}, {0}, {0}))"
        ),
        110,
        238,
    ),
    "squares": (
        "subtract a square, {0}",
        "grundy(impartial(n -> [n - k * k for k in 1..isqrt(n)])({0}))",
        500_000,
        5_000_000,
    ),
}

# The question, the user's ruleset, the catalogue's, and their arguments.
BESIDE_THE_CATALOGUE = [
    ("value", DOMINEERING, "domineering", "4, 7"),
    ("value", DOMINEERING, "domineering", "3, 10"),
    ("value", CLOBBER, "clobber", '"xoxoxoxo|oxoxoxox"'),
    ("value", CLOBBER, "clobber", '"xoxo|oxox|xoxo|oxox"'),
    ("grundy", NODE_KAYLES, "node_kayles", "grid(4, 9)"),
]


def build_peer(name: str) -> Path:
    """Compiles a C program of this folder for this processor."""
    program = TARGET / "peers" / name
    program.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["cc", "-O3", "-march=native", ROOT / "benches" / f"{name}.c", "-o", program], check=True)
    return program


def compare(job: str, peer_name: str, peer: Command, own: Command) -> list[str]:
    """A row of the table. It stops if the answers differ."""
    theirs, ours = best_run(peer), best_run(own)
    if theirs.output != ours.output:
        raise SystemExit(f"the answers for {job} differ")
    return [job, peer_name, f"{theirs.seconds:.3f}", f"{ours.seconds:.3f}", f"{ours.seconds / theirs.seconds:.2f}"]


def main() -> None:
    """Times each job both ways."""
    bouton, tromino, on_heaps = build_bouton(), build_peer("tromino"), build_peer("heap_rules")

    def evaluate(program: str) -> Command:
        return [bouton, "eval", program, "--threads", "1"]

    rows, growth = [], []
    for name, (title, program, size, grown) in ON_HEAPS.items():
        rows.append(compare(title.format(size), "C", [on_heaps, name, str(size)], evaluate(program.format(size))))
        growth.append(
            [title.format(size), *(f"{run(evaluate(program.format(n))).peak_mib:.0f}" for n in (size, grown))]
        )
    rows += [
        compare(f"L-trominoes, {m}×{n}", "C", [tromino, str(m), str(n)], evaluate(f"grundy({TROMINOES}({m}, {n}))"))
        for m, n in [(6, 6), (5, 7)]
    ]
    for question, own, listed, arguments in BESIDE_THE_CATALOGUE:
        peer, ours = (evaluate(f"{question}({rules}({arguments}))") for rules in (listed, own))
        rows.append(compare(f"`{question}({listed}({arguments}))`".replace("|", "\\|"), "catalogue", peer, ours))
    print(f"{hardware()}\n")
    print(table(["job", "peer", "peer s", "own rules s", "ratio of times"], rows, 2))
    print()
    print(table(["job", "MiB", "MiB at about ten times the positions"], growth))


if __name__ == "__main__":
    main()

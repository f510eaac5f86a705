"""Who wins one hard position, on a cluster.

The top of the game tree is kept here, and each of its leaves is a job with a little time. A leaf that is not solved in
that time is replaced by its options. Proof numbers choose the leaves: those of the smallest tree that would settle it.
"""

import contextlib
import functools
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bouton import _cluster, _native
from bouton._budget import budget
from bouton._catalogue import ENTRIES
from bouton._errors import OutOfTime
from bouton._symbols import Outcome, Player

FIRST_SECONDS = 0.5
# A job's time grows to this share of the time so far, so that the tree here stays small.
SHARE_OF_TIME = 0.02
JOBS_PER_THREAD = 8

_OTHER = {Player.left: Player.right, Player.right: Player.left}
_LETTERS = {Player.left: "L", Player.right: "R", Player.nobody: "D"}
_PLAIN = {"LR": "N", "RL": "P", "LL": "L", "RR": "R", "DD": "D"}


@dataclass
class _Node:
    game: Any
    mover: Player
    # The numbers of the moves that lead to it.
    path: tuple[int, ...]
    options: list["_Node"] = field(default_factory=list)

    @functools.cached_property
    def turn(self) -> tuple[str, Player]:
        """Two games are equal if their values are, which would take a search to find out."""
        return str(self.game), self.mover


def outcome(game: Any, client: Any) -> Outcome:
    """The same as without a client."""
    import cloudpickle

    threads = _cluster.threads_of(client)
    is_impartial = not _native.is_partizan(game)
    search = _Search(client, threads, cloudpickle.dumps(game))
    left = search.winner(_Node(game, Player.left, ()))
    right = _OTHER.get(left, left) if is_impartial else search.winner(_Node(game, Player.right, ()))
    letters = _LETTERS[left] + _LETTERS[right]
    return Outcome(_PLAIN.get(letters, letters))


class _Search:
    def __init__(self, client: Any, threads: int, pickled_game: bytes) -> None:
        self.client, self.threads, self.pickled_game = client, threads, pickled_game
        self.began = time.monotonic()
        self.winners: dict[tuple[str, Player], Player] = {}

    def winner(self, root: _Node) -> Player:
        """A player who cannot win may still draw, so each is asked about."""
        return next((player for player in (root.mover, _OTHER[root.mover]) if self.wins(root, player)), Player.nobody)

    def wins(self, root: _Node, player: Player) -> bool:
        while True:
            to_prove, to_refute = self.numbers(root, player)
            if to_prove == 0 or to_refute == 0:
                return to_prove == 0
            leaves = {leaf.turn: leaf for leaf in self.leaves(root, player, proves=to_prove <= to_refute)}
            jobs = list(leaves.values())[: JOBS_PER_THREAD * self.threads]
            self.run(jobs, root.mover)

    def numbers(self, node: _Node, player: Player) -> tuple[float, float]:
        """How many leaves it takes at least to show that the player wins, and that the player does not."""
        if (winner := self.winners.get(node.turn)) is not None:
            return (0, math.inf) if winner == player else (math.inf, 0)
        if not node.options:
            return 1, 1
        to_prove, to_refute = zip(*(self.numbers(option, player) for option in node.options), strict=True)
        return (min(to_prove), sum(to_refute)) if node.mover == player else (sum(to_prove), min(to_refute))

    def leaves(self, node: _Node, player: Player, *, proves: bool) -> Iterator[_Node]:
        """The open leaves of the smallest tree that would prove that the player wins, or refute it."""
        if not node.options:
            yield node
            return
        needs = [(self.numbers(option, player)[not proves], option) for option in node.options]
        chooses = (node.mover == player) == proves
        for need, option in [min(needs, key=lambda each: each[0])] if chooses else needs:
            if need > 0:
                yield from self.leaves(option, player, proves=proves)

    def run(self, jobs: list[_Node], starter: Player) -> None:
        seconds = max(FIRST_SECONDS, SHARE_OF_TIME * (time.monotonic() - self.began))
        work = functools.partial(_solve, self.pickled_game, starter, seconds)

        def describe(place: int) -> str:
            return f"the position {jobs[place].game}"

        batches = [job.path for job in jobs]
        with contextlib.closing(_cluster.results(self.client, work, batches, describe, in_order=True)) as winners:
            for job, winner in zip(jobs, winners, strict=True):
                if winner is not None:
                    self.winners[job.turn] = winner
                    continue
                moves = ENTRIES["moves"].value(job.game, job.mover)
                numbers = _native.different_moves(job.game, job.mover == Player.right)
                job.options = [_Node(moves[number].to, _OTHER[job.mover], (*job.path, number)) for number in numbers]


def _solve(pickled_game: bytes, mover: Player, seconds: float, path: tuple[int, ...]) -> Player | None:
    """The winner after some moves, if a worker finds it in time."""
    game = _cluster.unpickled(pickled_game)
    for number in path:
        game, mover = ENTRIES["moves"].value(game, mover)[number].to, _OTHER[mover]
    try:
        with budget(seconds=seconds):
            winner: Player = ENTRIES["winner"].value(game, mover)
    except OutOfTime:
        return None
    return winner

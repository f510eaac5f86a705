"""A laboratory for combinatorial games.

Every game and function of bouton's language is here under its own name:

>>> import bouton
>>> bouton.winning_moves(bouton.nim(3, 4, 5))
[Record(name='heap 1: take 2', to=nim(1, 4, 5))]

`print(bouton.help())` lists them, and `bouton.eval` runs a program in the language.
"""

from bouton import _catalogue, _native
from bouton._budget import budget, forget
from bouton._check import check
from bouton._errors import BudgetError, Error, InputError, OutOfMemory, OutOfTime, Refuted, WorkerError
from bouton._evaluate import eval as eval
from bouton._native import Game
from bouton._objects import Function, Graph, Ruleset
from bouton._pictures import Picture, draw
from bouton._record import Record
from bouton._sequence import Sequence
from bouton._set import Set
from bouton._sweep import sweep
from bouton._symbols import Outcome, Player

__version__ = _native.VERSION

__all__ = [
    "BudgetError",
    "Error",
    "Function",
    "Game",
    "Graph",
    "InputError",
    "OutOfMemory",
    "OutOfTime",
    "Outcome",
    "Picture",
    "Player",
    "Record",
    "Refuted",
    "Ruleset",
    "Sequence",
    "Set",
    "WorkerError",
    "budget",
    "check",
    "draw",
    "forget",
    "sweep",
]

_catalogue.add_to(globals())

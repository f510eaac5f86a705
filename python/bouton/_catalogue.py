"""The language's built-in names, with the docstrings and signatures that their definitions give."""

import builtins
import re
import textwrap
from inspect import Parameter, Signature
from typing import Any, NamedTuple

from bouton import _native


class Entry(NamedTuple):
    """A built-in name. `arguments` are the least and most that it takes, unless it is a constant or a ruleset."""

    name: str
    usage: str
    summary: str
    example: str
    arguments: tuple[int, int] | None
    value: Any

    def doc(self) -> str:
        """What `help` shows."""
        return f"{textwrap.fill(self.summary, 100)}\n\nUsage: {self.usage}\nIn the language: {self.example}"

    def takes_graph(self) -> bool:
        """Whether its entry in the reference speaks of a graph. To any other function, edges are a list of pairs."""
        return re.search(r"\bgraph\b", f"{self.usage} {self.summary} {self.example}") is not None

    def signature(self) -> Signature:
        """The parameters in the usage, of which those that may be left out are None."""
        rest = Parameter("arguments", Parameter.VAR_POSITIONAL)
        if self.arguments is None:
            return Signature([rest])
        least, most = self.arguments
        names = ["rule"] if "->" in self.usage else self.usage.partition("(")[2].partition(")")[0].split(", ")
        if names[0].endswith("…"):
            return Signature([rest.replace(name=names[0].removesuffix("…"))])
        named = [
            Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=Parameter.empty if place < least else None)
            for place, name in enumerate(names)
        ]
        if self.name == "outcome":
            return Signature([*named, Parameter("client", Parameter.KEYWORD_ONLY, default=None)])
        return Signature(named if len(named) >= most else [*named, rest])


ENTRIES = {entry.name: entry for entry in map(Entry._make, _native.catalogue())}


def add_to(module: dict[str, Any]) -> None:
    """Gives a module each name that it does not define itself."""
    for name, entry in ENTRIES.items():
        if callable(entry.value):
            vars(entry.value).update(__name__=name, __doc__=entry.doc(), __signature__=entry.signature())
            vars(entry.value).update(_takes_graph=entry.takes_graph())
        # `from bouton import *` leaves Python's own `len`, `sum` and `hex` alone.
        if name not in module and not hasattr(builtins, name) and name != "help":
            module["__all__"].append(name)
        module.setdefault(name, entry.value)

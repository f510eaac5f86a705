"""Functions, rulesets and graphs."""

from inspect import Signature
from typing import TYPE_CHECKING, Any, Self

from bouton import _native, _networkx


class _Callable(_native.Callable):
    def _positional(self, arguments: tuple[Any, ...], keywords: dict[str, Any] | None) -> tuple[Any, ...]:
        """The arguments as the language takes them: in order, and without the optional ones at the end."""
        signature: Signature | None = vars(self).get("__signature__")
        if signature is None:
            if keywords:
                raise TypeError(f"{self} takes no keyword arguments")
            return arguments
        bound = signature.bind(*arguments, **keywords or {})
        bound.apply_defaults()
        given, defaults = list(bound.args), [parameter.default for parameter in signature.parameters.values()]
        while given and given[-1] is None and defaults[len(given) - 1 :][:1] == [None]:
            given.pop()
        return tuple(given)

    def _on_cluster(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """A call with a Dask client, which only the signature of `outcome` takes."""
        from bouton._outcome import outcome

        (game,) = self._positional(arguments, keywords)
        return outcome(game, keywords["client"])

    def _on_graph(self, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        """The same arguments, in bouton's terms if the first is a NetworkX graph, or edges that stand for one."""
        first = arguments[0]
        if _networkx.is_graph(first) or (vars(self).get("_takes_graph") and _networkx.is_edges(first)):
            return _networkx.on_graph(first, arguments[1:])
        return arguments


class Function(_Callable):
    """A function of bouton's language: a built-in one, one from a program, or a law that `discover` found."""

    __module__ = "bouton"

    def __get__(self, _instance: object, _owner: type | None = None) -> Self:
        """Like a built-in function it binds to nothing. With this, `inspect` and `help` take it for a function."""
        return self


class Ruleset(_Callable):
    """The rules of a game. Called, it gives a position."""

    __module__ = "bouton"

    if TYPE_CHECKING:

        def __call__(self, /, *arguments: Any, **keywords: Any) -> _native.Game: ...


class Graph(_native.Object):
    """A graph to play on. `graph` makes one from text, or from a NetworkX graph or its edges."""

    __module__ = "bouton"

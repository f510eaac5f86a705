"""NetworkX's graphs, nodes and views. It is not imported: whoever has one of its objects has done that."""

import numbers
import operator
import sys
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from bouton._errors import InputError
from bouton._evaluate import eval
from bouton._record import Record

# The views of edges without direction are subclasses of these too.
EDGES = ("OutEdgeView", "OutEdgeDataView")
UNDIRECTED_EDGES = ("EdgeView", "EdgeDataView", "MultiEdgeView", "MultiEdgeDataView")
WITH_DATA = ("NodeDataView", "OutEdgeDataView")


def is_graph(value: object) -> bool:
    """Whether it is a graph of any of the four kinds."""
    return _is(value, "graph", "Graph")


def is_view(value: object) -> bool:
    """Whether it is a view of nodes, of edges or of neighbours."""
    return _is(value, "reportviews", "NodeView", *EDGES, *WITH_DATA) or _is(
        value, "coreviews", "AtlasView", "UnionAtlas", "UnionAdjacency"
    )


def is_edges(value: object) -> bool:
    """Whether it is a view of edges."""
    return _is(value, "reportviews", *EDGES)


def items_of(view: Iterable[object]) -> Iterator[object]:
    """What a loop over the view gives, with a record for each dict of attributes."""
    if not _is(view, "reportviews", *WITH_DATA):
        return iter(view)
    return (_with_record(item) for item in view)


def graph_of(source: Any) -> object:
    """bouton's graph for a graph, or for a view of edges and the nodes at their ends."""
    return _graph(source, _names(source))


def on_graph(source: Any, arguments: Iterable[object]) -> tuple[object, ...]:
    """The graph, and the arguments after it with a vertex for each node. A node may be any object."""
    names = _names(source)
    vertices = {node: node if type(node) is int else name for node, name in names.items()}

    def vertex(argument: object) -> Any:
        try:
            return vertices.get(argument, argument)
        except TypeError:
            return argument

    def one_or_several(argument: object) -> object:
        found = vertex(argument)
        is_several = isinstance(found, list | tuple | set | frozenset | Iterator) or is_view(found)
        return [vertex(item) for item in found] if is_several else found

    return _graph(source, names), *map(one_or_several, arguments)


def _graph(source: Any, names: dict[Hashable, str]) -> object:
    edges = source.edges() if is_graph(source) else source
    quoted = {node: "'{}'".format(name.replace("'", "''")) for node, name in names.items()}
    link = "-" if _is(edges, "reportviews", *UNDIRECTED_EDGES) else "->"
    items = [*quoted.values(), *(quoted[tail] + link + quoted[head] for tail, head, *_ in edges)]
    return eval("graph(written)", written=", ".join(items))


def _is(value: object, module: str, *classes: str) -> bool:
    found = sys.modules.get(f"networkx.classes.{module}")
    return found is not None and isinstance(value, tuple(getattr(found, name) for name in classes))


def _with_record(item: Any) -> object:
    if isinstance(item, tuple) and isinstance(item[-1], dict) and all(isinstance(key, str) for key in item[-1]):
        return *item[:-1], Record(**item[-1])
    return item


def _names(source: Any) -> dict[Hashable, str]:
    nodes = source if is_graph(source) else (end for edge in source for end in edge[:2])
    names = {node: str(_plain(node)) for node in nodes}
    owners: dict[str, Hashable] = {}
    for node, name in names.items():
        if owners.setdefault(name, node) is not node:
            raise InputError(
                f"the nodes {owners[name]!r} and {node!r} would both be the vertex {name!r}\n"
                "help: networkx.relabel_nodes or networkx.convert_node_labels_to_integers gives them other names"
            )
    return names


def _plain(node: object) -> object:
    """Equal tuples get one name, though one be a named tuple or hold NumPy's integers."""
    if isinstance(node, tuple):
        return tuple(map(_plain, node))
    if isinstance(node, str):
        return str(node)
    return operator.index(node) if isinstance(node, numbers.Integral) and not isinstance(node, bool) else node

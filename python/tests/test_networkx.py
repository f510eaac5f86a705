"""NetworkX's graphs, nodes and views."""

from collections import namedtuple

import bouton
import networkx
import numpy
import pytest
from bouton import N, geography, node_kayles, outcome

KINDS = [networkx.Graph, networkx.DiGraph, networkx.MultiGraph, networkx.MultiDiGraph]
NAMES = [
    lambda n: n,
    lambda n: -n - 10**90,
    lambda n: f"v {n}",
    lambda n: (n // 3, n % 3),
    lambda n: (n,),
    lambda n: ((n, "it's, a-b"), '\\ "so" \'tis', "é"),
    lambda n: namedtuple("Cell", "row column")(numpy.int64(n), numpy.str_("a")),
]
# These have no value in the language, so only their own graph can name them.
ODD_NAMES = [lambda n: n / 2, lambda n: frozenset([n, 100]), lambda n: (n / 2, None, "\n")]


def mover_wins(graph, token, visited=()):
    visited = {*visited, token}
    return any(not mover_wins(graph, to, visited) for to in graph[token] if to not in visited)


def sample(kind, name, seed):
    graph = kind(networkx.gnp_random_graph(7, 0.4, seed, directed=kind().is_directed()))
    return networkx.relabel_nodes(graph, name)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", NAMES + ODD_NAMES)
def test_nodes_are_vertices(kind, name):
    for seed in range(3):
        graph = sample(kind, name, seed)
        first, *others = graph
        for start in others:
            assert (outcome(geography(graph, start)) == N) == mover_wins(graph, start)
            assert (outcome(geography(graph, start, [first])) == N) == mover_wins(graph, start, [first])


@pytest.mark.parametrize("name", NAMES)
def test_nodes_are_vertices_of_the_converted_graph_and_in_programs(name):
    graph = sample(networkx.DiGraph, name, 1)
    expected, ours = [mover_wins(graph, node) for node in graph], bouton.graph(graph)
    assert [outcome(geography(ours, node)) == N for node in graph] == expected
    assert bouton.eval("[outcome(geography(g, v)) == N for v in nodes]", g=graph, nodes=graph.nodes) == expected
    assert bouton.check(lambda node: outcome(geography(graph, node)) != N, graph.nodes).failed == sum(expected)


@pytest.mark.parametrize("name", NAMES + ODD_NAMES)
def test_views_of_nodes_list_vertices(name):
    graph = networkx.relabel_nodes(networkx.wheel_graph(6), name)
    node = list(graph)[1]
    for nodes in graph.nodes, graph.nodes(), set(graph), graph.adj:
        assert repr(node_kayles(graph, nodes)) == repr(node_kayles(graph))
    for nodes in graph[node], graph.neighbors(node), graph.subgraph(graph[node]).nodes, tuple(graph[node]):
        # The neighbours of a vertex on the rim are a path of three.
        assert bouton.grundy(node_kayles(graph, nodes)) == 2


@pytest.mark.parametrize("kind", KINDS)
def test_views_are_lists_in_their_own_order(kind):
    graph = kind([(5, 1), (1, 3), (5, 3)])
    networkx.set_edge_attributes(graph, 7, "weight")
    views = [graph.nodes, graph.adj, graph[5], graph.neighbors(5)]
    assert bouton.eval("views", views=views) == [[5, 1, 3], [5, 1, 3], [1, 3], [1, 3]]
    for view in graph.edges, graph.edges(), graph.edges(5), graph.edges(data="weight"), graph.nodes(data="age"):
        assert bouton.eval("view", view=view) == [list(item) for item in view]
    assert bouton.eval("[data.weight for a, b, data in edges]", edges=graph.edges(data=True)) == [7, 7, 7]
    assert bouton.eval("[node for node, data in nodes]", nodes=graph.nodes(data=True)) == [5, 1, 3]


@pytest.mark.parametrize("kind", KINDS)
def test_edges_make_a_graph_and_keep_their_direction(kind):
    graph = kind([((0, 0), (0, 1)), ((0, 1), "end")])
    networkx.set_edge_attributes(graph, 0.5, "weight")
    views = [graph.edges, graph.edges(), graph.edges(data=True), graph.edges(data="weight")]
    for edges in views + ([graph.in_edges, graph.in_edges(data=True)] if graph.is_directed() else []):
        assert bouton.graph(edges) == bouton.graph(graph)
        assert (outcome(geography(edges, "end", [(0, 0)])) == N) != graph.is_directed()
    assert bouton.len(graph.edges) == 2
    assert bouton.snort(networkx.path_graph(3).edges) == bouton.snort(bouton.path(3))


def test_play_on_a_cycle_is_drawn():
    assert outcome(bouton.token(networkx.DiGraph([(0, 1), (1, 0)]), 0)) == bouton.D


def test_a_number_that_is_a_node_stays_a_number():
    assert bouton.eval("(g, k) -> k + 1")(networkx.path_graph(5), 3) == 4


@pytest.mark.parametrize("pair", [(1, "1"), ((0, 1), "(0, 1)"), (0.5, "0.5")])
def test_distinct_nodes_never_merge(pair):
    graph = networkx.Graph([pair])
    for source in graph, graph.edges:
        with pytest.raises(bouton.InputError, match="would both be the vertex"):
            node_kayles(source)


def test_a_missing_node_is_named():
    with pytest.raises(bouton.InputError, match=r"no vertex \[3, 3\]"):
        geography(networkx.grid_2d_graph(3, 3), (3, 3))

//! Graphs in formats other than edge lists.

use super::{all_refused, graphs, holds, holds_with};

#[test]
fn dot_files() {
    holds("graph { a -- b -- c; d }", "a-b, b-c, d");
    holds("/* c */ STRICT DiGraph \"G\" {\n# 1 \"x\"\na->b; a->b; b->a // c\n}", "a->b, b->a");
    holds("strict graph { a--b; b--a }", "a-b");
    holds("graph { c; b; a; a--c; a--c; b--b }", "c, b, a-c, a-c, b-b");
    holds("digraph { rankdir=LR; node [shape=box, label=<<b>}</b>>][x=\"]\"]; a:p:ne -> b:s [w=-.5;] }", "a->b");
    holds(
        "digraph { a -> {b c} -> subgraph s { d; e -> f } }",
        "a, b, c, d, e->f, a->b, a->c, b->d, b->e, b->f, c->d, c->e, c->f",
    );
    holds("graph { subgraph s { a } b -- subgraph s { c }; d, e -- a }", "a, b-a, b-c, d-a, e-a");
    holds("digraph { a->b [dir=none]; { edge [dir=back]; b->c } c->d }", "a-b, c->b, c->d");
    holds(
        "graph { \"it's\" -- \"a \\\"b\\\"\" + \"\\\nc\" -- -1.5 -- é }",
        "'it''s'-'a \"b\"c', 'a \"b\"c'-'-1.5', '-1.5'-é",
    );
    assert_eq!(graphs("g", "graph { a } digraph { b }", ""), "[graph(\"a\"), graph(\"b\")]");
}

/// The examples in nauty's description of its formats.
#[test]
fn graph6_files() {
    holds("DQc", "0, 1, 0-2, 1-3, 0-4, 3-4");
    holds(">>sparse6<<:Fa@x^\n", "0-1, 0-2, 1-2, 3, 4, 5-6");
    holds("&DI?AO?", "0, 1, 0->2, 3, 0->4, 3->1, 3->4");
    assert_eq!(graphs("g", ">>graph6<<A?\nA_\n", ""), "[graph(\"0, 1\"), graph(\"0-1\")]");
    assert!(graphs("g", ":~?@?", "").ends_with("62, 63\")]"));
}

#[test]
fn mistakes_name_their_lines() {
    let cases = [
        ("g", "graph {\na -- b\nb -> c\n}", "g, line 3: the edges of a graph are written `--`, not `->`"),
        ("g", "digraph {\n/*\n*/ a -> ;\n}", "g, line 3: expected a vertex, not `;`"),
        ("g", "\ngraph {\na -- b\n", "g, line 2: this `{` is never closed"),
        ("g", "graph {\n\"a -- b\n}", "g, line 2: this quote is never closed"),
        ("g.gv", "\ngraf { a }", "g.gv, line 2: expected `graph` or `digraph`, not \"graf\""),
        ("g", &format!("graph {}", "{".repeat(500)), "g, line 1: subgraphs lie at most 100 deep in one another"),
        ("g", "DQc\nDQ", "g, line 2: in graph6 the edges of 5 vertices take 2 letters, and here are 1"),
        ("g.g6", "D1c", "g.g6, line 1: '1' has no meaning in graph6"),
        ("g", ":~~~~~~~~", "g, line 1: a graph has at most 2097152 vertices and as many edges"),
    ];
    for (name, text, message) in cases {
        assert!(graphs(name, text, "").starts_with(message), "{}", graphs(name, text, ""));
    }
}

#[test]
fn dimacs_files() {
    holds("c a path\np edge 4 2\ne 1 2\ne 2 3\n", "1-2, 2-3, 4");
    holds("p edge 2 2\nn 1 7\ne 1 2\ne 2 1", "1-2");
    holds("p sp 2 2\na 1 2 5\na 2 1 5", "1->2, 2->1");
    holds("p tw 3 2\n1 2\n2 3", "1-2, 2-3");
    all_refused(&[
        ("p edge 3 3\ne 1 2\ne 2 3", "line 1: the file announces 3 edges, and has 2"),
        ("p edge 3 1\ne 0 1", "line 2: the vertices are 1 to 3"),
        ("p edge 99999999999 0", "at most 2097152 vertices"),
    ]);
}

#[test]
fn a_matrix_is_refused_until_it_is_named() {
    for (text, edges) in [
        ("0 1 0\n1 0 1\n0 1 0", "0-1, 1-2"),
        ("0.0e+00,2.5e+00,0\n0,0,7\n0,0,0", "0->1, 1->2"),
        (",a,b\na,0,1\nb,1,0", "a-b"),
        (",u,v,w\nu,,1,\nv,1,,1\nw,,1,", "u-v, v-w"),
        ("a;b;c\nFALSE;TRUE;FALSE\nTRUE;FALSE;TRUE\nFALSE;TRUE;FALSE", "a-b, b-c"),
        ("a 0 1 0\nb 1 0 0\nc 0 0 0", "a-b, c"),
        ("\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 1 0 1\n\"3\" 0 1 0", "V1-V2, V2-V3"),
    ] {
        all_refused(&[(text, "add the argument \"matrix\"")]);
        holds_with(text, "'matrix'", edges);
    }
    assert!(graphs("g", ",x,y\na,1,0\nb,0,1", "'matrix'").contains("the same names"));
}

#[test]
fn lists_of_neighbours_are_refused_until_they_are_named() {
    for text in ["# NetworkX\n0 1 2\n1\n2", "0 1 2\n1 0\n2 0", "0: 1 2\n1: 0\n2: 0", "0: 1, 2\n1: 0\n2: 0"] {
        all_refused(&[(text, "add the argument \"adjlist\"")]);
        holds_with(text, "'adjlist'", "0-1, 0-2");
        assert_eq!(graphs("star.adjlist", text, ""), "[graph(\"0-1, 0-2\")]");
    }
    holds_with("a b\nb a", "'adjlist', 'directed'", "a->b, b->a");
}

#[test]
fn other_formats_are_refused_by_name() {
    all_refused(&[
        ("<?xml version='1.0'?>\n<graphml>", "g is XML"),
        ("Creator \"igraph\"\nVersion 1\ngraph\n[", "g is GML"),
        ("% roads\n*Vertices 2\n1 a\n2 b", "g is Pajek"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2", "g is Matrix Market"),
        ("[(1, 2), (2, 3)]", "g is JSON"),
    ]);
    assert!(graphs("g.tgf", "1 a\n2 b\n#\n1 2", "").contains("not read"));
    holds_with("{1} {2}", "'edges'", "'{1}'-'{2}'");
}

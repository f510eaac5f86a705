//! Random graphs of every kind, against the mex rule on the list of edges.

use std::collections::HashMap;

use conformance::in_lab;
use engine::position::Which;
use graphs::GraphBuilder;

use super::*;

fn steps(graph: &Graph, token: u32, visited: u32) -> Vec<u32> {
    let joins = |to: u32| {
        graph
            .edges
            .iter()
            .any(|edge| (edge.from, edge.to) == (token, to) || !edge.directed && (edge.to, edge.from) == (token, to))
    };
    (0..graph.vertices as u32).filter(|&to| visited >> to & 1 == 0 && joins(to)).collect()
}

fn by_definition(graph: &Graph, token: u32, visited: u32, known: &mut HashMap<(u32, u32), u64>) -> u64 {
    if let Some(&value) = known.get(&(token, visited)) {
        return value;
    }
    let options = steps(graph, token, visited).into_iter().map(|to| by_definition(graph, to, visited | 1 << to, known));
    let options: Vec<_> = options.collect();
    let value = (0..).find(|value| !options.contains(value)).unwrap();
    known.insert((token, visited), value);
    value
}

#[test]
fn random_graphs_with_loops_arrows_and_parallel_edges_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(1993);
    for round in 0..600 {
        let (mut graph, vertices) = (GraphBuilder::default(), random.u32(2..13));
        (0..vertices).for_each(|vertex| drop(graph.vertex(&format!("v {vertex}"))));
        let arrows = [0, 0, 1, 5, 10][round % 5];
        for _ in 0..random.u32(vertices..2 * vertices + 2) {
            graph.edge(random.u32(..vertices), random.u32(..vertices), random.u8(..10) < arrows).unwrap();
        }
        let (graph, mut known) = (Arc::new(graph.finish()), HashMap::new());
        in_lab(|lab| {
            for token in 0..vertices {
                let visited: SmallVec<[u32; 8]> =
                    (0..vertices).filter(|&vertex| vertex != token && random.u8(..10) == 0).collect();
                let mask = visited.iter().fold(1u32 << token, |mask, &vertex| mask | 1u32 << vertex);
                let value = by_definition(&graph, token, mask, &mut known);
                let wins = steps(&graph, token, mask).into_iter().filter(|&to| known[&(to, mask | 1 << to)] == 0);
                let wins: Vec<_> = wins.map(|to| format!("v {to}")).collect();
                let game = Position::new(Geography, [Walk { token, visited, graph: graph.clone() }]);
                assert_eq!(game.loses(lab).unwrap().0, value == 0, "{game}");
                assert_eq!(game.list_moves(Which::Winning, lab, |name, _| Ok(name())).unwrap(), wins, "{game}");
                assert_eq!(game.grundy(lab).unwrap().0, value.into(), "{game}");
                assert!(
                    language::value_of(&game.to_string(), &[|| &[ENTRIES]], lab).unwrap().game().unwrap() == game,
                    "{game}"
                );
            }
        });
    }
}

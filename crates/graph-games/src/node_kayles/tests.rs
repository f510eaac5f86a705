//! Random graphs, against the mex rule on sets of vertices.

use conformance::in_lab;
use engine::position::Which;
use graphs::GraphBuilder;

use super::*;

#[test]
fn random_graphs_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(1978);
    // One lab for all, since the graphs share their table.
    in_lab(|lab| {
        for _ in 0..300 {
            let (mut graph, vertices) = (GraphBuilder::default(), random.usize(1..13));
            (0..vertices).for_each(|vertex| drop(graph.vertex(&vertex.to_string())));
            let mut taken: Vec<usize> = (0..vertices).map(|vertex| 1 << vertex).collect();
            for _ in 0..random.usize(vertices / 2..2 * vertices) {
                let (a, b) = (random.usize(..vertices), random.usize(..vertices));
                graph.edge(a as u32, b as u32, false).unwrap();
                taken[a] |= 1 << b;
                taken[b] |= 1 << a;
            }
            let mut values = vec![0u32; 1 << vertices];
            for set in 1..values.len() {
                let moves = (0..vertices).filter(|vertex| set >> vertex & 1 == 1);
                values[set] = moves.fold(0u32, |seen, vertex| seen | 1 << values[set & !taken[vertex]]).trailing_ones();
            }
            let all = values.len() - 1;
            let game = Position::new(NodeKayles, [read(&[Datum::Graph(graph.finish().into())], lab).unwrap()]);
            let wins = (0..vertices).filter(|&vertex| values[all & !taken[vertex]] == 0);
            let wins: Vec<_> = wins.map(|vertex| vertex.to_string()).collect();
            for game in [game.search(), game] {
                assert_eq!(game.list_moves(Which::Winning, lab, |name, _| Ok(name())).unwrap(), wins, "{game}");
                assert_eq!(game.grundy(lab).unwrap().0, values[all].into(), "{game}");
            }
        }
    });
}

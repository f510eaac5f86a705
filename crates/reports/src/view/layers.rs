//! Where the nodes of a tree or an acyclic graph stand, from left to right.

const SWEEPS: usize = 8;

/// The middle of each node, with parents centred on their children, and the width of the whole.
pub(super) fn spread_tree(children: &[Vec<usize>], widths: &[f64], root: usize) -> (Vec<f64>, f64) {
    fn breadth(children: &[Vec<usize>], widths: &[f64], node: usize) -> f64 {
        children[node].iter().map(|&child| breadth(children, widths, child)).sum::<f64>().max(widths[node])
    }
    let mut middles = vec![0.0; children.len()];
    let whole = breadth(children, widths, root);
    let mut waiting = vec![(root, whole / 2.0)];
    while let Some((node, middle)) = waiting.pop() {
        middles[node] = middle;
        let breadths: Vec<_> = children[node].iter().map(|&child| breadth(children, widths, child)).collect();
        let mut left = middle - breadths.iter().sum::<f64>() / 2.0;
        for (&child, breadth) in children[node].iter().zip(breadths) {
            waiting.push((child, left + breadth / 2.0));
            left += breadth;
        }
    }
    (middles, whole)
}

/// The same for a graph whose links join neighbouring layers. Each node is drawn towards its neighbours, which
/// undoes most crossings (Sugiyama's method).
pub(super) fn spread_layers(layer_of: &[usize], widths: &[f64], links: &[(usize, usize)]) -> (Vec<f64>, f64) {
    let mut layers = vec![Vec::new(); layer_of.iter().max().map_or(0, |last| last + 1)];
    layer_of.iter().enumerate().for_each(|(node, &layer)| layers[layer].push(node));
    let mut neighbours = vec![Vec::new(); widths.len()];
    for &(upper, lower) in links {
        neighbours[upper].push(lower);
        neighbours[lower].push(upper);
    }
    let mut middles = vec![0.0; widths.len()];
    for _ in 0..SWEEPS {
        for index in (0..layers.len()).chain((0..layers.len()).rev()) {
            let pull = |node: usize| {
                neighbours[node].iter().map(|&other| middles[other]).sum::<f64>() / neighbours[node].len().max(1) as f64
            };
            let layer = &mut layers[index];
            layer.sort_by(|&a, &b| pull(a).total_cmp(&pull(b)));
            let mut left = -layer.iter().map(|&node| widths[node]).sum::<f64>() / 2.0;
            for &node in &*layer {
                middles[node] = left + widths[node] / 2.0;
                left += widths[node];
            }
        }
    }
    let whole = layers.iter().map(|layer| layer.iter().map(|&node| widths[node]).sum()).fold(0.0, f64::max);
    (middles.into_iter().map(|middle| middle + whole / 2.0).collect(), whole)
}

//! The graphs that a game has read from files, which its record holds in their place.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use base::error::Result;
use serde::{Deserialize, Serialize};

use super::{Graph, GraphBuilder, notation};

/// By the arguments of the call that read them, each as text for `graph(…)`. The rest of a file is not kept: its
/// comments and other columns may be private, and a record is passed around.
#[derive(Default, Serialize, Deserialize)]
pub struct HeldGraphs(Mutex<BTreeMap<String, Vec<String>>>);

impl HeldGraphs {
    /// The graphs for these arguments. `read` is called only if they are not held yet.
    pub fn get(&self, arguments: String, read: impl FnOnce() -> Result<Vec<Graph>>) -> Result<Vec<Graph>> {
        let held = self.texts().get(&arguments).cloned();
        let texts = held.map_or_else(|| read().map(|graphs| graphs.iter().map(text_of).collect()), Ok)?;
        // The first game too is played on what the text gives, so that no replay can differ from it.
        let graphs = texts.iter().map(|text| graph_of(text)).collect();
        self.texts().insert(arguments, texts);
        graphs
    }

    pub fn is_empty(&self) -> bool {
        self.texts().is_empty()
    }

    fn texts(&self) -> MutexGuard<'_, BTreeMap<String, Vec<String>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for HeldGraphs {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.texts().clone()))
    }
}

/// The vertices come first, which keeps their order.
fn text_of(graph: &Graph) -> String {
    let names: Vec<_> = (0..graph.vertices).map(|vertex| notation::name(&graph.vertex_name(vertex))).collect();
    let edges = graph.edges.iter().map(|edge| edge.written(|vertex| &names[vertex as usize]));
    base::words::join(names.iter().cloned().chain(edges), ", ")
}

fn graph_of(text: &str) -> Result<Graph> {
    let mut graph = GraphBuilder::default();
    graph.add_written(text)?;
    Ok(graph.finish())
}

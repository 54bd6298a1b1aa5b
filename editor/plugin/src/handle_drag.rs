//! A drag of one of a turret's handles. Every selected turret follows the pointer, and the whole drag becomes
//! one edit.

use fyrox::{
    core::{math::ray::Ray, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_homing::{
    internal::{slots_of, turret_above},
    Turret,
};
use fyrox_homing_tools::{
    handles::{Dragged, Handles},
    Edit,
};

pub struct HandleDrag {
    pub dragged: Dragged,
    pub value: f32,
    handles: Handles,
    originals: Vec<(Handle<Node>, Turret)>,
}

fn turret_on(graph: &mut Graph, node: Handle<Node>) -> Option<&mut Turret> {
    graph.try_get_node_mut(node).ok()?.try_get_script_mut()
}

impl HandleDrag {
    pub fn begin(
        graph: &mut Graph,
        handles: Handles,
        dragged: Dragged,
        selection: &[Handle<Node>],
    ) -> Option<Self> {
        let mut nodes: Vec<_> =
            selection.iter().filter_map(|node| turret_above(graph, *node)).collect();
        nodes.sort();
        nodes.dedup();
        let originals = nodes
            .into_iter()
            .filter_map(|node| Some((node, turret_on(graph, node)?.clone())))
            .collect();
        let value = *dragged.field(&mut turret_on(graph, handles.turret)?.clone());
        Some(Self { dragged, value, handles, originals })
    }

    pub fn follow(&mut self, graph: &mut Graph, pointer: &Ray) {
        let Some(value) = self.handles.value_under(self.dragged, pointer, self.value) else {
            return;
        };
        self.value = value;
        for (node, _) in &self.originals {
            turret_on(graph, *node)
                .into_iter()
                .for_each(|turret| *self.dragged.field(turret) = value);
        }
    }

    /// Puts the turrets back as they were. Returns the edits that make the change.
    pub fn end(self, graph: &mut Graph) -> Vec<Edit> {
        let restore = |(node, original): (Handle<Node>, Turret)| {
            let before = *self.dragged.field(&mut original.clone());
            let changed = std::mem::replace(turret_on(graph, node)?, original);
            let slot = slots_of::<Turret>(&graph[node]).next()?;
            (*self.dragged.field(&mut changed.clone()) != before)
                .then(|| Edit::put(node, slot, changed))
        };
        self.originals.into_iter().filter_map(restore).collect()
    }
}

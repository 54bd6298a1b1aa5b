//! A drag of one of a turret's handles. The turret follows the pointer, and the whole drag becomes
//! one edit.

use fyrox::{core::math::ray::Ray, graph::SceneGraph, scene::graph::Graph};
use fyrox_homing::Turret;
use fyrox_homing_tools::{
    handles::{Dragged, Handles},
    Edit,
};

pub struct HandleDrag {
    pub dragged: Dragged,
    pub value: f32,
    handles: Handles,
    original: Turret,
}

fn turret_in<'a>(graph: &'a mut Graph, handles: &Handles) -> Option<&'a mut Turret> {
    graph.try_get_node_mut(handles.turret).ok()?.try_get_script_mut()
}

impl HandleDrag {
    pub fn begin(graph: &mut Graph, handles: Handles, dragged: Dragged) -> Option<Self> {
        let original = turret_in(graph, &handles)?.clone();
        Some(Self { dragged, value: *dragged.field(&mut original.clone()), handles, original })
    }

    pub fn follow(&mut self, graph: &mut Graph, pointer: &Ray) {
        let value = self.handles.value_under(self.dragged, pointer, self.value);
        if let Some((turret, value)) = turret_in(graph, &self.handles).zip(value) {
            *self.dragged.field(turret) = value;
            self.value = value;
        }
    }

    /// Puts the turret back as it was. Returns the edit that makes the change, if there was one.
    pub fn end(self, graph: &mut Graph) -> Option<Edit> {
        let has_moved = *self.dragged.field(&mut self.original.clone()) != self.value;
        let changed = std::mem::replace(turret_in(graph, &self.handles)?, self.original);
        let node = &graph[self.handles.turret];
        let slot = (0..node.script_count()).find(|slot| {
            node.script(*slot).is_some_and(|script| script.cast::<Turret>().is_some())
        })?;
        has_moved.then(|| Edit::put(self.handles.turret, slot, changed))
    }
}

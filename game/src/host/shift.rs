//! Follows a floating origin. A game that moves every child of the root moves the Upkeep node with them,
//! which tells the battle that the whole world has moved, and by how much.

use super::{battle::Role, scene_host::SceneHost};
use crate::{
    scene::{
        physics::Body,
        pose::{world_matrix, world_matrix_with},
    },
    scripts::{
        launcher::fields::Launcher, patrol::Patrol, rocket::fields::Rocket, turret::fields::Turret,
    },
    sim::{
        geometry::{is_finite, origin, Vec3},
        node_map::NodeHandle,
    },
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, transform::Transform},
};

/// Where a node is in the world. A root that is a thing in its own right, with a script or a body, moves
/// by itself and counts as standing at the origin.
fn place_of(graph: &Graph, node: NodeHandle) -> Vec3 {
    let root = &graph[graph.get_root()];
    let is_world = root.script_count() == 0 && Body::of(root).is_none();
    origin(&world_matrix_with(graph, node, |handle, _| {
        (handle == graph.get_root() && !is_world).then(Transform::identity)
    }))
}

impl SceneHost<'_> {
    /// Moves all that the battle holds in world coordinates, if the Upkeep node has moved.
    #[inline]
    pub fn follow_shift(&mut self) {
        let node = self.battle.node;
        if !self.graph.is_valid_handle(node) {
            return;
        }
        let place = place_of(self.graph, node);
        if self.battle.memory.anchor == Some(place) {
            return;
        }
        if let Some(offset) = self
            .battle
            .memory
            .anchor
            .map(|anchor| place - anchor)
            .filter(|offset| is_finite(*offset))
        {
            self.shift(offset);
        }
        self.anchor_upkeep();
    }

    /// Puts the Upkeep node at the world's origin, where the meshes under it are drawn from.
    pub(super) fn anchor_upkeep(&mut self) {
        let node = self.battle.node;
        let to_parent = world_matrix(self.graph, self.graph[node].parent()).try_inverse();
        let position =
            to_parent.map(|matrix| origin(&matrix)).filter(|position| is_finite(*position));
        self.graph[node].set_position(position.unwrap_or_default());
        self.battle.memory.anchor = Some(place_of(self.graph, node));
    }

    #[cold]
    fn shift(&mut self, offset: Vec3) {
        self.battle.spawner.recentre_groups(self.graph);
        self.for_each_enrolled(Role::Rocket, |host, node| {
            if let Some(rocket) = host.graph[node].try_get_script_mut::<Rocket>() {
                rocket.live.state.shift(offset);
                rocket.binding.shown.position += offset;
                rocket.binding.written = None;
            }
        });
        self.for_each_enrolled(Role::Turret, |host, node| {
            if let Some(turret) = host.graph[node].try_get_script_mut::<Turret>() {
                turret.state.shift(offset);
                turret.mount_tracker.shift(offset);
            }
        });
        self.for_each_enrolled(Role::Patrol, |host, node| {
            if let Some(patrol) = host.graph[node].try_get_script_mut::<Patrol>() {
                patrol.mover.forget_position();
            }
        });

        let weapons = self.battle.racks.values().flat_map(|rack| &rack.weapons);
        for station in weapons.map(|weapon| &weapon.station) {
            let script = self
                .graph
                .try_get_node_mut(station.node)
                .ok()
                .and_then(|node| node.script_mut(station.slot));
            if let Some(launcher) = script.and_then(|script| script.cast_mut::<Launcher>()) {
                launcher.state.control.orders.shift(offset);
            }
        }

        let battle = &mut *self.battle;
        for (_, tracker) in battle.memory.mounts.iter_mut() {
            tracker.shift(offset);
        }
        battle.battlefield.searches.shift(offset);
        battle.index.shift(offset);
        battle.batch.shift(offset);
        battle.memory.aftermath.shift(offset);
        battle.node_trails.shift(offset);
        battle.marks.shift(offset);
        battle.particles.shift(offset);
        battle.is_fresh = false;
        battle.hazards = None;
    }
}

//! The targets and colliders of a scene that is not running.

use crate::auras::Auras;
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use fyrox_homing::{
    internal::{
        bounds_of, describe, is_active, resolved, watch_enemy_tags, Battlefield, Clock, Layer,
        NodeMap, Observer, Refresh, SceneIndex, Space, Sweep, Vec3,
    },
    HomingPlugin,
};

#[derive(Default)]
pub struct Survey {
    index: SceneIndex,
    pub(crate) battlefield: Battlefield,
}

impl Survey {
    pub fn of(graph: &Graph) -> Self {
        let mut survey = Self::default();
        survey.update(graph);
        survey
    }

    /// Lets the preview use the guidance laws and the rule for a hit that a game has given this plugin.
    pub fn add_laws_of(&mut self, plugin: &HomingPlugin) {
        plugin.lend_rules(&mut self.battlefield);
    }

    /// That of most of the scene's colliders. None if it has none.
    pub fn space(&self) -> Option<Space> {
        self.battlefield.colliders.majority_space()
    }

    /// Whether a collider's mesh, terrain or tile map has been edited since the last update.
    pub fn has_stale_shapes(&mut self, graph: &Graph) -> bool {
        self.index.has_stale_shapes(graph)
    }

    /// Reads the scene again, keeping the shapes that have not changed.
    pub fn update(&mut self, graph: &Graph) {
        for node in graph.linear_iter() {
            watch_enemy_tags(&mut self.index, node);
        }
        self.index.rescan();
        let observer = Observer { graph, clock: Clock::default(), driven: &NodeMap::default() };
        let refresh = &mut Refresh { observer, describe, battlefield: &mut self.battlefield };
        self.index.discover(refresh, true, &mut Vec::new());
        self.index.read_routes(refresh);
        self.index.read(refresh);
        self.battlefield.commit();
        let active = graph.pair_iter().map(|(node, _)| node).filter(|node| is_active(graph, *node));
        let boundaries =
            active.filter_map(|node| Some(bounds_of(&resolved(graph, node)?, graph, node)));
        self.battlefield.boundaries = boundaries.collect();
        // A step of no time gives the auras' modifiers, and hurts nobody.
        Auras::read(graph, &self.battlefield).step(graph, &mut self.battlefield, &mut Vec::new());
    }

    /// Where a line first meets 3D scenery.
    pub fn scenery_along(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        scenery_along(&self.battlefield, from, to)
    }
}

pub(crate) fn scenery_along(battlefield: &Battlefield, from: Vec3, to: Vec3) -> Option<Vec3> {
    let sweep = Sweep::line(Space::ThreeD, from, to, 0.0);
    let hit = battlefield
        .colliders
        .first_hit(&[Layer::Scenery], &sweep, |collider| collider.owner.is_none())?;
    Some(hit.point)
}

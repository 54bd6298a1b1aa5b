//! The targets and colliders of a scene that is not running.

use fyrox::{graph::SceneGraph, scene::graph::Graph};
use fyrox_homing::{
    internal::{
        scene::{
            index::{Refresh, SceneIndex},
            state::GuidanceLaws,
        },
        scripts::describe::describe,
        sim::{
            battlefield::{
                actors::NameHash,
                colliders::{Layer, Sweep},
                Battlefield,
            },
            geometry::{Space, Vec3},
            node_map::NodeMap,
            tracking::Clock,
        },
    },
    Beam, HomingPlugin, Launcher, Rocket, Turret,
};

#[derive(Default)]
pub struct Survey {
    index: SceneIndex,
    pub(crate) field: Battlefield,
    pub(crate) laws: GuidanceLaws,
}

impl Survey {
    pub fn of(graph: &Graph) -> Self {
        let mut survey = Self::default();
        survey.update(graph);
        survey
    }

    /// Lets the preview fly the guidance laws that a game has added to this plugin.
    pub fn add_laws_of(&mut self, plugin: &HomingPlugin) {
        self.laws.extend(plugin.guidance_laws().clone());
    }

    /// That of most of the scene's colliders. None if it has none.
    pub fn space(&self) -> Option<Space> {
        self.field.colliders.majority_space()
    }

    /// Whether a collider's mesh, terrain or tile map has been edited since the last update.
    pub fn has_stale_shapes(&mut self, graph: &Graph) -> bool {
        self.index.has_stale_shapes(graph)
    }

    /// Reads the scene again, keeping the shapes that have not changed.
    pub fn update(&mut self, graph: &Graph) {
        for (_, node) in graph.pair_iter().filter(|(_, node)| node.script_count() > 0) {
            let turrets = node.try_get_scripts::<Turret>().map(|it| &it.side);
            let launchers = node.try_get_scripts::<Launcher>().map(|it| &it.side);
            let rockets = node.try_get_scripts::<Rocket>().map(|it| &it.side);
            let beams = node.try_get_scripts::<Beam>().map(|it| &it.side);
            for side in turrets.chain(launchers).chain(beams).chain(rockets) {
                self.index.watch_tag(NameHash::of(&side.enemy_tag));
            }
        }
        self.index.rescan();
        self.index.refresh(Refresh {
            graph,
            describe: &|_, node| describe(node, None),
            clock: Clock::default(),
            field: &mut self.field,
            trackers: &mut NodeMap::default(),
        });
    }

    /// Where a line first meets 3D scenery.
    pub fn scenery_along(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        scenery_along(&self.field, from, to)
    }
}

pub(crate) fn scenery_along(field: &Battlefield, from: Vec3, to: Vec3) -> Option<Vec3> {
    let sweep = Sweep::line(Space::ThreeD, from, to, 0.0);
    Some(
        field
            .colliders
            .first_hit(&[Layer::Scenery], &sweep, |collider| collider.owner.is_none())?
            .point,
    )
}

//! Plays effect prefabs, and gathers all that a frame shows.

use super::{battle::SceneBattle, scene_host::SceneHost};
use crate::{
    batch::look::EffectLook,
    effects::canvas::{Canvas, Frame},
    scene::spawn::{usable, PrefabFault},
    scripts::{
        launcher::weapon::loaded_rocket,
        tint::{appearance_of, tinted_models},
    },
    sim::{
        battlefield::{
            colliders::{Collider, Layer},
            incoming::RocketKind,
            Battlefield,
        },
        geometry::{Pose, Space, Vec3},
        node_map::NodeHandle,
        prefab_field::PrefabField,
    },
    workarounds::endless_sounds,
};
use fyrox::{graph::SceneGraph, resource::model::ModelResource, scene::graph::Graph};

/// The looks of the batched rockets that launchers hold are read once in this many frames.
const FRAMES_PER_ROUND: u32 = 16;

/// The collider that a point is on, allowing for its move in this step.
fn surface_at(battlefield: &Battlefield, space: Space, point: Vec3) -> Option<&Collider> {
    let is_on = |collider: &&Collider| {
        let moved = collider.velocity_at(point).norm() * battlefield.clock.dt;
        collider.contains(space, point)
            || moved > 0.0 && collider.nearest(space, point, 1.5 * moved, 0.0).is_some()
    };
    let near = battlefield.colliders.around(&Layer::SOLID, space, space.flatten(point), 0.0);
    near.filter(is_on).min_by_key(|collider| collider.rank)
}

/// What an effect has for the nearest tag on or above a collider.
fn variant_for(
    look: &EffectLook,
    surface: &Collider,
    graph: &Graph,
) -> Option<Option<ModelResource>> {
    let holders = surface.ancestors.iter().filter_map(|node| graph.try_get_node(*node).ok());
    let mut tags = holders.map(|node| node.tag().trim()).filter(|tag| !tag.is_empty());
    let found = tags.find_map(|tag| look.variants.iter().find(|(wanted, _)| wanted == tag));
    found.map(|(_, effect)| effect.clone())
}

impl SceneHost<'_> {
    /// Plays an effect, if one is assigned, as nodes or in the batch. The effect ends by itself. Returns
    /// its node, if it has one.
    pub fn play_effect(
        &mut self,
        effect: &Option<ModelResource>,
        pose: Pose,
        field: impl FnOnce() -> PrefabField,
    ) -> Option<NodeHandle> {
        self.play(effect, pose, true).unwrap_or_else(|fault| {
            if fault != PrefabFault::Unassigned {
                self.warn_of_prefab(field(), fault);
            }
            None
        })
    }

    /// A variant is played as it is, so that two effects cannot name each other for ever.
    fn play(
        &mut self,
        effect: &Option<ModelResource>,
        pose: Pose,
        may_vary: bool,
    ) -> Result<Option<NodeHandle>, PrefabFault> {
        let prefab = usable(effect, self.resources)?;
        let battle = &mut *self.battle;
        let now = battle.batch.visuals.now();
        let data = prefab.data_ref();
        let model = data.as_loaded_ref().ok_or(PrefabFault::Loading)?;
        let look = battle.batch.visuals.effect(prefab, model, &mut battle.outbox.warnings);
        drop(data);

        let space = battle.battlefield.colliders.majority_space().unwrap_or_default();
        let surface =
            look.needs_surface().then(|| surface_at(&battle.battlefield, space, pose.position));
        if let Some(surface) = surface.flatten() {
            if let Some(variant) = variant_for(look, surface, self.graph).filter(|_| may_vary) {
                return self.play(&variant, pose, false);
            }
            if !surface.is_movable && surface.owner.is_none() && !surface.surface.is_shield() {
                look.marks(pose, space).for_each(|mark| battle.marks.lay(mark));
            }
        }
        if look.is_batched {
            look.play(pose, now);
            look.bursts(pose, space).for_each(|burst| battle.particles.play(burst));
            look.sounds.iter().for_each(|sound| battle.sounds.ask(sound, pose.position));
            return Ok(None);
        }
        let effect =
            battle.spawner.spawn(self.graph, prefab, None, pose).ok_or(PrefabFault::Loading)?;
        endless_sounds::limit_lifetime(&mut self.graph[effect]);
        battle.memory.effects.push(effect);
        Ok(Some(effect))
    }
}

impl SceneBattle {
    /// Gives the scene's canvas what the next frame shows.
    pub(crate) fn draw(&mut self, graph: &mut Graph) {
        let frame = self.frame(graph);
        Canvas::show(graph, &mut self.canvas, self.node, frame);
    }

    /// What the next frame shows.
    pub fn frame(&mut self, graph: &Graph) -> Frame {
        self.read_coming_looks(graph);
        let mut frame = Frame::default();
        let appearance = |node| appearance_of(graph, node);
        self.marks.draw(&mut frame);
        self.node_trails
            .draw(|node| graph.is_valid_handle(node).then(|| appearance(node)), &mut self.trails);
        let flames = self.particles.billboards_mut();
        self.batch.visuals.draw(self.batch.rockets.values(), flames, &mut self.trails, &mut frame);
        self.trails.draw(&mut frame);
        self.draw_statuses(graph);
        self.particles.draw(graph, appearance, &mut frame);
        self.tints.retain(|node, ()| graph.is_valid_handle(node));
        frame.tinted.extend(self.tints.iter().flat_map(|(node, ())| tinted_models(graph, node)));
        frame
    }

    /// Has the shaders of batched rockets compiled before their first shot.
    fn read_coming_looks(&mut self, graph: &Graph) {
        self.frames = self.frames.wrapping_add(1);
        if self.frames % FRAMES_PER_ROUND != 1 {
            return;
        }
        let weapons = self.racks.values().flat_map(|rack| &rack.weapons);
        let scripts = weapons.filter_map(|weapon| {
            graph.try_get_node(weapon.station.node).ok()?.script(weapon.station.slot)
        });
        for rocket in scripts.filter_map(|script| loaded_rocket(script.cast()?)) {
            if rocket.source.kind == RocketKind::Batched {
                let space = rocket.space.or(self.battlefield.colliders.majority_space());
                self.batch.visuals.look_of(rocket, space.unwrap_or_default());
            }
        }
    }
}

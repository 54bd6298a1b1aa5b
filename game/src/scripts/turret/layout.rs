//! Reads a turret's weapons, hinges and mount from the scene, into the view that `sim` is given.
//! The editor's tools call these functions on a copy of the script.

use super::fields::Turret;
use crate::{
    scene::{
        hinges::{HingeRestPose, Hinges, MuzzleReader},
        pose::{carried_velocity, is_under, world_matrix},
        space::{space_of, SpaceHints},
    },
    scripts::{
        prelude::*,
        weapon::{find_shooter, WeaponScript, WeaponSlot},
        weapon_list::as_weapon,
    },
    sim::{
        battlefield::Battlefield,
        geometry::{Matrix, Space},
        rig::TurretFrame,
        tracked_target::TargetPart,
        tracking::{Clock, MountMotion},
        turret::state::{TurretSettings, TurretState},
    },
};

/// Adds the weapons on or under `node` to `found`, but not those of another turret.
pub fn find_weapons(graph: &Graph, node: NodeHandle, found: &mut Vec<WeaponSlot>) {
    let holder = &graph[node];
    let slots = (0..holder.script_count())
        .filter(|slot| holder.script(*slot).and_then(as_weapon).is_some());
    found.extend(slots.map(|slot| WeaponSlot { node, slot }));
    for child in holder.children().iter().filter(|it| !graph[**it].has_script::<Turret>()) {
        find_weapons(graph, *child, found);
    }
}

/// One of a turret's two hinge fields.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs)]
pub enum HingeField {
    Yaw,
    Pitch,
}

/// The nodes that yaw and pitch. With no hinges assigned, the turret's `own` node does both.
fn hinge_nodes(turret: &Turret, graph: &Graph, own: NodeHandle) -> (NodeHandle, NodeHandle) {
    let alive = |hinge: NodeHandle| Some(hinge).filter(|it| graph.is_valid_handle(*it));
    match (alive(*turret.yaw_hinge), alive(*turret.pitch_hinge)) {
        (None, None) => (own, own),
        (yaw, pitch) => (yaw.unwrap_or(own), pitch.unwrap_or_default()),
    }
}

/// What is wrong with the hinges, each with its remedy.
pub fn hinge_faults(turret: &Turret, graph: &Graph, own: NodeHandle) -> Vec<(HingeField, String)> {
    let is_dead = |hinge: NodeHandle| hinge.is_some() && !graph.is_valid_handle(hinge);
    let mut faults = Vec::new();
    if is_dead(*turret.yaw_hinge) {
        faults.push((HingeField::Yaw, problems::dead_handle("Yaw Hinge")));
    }
    if is_dead(*turret.pitch_hinge) {
        faults.push((HingeField::Pitch, problems::dead_handle("Pitch Hinge")));
    }
    let (yaw, pitch) = hinge_nodes(turret, graph, own);
    if pitch.is_some() && !is_under(graph, pitch, yaw) {
        let problem =
            "Pitch Hinge is not under the Yaw Hinge, so it does not tilt. Move it there in \
                       the World Viewer.";
        faults.push((HingeField::Pitch, problem.to_owned()));
    }
    faults
}

/// Works out the turret's space and what carries it. `first_armed` is its first armed weapon.
pub fn read_surroundings(
    turret: &mut Turret,
    graph: &Graph,
    field: &Battlefield,
    node: NodeHandle,
    first_armed: Option<&dyn WeaponScript>,
) {
    let of_weapon = first_armed.map(|weapon| weapon.space_hints()).unwrap_or_default();
    let ammunition = of_weapon.dimension.chosen().or(of_weapon.ammunition);
    let hints = SpaceHints { dimension: *turret.dimension, ammunition };
    turret.cache.space = space_of(graph, node, hints, &field.colliders);
    turret.cache.shooter =
        first_armed.map_or(node, |it| find_shooter(graph, field, it.chosen_shooter(), node));
}

/// The space that [`read_surroundings`] last found.
pub fn space(turret: &Turret) -> Space {
    turret.cache.space
}

/// The turret, or the vehicle that [`read_surroundings`] last found to carry it.
pub fn shooter(turret: &Turret) -> NodeHandle {
    turret.cache.shooter
}

/// The target, and the part of it that the turret has chosen.
pub fn aimed_part(turret: &Turret) -> TargetPart {
    turret.state.aimed_part()
}

/// Where a turret stands in one tick.
#[derive(Debug, Clone, Copy)]
pub struct TurretMount {
    node: NodeHandle,
    /// The frame of the yaw hinge at rest.
    pub frame: TurretFrame,
    motion: MountMotion,
    hinges: Hinges,
    /// The rig was built in this tick, so the muzzles are to be read again.
    pub has_new_rig: bool,
}

impl TurretMount {
    /// For reading the muzzles of the turret's weapons.
    pub fn muzzle_reader<'a>(&'a self, graph: &'a Graph) -> MuzzleReader<'a> {
        // The frame includes the mount's pending move, which the nodes do not show yet.
        let from_world = self.frame.from_world * self.motion.predict(Matrix::identity());
        MuzzleReader { graph, hinges: Some(&self.hinges), from_world }
    }

    /// The mount `seconds` later, if it keeps its velocity.
    pub fn after(&self, seconds: f32) -> Self {
        let travel = self.motion.velocity * seconds;
        let frame = TurretFrame {
            to_world: self.frame.to_world.append_translation(&travel),
            from_world: self.frame.from_world.prepend_translation(&-travel),
        };
        Self { frame, ..*self }
    }

    /// Takes away the velocity of whatever carries the turret.
    pub fn stand_still(&mut self) {
        self.motion = MountMotion::default();
    }

    pub(super) fn hinges(&self) -> &Hinges {
        &self.hinges
    }
}

/// Call once a tick. None if the turret or a parent has a scale of 0, or is not finite.
#[inline]
pub fn read_mount(
    turret: &mut Turret,
    graph: &Graph,
    node: NodeHandle,
    clock: Clock,
) -> Option<TurretMount> {
    let has_new_rig = update_rig(turret, graph, node);
    let yaw = turret.hinges.yaw;
    let yaw_node = &graph[yaw.node];
    let parent = world_matrix(graph, yaw_node.parent());

    // The hinge's place is tracked without its rotation, which is the turret's own doing.
    let latest = parent.prepend_translation(yaw_node.local_transform().position());
    let mut drawn = graph
        .try_get_node(yaw_node.parent())
        .map_or(Matrix::identity(), |it| it.global_transform());
    drawn.fixed_view_mut::<3, 1>(0, 3).copy_from(&yaw_node.global_position());
    let motion = turret.mount.follow(&latest, &drawn, carried_velocity(graph, yaw.node), clock);

    turret.cache.rig.as_ref()?;
    let frame = TurretFrame::new(yaw.frame(graph, &motion.predict(parent)))?;
    Some(TurretMount { node, frame, motion, hinges: turret.hinges, has_new_rig })
}

/// Builds the rig again if the hinges or what they depend on have changed. True if so.
#[inline]
fn update_rig(turret: &mut Turret, graph: &Graph, node: NodeHandle) -> bool {
    let (yaw, pitch) = hinge_nodes(turret, graph, node);
    let known = turret.hinges;
    if (yaw, pitch) != (known.yaw.node, known.pitch.node) {
        // A hinge that the turret has been turning is not at rest now.
        let rest_pose = |hinge| {
            let remembered = [known.yaw, known.pitch].into_iter().find(|it| it.node == hinge);
            remembered.unwrap_or_else(|| HingeRestPose::of(graph, hinge))
        };
        turret.hinges = Hinges { yaw: rest_pose(yaw), pitch: rest_pose(pitch) };
        turret.cache.rig = None;
    }

    let space = turret.cache.space;
    let key = (*turret.forward, space, **graph[yaw].local_transform().scale());
    let is_stale = turret.cache.rig.is_none() || turret.cache.rig_key != key;
    if is_stale {
        turret.cache.rig = turret.hinges.rig(graph, node, turret.forward.vector(space), space);
        turret.cache.rig_key = key;
    }
    is_stale
}

/// Splits a script into the two arguments of a step. None if the turret has no rig.
#[inline]
pub fn split<'a>(
    turret: &'a mut Turret,
    mount: &TurretMount,
) -> Option<(TurretSettings<'a>, &'a mut TurretState)> {
    let settings = TurretSettings {
        node: mount.node,
        range: *turret.range,
        min_range: *turret.min_range,
        targeting: &turret.targeting,
        traverse: &turret.traverse,
        kinds: &turret.kinds,
        side: &turret.side,
        space: turret.cache.space,
        shooter: turret.cache.shooter,
        yaw_hinge: mount.hinges.yaw.node,
        rig: turret.cache.rig.as_ref()?,
        frame: mount.frame,
        mount_velocity: mount.motion.velocity,
        only_target: None,
    };
    Some((settings, &mut turret.state))
}

//! Reads a turret's hinges and mount from the scene, into the view that `sim` is given. The editor's
//! tools call these functions on a copy of the script.

use super::fields::Turret;
use crate::{
    scene::{
        hinges::{HingeRestPose, Hinges, MuzzleReader},
        observer::Observer,
        pose::{is_under, world_matrix},
        space::{space_of, SpaceHints},
    },
    scripts::{
        modifiers::{add_surroundings, Upgrades},
        prelude::*,
        weapon::{find_shooter, space_hints, HeldWeapon, WeaponMount},
    },
    settings::{axes::Axis, modifier::Stat, targeting::TraverseSpec},
    sim::{
        battlefield::{viewer::Viewer, Battlefield},
        geometry::{origin, Matrix, Space},
        gimbal::Angles,
        modifiers::ModifierStack,
        rig::TurretFrame,
        turret::state::{TurretSettings, TurretState},
    },
};

/// The nodes that yaw and pitch. With no hinges assigned, the turret's `own` node does both.
fn hinge_nodes(turret: &Turret, graph: &Graph, own: NodeHandle) -> (NodeHandle, NodeHandle) {
    let alive = |hinge: NodeHandle| graph.is_valid_handle(hinge).then_some(hinge);
    match (alive(*turret.yaw_hinge), alive(*turret.pitch_hinge)) {
        (None, None) => (own, own),
        (yaw, pitch) => (yaw.unwrap_or(own), pitch.unwrap_or_default()),
    }
}

/// What is wrong with the Pitch Hinge's place, if anything.
pub fn hinge_problem(turret: &Turret, graph: &Graph, own: NodeHandle) -> Option<&'static str> {
    let (yaw, pitch) = hinge_nodes(turret, graph, own);
    (pitch.is_some() && !is_under(graph, pitch, yaw)).then_some(problems::PITCH_OUTSIDE_YAW)
}

/// The turret's space, given the hints of its first armed weapon.
pub fn find_space(
    turret: &Turret,
    graph: &Graph,
    battlefield: &Battlefield,
    node: NodeHandle,
    weapon: SpaceHints,
) -> Space {
    let ammunition = weapon.dimension.chosen().or(weapon.ammunition);
    space_of(
        graph,
        node,
        SpaceHints { dimension: *turret.dimension, ammunition },
        &battlefield.colliders,
    )
}

/// Works out the turret's space and what carries it.
pub fn read_surroundings(
    turret: &mut Turret,
    graph: &Graph,
    battlefield: &Battlefield,
    node: NodeHandle,
    first_armed: Option<&HeldWeapon>,
) {
    let hints = first_armed.map(|weapon| space_hints(&weapon.mounting())).unwrap_or_default();
    turret.cache.space = Some(find_space(turret, graph, battlefield, node, hints));
    turret.cache.shooter = find_shooter(graph, battlefield, NodeHandle::NONE, node);
}

/// Gives a turret and its weapons the modifiers that reach them. Call it before each step, and prepare the
/// weapons afterwards.
#[inline]
pub fn take_modifiers<'a>(
    turret: &mut Turret,
    upgrades: Option<&Upgrades>,
    graph: &Graph,
    battlefield: &Battlefield,
    node: NodeHandle,
    weapons: impl Iterator<Item = &'a mut HeldWeapon>,
) {
    let mut modifiers = ModifierStack::default();
    modifiers.extend(upgrades.into_iter().flat_map(Upgrades::modifiers));
    modifiers.extend(turret.modifiers.iter());
    let is_stunned =
        add_surroundings(&mut modifiers, graph, battlefield, node, || *turret.side.team);
    for weapon in weapons {
        weapon.shared_modifiers.clone_from(&modifiers);
        weapon.station.is_stunned = is_stunned;
    }
    turret.cache.modifiers = modifiers;
    turret.cache.is_stunned = is_stunned;
}

/// What a turret's modifiers have made absurd, and any shell that a longer range has left behind.
pub fn modifier_problems(turret: &mut Turret, weapons: &[HeldWeapon]) -> Vec<String> {
    let mut problems = Vec::new();
    let report = &mut |problem| problems.push(problem);
    let range = turret.cache.modifiers.apply_and_report(Stat::Range, *turret.range, report);
    turret.cache.modifiers.apply_and_report(Stat::TraverseRate, *turret.traverse.yaw_rate, report);
    let has_grown = turret.cache.reviewed_range.replace(range).is_some_and(|before| range > before);
    let falls_short = |weapon: &HeldWeapon| !weapon.station.reaches(range, false);
    if has_grown && weapons.iter().filter(|weapon| weapon.station.is_armed()).any(falls_short) {
        problems.push(problems::RANGE_PAST_REACH.to_owned());
    }
    problems
}

/// The space that [`read_surroundings`] last found.
pub fn space(turret: &Turret) -> Option<Space> {
    turret.cache.space
}

/// What the turret sees by, from `eye`.
pub fn viewer(turret: &Turret, eye: Vec3) -> Viewer {
    Viewer {
        space: turret.cache.space.unwrap_or_default(),
        eye,
        side: (&turret.side).into(),
        sight_mask: turret.targeting.sight_mask.0,
        shooter: turret.cache.shooter,
        hinge: turret.hinges.yaw.node,
    }
}

/// Where a turret stands in one step.
#[derive(Debug, Clone, Copy)]
pub struct TurretMount {
    node: NodeHandle,
    /// The frame of the yaw hinge at rest.
    pub frame: TurretFrame,
    /// Into that frame from where the nodes are, which in the later steps of a tick is behind.
    from_nodes: Matrix,
    /// That of whatever carries the turret.
    pub velocity: Vec3,
    hinges: Hinges,
    forward: Axis,
    space: Space,
    /// The rig was built in this step, so the muzzles are to be read again.
    pub has_new_rig: bool,
}

impl TurretMount {
    /// For reading the muzzles of the turret's weapons.
    pub fn for_weapons<'a>(&'a self, graph: &'a Graph) -> WeaponMount<'a> {
        let reader =
            MuzzleReader { graph, hinges: Some(&self.hinges), from_world: self.from_nodes };
        WeaponMount { node: self.node, forward: self.forward, space: self.space, reader }
    }

    /// The mount `seconds` later, if it keeps its velocity.
    pub fn after(&self, seconds: f32) -> Self {
        self.moved_by(self.velocity * seconds)
    }

    /// The mount somewhere else.
    #[inline]
    pub fn moved_by(&self, travel: Vec3) -> Self {
        let frame = TurretFrame {
            to_world: self.frame.to_world.append_translation(&travel),
            from_world: self.frame.from_world.prepend_translation(&-travel),
        };
        Self { frame, ..*self }
    }
}

/// Call once in each step. None if the turret or a parent has a scale of 0, or is not finite.
#[inline]
pub fn read_mount(
    turret: &mut Turret,
    observer: &Observer,
    node: NodeHandle,
) -> Option<TurretMount> {
    let graph = observer.graph;
    let space = turret.cache.space.unwrap_or_default();
    let has_new_rig = update_rig(turret, graph, node, space);
    turret.cache.rig.as_ref()?;
    let yaw = turret.hinges.yaw;
    let frame = TurretFrame::new(yaw.frame(graph, &world_matrix(graph, graph[yaw.node].parent())))?;

    // A turret is about a fiftieth of its range across.
    let seen = observer.sighting(yaw.node, origin(&frame.to_world), 0.02 * *turret.range);
    let motion = turret.mount_tracker.follow(&seen, observer.clock);
    let mount = TurretMount {
        node,
        frame,
        from_nodes: frame.from_world,
        velocity: motion.velocity,
        hinges: turret.hinges,
        forward: *turret.forward,
        space,
        has_new_rig,
    };
    Some(mount.moved_by(motion.position - seen.position))
}

/// Builds the rig again if the hinges or what they depend on have changed. True if so.
#[inline]
fn update_rig(turret: &mut Turret, graph: &Graph, node: NodeHandle, space: Space) -> bool {
    let (yaw, pitch) = hinge_nodes(turret, graph, node);
    let original = std::mem::replace(&mut turret.home, node);
    if original != node && original.is_some() {
        adopt_copy(turret, graph, yaw, pitch);
    }
    let known = turret.hinges;
    if (yaw, pitch) != (known.yaw.node, known.pitch.node) {
        // A hinge that the turret has been turning is not at rest now.
        let rest_pose = |hinge| {
            let remembered = [known.yaw, known.pitch].into_iter().find(|pose| pose.node == hinge);
            remembered.unwrap_or_else(|| HingeRestPose::of(graph, hinge))
        };
        turret.hinges = Hinges { yaw: rest_pose(yaw), pitch: rest_pose(pitch) };
        turret.cache.rig = None;
    }

    let key = (*turret.forward, space, **graph[yaw].local_transform().scale());
    let is_stale = turret.cache.rig.is_none() || turret.cache.rig_key != key;
    if is_stale {
        turret.cache.rig = turret.hinges.rig(graph, node, turret.forward.vector(space), space);
        turret.cache.rig_key = key;
    }
    is_stale
}

/// Gives the hinges of a copy the rest poses of the original's.
#[cold]
fn adopt_copy(turret: &mut Turret, graph: &Graph, yaw: NodeHandle, pitch: NodeHandle) {
    turret.hinges.yaw.node = yaw;
    turret.hinges.pitch.node = pitch;
    turret.cache.rig = None;
    turret.state.announced_target = NodeHandle::NONE;
    // A turret of one node that the game has put down facing another way rests that way.
    if yaw == turret.home && turret.hinges.yaw.was_turned(graph) {
        turret.hinges.yaw = HingeRestPose::of(graph, yaw);
        if pitch == yaw {
            turret.hinges.pitch = turret.hinges.yaw;
        }
        turret.state.angles = Angles::default();
        turret.state.idle_angles = Angles::default();
    }
}

/// Takes the pose that an animation or the game has given the hinges as the one to have when idle.
/// Call it before a step.
#[inline]
pub fn follow_outside_turns(turret: &mut Turret, graph: &Graph) {
    if !turret.hinges.were_turned(graph) {
        return;
    }
    let Some(rig) = &turret.cache.rig else {
        return;
    };
    let state = &mut turret.state;
    let was_settled = state.is_settled();
    let turns = turret.hinges.take_outside_turns(graph, rig.hinge_turns(state.idle_angles));
    state.idle_angles = rig.angles_of(turns);
    if was_settled {
        state.angles = state.idle_angles;
    }
}

/// Turns the hinge nodes after a step that started at the angles `before`. Those of a turret that stays
/// idle are left to any animation.
#[inline]
pub fn turn_hinges(turret: &mut Turret, graph: &mut Graph, before: Angles) {
    let state = &turret.state;
    if let (Some(rig), false) = (&turret.cache.rig, state.is_settled() && state.angles == before) {
        turret.hinges.turn(graph, rig.hinge_turns(state.angles));
    }
}

/// Splits a script into the two arguments of a step. None if the turret has no rig.
#[inline]
pub fn split<'a>(
    turret: &'a mut Turret,
    mount: &TurretMount,
) -> Option<(TurretSettings<'a>, &'a mut TurretState)> {
    let modifiers = &turret.cache.modifiers;
    let mut traverse = TraverseSpec::from(&turret.traverse);
    traverse.yaw_rate = modifiers.apply(Stat::TraverseRate, traverse.yaw_rate);
    traverse.pitch_rate = modifiers.apply(Stat::TraverseRate, traverse.pitch_rate);
    let settings = TurretSettings {
        node: mount.node,
        range: turret.modified_range(),
        is_stunned: turret.cache.is_stunned,
        min_range: *turret.min_range,
        targeting: (&turret.targeting).into(),
        traverse,
        kinds: (&turret.kinds).into(),
        side: (&turret.side).into(),
        space: mount.space,
        shooter: turret.cache.shooter,
        yaw_hinge: mount.hinges.yaw.node,
        rig: turret.cache.rig.as_ref()?,
        frame: mount.frame,
        mount_velocity: mount.velocity,
        only_target: None,
    };
    Some((settings, &mut turret.state))
}

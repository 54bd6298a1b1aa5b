//! The LockOn script. Its rules are in `sim/lock_on.rs`.

use super::{
    launcher::{fields::Launcher, wielder::Wielder},
    prelude::*,
};
use crate::{
    api::orders::LockOnCommand,
    scene::pose::{ancestors, subtree, world_matrix},
    settings::{axes::Axis, side::Kinds},
    sim::{
        battlefield::Battlefield,
        geometry::{is_finite, origin, unit, vector_through, Space},
        lock_on::{Candidate, LockOnSettings, LockOnState},
    },
};
use fyrox::scene::collider::BitMask;

settings! {
    /// Lets a player lock on to enemies in a cone, and fire one rocket at each. It takes its team,
    /// and 3D or 2D, from its launcher.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40f")]
    pub struct LockOn {
        /// The node with the Launcher that it fires. Left empty, that is the first on or under this
        /// node, or else the nearest above it.
        pub launcher: Handle<Node> = Handle::NONE,
        /// The camera, or any other node, that it looks from. Left empty, it looks from this node.
        /// A 2D camera sees all round the middle of its view.
        pub camera: Handle<Node> = Handle::NONE,
        /// The way it looks, in that node's axes. Auto is +Z in 3D and +X in 2D.
        pub forward: Axis = Axis::Auto,
        /// How far from Forward it sees, in degrees. 180 is all round.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 1.0, tag = "°")]
        pub cone: f32 = 20.0,
        /// How far it sees.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 5.0, tag = "m")]
        pub range: f32 = 100.0,
        /// Scenery hides targets from it.
        pub line_of_sight: bool = true,
        /// Only colliders that are members of one of these collision groups block its view.
        pub sight_mask: BitMask = BitMask(u32::MAX),
        /// Seconds for which a target must stay in view to be locked. Targets are locked one after
        /// another. 0 locks them all at once.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1, tag = "s")]
        pub lock_time: f32 = 0.5,
        /// Seconds for which a lock lasts once its target is out of view.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1, tag = "s")]
        pub hold_time: f32 = 1.0,
        /// The most targets that it holds at once.
        #[reflect(min_value = 1.0, max_value = 64.0, step = 1.0)]
        pub max_locks: u32 = 4,
        /// Gathers locks all the time. Otherwise it does so only while its trigger is held.
        pub automatic: bool = false,
    }
    groups {
        /// The kinds of target that it locks.
        pub kinds: Kinds,
    }
    state {
        pub(crate) state: LockOnState,
    }
}

impl LockOn {
    /// Gathers locks for as long as `held` stays true. Letting go fires.
    pub fn set_trigger(&mut self, held: bool) {
        self.state.set_trigger(held);
    }

    /// Fires one rocket at each lock, as one salvo, as soon as the launcher is ready.
    pub fn fire(&mut self) {
        self.state.is_told_to_fire = true;
    }

    /// Moves on to the next candidate, clockwise. With no room for another lock, this gives up the
    /// newest.
    pub fn select_next(&mut self) {
        self.state.cycles = self.state.cycles.saturating_add(1);
    }

    /// As [`select_next`](Self::select_next), anticlockwise.
    pub fn select_previous(&mut self) {
        self.state.cycles = self.state.cycles.saturating_sub(1);
    }

    /// Drops every lock without firing.
    pub fn clear(&mut self) {
        self.state.clear();
    }

    /// The enemies that are in view or locked, nearest to the middle of the cone first.
    pub fn candidates(&self) -> &[Candidate] {
        &self.state.candidates
    }

    /// The candidate that is being locked, or is next to be.
    pub fn selected(&self) -> Option<&Candidate> {
        self.candidates().iter().find(|candidate| candidate.node == self.state.selected)
    }

    /// The locked targets, oldest first.
    pub fn locks(&self) -> impl ExactSizeIterator<Item = Handle<Node>> + '_ {
        self.state.locks.iter().map(|lock| lock.target)
    }

    /// The targets that it has fired at whose rockets have yet to leave, as during a reload. One that is
    /// behind scenery by then is refused, as [`Refusal::NoLineOfSight`](crate::Refusal::NoLineOfSight).
    pub fn waiting(&self) -> &[Handle<Node>] {
        &self.state.waiting
    }

    pub(crate) fn obey(&mut self, command: LockOnCommand) {
        match command {
            LockOnCommand::Trigger(held) => self.set_trigger(held),
            LockOnCommand::Fire => self.fire(),
            LockOnCommand::Next => self.select_next(),
            LockOnCommand::Previous => self.select_previous(),
            LockOnCommand::Clear => self.clear(),
        }
    }

    /// The node that it looks from, if it is on `node`.
    pub(crate) fn eye_node(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        if graph.is_valid_handle(*self.camera) {
            *self.camera
        } else {
            node
        }
    }

    /// None if it has no direction to look in. `holder` is the launcher's node.
    pub(crate) fn read_settings(
        &self,
        graph: &Graph,
        battlefield: &Battlefield,
        node: NodeHandle,
        holder: NodeHandle,
    ) -> Option<LockOnSettings> {
        let launcher = graph[holder].try_get_script::<Launcher>()?;
        let Wielder { space, shooter, side, .. } =
            Wielder::of(launcher, graph, battlefield, holder);
        let is_launcher_behind = launcher.orders_waiting() > 0;

        let eye_node = self.eye_node(graph, node);
        let matrix = world_matrix(graph, eye_node);
        let eye = Some(space.flatten(origin(&matrix))).filter(|eye| is_finite(*eye))?;
        let heading = unit(space.flatten(vector_through(&matrix, self.forward.vector(space))))?;
        // A 2D camera looks at the plane and not along it, so it has no cone and no line of sight.
        let is_overhead = space == Space::TwoD && graph[eye_node].is_camera();
        let own_position = space.flatten(origin(&world_matrix(graph, node)));

        let launcher_matrix = world_matrix(graph, holder);
        let facing = unit(vector_through(&launcher_matrix, launcher.forward.vector(space)));
        // A camera that looks down on the player has the whole field between its near and far side.
        let looks_down = space == Space::ThreeD
            && heading.y < -0.6
            && facing.is_none_or(|facing| facing.dot(&heading) < 0.8);
        let is_behind_player = eye_node != node || graph[eye_node].is_camera();
        let near = if is_behind_player && !is_overhead && !looks_down && *self.cone <= 90.0 {
            (space.flatten(origin(&launcher_matrix)) - eye).dot(&heading)
        } else {
            f32::MIN
        };

        Some(LockOnSettings {
            near,
            node,
            space,
            eye,
            heading,
            sight_from: if is_overhead && is_finite(own_position) { own_position } else { eye },
            cone: if is_overhead { 180.0 } else { *self.cone },
            range: *self.range,
            sight_mask: if *self.line_of_sight { self.sight_mask.0 } else { 0 },
            lock_time: *self.lock_time,
            hold_time: *self.hold_time,
            max_locks: *self.max_locks,
            is_automatic: *self.automatic,
            side,
            kinds: (&self.kinds).into(),
            shooter,
            is_launcher_behind,
        })
    }
}

/// The node of the launcher that a script on `own` fires.
pub fn find_launcher(lock_on: &LockOn, graph: &Graph, own: NodeHandle) -> Option<NodeHandle> {
    let has_launcher = |(_, node): &(NodeHandle, &Node)| node.has_script::<Launcher>();
    let found = if graph.is_valid_handle(*lock_on.launcher) {
        subtree(graph, *lock_on.launcher).find(has_launcher)
    } else {
        subtree(graph, own).chain(ancestors(graph, own)).find(has_launcher)
    };
    found.map(|(node, _)| node)
}

//! The LockOn script. Its rules are in `sim/lock_on.rs`.

use super::{
    launcher::{carrier::Carrier, fields::Launcher},
    prelude::*,
};
use crate::{
    orders::LockOnCommand,
    scene::pose::{ancestors, subtree, world_matrix},
    settings::{axes::Axis, side::Kinds},
    sim::{
        battlefield::actors::KindFilter,
        geometry::{is_finite, origin, unit, vector_through, Space},
        lock_on::{self, Candidate, LockOnSettings, LockOnState},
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
        #[reflect(min_value = 0.0, max_value = 180.0, step = 1.0)]
        pub cone: f32 = 20.0,
        /// How far it sees.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
        pub range: f32 = 100.0,
        /// Scenery hides targets from it.
        pub line_of_sight: bool = true,
        /// Only colliders that are members of one of these collision groups block its view.
        pub sight_mask: BitMask = BitMask(u32::MAX),
        /// Seconds for which a target must stay in view to be locked. Targets are locked one after
        /// another. 0 locks them all at once.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
        pub lock_time: f32 = 0.5,
        /// Seconds for which a lock lasts once its target is out of view.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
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
        state: LockOnState,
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
        self.candidates().iter().find(|it| it.node == self.state.selected)
    }

    /// The locked targets, oldest first.
    pub fn locks(&self) -> impl ExactSizeIterator<Item = Handle<Node>> + '_ {
        self.state.locks.iter().map(|lock| lock.target)
    }

    fn tick(&mut self, context: &mut SceneContext) {
        let node = context.node;
        for field in dead_handles(self, context.graph()) {
            context.warn(Self::NAME, node, problems::dead_handle(field.into()));
        }
        let Some(holder) = find_launcher(self, context.graph(), node) else {
            self.state = LockOnState::default();
            return context.warn(Self::NAME, node, problems::LOCK_ON_WITHOUT_LAUNCHER);
        };
        let Some(settings) = self.read_settings(context, holder) else {
            self.state = LockOnState::default();
            let problem = "it has no direction to look in, so it locks nothing. Give it, its \
                           Camera and their parents a scale that is not 0, and check Forward.";
            return context.warn(Self::NAME, node, problem);
        };

        let volley = lock_on::step(&settings, &mut self.state, context.field(), context.dt);

        let (graph, field) = context.graph_and_field_mut();
        if let Some(launcher) = graph[holder].try_get_script_mut::<Launcher>() {
            launcher.fire_at_each(volley);
            // A target whose rocket has yet to leave must not hear that the danger is over.
            for target in self.state.threatened().chain(launcher.ordered_targets()) {
                field.incoming.aim_at(target);
            }
        }
    }

    /// None if it has no direction to look in. `holder` is the launcher's node.
    fn read_settings(
        &self,
        context: &mut SceneContext,
        holder: NodeHandle,
    ) -> Option<LockOnSettings> {
        let (graph, node) = (context.graph(), context.node);
        let launcher = graph[holder].try_get_script::<Launcher>()?;
        let carrier = Carrier::of(launcher, graph, context.field(), holder);
        let (space, shooter, side) = (carrier.space, carrier.shooter, carrier.side.clone());
        let is_launcher_behind = launcher.orders_waiting() > 0;

        let eye_node = if graph.is_valid_handle(*self.camera) { *self.camera } else { node };
        let matrix = world_matrix(graph, eye_node);
        let eye = Some(space.flatten(origin(&matrix))).filter(|it| is_finite(*it))?;
        let heading = unit(space.flatten(vector_through(&matrix, self.forward.vector(space))))?;
        // A 2D camera looks at the plane and not along it, so it has no cone and no line of sight.
        let is_overhead = space == Space::TwoD && graph[eye_node].is_camera();
        let own_position = space.flatten(origin(&world_matrix(graph, node)));

        Some(LockOnSettings {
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
            side: context.watch_enemies_of(&side),
            kinds: KindFilter::of(&self.kinds),
            shooter,
            is_launcher_behind,
        })
    }
}

/// A field of a lock-on that names a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum_macros::IntoStaticStr)]
#[allow(missing_docs)]
pub enum HandleField {
    Launcher,
    Camera,
}

/// The fields that name a node that is gone.
pub fn dead_handles(lock_on: &LockOn, graph: &Graph) -> impl Iterator<Item = HandleField> {
    let is_dead = |node: NodeHandle| node.is_some() && !graph.is_valid_handle(node);
    let fields = [
        is_dead(*lock_on.launcher).then_some(HandleField::Launcher),
        is_dead(*lock_on.camera).then_some(HandleField::Camera),
    ];
    fields.into_iter().flatten()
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

impl HomingScript for LockOn {
    const NAME: &'static str = "LockOn";
}

impl Inherit for LockOn {
    fn visit_handles(&mut self, visit: &mut dyn FnMut(&mut NodeHandle)) {
        visit(self.launcher.get_value_mut_silent());
        visit(self.camera.get_value_mut_silent());
    }
}

impl ScriptTrait for LockOn {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<LockOnCommand>(ctx.handle);
        context::start(self, ctx, |_, _| {})
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::step(self, ctx, Self::tick)
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref::<LockOnCommand>() {
            Some(LockOnCommand::Trigger(held)) => self.set_trigger(*held),
            Some(LockOnCommand::Fire) => self.fire(),
            Some(LockOnCommand::Next) => self.select_next(),
            Some(LockOnCommand::Previous) => self.select_previous(),
            Some(LockOnCommand::Clear) => self.clear(),
            None => {}
        }
        Ok(())
    }
}

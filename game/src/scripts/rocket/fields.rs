//! The Rocket script's fields, its public methods, and the view of it that `sim` is given.

use super::binding::NodeBinding;
use crate::{
    messages::{Outcome, RocketCommand},
    scene::{shapes::sweep_radius, space::declared_space, state::GuidanceLaws},
    scripts::prelude::*,
    settings::{
        motor::Motor,
        seeker::Seeker,
        shape::Shape,
        side::{Kinds, Side},
        steering::{Deviation, Guidance, Steering},
        warhead::{Effects, Warhead},
    },
    sim::{
        battlefield::actors::{NameHash, ShooterSide},
        geometry::Space,
        rocket::{
            avoidance::AvoidanceSettings,
            cluster::ClusterSettings,
            converge::ConvergeSettings,
            guidance::GuidanceLaw,
            motor::Phase,
            orders,
            state::{BounceSettings, RocketSettings, RocketState},
        },
    },
    snapshot::RocketSnapshot,
};

/// The sweep radius of a rocket with no collider.
const DEFAULT_RADIUS: f32 = 0.1;

settings! {
    /// Flies along its nose, steers at a target and detonates. Put it on a rigid body, or on any
    /// other node for a much cheaper rocket that behaves the same.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40a")]
    pub struct Rocket {}
    groups {
        /// How fast and how long it flies.
        pub motor: Motor,
        /// How it turns.
        pub steering: Steering,
        /// When it goes off and what it hurts.
        pub warhead: Warhead,
        /// How it finds targets and keeps them.
        pub seeker: Seeker,
        /// Wobble and arc, which fade in time for the hit.
        pub deviation: Deviation,
        /// What is shown where it ends.
        pub effects: Effects,
        /// How its model sits on its path, and what it can touch.
        pub shape: Shape,
        /// Who its enemies are. A launcher replaces this with its own.
        pub side: Side,
        /// The kinds of target that it seeks. A turret replaces this with its own.
        pub kinds: Kinds,
    }
    state {
        pub(super) state: RocketState,
        #[visit(rename = "Fitting")]
        pub(super) binding: NodeBinding,
        /// Side > Enemy Tag, as of the last search.
        #[visit(skip)]
        pub(super) enemy_tag: NameHash,
        /// Waits for the rocket's next tick.
        #[visit(skip)]
        pub(super) told: Option<Box<ServerWord>>,
    }
}

/// What a server has said of a rocket.
#[derive(Debug, Clone)]
pub(super) enum ServerWord {
    IsAt(RocketSnapshot),
    HasEnded(Outcome),
}

impl Rocket {
    /// Chases a node, which need not be a target, until that is gone or cloaked, or a decoy fools
    /// the rocket. `Handle::NONE` lets the seeker choose again.
    pub fn chase(&mut self, node: Handle<Node>) {
        self.state.chase(node);
    }

    /// Chases a point. Call it on every tick for a point that moves.
    pub fn chase_point(&mut self, point: Vector3<f32>) {
        self.state.chase_point(point);
    }

    /// Explodes on its next tick.
    pub fn detonate(&mut self) {
        self.state.is_told_to_detonate = true;
    }

    /// Flies back at its shooter, as a shot of `by` and of `team`. To change sides without
    /// turning round, write Side > Team.
    pub fn parry(&mut self, by: Handle<Node>, team: u32) {
        *self.side.team = team;
        let forward = forward(self);
        orders::parry(&mut self.state, forward, by, team);
    }

    /// Sets the number that its damage carries, as [`RocketLaunch::payload`] does.
    ///
    /// [`RocketLaunch::payload`]: crate::RocketLaunch::payload
    pub fn set_payload(&mut self, value: u64) {
        self.state.origin.payload = value;
    }

    /// Where it is in its flight. None until its first tick.
    pub fn snapshot(&self) -> Option<RocketSnapshot> {
        self.state.is_flying.then(|| orders::snapshot(&self.state, forward(self), *self.side.team))
    }

    /// Goes on from a server's snapshot on its next tick.
    pub fn correct(&mut self, snapshot: RocketSnapshot) {
        if !matches!(self.told.as_deref(), Some(ServerWord::HasEnded(_))) {
            self.told = Some(Box::new(ServerWord::IsAt(snapshot)));
        }
    }

    /// Ends on its next tick where and how a server says, with that ending's effect and no damage.
    pub fn end_as(&mut self, outcome: Outcome) {
        self.told = Some(Box::new(ServerWord::HasEnded(outcome)));
    }

    /// The node that it is chasing, if any.
    pub fn target(&self) -> Option<Handle<Node>> {
        Some(self.state.lock.target.node).filter(|node| node.is_some())
    }

    /// Its velocity, which is zero until its first tick.
    pub fn velocity(&self) -> Vector3<f32> {
        self.state.flight.velocity(forward(self))
    }

    /// `Remove` is left to the caller, who has the node.
    pub(super) fn obey(&mut self, command: RocketCommand) {
        match command {
            RocketCommand::Chase(node) => self.chase(node),
            RocketCommand::ChasePoint(point) => self.chase_point(point),
            RocketCommand::Detonate => self.detonate(),
            RocketCommand::JoinTeam(team) => *self.side.team = team,
            RocketCommand::Parry { by, team } => self.parry(by, team),
            RocketCommand::Correct(snapshot) => self.correct(snapshot),
            RocketCommand::End(outcome) => self.end_as(outcome),
            RocketCommand::Remove => {}
        }
    }

    /// The space that the rocket's settings or physics nodes choose, if it were on `node`.
    pub(super) fn declared_space(&self, graph: &Graph, node: NodeHandle) -> Option<Space> {
        declared_space(graph, node, *self.shape.dimension)
    }

    /// The rocket's sweep radius if it were on `node`.
    pub(super) fn radius_on(&self, graph: &Graph, node: NodeHandle) -> f32 {
        let forward =
            self.shape.forward.vector(self.declared_space(graph, node).unwrap_or_default());
        self.shape.radius.or_else(|| sweep_radius(graph, node, forward)).unwrap_or(DEFAULT_RADIUS)
    }

    /// Makes the engine's Lifetime on the rocket's node count as Motor > Lifetime does.
    pub(super) fn limit_lifetime_to(&mut self, node: &Node) {
        if let Some(lifetime) = node.lifetime().filter(|it| *it < *self.motor.lifetime) {
            *self.motor.lifetime = lifetime.max(0.0);
        }
    }
}

/// A flying rocket's nose, in its model's own frame.
#[inline]
pub fn forward(rocket: &Rocket) -> Vec3 {
    rocket.shape.forward.vector(rocket.state.flight.space)
}

/// The space that a rocket is flying in, if its motor is burning.
#[inline]
pub fn exhaust(rocket: &Rocket) -> Option<Space> {
    let RocketState { flight, is_flying, .. } = &rocket.state;
    (*is_flying && rocket.motor.phase(flight.age) == Phase::Burning).then_some(flight.space)
}

/// The game's law that a rocket's Guidance names, if the game has added that law.
#[inline]
pub fn custom_law(rocket: &Rocket, laws: &GuidanceLaws) -> Option<GuidanceLaw> {
    if *rocket.steering.guidance != Guidance::Custom {
        return None;
    }
    laws.get(&*rocket.steering.custom_law).copied()
}

/// What to tell a designer whose Custom Law the game has not added.
pub fn missing_law(rocket: &Rocket) -> String {
    format!(
        "Steering > Custom Law is \"{}\", which the game has not added, so Lead is used instead. Add \
         it with HomingPlugin::with_guidance, or choose another Guidance.",
        *rocket.steering.custom_law
    )
}

/// What a rocket's step needs from beyond the Rocket script.
#[derive(Debug, Default, Clone, Copy)]
pub struct RocketExtras {
    /// From an Avoidance script on the same node.
    pub avoidance: Option<AvoidanceSettings>,
    /// From a Cluster script on the same node.
    pub cluster: Option<ClusterSettings>,
    /// From a Pierce script on the same node.
    pub pierce: u32,
    /// From a Bounce script on the same node.
    pub bounce: Option<BounceSettings>,
    /// From a Converge script on the same node.
    pub converge: Option<ConvergeSettings>,
    /// From the plugin.
    pub custom_law: Option<GuidanceLaw>,
}

/// A function would borrow the script's state as well as its settings.
macro_rules! view {
    ($rocket:ident, $node:ident, $extras:ident) => {
        RocketSettings {
            node: $node,
            forward: forward($rocket),
            motor: &$rocket.motor,
            steering: &$rocket.steering,
            deviation: &$rocket.deviation,
            warhead: &$rocket.warhead,
            seeker: &$rocket.seeker,
            kinds: &$rocket.kinds,
            enemies: &$rocket.side,
            side: ShooterSide { team: *$rocket.side.team, enemy_tag: $rocket.enemy_tag },
            avoidance: $extras.avoidance,
            cluster: $extras.cluster,
            pierce: $extras.pierce,
            bounce: $extras.bounce,
            converge: $extras.converge,
            custom_law: $extras.custom_law,
            radius: $rocket.shape.radius.unwrap_or($rocket.binding.radius),
            hit_mask: $rocket.shape.hit_mask.0,
            layer: $rocket.binding.layer,
        }
    };
}

/// Splits a script, which may be a copy, into the two arguments of a step.
#[inline]
pub fn split(
    rocket: &mut Rocket,
    node: NodeHandle,
    extras: RocketExtras,
) -> (RocketSettings<'_>, &mut RocketState) {
    let settings = view!(rocket, node, extras);
    (settings, &mut rocket.state)
}

/// The settings of a script that many batched rockets share. Their states are kept apart.
#[inline]
pub fn shared_settings(
    rocket: &Rocket,
    node: NodeHandle,
    extras: RocketExtras,
) -> RocketSettings<'_> {
    view!(rocket, node, extras)
}

/// Tells a script that batched rockets will share which space they fly in.
pub fn set_space(rocket: &mut Rocket, space: Space) {
    rocket.state.flight.space = space;
}

impl HomingScript for Rocket {
    const NAME: &'static str = "Rocket";
}

impl Inherit for Rocket {}

//! Orders for turrets, weapons and rockets, as script messages.

use super::{events::BeamEvent, messages::Outcome, orders::SalvoOrder, snapshot::RocketSnapshot};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
    script::ScriptMessagePayload,
};

/// An order for the [`Turret`](crate::Turret) on the node that it is sent to.
#[derive(Debug, Clone, Copy, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum TurretCommand {
    /// Attack this node, whatever its team, until it is gone.
    Attack(Handle<Node>),
    /// Aim and fire at this point. A manned turret only aims.
    AimAt(Vector3<f32>),
    /// The same, and lead a point that moves on at a velocity.
    AimAtMoving {
        /// Where it is now.
        point: Vector3<f32>,
        /// How it moves.
        velocity: Vector3<f32>,
    },
    /// Hand it to a player, as [`Turret::take_control`](crate::Turret::take_control) does.
    TakeControl,
    /// Take control, and point along this direction.
    AimAlong(Vector3<f32>),
    /// Take control, and keep turning at shares of its rates, from -1 to 1.
    Swing {
        /// In 2D, clockwise.
        right: f32,
        /// Ignored in 2D.
        up: f32,
    },
    /// Take control and keep firing, or with `false` stop.
    Trigger(bool),
    /// End an order or a player's control, and choose targets again.
    Release,
    /// Keep aiming but do not fire, or with `false` fire again.
    HoldFire(bool),
}

/// An order for the [`Launcher`](crate::Launcher) on the node that it is sent to.
#[derive(Debug, Clone, Copy, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum LauncherCommand {
    /// Fire one salvo, if one is ready. Its rockets find their own targets.
    Fire,
    /// Fire one salvo at this node, if one is ready, whatever the node's team and the seeker's Cone
    /// and Range.
    FireAt(Handle<Node>),
    /// Keep firing, or with `false` stop.
    Trigger(bool),
    /// Fill the magazine now.
    Reload,
    /// Fire one salvo, which may wait its turn or keep to what the seeker can see.
    Order(SalvoOrder),
    /// Drop the orders that are waiting.
    CancelOrders,
    /// Start to refill a part-used magazine, which takes Reload Time.
    StartReload,
    /// Put up to this many rounds into the magazine, as from a pickup.
    AddRounds(u32),
}

/// An order for the [`Beam`](crate::Beam) on the node that it is sent to.
#[derive(Debug, Clone, Copy, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum BeamCommand {
    /// Keep firing, or with `false` stop.
    Trigger(bool),
    /// Show what a server's beam did, as [`Beam::replicate`](crate::Beam::replicate) does.
    Replicate(BeamEvent),
}

/// An order for the [`Rocket`](crate::Rocket) on the node that it is sent to. [`RocketId::command`](crate::RocketId::command)
/// gives one to a rocket of any kind.
#[derive(Debug, Clone, Copy, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum RocketCommand {
    /// Chase this node, which need not be a target.
    Chase(Handle<Node>),
    /// Fly straight at this point. Send it on every tick for a point that moves.
    ChasePoint(Vector3<f32>),
    /// Lead a point that moves on at a velocity.
    ChaseMovingPoint {
        /// Where it is now.
        point: Vector3<f32>,
        /// How it moves.
        velocity: Vector3<f32>,
    },
    /// Fly straight at this node, as at a laser spot, and never ahead of it.
    FollowSpot(Handle<Node>),
    /// Keep to the line that this node looks along, which is its +Z, or in 2D its +X.
    RideSight(Handle<Node>),
    /// Explode where it is.
    Detonate,
    /// Changes sides without turning round, as writing Side > Team does on a node.
    JoinTeam(u32),
    /// Fly back at the shooter, as a shot of `by` and of `team`.
    Parry {
        /// The rocket's new shooter.
        by: Handle<Node>,
        /// The rocket's new team.
        team: u32,
    },
    /// Go on from where a server says that the rocket is.
    Correct(RocketSnapshot),
    /// End where and how a server says, with that ending's effect and no damage.
    End(Outcome),
    /// Vanish with no effect. A rocket in flight counts as expired.
    Remove,
}

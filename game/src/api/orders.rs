//! Orders for a launcher and for a lock-on, and a launcher's answer to one that it cannot carry out.

use crate::sim::launch_target::{Guide, LaunchTarget};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
    script::ScriptMessagePayload,
};

/// One salvo for a [`Launcher`](crate::Launcher) to fire. It is fired, or else an [`OrderRefused`]
/// says why not.
///
/// ```
/// # let boss = fyrox::core::pool::Handle::NONE;
/// let order = fyrox_homing::SalvoOrder::at(boss).queued().within_seeker();
/// ```
#[derive(Debug, Default, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SalvoOrder {
    /// The node to chase. With none, the rockets find their own targets.
    pub target: Handle<Node>,
    /// The order waits its turn, and is not refused because the launcher is busy.
    pub is_queued: bool,
    /// The rockets get only a lock that their own seeker could have.
    pub is_within_seeker: bool,
    pub(crate) mark: Option<LaunchTarget>,
}

impl SalvoOrder {
    /// A salvo on the next tick at any node, whatever its team and the seeker's Cone and Range.
    pub fn at(target: Handle<Node>) -> Self {
        Self { target, ..Self::default() }
    }

    /// A salvo at a point. With no turret, unguided rockets are sent straight there, or on the arc that
    /// lands there, whichever way the muzzle points.
    pub fn at_point(point: Vector3<f32>) -> Self {
        Self { mark: Some(LaunchTarget::Point(point)), ..Self::default() }
    }

    /// A salvo that flies straight at a node, as [`Rocket::follow_spot`](crate::Rocket::follow_spot) does.
    pub fn following_spot(node: Handle<Node>) -> Self {
        Self {
            mark: Some(LaunchTarget::Guided(Guide { node, is_sight: false })),
            ..Self::default()
        }
    }

    /// A salvo that keeps to a node's line of sight, as [`Rocket::ride_sight`](crate::Rocket::ride_sight) does.
    pub fn riding_sight(node: Handle<Node>) -> Self {
        Self { mark: Some(LaunchTarget::Guided(Guide { node, is_sight: true })), ..Self::default() }
    }

    /// Waits for the interval, for a reload, and for room under the cap on rockets.
    pub fn queued(self) -> Self {
        Self { is_queued: true, ..self }
    }

    /// Fires only at an enemy that the rocket's seeker can see from the muzzle. The seeker may then
    /// lose or swap that target, as it may one of its own.
    pub fn within_seeker(self) -> Self {
        Self { is_within_seeker: true, ..self }
    }
}

/// Sent to a launcher's node for each order that it drops. No round has been spent on it.
#[derive(Debug, Clone, Copy, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct OrderRefused {
    /// The node that the order named, if any.
    pub target: Handle<Node>,
    /// Why it was dropped.
    pub reason: Refusal,
}

/// Why a launcher dropped an order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// It is in a salvo, between salvos or reloading.
    NotReady,
    /// Its magazine is empty, and only the game can fill it.
    Empty,
    /// The scene is at its cap on rockets.
    TooManyRockets,
    /// 256 orders are waiting already.
    TooManyOrders,
    /// The target was removed, killed or cloaked while the order waited.
    TargetGone,
    /// The target is not an enemy that the rocket's seeker could lock from the muzzle.
    SeekerCannotLock,
    /// The target has as many rockets after it as its Max Chasers allows.
    TooManyChasers,
    /// It has no rocket prefab that can be used.
    Unarmed,
    /// Scenery came between the launcher and a lock-on's target while the order waited.
    NoLineOfSight,
}

/// An order for the [`LockOn`](crate::LockOn) on the node that it is sent to.
#[derive(Debug, Clone, Copy, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum LockOnCommand {
    /// Gather locks, or with `false` let go and fire one rocket at each.
    Trigger(bool),
    /// Fire one rocket at each lock.
    Fire,
    /// Move on to the next candidate, clockwise.
    Next,
    /// Move on to the next candidate, anticlockwise.
    Previous,
    /// Drop every lock without firing.
    Clear,
}

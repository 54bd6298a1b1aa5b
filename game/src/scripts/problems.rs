//! Problems that both a running script and the checker report, in the same words.
#![allow(missing_docs)]

pub const NO_LAUNCHER: &str =
    "it has no weapon, so it cannot fire. Add a Launcher or a Beam to this node or under it.";
pub const LOCK_ON_WITHOUT_LAUNCHER: &str = "it has no Launcher, so it locks nothing. Add one to \
    this node or under it, or set Launcher to a node that has one.";
pub const NOT_A_DECOY: &str = "Decoy has no Decoy script. Add one to the prefab's root.";
pub const MIXED_ROCKET: &str =
    "Rocket mixes 2D with 3D physics, so its rockets cannot touch what it \
    aims at. Assign a prefab of the same kind, or set Dimension.";

pub fn dead_handle(field: &str) -> String {
    format!("{field} names a node that is not in the scene, so it is ignored. Assign it again.")
}

/// The whole message for a problem with the script called `script` on the node called `node`.
pub fn message(script: &str, node: &str, problem: impl std::fmt::Display) -> String {
    format!("{script} \"{node}\": {problem}")
}

/// For a Hit Box or a Shield.
pub const NOT_ON_A_COLLIDER: &str =
    "the node is not a collider, so the script does nothing. Move it to a collider node.";

pub const NO_ROUTE: &str =
    "it has no route, so it stands still. Give a node a Route script and two \
    or more children as its points, and leave Route empty or set it to that node.";

pub const SIGHT_WITHOUT_TURRET: &str =
    "there is no Turret on or above its node, so it shows nothing. Move it under a turret's barrel.";

pub const MUZZLE_WITHOUT_DIRECTION: &str = "a muzzle has no direction, so it cannot fire. Give it \
    and its parents a scale that is not 0, and check Forward.";

pub const PITCH_OUTSIDE_YAW: &str =
    "Pitch Hinge is not under the Yaw Hinge, so it does not tilt. Move it there in the World Viewer.";

pub const RANGE_PAST_REACH: &str =
    "its Range has been raised past what its shots can reach, so far \
    targets are left alone. Raise their Speed or Lifetime, or a beam's Length, with it.";

pub const NOTHING_TO_HEAL: &str =
    "it heals nothing. Put it beside a Health script, on a node that is no rocket.";

pub const NO_WAVES: &str =
    "it has no waves, so it sends nothing. Give it a child with a Spawner script for each wave.";
pub const SPAWNER_WITHOUT_ROUTE: &str =
    "it has no route of two or more points, so it sends nothing. Add a Route to the scene, and assign or empty Route.";

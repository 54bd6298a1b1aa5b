//! What a turret's step is given: its settings, which it only reads, and its state.

use crate::{
    settings::{
        side::{KindsSpec, SideSpec},
        targeting::{TargetingSpec, TraverseSpec},
    },
    sim::{
        geometry::{Space, Vec3},
        gimbal::Angles,
        launch_target::{LaunchTarget, TargetPart},
        node_map::NodeHandle,
        rig::{Rig, RigPose, TurretFrame},
        tracked_target::TrackedTarget,
        turret::gunner::Gunner,
        weapon::stats::WeaponStats,
    },
};
use fyrox::core::visitor::prelude::*;
use serde::{Deserialize, Serialize};

/// What a turret is doing, or why it is not firing.
#[derive(
    Debug,
    Default,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Visit,
    Serialize,
    Deserialize,
    strum_macros::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum TurretStatus {
    /// No enemy is in range.
    #[default]
    NoTarget,
    /// It fired in this tick.
    Firing,
    /// It is swinging onto its target.
    Turning,
    /// It is waiting out its Lock Time.
    Locking,
    /// It is lined up, and waiting for its next shot, for a reload, or for room under the cap on
    /// rockets.
    Reloading,
    /// Its magazines are empty, and wait for the game to reload them.
    OutOfAmmo,
    /// It was ordered to hold fire.
    HoldingFire,
    /// What it was ordered to attack is beyond its range.
    OutOfRange,
    /// Its hinges cannot swing far enough.
    OutOfArc,
    /// Scenery is in the way.
    NoLineOfSight,
    /// A target of its own team is in the way.
    FriendInTheWay,
    /// The vehicle that carries it is in the way.
    HullInTheWay,
    /// Enough rockets are already on their way to every enemy that it could take.
    AllCovered,
    /// It has no weapon that has anything to fire.
    Unarmed,
    /// Its target is within its Min Range, or so near that a rocket would arrive before it is armed.
    TooClose,
    /// Its target is in range, but its shots would fall short, burn out or expire first.
    OutOfReach,
    /// Armour or a shield that cannot break keeps all its weapons from hurting or affecting the enemy.
    CannotHurt,
    /// A status has stunned it.
    Stunned,
    /// A player mans it, and it is ready for the trigger.
    Manned,
}

/// A view of a Turret script's settings, and of where the turret stands in this tick.
pub struct TurretSettings<'a> {
    pub node: NodeHandle,
    pub range: f32,
    pub min_range: f32,
    pub is_stunned: bool,
    pub targeting: TargetingSpec,
    pub traverse: TraverseSpec,
    pub kinds: KindsSpec,
    pub side: SideSpec,
    pub space: Space,
    /// The turret, or the vehicle that carries it. A weapon may name another for its own shots.
    pub shooter: NodeHandle,
    /// Colliders on and under this node swing with the turret, and never block its view.
    pub yaw_hinge: NodeHandle,
    pub rig: &'a Rig,
    pub frame: TurretFrame,
    pub mount_velocity: Vec3,
    /// Makes the turret ignore every other enemy.
    pub only_target: Option<NodeHandle>,
}

impl TurretSettings<'_> {
    pub fn pose(&self, angles: Angles) -> RigPose<'_> {
        RigPose { rig: self.rig, frame: &self.frame, angles }
    }
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct TurretState {
    pub target: TrackedTarget,
    /// The game chose the target.
    pub is_ordered: bool,
    pub is_holding_fire: bool,
    pub angles: Angles,
    pub status: TurretStatus,
    /// Why the last search found nothing.
    pub idle_reason: TurretStatus,
    pub until_search: f32,
    /// Seconds for which the turret has been lined up on its target.
    pub time_on_target: f32,
    /// Seconds for which the turret has had no target.
    pub time_idle: f32,
    /// The targets that a salvo may be spread over, best first.
    pub candidates: Vec<TargetPart>,
    /// Of the weapons that are ready, the turret aims for the first from this index on.
    pub next_weapon: u32,
    /// Seconds for which that weapon still has its turn.
    pub turn_left: f32,
    /// Counts the searches, which take turns over a crowd of hidden enemies.
    pub searches: u32,
    /// The work that the last search took, if there has been one.
    pub search_work: Option<u32>,
    /// The place among its enemies at which that search ran out of work. 0 if it did not.
    pub search_from: u32,
    /// The idle sweep is on its way to Yaw Min.
    pub is_sweeping_back: bool,
    /// Where it points when idle: at rest, or where an animation or the game last put its hinges.
    pub idle_angles: Angles,
    /// The target that the game last heard of.
    pub announced_target: NodeHandle,
    /// Set while a player mans it. `target` is then the enemy that aim assist has taken, if any.
    pub gunner: Option<Box<Gunner>>,
}

impl TurretState {
    /// Takes a target of the turret's own choosing, or none.
    pub fn take(&mut self, target: NodeHandle) {
        self.is_ordered = false;
        if target == self.target.node && self.target.point.is_none() {
            return;
        }
        self.target = TrackedTarget::of_node(target);
        self.time_on_target = 0.0;
        if target.is_none() {
            self.until_search = 0.0;
            self.idle_reason = TurretStatus::NoTarget;
        }
    }

    /// Whether the turret has nothing to aim at, and is in its idle pose.
    pub fn is_settled(&self) -> bool {
        !self.target.is_set() && self.gunner.is_none() && self.angles == self.idle_angles
    }

    pub fn aimed_part(&self) -> TargetPart {
        TargetPart { node: self.target.node, offset: self.target.offset }
    }

    pub fn attack(&mut self, node: NodeHandle) {
        self.gunner = None;
        self.take(node);
        self.is_ordered = node.is_some();
    }

    pub fn aim_at(&mut self, point: Vec3, velocity: Vec3) {
        if let Some(gunner) = &mut self.gunner {
            gunner.aim_at(point, velocity);
            return;
        }
        self.target.move_to(point, velocity);
        self.is_ordered |= self.target.point.is_some();
    }

    pub fn take_control(&mut self) -> &mut Gunner {
        if self.gunner.is_none() {
            self.take(NodeHandle::NONE);
            self.candidates.clear();
        }
        self.gunner.get_or_insert_with(|| Box::new(Gunner::new(self.angles)))
    }

    pub fn release(&mut self) {
        if self.gunner.take().is_some() || self.is_ordered {
            self.take(NodeHandle::NONE);
        }
    }

    /// What sends a rocket after a part of an enemy. Only the game's own order binds its seeker.
    pub fn launch_target(&self, part: TargetPart) -> LaunchTarget {
        if self.is_ordered {
            LaunchTarget::Ordered(part)
        } else {
            LaunchTarget::Chosen(part)
        }
    }

    /// The point that a weapon's rockets are sent to, if they have one and no target.
    pub fn point_for(&self, weapon: &WeaponStats) -> Option<LaunchTarget> {
        match &self.gunner {
            // A player's bullets fly on past the crosshair.
            Some(gunner)
                if self.target.node.is_none() && (weapon.is_guided() || weapon.falls()) =>
            {
                gunner.point.point_for_launch()
            }
            _ => self.target.point_for_launch(),
        }
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        self.target.shift(offset);
        if let Some(gunner) = &mut self.gunner {
            gunner.point.shift(offset);
        }
    }

    pub fn search_now(&mut self) {
        self.until_search = self.until_search.min(0.0);
    }
}

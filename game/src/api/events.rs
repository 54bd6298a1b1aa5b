//! Everything that happens, for code that is not on one of the nodes involved.

use crate::{
    api::{
        messages::{Damage, Died, Outcome, Threat},
        orders::OrderRefused,
        rocket_id::RocketId,
    },
    sim::{hit::line::LineHit, rig::Muzzle},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, visitor::prelude::*},
    scene::{node::Node, Scene},
};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Something that happened in a scene.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The scene.
    pub scene: Handle<Scene>,
    /// Game seconds from the start of the tick in which it happened.
    pub delay: f32,
    /// What happened.
    pub kind: EventKind,
}

/// What an [`Event`] is about.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// A rocket started to fly.
    Launched(Launch),
    /// A rocket took a target.
    #[non_exhaustive]
    Locked {
        /// The rocket's node. None for a batched rocket.
        rocket: Handle<Node>,
        /// The rocket, of any kind.
        rocket_id: RocketId,
        /// Its new target.
        target: Handle<Node>,
        /// Whether that is a decoy.
        is_decoy: bool,
    },
    /// A rocket hit, exploded or expired.
    Ended(Outcome),
    /// A rocket, a weapon or the game dealt damage.
    Damaged(Damage),
    /// A node's [`Health`](crate::Health) reached 0.
    Killed(Died),
    /// A target's danger changed.
    #[non_exhaustive]
    Threatened {
        /// The target.
        target: Handle<Node>,
        /// Its danger now.
        threat: Threat,
    },
    /// A [`Patrol`](crate::Patrol) got to the last point of its route.
    #[non_exhaustive]
    ReachedEnd {
        /// The patrol's node, which has been removed by now if At End is Remove.
        patrol: Handle<Node>,
    },
    /// A [`Spawner`](crate::Spawner) sent an enemy.
    #[non_exhaustive]
    Spawned {
        /// The enemy's node that has its Health script, or else its Patrol script.
        enemy: Handle<Node>,
        /// The spawner's node.
        spawner: Handle<Node>,
        /// The node of the [`Waves`](crate::Waves) script, if the spawner is under one.
        waves: Handle<Node>,
        /// The number of its wave, counted from 0.
        wave: u32,
    },
    /// A target got to the end of its route alive, and was removed there.
    #[non_exhaustive]
    Leaked {
        /// The target, which is gone by now.
        enemy: Handle<Node>,
        /// Where it was.
        position: Vector3<f32>,
    },
    /// A wave started.
    #[non_exhaustive]
    WaveStarted {
        /// The node of the [`Waves`](crate::Waves) script.
        waves: Handle<Node>,
        /// Counted from 0.
        wave: u32,
    },
    /// All that a wave sent has died or left.
    #[non_exhaustive]
    WaveCleared {
        /// The node of the [`Waves`](crate::Waves) script.
        waves: Handle<Node>,
        /// Counted from 0.
        wave: u32,
    },
    /// The last wave is over.
    #[non_exhaustive]
    WavesEnded {
        /// The node of the [`Waves`](crate::Waves) script.
        waves: Handle<Node>,
        /// How many enemies leaked in all.
        leaked: u32,
    },
    /// A rocket went through an enemy, and flies on.
    Pierced(RocketContact),
    /// A rocket bounced off scenery.
    Bounced(RocketContact),
    /// A beam lit, struck or went out.
    #[non_exhaustive]
    Beam {
        /// The node of the [`Beam`](crate::Beam), or of the game's own weapon.
        beam: Handle<Node>,
        /// What it did.
        event: BeamEvent,
    },
    /// A turret started to aim at a node.
    #[non_exhaustive]
    TargetTaken {
        /// The turret.
        turret: Handle<Node>,
        /// Its new target.
        target: Handle<Node>,
    },
    /// A turret stopped aiming at a node.
    #[non_exhaustive]
    TargetLost {
        /// The turret.
        turret: Handle<Node>,
        /// Its former target, which may be gone.
        target: Handle<Node>,
    },
    /// A launcher started to refill its magazine.
    #[non_exhaustive]
    ReloadStarted {
        /// The launcher's node.
        launcher: Handle<Node>,
    },
    /// A launcher's reload is over.
    #[non_exhaustive]
    Reloaded {
        /// The launcher's node.
        launcher: Handle<Node>,
    },
    /// A victim got a status that it did not have.
    #[non_exhaustive]
    StatusStarted {
        /// The victim.
        victim: Handle<Node>,
        /// The turret or vehicle that gave it.
        shooter: Handle<Node>,
        /// StatusEffect > Name.
        status: &'static str,
    },
    /// A status wore off, or its victim died.
    #[non_exhaustive]
    StatusEnded {
        /// The victim, which may be gone.
        victim: Handle<Node>,
        /// StatusEffect > Name.
        status: &'static str,
    },
    /// A launcher dropped an order.
    #[non_exhaustive]
    OrderRefused {
        /// The launcher's node.
        launcher: Handle<Node>,
        /// The order's target, and the reason.
        order: OrderRefused,
    },
}

/// Something that a rocket has touched and survived.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct RocketContact {
    /// The rocket.
    pub rocket_id: RocketId,
    /// The enemy that it went through. None for a bounce.
    pub victim: Handle<Node>,
    /// The collider that it touched.
    pub collider: Handle<Node>,
    /// Where on that collider's surface.
    pub position: Vector3<f32>,
    /// The way that surface faces.
    pub normal: Vector3<f32>,
}

/// What a beam did. A server can send these to [`Beam::replicate`](crate::Beam::replicate).
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BeamEvent {
    /// A held beam lit, or a pulse began.
    Started,
    /// It reached this far. A held beam says so on every tick.
    Struck(BeamStrike),
    /// It went out.
    Stopped,
    /// It went on from where it had struck: through an enemy, off a wall, or along a chain.
    WentOn(BeamStrike),
}

/// Where a beam starts and ends.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize, Visit)]
#[non_exhaustive]
pub struct BeamStrike {
    /// The muzzle, or where it went on from.
    pub start: Vector3<f32>,
    /// Where it ends: on the surface that it struck, or at its full length.
    pub position: Vector3<f32>,
    /// The way that surface faces, or back along the beam.
    pub normal: Vector3<f32>,
    /// The collider that it struck, if any.
    pub collider: Handle<Node>,
    /// The target, or the scenery with Health, that the collider belongs to.
    pub victim: Handle<Node>,
}

impl BeamStrike {
    /// A beam from a muzzle that ends on `hit`, or else after `length`.
    pub fn new(muzzle: Muzzle, length: f32, hit: Option<LineHit>) -> Self {
        let start = muzzle.position;
        match hit {
            Some(LineHit { point, normal, collider, victim, .. }) => {
                Self { start, position: point, normal, collider, victim }
            }
            None => Self {
                start,
                position: start + muzzle.heading * length,
                normal: -muzzle.heading,
                ..Self::default()
            },
        }
    }
}

/// The start of a rocket's flight.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// The rocket's node. None for a batched rocket.
    pub rocket: Handle<Node>,
    /// The rocket, of any kind.
    pub rocket_id: RocketId,
    /// The launcher that fired it, if any.
    pub launcher: Handle<Node>,
    /// The turret that aimed it, if any.
    pub turret: Handle<Node>,
    /// The node of the cluster rocket that released it, if any.
    pub carrier: Handle<Node>,
    /// The cluster rocket that released it, of any kind.
    pub carrier_id: Option<RocketId>,
    /// Its team.
    pub team: u32,
    /// Where it started.
    pub position: Vector3<f32>,
}

/// A reader's place among the events. Each reader sees each event once. A default one starts at
/// the oldest event that is kept, and [`HomingPlugin::reader_from_now`] skips those.
///
/// [`HomingPlugin::reader_from_now`]: crate::HomingPlugin::reader_from_now
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct EventReader {
    next: u64,
    missed: u64,
}

impl EventReader {
    /// How many events were dropped before this reader got to them.
    pub fn missed(&self) -> u64 {
        self.missed
    }
}

/// The latest events. Old ones make way, so the log stays bounded with no reader.
#[derive(Debug)]
pub struct EventLog {
    events: VecDeque<Event>,
    dropped: u64,
    /// The most events that are kept.
    pub capacity: usize,
}

impl Default for EventLog {
    fn default() -> Self {
        Self { events: VecDeque::new(), dropped: 0, capacity: 1 << 16 }
    }
}

impl EventLog {
    pub(crate) fn push(&mut self, event: Event) {
        if self.events.len() >= self.capacity && self.events.pop_front().is_some() {
            self.dropped += 1;
        }
        self.events.push_back(event);
    }

    pub(crate) fn reader_at_end(&self) -> EventReader {
        EventReader { next: self.dropped + self.events.len() as u64, missed: 0 }
    }

    pub(crate) fn read(&self, reader: &mut EventReader) -> impl Iterator<Item = &Event> + '_ {
        reader.missed += self.dropped.saturating_sub(reader.next);
        let seen = reader.next.saturating_sub(self.dropped).min(self.events.len() as u64);
        reader.next = self.dropped + self.events.len() as u64;
        self.events.range(seen as usize..)
    }
}

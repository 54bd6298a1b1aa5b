//! Everything that happens, for code that is not on one of the nodes involved.

use crate::{
    messages::{Damage, Died, Outcome, Threat},
    rocket_id::RocketId,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{node::Node, Scene},
};
use std::collections::VecDeque;

/// Something that happened in a scene.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The scene.
    pub scene: Handle<Scene>,
    /// Seconds from the start of the tick in which it happened.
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
    /// A rocket or a beam dealt damage.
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

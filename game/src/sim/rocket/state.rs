//! All that changes while a rocket flies. It is saved whole.

use super::{
    converge::Approach,
    flight::Flight,
    launch::{Departure, LaunchOrigin},
    pilot::Pilot,
    spec::RocketSpec,
};
use crate::{
    api::snapshot::RocketSnapshot,
    settings::side::SideSpec,
    sim::{
        geometry::{on_layer, Pose, Vec3},
        launch_target::{Guide, LaunchTarget, TargetPart},
        node_map::NodeHandle,
        rocket::server_link::{ServerEnding, ServerLink},
        tracked_target::TrackedTarget,
    },
};
use fyrox::core::visitor::prelude::*;

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct RocketState {
    /// The rocket's node. A batched rocket's id names no node.
    pub id: NodeHandle,
    pub stage: Stage,
    pub team: u32,
    /// The Z that the rocket is drawn at, in 2D.
    pub layer: f32,

    /// All that moving needs. The rest is for deciding.
    pub flight: Flight,
    pub pilot: Pilot,
    pub lock: Lock,
    pub origin: LaunchOrigin,
    /// The first step uses this up. What few rockets have at any one time is boxed, so that a swarm
    /// stays small.
    pub departure: Option<Box<Departure>>,
    pub abilities: Option<Box<AbilityState>>,
    pub orders: Option<Box<WaitingOrders>>,
}

/// Saved games hold a variant's position.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Visit)]
pub enum Stage {
    /// It was put into the scene, and not fired. Its node says where it starts.
    #[default]
    Placed,
    /// It has been fired, and has yet to take off.
    Launched,
    Flying,
    Ended,
}

/// The seeker's state.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Lock {
    pub target: TrackedTarget,
    /// The game chose the target, so only a decoy can draw the rocket off it.
    pub is_ordered: bool,
    /// The first search takes the target with the fewest chasers.
    pub spreads: bool,
    /// A lock event has gone out for the present target.
    pub is_announced: bool,
    pub has_searched: bool,
    /// A search has been asked for, and the next step brings the answer.
    pub is_searching: bool,
    pub has_stopped_seeking: bool,
    /// A lock that was handed over holds until the target has first come into view.
    pub was_in_view: bool,
    pub last_seen: Option<Vec3>,
    pub until_review: f32,
    /// None unless the rocket is a danger to its target.
    pub time_to_impact: Option<f32>,
    /// The rocket is chasing its target, but is not going to hurt it.
    pub will_miss: bool,
    /// At the last review, a wall stood between the rocket and its target.
    pub is_walled_off: bool,
}

impl Lock {
    /// Starts afresh on a target, or on none.
    pub fn take(&mut self, target: NodeHandle) {
        *self = Self {
            target: TrackedTarget::of_node(target),
            has_searched: true,
            until_review: self.until_review,
            ..Self::default()
        };
    }

    /// The request that gives a new rocket this lock.
    pub fn as_launch_target(&self) -> LaunchTarget {
        let part = TargetPart { node: self.target.node, offset: self.target.offset };
        match self.target.point_for_launch() {
            Some(point) => point,
            None if part.node.is_some() && self.is_ordered => LaunchTarget::Ordered(part),
            None if part.node.is_some() => LaunchTarget::Chosen(part),
            None if self.spreads => LaunchTarget::LeastChased,
            None => LaunchTarget::Any,
        }
    }
}

/// What the abilities and the Health of one rocket remember.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct AbilityState {
    pub pierced: Vec<NodeHandle>,
    /// The first of those is the enemy that split its parent, and does not count against its Pierce.
    pub is_first_spared: bool,
    pub bounces: u32,
    pub health_lost: f32,
    pub approach: Option<Approach>,
    /// What it would deal to its target, as of the last review. None if that is all that it has.
    pub sure_damage: Option<f32>,
    /// The age at which a mine stops in the air.
    pub stop_at: Option<f32>,
    pub rest: Option<Rest>,
    /// Set for a replica that has had a snapshot.
    pub link: Option<Box<ServerLink>>,
}

/// Where a mine or a grenade lies.
#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct Rest {
    /// None for a mine that has stopped in the air.
    pub collider: NodeHandle,
    /// In that collider's frame.
    pub offset: Vec3,
    pub normal: Vec3,
    /// The rocket's age when it came to rest.
    pub since: f32,
}

/// The game's orders that wait for the rocket's next step.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct WaitingOrders {
    pub detonate: bool,
    pub remove: bool,
    /// From a server.
    pub correction: Option<RocketSnapshot>,
    pub ending: Option<ServerEnding>,
}

impl RocketState {
    #[inline]
    pub fn side(&self, spec: &RocketSpec) -> SideSpec {
        SideSpec { team: self.team, ..spec.side }
    }

    #[inline]
    pub fn heading(&self, spec: &RocketSpec) -> Vec3 {
        self.flight.heading(spec.forward(self.flight.space))
    }

    #[inline]
    pub fn velocity(&self, spec: &RocketSpec) -> Vec3 {
        self.flight.velocity(spec.forward(self.flight.space))
    }

    /// A point of the flight, on the rocket's drawing layer.
    #[inline]
    pub fn on_layer(&self, point: Vec3) -> Vec3 {
        on_layer(point, self.flight.space, self.layer)
    }

    /// Where the rocket's node was `seconds` ago, which are at most a step. The rotation is the
    /// present one, since keeping the last would make every rocket larger.
    #[inline]
    pub fn pose_before(&self, spec: &RocketSpec, seconds: f32) -> Pose {
        let flight = &self.flight;
        let seconds = if flight.is_parked { 0.0 } else { seconds.min(flight.age) };
        let behind = self.heading(spec) * (spec.nose + flight.speed * seconds);
        let position = flight.position - behind - flight.drift * seconds;
        let pose = Pose { position: self.on_layer(position), rotation: flight.rotation };
        if !self.origin.is_replica {
            return pose;
        }
        self.link().map_or(pose, |link| link.eased(pose))
    }

    /// The enemies that the rocket has been through.
    #[inline]
    pub fn pierced(&self) -> &[NodeHandle] {
        self.abilities.as_ref().map_or(&[], |abilities| &abilities.pierced)
    }

    #[inline]
    pub fn rest(&self) -> Option<&Rest> {
        self.abilities.as_ref()?.rest.as_ref()
    }

    /// What the rocket deals, before hit boxes and armour. Its hits and the count against overkill both go by this.
    #[inline]
    pub fn damage(&self, spec: &RocketSpec) -> f32 {
        spec.warhead.damage
    }

    pub fn health_lost(&self) -> f32 {
        self.abilities.as_ref().map_or(0.0, |abilities| abilities.health_lost)
    }

    pub fn health_lost_mut(&mut self) -> &mut f32 {
        &mut self.abilities.get_or_insert_default().health_lost
    }

    pub fn is_armed(&self, spec: &RocketSpec) -> bool {
        self.flight.age >= spec.warhead.arming_delay
    }

    /// Starts afresh on a target, or on none.
    pub fn switch_target(&mut self, target: NodeHandle) {
        self.lock.take(target);
        self.pilot.new_approach();
    }

    /// Being told the same again changes nothing.
    pub fn chase(&mut self, node: NodeHandle) {
        if self.lock.target.node != node || self.lock.target.point.is_some() {
            self.switch_target(node);
        }
        self.lock.is_ordered = node.is_some();
    }

    pub fn chase_point(&mut self, spec: &RocketSpec, point: Vec3, velocity: Vec3) {
        if !self.lock.target.is_continued_by(point, spec.jump_speed()) {
            self.pilot.new_approach();
        }
        self.lock.target.move_to(point, velocity);
        self.lock.is_ordered |= self.lock.target.point.is_some();
    }

    /// Being told the same again changes nothing.
    pub fn follow(&mut self, guide: Guide) {
        if self.lock.target.guide() != Some(guide) {
            self.switch_target(NodeHandle::NONE);
            self.lock.target.guide_to(guide, self.flight.position);
            self.lock.is_ordered = true;
        }
    }

    #[inline]
    pub fn link(&self) -> Option<&ServerLink> {
        self.abilities.as_ref()?.link.as_deref()
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        let flat = self.flight.space.flatten(offset);
        self.flight.position += flat;
        self.layer += offset.z;
        self.pilot.shift(flat);
        self.lock.target.shift(offset);
        if let Some(point) = &mut self.lock.last_seen {
            *point += flat;
        }
        if let Some(link) = self.abilities.as_mut().and_then(|abilities| abilities.link.as_mut()) {
            link.shift(flat);
        }
        if let Some(departure) = &mut self.departure {
            departure.position += offset;
            departure.pivot = departure.pivot.map(|pivot| pivot + offset);
        }
    }
}

//! What a rocket's step is given: its settings, which it only reads, and its state.

use super::{
    avoidance::AvoidanceSettings,
    cluster::ClusterSettings,
    converge::{Approach, ConvergeSettings},
    flight::Flight,
    flight_inputs::FlightSettings,
    guidance::GuidanceLaw,
    launch::{Departure, LaunchOrigin, LaunchRequest, LaunchTarget},
};
use crate::{
    settings::{
        declare::prelude::*,
        motor::Motor,
        seeker::Seeker,
        side::{Kinds, Side},
        steering::{Deviation, Steering},
        warhead::Warhead,
    },
    sim::{
        battlefield::actors::ShooterSide,
        geometry::{Space, Vec3},
        node_map::NodeHandle,
        rare::Rare,
        tracked_target::{TargetPart, TrackedTarget},
    },
};

/// A view of the settings of a rocket's scripts, and of what was measured from its nodes.
pub struct RocketSettings<'a> {
    /// The rocket's identity, which for a batched rocket names no node.
    pub node: NodeHandle,
    pub motor: &'a Motor,
    pub steering: &'a Steering,
    pub deviation: &'a Deviation,
    pub warhead: &'a Warhead,
    pub seeker: &'a Seeker,
    pub kinds: &'a Kinds,
    /// The Side that `side` came from. Its team may be out of date.
    pub enemies: &'a Side,
    pub side: ShooterSide,
    pub avoidance: Option<AvoidanceSettings>,
    pub cluster: Option<ClusterSettings>,
    /// How many enemies the rocket goes through.
    pub pierce: u32,
    pub bounce: Option<BounceSettings>,
    pub converge: Option<ConvergeSettings>,
    pub custom_law: Option<GuidanceLaw>,
    /// The model's nose, in the model's own frame.
    pub forward: Vec3,
    /// The radius of the ball that is swept along the path.
    pub radius: f32,
    /// The collision groups that the rocket can touch.
    pub hit_mask: u32,
    /// The Z that the rocket is drawn at, in 2D.
    pub layer: f32,
}

/// The settings of a Bounce script.
#[derive(Debug, Clone, Copy)]
pub struct BounceSettings {
    pub count: u32,
    /// Degrees from the surface.
    pub max_angle: f32,
    pub elasticity: f32,
}

impl RocketSettings<'_> {
    #[inline]
    pub fn flight(&self, lock: &Lock) -> FlightSettings<'_> {
        let &Self { motor, steering, deviation, avoidance, custom_law, forward, radius, .. } = self;
        // Only a lock of the seeker's own can be lost by looking away.
        let cone = if lock.was_in_view && !lock.is_ordered { *self.seeker.cone } else { 180.0 };
        FlightSettings {
            motor,
            steering,
            deviation,
            avoidance,
            custom_law,
            forward,
            radius,
            cone,
            speed_limit: f32::INFINITY,
        }
    }
}

/// A point of a flight, moved onto a drawing layer if the flight is in 2D.
#[inline]
pub fn on_layer(point: Vec3, space: Space, layer: f32) -> Vec3 {
    match space {
        Space::ThreeD => point,
        Space::TwoD => Vec3::new(point.x, point.y, layer),
    }
}

/// The seeker's state.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Lock {
    #[visit(rename = "Watch")]
    pub target: TrackedTarget,
    /// The game chose the target, so only a decoy can draw the rocket off it.
    pub is_ordered: bool,
    /// The first search takes the target with the fewest chasers.
    pub spreads: bool,
    /// A lock event has gone out for the present target.
    pub is_announced: bool,
    pub has_searched: bool,
    /// A search has been asked for, and the next tick brings the answer.
    pub is_searching: bool,
    pub has_stopped_seeking: bool,
    /// A lock that was handed over holds until the target has first come into view.
    pub was_in_view: bool,
    pub last_seen: Option<Vec3>,
    pub until_review: f32,
    /// None unless the rocket is a danger to its target.
    #[visit(rename = "Eta")]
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
        match self.target.point {
            Some(point) => LaunchTarget::Point(point),
            None if part.node.is_some() && self.is_ordered => LaunchTarget::Ordered(part),
            None if part.node.is_some() => LaunchTarget::Chosen(part),
            None if self.spreads => LaunchTarget::LeastChased,
            None => LaunchTarget::Any,
        }
    }
}

/// The state of the abilities that few rockets have, kept out of line so that a swarm stays small.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct AbilityState {
    pub pierced: Vec<NodeHandle>,
    pub bounces: u32,
    pub approach: Option<Approach>,
}

#[derive(Debug, Default, Clone)]
pub struct RocketState {
    pub flight: Flight,
    pub lock: Lock,
    pub origin: LaunchOrigin,
    pub departure: Rare<Departure>,
    pub abilities: Option<Box<AbilityState>>,
    /// The flight has started. This stays true once it has ended.
    pub is_flying: bool,
    pub has_ended: bool,
    pub is_told_to_detonate: bool,
}

// Released files hold these among the script's own fields, with the origin and the departure in one
// region. Every field is optional on loading.
impl Visit for RocketState {
    fn visit(&mut self, _name: &str, visitor: &mut Visitor) -> VisitResult {
        let _ = self.flight.visit("Flight", visitor);
        let _ = self.lock.visit("Lock", visitor);
        if let Ok(mut region) = visitor.enter_region("Source") {
            self.origin.visit("", &mut region)?;
            self.departure.visit("", &mut region)?;
        }
        let _ = self.abilities.visit("Abilities", visitor);
        let _ = self.is_flying.visit("IsFlying", visitor);
        let _ = self.has_ended.visit("HasEnded", visitor);
        let _ = self.is_told_to_detonate.visit("IsToldToDetonate", visitor);
        Ok(())
    }
}

impl RocketState {
    /// The state of a rocket that has been fired, and has yet to take off.
    pub fn requested(request: &LaunchRequest) -> Self {
        let mut state = Self { origin: request.origin, ..Self::default() };
        *state.departure.get_mut() = request.departure;
        match request.target {
            LaunchTarget::Any => {}
            LaunchTarget::LeastChased => state.lock.spreads = true,
            LaunchTarget::Chosen(part) | LaunchTarget::Ordered(part) => {
                state.lock.take(part.node);
                state.lock.target.offset = part.offset;
                state.lock.is_ordered = matches!(request.target, LaunchTarget::Ordered(_));
            }
            LaunchTarget::Point(point) => state.chase_point(point),
        }
        state
    }

    /// The enemies that the rocket has been through.
    #[inline]
    pub fn pierced(&self) -> &[NodeHandle] {
        self.abilities.as_ref().map_or(&[], |it| &it.pierced)
    }

    pub fn chase(&mut self, node: NodeHandle) {
        if self.lock.target.node != node || self.lock.target.point.is_some() {
            self.lock.take(node);
        }
        self.lock.is_ordered = node.is_some();
        self.flight.new_approach();
    }

    pub fn chase_point(&mut self, point: Vec3) {
        if !self.lock.target.is_continued_by(point) {
            self.flight.new_approach();
        }
        self.lock.target.move_to(point);
        self.lock.is_ordered |= self.lock.target.point.is_some();
    }
}

//! Which rockets in flight will come near a place or a target, for dodging and for markers.

use super::{
    foresight::{Foresight, PredictedPath, STEP_SECONDS},
    live::LiveRocket,
    prediction::{can_steer, coasting},
};
use crate::{
    api::messages::{Cause, Ending},
    sim::{
        battlefield::Battlefield,
        geometry::{closest_on, is_finite, Space, Vec3},
        motion::Motion,
        node_map::NodeHandle,
    },
};
use parry3d::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy},
};
use std::borrow::Cow;

/// The most seconds of flight that are tried in one tick. Any other rocket is taken to meet nothing.
const FLIGHT_BUDGET: f32 = 300.0;
/// The straight pieces of a path that is not flown.
const ROUGH_PIECES: u32 = 12;
/// This many questions in a tick are quicker to answer than a tree is to build.
const QUESTIONS_WITHOUT_TREE: u32 = 16;
/// Further than any level reaches.
const FAR: f32 = 1e9;

/// What is asked about.
pub struct Place {
    pub motion: Motion,
    pub radius: f32,
    /// The target that is there, if any, and how far its surface reaches.
    pub target: Option<(NodeHandle, f32)>,
    pub seconds: f32,
}

impl Place {
    fn reach(&self) -> f32 {
        self.target.map_or(0.0, |(_, outer)| outer).max(self.radius)
    }
}

/// When and where a rocket comes nearest to a place, or bursts near it.
pub struct Danger {
    pub seconds: f32,
    pub point: Vec3,
}

/// Enough of one rocket to rule it out quickly.
struct Track {
    id: NodeHandle,
    team: u32,
    space: Space,
    position: Vec3,
    course: Course,
    life_left: f32,
    /// Its own radius and its blast's.
    reach: f32,
    /// Kept for the other questions of this tick.
    path: Option<Path>,
}

enum Course {
    /// It keeps this velocity, but for its fall if it `falls`.
    Line { velocity: Vec3, falls: bool },
    /// It may bounce, turn or speed up.
    Any { top_speed: f32 },
}

struct Path {
    flown: PredictedPath,
    /// Seconds between its points, but for the last.
    stride: f32,
    /// The seconds that were asked for.
    horizon: f32,
}

/// The rockets of one tick.
pub struct Hazards {
    tracks: Vec<Track>,
    budget: f32,
    questions: u32,
    /// The tracks by the boxes that they stay in for some seconds.
    tree: Option<(Bvh, f32)>,
}

impl Hazards {
    pub fn new<'a>(
        rockets: impl Iterator<Item = (NodeHandle, Cow<'a, LiveRocket>)>,
        battlefield: &Battlefield,
    ) -> Self {
        let may_bounce = battlefield.boundaries.iter().any(|bounds| bounds.bounces);
        let tracks = rockets.map(|(id, rocket)| Track::of(id, &rocket, may_bounce)).collect();
        Self { tracks, budget: FLIGHT_BUDGET, questions: 0, tree: None }
    }

    /// The indices of the tracks that are worth a look, in order.
    fn candidates(&mut self, place: &Place) -> Vec<u32> {
        self.questions += 1;
        let reach = place.reach();
        let [start, end] = [0.0, place.seconds]
            .map(|seconds| place.motion.position + place.motion.velocity * seconds);
        if self.questions <= QUESTIONS_WITHOUT_TREE || !is_finite((start + end).add_scalar(reach)) {
            return Vec::from_iter(0..self.tracks.len() as u32);
        }
        self.tree.take_if(|(_, seconds)| *seconds < place.seconds);
        let (tree, _) = self.tree.get_or_insert_with(|| {
            let leaves = self.tracks.iter().map(|track| track.bounds(place.seconds)).enumerate();
            (Bvh::from_iter(BvhBuildStrategy::Binned, leaves), place.seconds)
        });
        let around = Aabb::new(
            start.inf(&end).add_scalar(-reach).into(),
            start.sup(&end).add_scalar(reach).into(),
        );
        let mut found = Vec::from_iter(tree.intersect_aabb(&around));
        found.sort_unstable();
        found
    }

    /// The dangers to a place from the teams that `counts` accepts. `rocket` finds one by its id.
    pub fn near<'a>(
        &mut self,
        place: &Place,
        battlefield: &Battlefield,
        counts: impl Fn(u32) -> bool,
        rocket: impl Fn(NodeHandle) -> Option<Cow<'a, LiveRocket>>,
    ) -> Vec<(NodeHandle, Danger)> {
        let mut foresight = None;
        let mut dangers = Vec::new();
        for index in self.candidates(place) {
            let track = &mut self.tracks[index as usize];
            if !track.may_reach(place) || !counts(track.team) {
                continue;
            }
            let Some(rocket) = rocket(track.id).filter(|rocket| rocket.exists()) else {
                continue;
            };
            let horizon = place.seconds.min(track.life_left + STEP_SECONDS);
            let is_known = |path: &Path| path.horizon >= horizon || path.flown.ending.is_some();
            if !track.path.as_ref().is_some_and(is_known) {
                let is_homing =
                    can_steer(&rocket.spec, &rocket.state) && rocket.state.lock.target.is_set();
                track.path = Some(if is_homing {
                    homing_path(&rocket, battlefield, horizon)
                } else if self.budget > 0.0 {
                    let foresight = foresight.get_or_insert_with(|| Foresight::new(battlefield));
                    let flown = foresight.fly(LiveRocket::clone(&rocket), None, horizon);
                    self.budget -= flown.seconds;
                    Path { flown, stride: STEP_SECONDS, horizon }
                } else {
                    coasting_path(&rocket, horizon)
                });
            }
            let danger = track.path.as_ref().and_then(|path| path.danger_to(place, &rocket));
            dangers.extend(danger.map(|danger| (track.id, danger)));
        }
        dangers
    }
}

impl Track {
    fn of(id: NodeHandle, rocket: &LiveRocket, may_bounce: bool) -> Self {
        let LiveRocket { spec, state } = rocket;
        let motor = &spec.motor;
        let velocity = rocket.velocity();
        let life_left = (motor.lifetime - state.flight.age).max(0.0);
        let is_steady = !can_steer(spec, state)
            && (motor.launch_speed.is_none() || state.flight.speed == motor.speed)
            && spec.abilities.bounce.is_none()
            && spec.abilities.timed_fuse.is_none()
            && spec.abilities.mine.is_none()
            && !may_bounce;
        let course = if is_steady {
            Course::Line { velocity, falls: motor.falls() }
        } else {
            let falling = if motor.falls() { motor.gravity * life_left } else { 0.0 };
            Course::Any {
                top_speed: state.flight.drift.norm()
                    + state.flight.speed.max(motor.speed)
                    + falling,
            }
        };
        Self {
            id,
            team: state.team,
            space: state.flight.space,
            position: state.flight.position,
            course,
            life_left,
            reach: spec.radius + spec.warhead.blast_radius.max(spec.warhead.proximity_fuse),
            path: None,
        }
    }

    /// The box that it and its blast stay in for some seconds.
    fn bounds(&self, seconds: f32) -> Aabb {
        let seconds = seconds.min(self.life_left);
        let mut reach = Vec3::repeat(self.reach);
        let mut travel = Vec3::zeros();
        match self.course {
            Course::Any { top_speed } => reach.add_scalar_mut(top_speed * seconds),
            Course::Line { velocity, falls } => {
                travel = velocity * seconds;
                reach.y += if falls { FAR } else { 0.0 };
            }
        }
        reach.z += if self.space == Space::TwoD { FAR } else { 0.0 };
        let end = self.position + travel;
        let [min, max] = [self.position.inf(&end) - reach, self.position.sup(&end) + reach]
            .map(|corner| corner.map(|length| length.clamp(-2.0 * FAR, 2.0 * FAR)));
        Aabb::new(min.into(), max.into())
    }

    #[inline]
    fn may_reach(&self, place: &Place) -> bool {
        let seconds = place.seconds.min(self.life_left);
        let reach = self.reach + place.reach();
        let mut start = self.space.flatten(self.position - place.motion.position);
        let carried = self.space.flatten(place.motion.velocity);
        match self.course {
            Course::Any { top_speed } => {
                start.norm() <= reach + (top_speed + carried.norm()) * seconds
            }
            Course::Line { velocity, falls } => {
                let mut end = start + (velocity - carried) * seconds;
                if falls {
                    start.y = 0.0;
                    end.y = 0.0;
                }
                closest_on(start, end).1 <= reach
            }
        }
    }
}

/// A homing rocket is taken to fly straight to where it meets its target.
fn homing_path(rocket: &LiveRocket, battlefield: &Battlefield, horizon: f32) -> Path {
    let lock = &rocket.state.lock;
    let Some((seconds, seen)) = lock.time_to_impact.zip(lock.last_seen) else {
        return coasting_path(rocket, horizon);
    };
    let target = battlefield.actors.get(lock.target.node);
    let travel =
        target.map_or(lock.target.point_velocity() * seconds, |it| it.motion.travel(seconds));
    let ending = target.map_or(Ending::Exploded(Cause::Arrived), |target| Ending::Hit(target.node));
    let points = [rocket.state.flight.position, seen + travel].map(|it| rocket.state.on_layer(it));
    let flown =
        PredictedPath { points: points.into(), seconds, ending: Some(ending), first_contact: None };
    Path { flown, stride: seconds, horizon }
}

fn coasting_path(rocket: &LiveRocket, horizon: f32) -> Path {
    let stride = horizon / ROUGH_PIECES as f32;
    let tip_after = coasting(&rocket.spec, &rocket.state);
    let points =
        (0..=ROUGH_PIECES).map(|index| rocket.state.on_layer(tip_after(stride * index as f32)));
    let flown =
        PredictedPath { points: points.collect(), seconds: horizon, ..PredictedPath::default() };
    Path { flown, stride, horizon }
}

impl Path {
    fn danger_to(&self, place: &Place, rocket: &LiveRocket) -> Option<Danger> {
        let PredictedPath { points, seconds: end, ending, .. } = &self.flown;
        let spec = &rocket.spec;
        let gap = |point: Vec3, seconds: f32| {
            rocket
                .state
                .flight
                .space
                .flatten(point - place.motion.position - place.motion.velocity * seconds)
        };
        let last = *points.last()?;
        let bursts =
            !matches!(ending, None | Some(Ending::Expired | Ending::Exploded(Cause::Unarmed)));
        let is_struck =
            place.target.is_some_and(|(target, _)| *ending == Some(Ending::Hit(target)));
        let is_blasted =
            gap(last, *end).norm() <= place.radius + spec.radius + spec.warhead.blast_radius;
        if bursts && *end <= place.seconds && (is_struck || is_blasted) {
            return Some(Danger { seconds: *end, point: last });
        }

        let time_of = |index: usize| (self.stride * index as f32).min(*end);
        let passes = points.windows(2).enumerate().filter_map(|(index, piece)| {
            let [early, late] = [index, index + 1].map(time_of);
            let (share, miss) = closest_on(gap(piece[0], early), gap(piece[1], late));
            let seconds = early + share * (late - early);
            let is_closing = index > 0 || share > 0.0;
            let is_near =
                is_closing && seconds <= place.seconds && miss <= place.radius + spec.radius;
            is_near.then(|| (miss, Danger { seconds, point: piece[0].lerp(&piece[1], share) }))
        });
        let (miss, danger) = passes.min_by(|a, b| a.0.total_cmp(&b.0))?;
        // One that is nearest now has gone by.
        (miss < gap(points[0], 0.0).norm()).then_some(danger)
    }
}

//! Seeded one-on-one engagements, flown as range files and judged against the earliest possible hit.

use crate::{degrees_between, Dice, Space, Vec3};
use fyrox_homing_cli::{
    report::EventData,
    simulate::{Job, Options},
};
use std::f32::consts::TAU;

const LIFETIME: f32 = 15.0;
const TARGET_RADIUS: f32 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Manoeuvre {
    Still,
    Crossing,
    Weaving,
}

#[derive(Debug, Clone)]
pub struct Engagement {
    pub manoeuvre: Manoeuvre,
    space: Space,
    speed: f32,
    pub turn_rate: f32,
    heading: Vec3,
    position: Vec3,
    velocity: Vec3,
    sway: Vec3,
    sway_period: f32,
}

pub struct Flown {
    pub hit: Option<f32>,
    /// The most that the drawn heading turned in one tick, in degrees per second.
    pub sharpest_turn: f32,
}

/// Equal numbers of still, crossing and weaving targets.
pub fn seeded(seed: u64, count: usize, space: Space) -> Vec<Engagement> {
    let mut dice = Dice::new(seed);
    let manoeuvres =
        [Manoeuvre::Still, Manoeuvre::Crossing, Manoeuvre::Weaving].into_iter().cycle();
    manoeuvres
        .take(count)
        .map(|manoeuvre| Engagement::random(&mut dice, space, manoeuvre))
        .collect()
}

/// The length of the shortest path to a point, for a turn radius of 1.
fn dubins(ahead: f32, aside: f32) -> f32 {
    let aside = aside.abs();
    let tangent_squared = ahead * ahead + aside * (aside - 2.0);
    if tangent_squared >= 0.0 {
        let straight = tangent_squared.sqrt();
        let arc = ahead.atan2(1.0 - aside) - straight.atan();
        return straight + if arc < -1e-3 { arc + TAU } else { arc };
    }
    let far = ahead.hypot(aside + 1.0);
    let away = ahead.atan2(aside + 1.0) + ((3.0 + far * far) / (4.0 * far)).min(1.0).acos();
    away + TAU - ((5.0 - far * far) / 4.0).clamp(-1.0, 1.0).acos()
}

impl Engagement {
    fn random(dice: &mut Dice, space: Space, manoeuvre: Manoeuvre) -> Self {
        let (speed, turn_rate) = (dice.between(20.0, 80.0), dice.between(70.0, 300.0));
        let radius = speed / turn_rate.to_radians();
        let distance = radius * dice.between(0.4, 8.0);
        let (heading, position) = (dice.direction(space), dice.direction(space) * distance);
        let (course, share) = (dice.direction(space), dice.between(0.2, 1.0));
        let sway_period = dice.between(1.0, 4.0);
        let beat = TAU / sway_period;
        let (mut velocity, mut sway) = (Vec3::zeros(), Vec3::zeros());
        match manoeuvre {
            Manoeuvre::Still => {}
            Manoeuvre::Crossing => {
                let across = course - position * (course.dot(&position) / position.norm_squared());
                velocity = across.normalize() * (0.7 * speed * share);
            }
            Manoeuvre::Weaving => {
                let reach = 0.6 * share * speed * turn_rate.to_radians() / (beat * beat);
                sway = course * reach.min(0.7 * speed / beat);
                velocity = dice.direction(space) * (speed * dice.between(0.0, 0.25));
            }
        }
        Self { manoeuvre, space, speed, turn_rate, heading, position, velocity, sway, sway_period }
    }

    /// `keys` are more lines for the rocket's table.
    pub fn range_file(&self, keys: &str, tick_rate: u32, seconds: f32) -> String {
        let Self { speed, turn_rate, heading, position, velocity, sway, sway_period, .. } = self;
        let list = |vector: &Vec3| format!("{:?}", vector.as_slice());
        let [heading, position, velocity, sway] = [heading, position, velocity, sway].map(list);
        let space = if self.space == Space::TwoD { "2d" } else { "3d" };

        format!(
            "space = {space:?}\nseconds = {seconds}\ntick_rate = {tick_rate}\n\
             [[rocket]]\nposition = [0, 0, 0]\nheading = {heading}\nspeed = {speed}\nturn_rate = {turn_rate}\n\
             lifetime = {LIFETIME}\n{keys}\n\
             [[target]]\nposition = {position}\nvelocity = {velocity}\nsway = {sway}\nsway_period = {sway_period}\n"
        )
    }

    /// The first time at which the shortest path to some point of the target's surface has been flown.
    pub fn earliest_hit(&self) -> Option<f32> {
        let radius = self.speed / self.turn_rate.to_radians();
        let mut times = (0..(LIFETIME * 500.0) as u32).map(|step| step as f32 / 500.0);
        times.find(|t| {
            let centre =
                self.position + self.velocity * *t + self.sway * (TAU * t / self.sway_period).sin();
            let ahead = centre.dot(&self.heading);
            let aside = (centre - self.heading * ahead).norm();
            centre.norm() - TARGET_RADIUS <= self.speed * t
                && (0..32).any(|step| {
                    let (sin, cos) = (TAU * step as f32 / 32.0).sin_cos();
                    let [x, y] = [ahead + TARGET_RADIUS * cos, aside + TARGET_RADIUS * sin];
                    radius * dubins(x / radius, y / radius) <= self.speed * t
                })
        })
    }

    pub fn fly(&self, keys: &str, tick_rate: u32) -> Flown {
        // Most hit early, and a range runs to its end, so the whole lifetime is a second try.
        let short = self.earliest_hit().map_or(LIFETIME, |bound| 1.2 * bound + 0.1);
        let flown = self.fly_for(keys, tick_rate, short);
        match flown.hit {
            Some(_) => flown,
            None => self.fly_for(keys, tick_rate, LIFETIME),
        }
    }

    fn fly_for(&self, keys: &str, tick_rate: u32, seconds: f32) -> Flown {
        fyrox::core::log::Log::enable_writing_to_stdout(false);
        let job = Job::parse(&self.range_file(keys, tick_rate, seconds), None).unwrap();
        let report = job.run(Options { traces: true, ..Options::default() }).report;
        let hit = report.events.iter().find(|event| matches!(event.data, EventData::Hit { .. }));
        let rows = report.trace.iter().flatten().flat_map(|(_, rows)| rows);
        let headings: Vec<_> =
            rows.map(|row| Vec3::new(row[4] as f32, row[5] as f32, row[6] as f32)).collect();
        let sharpest =
            headings.windows(2).map(|it| degrees_between(it[0], it[1])).fold(0.0, f32::max);
        Flown { hit: hit.map(|event| event.t as f32), sharpest_turn: sharpest * tick_rate as f32 }
    }
}

/// How one law did over engagements that can be reached in time.
#[derive(Debug, Default)]
pub struct Score {
    pub reachable: usize,
    pub hits: usize,
    /// Of time to hit over the earliest possible, among the hits.
    pub mean_ratio: f32,
    /// The most that any rocket turned in a tick, as a share of its turn rate.
    pub sharpest_turn: f32,
}

pub fn score<'a>(
    engagements: impl IntoIterator<Item = &'a Engagement>,
    keys: &str,
    tick_rate: u32,
) -> Score {
    let mut score = Score::default();
    for (engagement, bound) in
        engagements.into_iter().filter_map(|it| Some((it, it.earliest_hit()?)))
    {
        let flown = engagement.fly(keys, tick_rate);
        score.reachable += 1;
        score.sharpest_turn = score.sharpest_turn.max(flown.sharpest_turn / engagement.turn_rate);
        if let Some(time) = flown.hit {
            score.hits += 1;
            score.mean_ratio += (time / bound - score.mean_ratio) / score.hits as f32;
        }
    }
    score
}

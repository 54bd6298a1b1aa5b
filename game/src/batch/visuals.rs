//! Everything that is drawn for a scene's batch. None of it is saved.

use super::{
    look::{EffectLook, RocketLook},
    rocket::BatchedRocket,
};
use crate::{
    effects::{
        batch_trails::Emitter, billboards::Billboards, canvas::Frame, instanced::ModelMaterials,
        trails::TrailPainter, voices::SoundTemplate,
    },
    scripts::rocket::spec_cache::bad_values_in,
    sim::{
        geometry::{Pose, Space, Vec3},
        rocket::{live::LiveRocket, spec::RocketSpec},
    },
    workarounds::prefab_revision::PrefabRevision,
};
use fyrox::{
    fxhash::FxHashMap,
    resource::model::{Model, ModelResource},
};

/// The clock is put back by this many seconds, before a 32-bit number gets too coarse for it.
const CLOCK_PERIOD: f32 = 1024.0;
/// Looks that show nothing are dropped once there are more than this of one kind.
const MAX_IDLE_LOOKS: usize = 128;
/// A rocket is drawn at most this many seconds late. Its place then is found along its present
/// heading, which after a long tick would be far off its path.
const MAX_LAG: f32 = 1.0 / 30.0;

/// Where a rocket lays the `count`th point of its trail.
pub(super) struct TrailPoint {
    look: (PrefabRevision, Space),
    slot: u32,
    count: i32,
    pose: Pose,
}

#[derive(Debug, Default, Clone)]
#[allow(missing_docs)]
pub struct Visuals {
    /// A scene has few kinds, and a list is quicker to search than a map.
    rockets: Vec<((PrefabRevision, Space), RocketLook)>,
    effects: FxHashMap<PrefabRevision, EffectLook>,
    materials: ModelMaterials,
    now: f32,
    /// The length of the last tick. The engine draws every body a tick late, and so does this.
    dt: f32,
}

#[allow(missing_docs)]
impl Visuals {
    #[inline]
    fn look(&mut self, rocket: &LiveRocket) -> &mut RocketLook {
        self.look_of(&rocket.spec, rocket.state.flight.space)
    }

    /// A look that is read before its first rocket has its shader ready.
    #[inline]
    pub(crate) fn look_of(&mut self, spec: &RocketSpec, space: Space) -> &mut RocketLook {
        let key = (spec.source.revision, space);
        let index = self.rockets.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            self.rockets.push((key, RocketLook::read(spec, space)));
            self.rockets.len() - 1
        });
        &mut self.rockets[index].1
    }

    /// Whether no trail or effect is left.
    pub fn is_empty(&self) -> bool {
        self.rockets.iter().all(|(_, look)| look.trails.is_empty()) && self.effects_playing() == 0
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        for (_, look) in &mut self.rockets {
            look.trails.shift(offset);
        }
        for look in self.effects.values_mut() {
            look.shift(offset);
        }
    }

    /// Breaks the trail of a rocket that has been moved from `before`, if that was further than it flies
    /// in a few ticks.
    pub fn follow_jump(&mut self, rocket: &mut BatchedRocket, before: Pose) {
        let distance = (rocket.live.pose_before(0.0).position - before.position).norm();
        if distance > 4.0 * MAX_LAG * rocket.live.velocity().norm() {
            let emitter = emitter(before, self.now);
            self.look(&rocket.live).trails.end(rocket.trail, &emitter);
            self.start_trail(rocket);
        }
    }

    /// Where a rocket is drawn.
    #[inline]
    pub fn pose_of(&self, rocket: &BatchedRocket) -> Pose {
        rocket.live.pose_before(self.dt.min(MAX_LAG))
    }

    pub fn start_trail(&mut self, rocket: &mut BatchedRocket) {
        let emitter = emitter(rocket.live.pose_before(0.0), self.now);
        let trails = &mut self.look(&rocket.live).trails;
        rocket.trail = trails.start(&emitter);
        rocket.points_per_second = trails.points_per_second();
    }

    /// Whether a step of `dt` has made a point due.
    #[inline(always)]
    pub(super) fn is_trail_point_due(rocket: &BatchedRocket, dt: f32) -> bool {
        let age = rocket.live.state.flight.age;
        rocket.points_per_second > 0.0
            && rocket.points_laid_by(age) != rocket.points_laid_by(age - dt)
    }

    #[inline(always)]
    pub(super) fn trail_point(rocket: &BatchedRocket, dt: f32) -> TrailPoint {
        let LiveRocket { spec, state } = &rocket.live;
        TrailPoint {
            look: (spec.source.revision, state.flight.space),
            slot: rocket.trail,
            count: rocket.points_laid_by(state.flight.age),
            pose: rocket.live.pose_before(dt.min(MAX_LAG)),
        }
    }

    pub(super) fn lay_trails(&mut self, points: &[TrailPoint]) {
        for (key, look) in &mut self.rockets {
            let own = || points.iter().filter(|point| point.look == *key);
            own().for_each(|point| look.trails.prefetch(point.slot));
            for point in own() {
                look.trails.lay(point.slot, point.count, &emitter(point.pose, self.now));
            }
        }
    }

    pub fn end_trail(&mut self, rocket: &BatchedRocket) {
        let emitter = emitter(rocket.live.pose_before(0.0), self.now);
        self.look(&rocket.live).trails.end(rocket.trail, &emitter);
    }

    /// `model` is the prefab's. On the first look at a batched prefab, adds a message for each bad value.
    pub(crate) fn effect(
        &mut self,
        prefab: &ModelResource,
        model: &Model,
        problems: &mut Vec<String>,
    ) -> &mut EffectLook {
        let graph = &model.get_scene().graph;
        self.effects.entry(PrefabRevision::of_model(model)).or_insert_with(|| {
            let look = EffectLook::read(prefab, graph);
            if look.is_batched {
                problems.extend(bad_values_in(graph));
            }
            look
        })
    }

    /// The time on the clock of the trails and the effects.
    pub fn now(&self) -> f32 {
        self.now
    }

    /// The looping sounds of the prefabs, each with the revision of its prefab.
    pub(crate) fn looping_sounds(&self) -> impl Iterator<Item = (PrefabRevision, &SoundTemplate)> {
        let sounds = self
            .rockets
            .iter()
            .flat_map(|((revision, _), look)| look.sounds.iter().map(|sound| (*revision, sound)));
        sounds.filter(|(_, sound)| sound.is_looping)
    }

    pub fn trail_points(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.rockets.iter().flat_map(|(_, look)| look.trails.points())
    }

    pub fn effects_playing(&self) -> usize {
        self.effects.values().map(EffectLook::playing).sum()
    }

    /// Runs the clock for a step.
    pub fn age(&mut self, dt: f32) {
        self.now += dt;
        self.dt = dt;
        if self.now > CLOCK_PERIOD {
            self.now -= CLOCK_PERIOD;
            for (_, look) in &mut self.rockets {
                look.trails.rewind(CLOCK_PERIOD);
            }
            for effect in self.effects.values_mut() {
                effect.rewind(CLOCK_PERIOD);
            }
        }

        let has_room = self.rockets.len() <= MAX_IDLE_LOOKS;
        self.rockets.retain_mut(|(_, look)| {
            look.trails.age(self.now);
            has_room || !look.trails.is_empty()
        });
        let has_room = self.effects.len() <= MAX_IDLE_LOOKS;
        self.effects.retain(|_, look| {
            look.age(self.now);
            has_room || look.playing() > 0
        });
    }

    pub fn draw<'a>(
        &mut self,
        rockets: impl Iterator<Item = &'a BatchedRocket>,
        flames: &mut Billboards,
        trails: &mut TrailPainter,
        frame: &mut Frame,
    ) {
        let now = self.now;
        for rocket in rockets.filter(|rocket| rocket.live.is_flying()) {
            let pose = self.pose_of(rocket);
            let look = self.look(&rocket.live);
            let size = rocket.live.spec.size();
            look.model.push(pose.position, pose.rotation, size);
            look.trails.follow(rocket.trail, &emitter(pose, now));
            let age = rocket.live.state.flight.age;
            if !look.flames.is_empty() && rocket.live.is_burning() {
                for flame in look.flames.iter() {
                    flame.draw(&pose.matrix().prepend_scaling(size), 1.0, age, flames);
                }
            }
        }

        for ((_, space), look) in &mut self.rockets {
            look.model.draw(&mut self.materials, frame);
            look.trails.draw(trails, *space, now);
        }
        for look in self.effects.values_mut() {
            look.draw(&mut self.materials, frame, now);
        }
    }
}

#[inline]
fn emitter(Pose { position, rotation }: Pose, now: f32) -> Emitter {
    Emitter { position, rotation, now }
}

//! The Beam script as a weapon.

use super::fields::{dead_handles, Beam};
use crate::{
    effects::streaks::{Streak, StreakEnd},
    scene::{hinges::MuzzleReader, space::SpaceHints, spawn::Pose},
    scripts::{
        context::PrefabField,
        effect::play_effect,
        prelude::*,
        problems::WeaponProblem,
        weapon::{WeaponScript, WeaponSlot},
    },
    settings::{axes::Axis, bounds::Settings},
    sim::{
        battlefield::Battlefield,
        beam,
        geometry::{facing, shortest_turn, unit, Space},
        rig::{MountedMuzzle, Muzzle},
        weapon::{AimProblem, FireOrder, FiringSolution, Shot, Strike, Weapon, WeaponSummary},
    },
};
use fyrox::asset::manager::ResourceManager;

/// Seconds for which a pulse and a held beam are seen after they strike.
const PULSE_FADE: f32 = 0.16;
const HELD_FADE: f32 = 0.07;
/// The least seconds between two plays of the Impact prefab.
const IMPACT_INTERVAL: f32 = 0.1;
/// What one shot of a held beam lasts, for counting how many are worth firing.
const USUAL_TICK: f32 = 1.0 / 60.0;

impl Weapon for Beam {
    fn summary(&self) -> WeaponSummary {
        WeaponSummary {
            until_ready: Some(self.state.until_ready),
            damage: *self.damage_per_second * self.pulse_interval.unwrap_or(USUAL_TICK),
            ..WeaponSummary::default()
        }
    }

    fn next_muzzle(&self) -> Option<&MountedMuzzle> {
        self.cache.muzzle.as_ref()
    }

    fn solve(&self, problem: &AimProblem) -> Option<FiringSolution> {
        let aim_point = problem.target.position;
        ((aim_point - problem.muzzle).norm() <= *self.length)
            .then_some(FiringSolution { aim_point, seconds: 0.0 })
    }

    fn position_after(&self, _: &AimProblem, solution: &FiringSolution, _: f32) -> Vec3 {
        solution.aim_point
    }
}

impl WeaponScript for Beam {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn start(&mut self, place: WeaponSlot, _: u64) {
        self.cache.place = place;
    }

    fn hand_over(&mut self) {
        // The beam's own update may come before the turret's in the next tick.
        self.cache.ticks_handed_over = 2;
    }

    fn prepare(&mut self, _: Option<&ResourceManager>) -> Vec<WeaponProblem> {
        let mut problems = Vec::new();
        self.repair("", &mut |bad_value| problems.push(WeaponProblem::Own(bad_value.to_string())));
        problems
    }

    fn is_armed(&self) -> bool {
        true
    }

    fn is_triggered(&self) -> bool {
        self.state.is_trigger_held
    }

    fn space_hints(&self) -> SpaceHints {
        SpaceHints { dimension: *self.dimension, ammunition: None }
    }

    fn chosen_shooter(&self) -> NodeHandle {
        *self.shooter
    }

    fn read_muzzles(
        &mut self,
        reader: &MuzzleReader,
        forward: Axis,
        space: Space,
    ) -> Option<&'static str> {
        let forward = if *self.forward == Axis::Auto { forward } else { *self.forward };
        let muzzle = reader.read(self.muzzle_node(reader.graph), forward.vector(space), |_| None);
        self.cache.muzzle = Some(muzzle);
        Muzzle::new(muzzle.position, muzzle.direction, space)
            .is_none()
            .then_some(problems::MUZZLE_WITHOUT_DIRECTION)
    }

    fn muzzles(&self) -> &[MountedMuzzle] {
        self.cache.muzzle.as_slice()
    }

    fn step(&mut self, order: &FireOrder, field: &Battlefield, dt: f32) -> Vec<Shot> {
        let (settings, state) = self.split();
        beam::step(&settings, state, order, field, dt)
    }

    fn apply(&mut self, context: &mut SceneContext, order: &FireOrder, shots: &[Shot]) {
        for field in dead_handles(self, context.graph()) {
            context.warn(Self::NAME, self.cache.place.node, problems::dead_handle(field.into()));
        }
        for damage in shots.iter().filter_map(|shot| shot.strike()?.damage) {
            context.field_mut().incoming.count_damage(&damage);
            context.deal_damage(damage);
        }
        if let Some((muzzle, strike)) = shots.last().and_then(|it| Some((it.muzzle, it.strike()?)))
        {
            self.show(context, order.space, muzzle, strike);
        }
    }
}

impl Beam {
    fn show(&mut self, context: &mut SceneContext, space: Space, muzzle: Muzzle, strike: &Strike) {
        let (WeaponSlot { node, slot }, outcome) = (self.cache.place, strike.outcome);
        let fade = if self.pulse_interval.is_some() { PULSE_FADE } else { HELD_FADE };
        let end = StreakEnd::World(outcome.position);
        let streak =
            Streak { space, start: Vec3::zeros(), end, width: *self.width, color: *self.color };
        let muzzle_node = self.muzzle_node(context.graph());
        context.particles_mut().show((node, slot), muzzle_node, streak, fade);

        let was_lit = std::mem::replace(&mut self.cache.lit_for, fade + context.dt) > 0.0;
        if self.pulse_interval.is_some() || !was_lit {
            let rotation = facing(Axis::Auto.vector(space), muzzle.heading, space);
            let pose = Pose { position: muzzle.position, rotation };
            play_effect(context, PrefabField::of::<Self>(node, "Flash"), &self.flash, pose);
        }
        if outcome.collider.is_some() && self.cache.until_impact <= 0.0 {
            self.cache.until_impact = IMPACT_INTERVAL;
            let rotation =
                shortest_turn(Vec3::y(), unit(outcome.normal).unwrap_or(Vec3::y()), space);
            let pose = Pose { position: outcome.position, rotation };
            play_effect(context, PrefabField::of::<Self>(node, "Impact"), &self.impact, pose);
        }
    }
}

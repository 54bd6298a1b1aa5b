//! Carries out in a scene what the steps of `sim` ask for.

use super::{outbox::Notice, scene_host::SceneHost, tick_progress::WeaponSlot};
use crate::{
    api::events::{BeamEvent, BeamStrike, EventKind},
    effects::streaks::{Streak, StreakEnd},
    scene::{
        physics::{apply_impulse, Body},
        pose::ancestors,
        spawn,
    },
    sim::{
        action::{Action, BeamLook, BeamSource, Host},
        battlefield::{incoming::RocketKind, Battlefield},
        geometry::Vec3,
    },
};
use fyrox::{graph::SceneGraph, scene::rigidbody::RigidBodyType};

impl Host for SceneHost<'_> {
    #[inline]
    fn battlefield_mut(&mut self) -> &mut Battlefield {
        &mut self.battle.battlefield
    }

    fn carry_out(&mut self, actions: &mut Vec<Action>) {
        for action in actions.drain(..) {
            match action {
                Action::Event { delay, kind } => self.emit(delay, kind),
                Action::Ignited(rocket) if self.graph.is_valid_handle(rocket) => {
                    self.battle.outbox.notices.push(Notice::Ignited(rocket))
                }
                Action::Launch(order) => self.launch_within_cap(&order),
                Action::Afflict { victim, attack } => {
                    let battle = &mut *self.battle;
                    let aftermath = &mut battle.memory.aftermath;
                    if let Some(event) = aftermath.afflict(&mut battle.battlefield, victim, &attack)
                    {
                        self.emit(attack.delay, event);
                    }
                }
                Action::LeaveArea(area) => self.battle.memory.aftermath.add_area(*area),
                Action::EndEffect(node) => spawn::remove(self.graph, node),
                Action::Push { body, impulse } => {
                    let is_dynamic = |node| {
                        Body::of(node).is_some_and(|body| body.kind == RigidBodyType::Dynamic)
                    };
                    let carrier = ancestors(self.graph, body).find(|(_, node)| is_dynamic(node));
                    if let Some(carrier) = carrier.map(|(carrier, _)| carrier) {
                        apply_impulse(&mut self.graph[carrier], impulse);
                    }
                }
                Action::Effect { prefab, pose, field } => {
                    self.play_effect(&Some(prefab), pose, || field);
                }
                Action::Beam { source, look, strike, delay } => {
                    self.show_beam(source, look, strike, delay)
                }
                Action::Loop { sound, is_playing } => self.play_loop(sound, is_playing),
                Action::Warn { script, holder, problem } => self.warn(script, holder, problem),
                Action::HeldByCap => self.warn_of_rocket_cap(),
                Action::Ignited(_) | Action::Promise(_) => {}
            }
        }
    }
}

impl SceneHost<'_> {
    /// Lends an empty list of actions to `act`, and carries out what it adds.
    #[inline]
    pub fn acting<R>(&mut self, act: impl FnOnce(&mut Self, &mut Vec<Action>) -> R) -> R {
        let mut actions = std::mem::take(&mut self.battle.spare_actions);
        let result = act(self, &mut actions);
        if !actions.is_empty() {
            self.carry_out(&mut actions);
        }
        self.battle.spare_actions = actions;
        result
    }

    /// Tells the game of something that happens `delay` seconds into the step.
    pub fn emit(&mut self, delay: f32, kind: EventKind) {
        let into_tick = self.clock().seconds_into_tick();
        let battle = &mut *self.battle;
        battle.outbox.notices.push(Notice::Event { delay: into_tick + delay, kind });
        // The node that holds a victim's health hears of a blow and of a death too.
        let listeners = |victim| {
            let health_node = battle.battlefield.actors.get(victim).map(|actor| actor.health_node);
            std::iter::once(victim)
                .chain(health_node)
                .filter(|node| self.graph.is_valid_handle(*node))
        };
        match kind {
            EventKind::Damaged(damage) => {
                battle.progress.damage.push(damage);
                battle
                    .outbox
                    .notices
                    .extend(listeners(damage.victim).map(|node| Notice::Damage(node, damage)));
            }
            EventKind::Killed(died) => battle
                .outbox
                .notices
                .extend(listeners(died.victim).map(|node| Notice::Died(node, died))),
            _ => {}
        }
    }

    fn show_beam(
        &mut self,
        source: BeamSource,
        look: BeamLook,
        strike: Option<BeamStrike>,
        delay: f32,
    ) {
        let BeamSource { weapon, slot, muzzle, is_onward, space } = source;
        if let (Some(strike), true) = (strike, is_onward) {
            self.battle.particles.extend((weapon, slot), [strike.start, strike.position]);
            self.emit(delay, EventKind::Beam { beam: weapon, event: BeamEvent::WentOn(strike) });
            return;
        }
        let end = strike
            .map_or(StreakEnd::FlameTip(Vec3::zeros()), |strike| StreakEnd::World(strike.position));
        let streak = Streak {
            space,
            start: Vec3::zeros(),
            end,
            width: look.width,
            color: look.color,
            zigzag: look.zigzag,
            appearance: Default::default(),
        };
        self.battle.particles.show((weapon, slot), muzzle, streak, look.fade_time);
        let Some(strike) = strike else {
            return;
        };

        let beam = WeaponSlot { node: weapon, slot: slot as u32 };
        let battle = &mut *self.battle;
        if battle.progress.lit_beams.last() != Some(&beam) {
            battle.progress.lit_beams.push(beam);
            // Beams are shown in the same order in every step, so this search is short.
            match battle.memory.lit_beams.iter().rposition(|lit| *lit == beam) {
                Some(index) => {
                    battle.memory.lit_beams.remove(index);
                }
                None => {
                    self.emit(delay, EventKind::Beam { beam: weapon, event: BeamEvent::Started })
                }
            }
        }
        self.emit(delay, EventKind::Beam { beam: weapon, event: BeamEvent::Struck(strike) });
    }

    /// Announces the end of each beam that was shown in the last step and not in this one.
    pub(super) fn put_out_beams(&mut self) {
        let mut lit = std::mem::take(&mut self.battle.progress.lit_beams);
        lit.reverse();
        for beam in std::mem::replace(&mut self.battle.memory.lit_beams, lit).into_iter().rev() {
            self.emit(0.0, EventKind::Beam { beam: beam.node, event: BeamEvent::Stopped });
        }
    }

    /// Logs, once, that a shot was held back by a cap on rockets.
    #[cold]
    pub(super) fn warn_of_rocket_cap(&mut self) {
        let battle = &mut *self.battle;
        let incoming = &battle.battlefield.incoming;
        for (kind, cap, what, setter) in [
            (RocketKind::OnNode, incoming.caps.on_nodes, "rockets", "with_max_rockets"),
            (
                RocketKind::Batched,
                incoming.caps.batched,
                "batched rockets",
                "with_max_batched_rockets",
            ),
        ] {
            if incoming.room_for(kind) == 0
                && !std::mem::replace(&mut battle.outbox.has_been_full[kind as usize], true)
            {
                battle.outbox.warnings.push(format!(
                    "{cap} {what} are in flight, so no more are fired until some end. Check Firing \
                     > Interval and Motor > Lifetime, or raise HomingPlugin::{setter}."
                ));
            }
        }
    }
}

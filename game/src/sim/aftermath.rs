//! What hits leave behind: the statuses of their victims, and lasting areas.

use crate::{
    api::events::EventKind,
    settings::{hit::Stacking, name::Name, plain::Prefab},
    sim::{
        action::Action,
        battlefield::{actor::Actor, Battlefield},
        geometry::Vec3,
        hit::{
            area::PULSE_SECONDS,
            attack::{Area, Attack},
            line::HitSite,
        },
        node_map::{NodeHandle, NodeMap},
        prefab_field::PrefabField,
    },
};
use fyrox::core::visitor::prelude::*;

/// A status with less time left than this is over, whatever the rounding.
const SLACK: f32 = 1e-4;

/// The node that shows a status or an area. Only a scene uses this.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct ShownEffect {
    pub node: NodeHandle,
    pub until_replay: f32,
}

/// An effect that is to be shown in this tick.
pub struct EffectPlace<'a> {
    pub shown: &'a mut ShownEffect,
    pub prefab: &'a Prefab,
    pub field: PrefabField,
    pub position: Vec3,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
struct ActiveStatus {
    victim: NodeHandle,
    /// The latest hit that gave it, which has the status and is credited with the burn.
    attack: Attack,
    seconds_left: f32,
    /// Only whole stacks count. A stream adds parts of one.
    stacks: f32,
    /// Seconds of burning whose damage has yet to be dealt.
    unburnt: f32,
    shown: ShownEffect,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
struct ShownArea {
    area: Area,
    shown: ShownEffect,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Aftermath {
    /// Oldest first, as the areas are.
    statuses: Vec<ActiveStatus>,
    areas: Vec<ShownArea>,
    /// The places in `statuses` of each victim's.
    #[visit(skip)]
    by_victim: NodeMap<Vec<usize>>,
}

impl ActiveStatus {
    fn whole_stacks(&self) -> f32 {
        (self.stacks + SLACK).floor()
    }

    fn speed(&self) -> f32 {
        match self.attack.status_spec() {
            Some(status) if status.stun => 0.0,
            Some(status) => (1.0 - status.slow).powf(self.whole_stacks()),
            None => 1.0,
        }
    }

    fn name(&self) -> &'static str {
        Name::new(self.attack.status_spec().map_or("", |status| status.name.trim())).as_str()
    }

    /// False once the status is over.
    fn step(&mut self, battlefield: &Battlefield, actions: &mut Vec<Action>) -> bool {
        let victim = battlefield.actors.get(self.victim);
        let Some(victim) = victim.filter(|victim| victim.is_alive() && !victim.is_reborn) else {
            return false;
        };
        let dt = battlefield.clock.dt;
        self.unburnt += dt.min(self.seconds_left);
        self.seconds_left -= dt;
        let lasts = self.seconds_left > SLACK;
        if !lasts || self.unburnt >= PULSE_SECONDS - SLACK {
            self.burn(battlefield, victim, actions);
        }
        lasts
    }

    /// The fire is on the victim already, so no shield or hit box has a say.
    fn burn(&mut self, battlefield: &Battlefield, victim: &Actor, actions: &mut Vec<Action>) {
        let seconds = std::mem::take(&mut self.unburnt);
        let damage = self.attack.status_spec().map_or(0.0, |status| status.damage_per_second);
        if damage <= 0.0 {
            return;
        }
        let burn = Attack {
            damage: damage * self.whole_stacks(),
            seconds: Some(seconds),
            damage_type: Name::new(self.attack.status_type().unwrap_or_default()),
            extras: None,
            delay: 0.0,
            share: 1.0,
            ..self.attack.clone()
        };
        let site = HitSite { blast_share: Some(1.0), ..HitSite::on(victim, NodeHandle::NONE) };
        burn.strike(battlefield, &site, actions);
    }
}

impl Aftermath {
    pub fn is_empty(&self) -> bool {
        self.statuses.is_empty() && self.areas.is_empty()
    }

    pub fn add_area(&mut self, area: Area) {
        self.areas.push(ShownArea { area, shown: ShownEffect::default() });
    }

    /// Gives a victim an attack's status. Returns the event, if the victim did not have that one.
    pub fn afflict(
        &mut self,
        battlefield: &mut Battlefield,
        victim: NodeHandle,
        attack: &Attack,
    ) -> Option<EventKind> {
        let status = attack.status_spec()?;
        let own = self.by_victim.entry(victim, Vec::new);
        let is_same = |index: &&usize| self.statuses[**index].attack.status_spec() == Some(status);
        let mut event = None;
        if let Some(&index) = own.iter().find(is_same) {
            let active = &mut self.statuses[index];
            let hits = attack.seconds.unwrap_or(1.0).min(1.0);
            let most = status.max_stacks as f32;
            if status.stacking == Stacking::Extend {
                active.seconds_left =
                    (active.seconds_left + hits * status.duration).min(most * status.duration);
            } else if status.stacking == Stacking::Stack {
                active.stacks = (active.stacks + hits).min(most);
            }
            active.seconds_left = active.seconds_left.max(status.duration);
            active.attack = attack.clone();
        } else {
            let active = ActiveStatus {
                victim,
                attack: attack.clone(),
                seconds_left: status.duration,
                stacks: 1.0,
                ..ActiveStatus::default()
            };
            let shooter = attack.filter.shooter;
            event = Some(EventKind::StatusStarted { victim, shooter, status: active.name() });
            own.push(self.statuses.len());
            self.statuses.push(active);
        }
        let speed = own.iter().map(|index| self.statuses[*index].speed()).fold(1.0, f32::min);
        if speed < 1.0 {
            *battlefield.speeds.entry(victim, || 1.0) = speed;
        }
        event
    }

    /// Call once the battlefield has begun its step.
    pub fn step(&mut self, battlefield: &mut Battlefield, actions: &mut Vec<Action>) {
        if self.is_empty() {
            return;
        }
        self.statuses.retain_mut(|active| {
            let lasts = active.step(battlefield, actions);
            if !lasts {
                let kind = EventKind::StatusEnded { victim: active.victim, status: active.name() };
                actions.push(Action::Event { delay: 0.0, kind });
                actions.push(Action::EndEffect(active.shown.node));
            }
            lasts
        });
        self.areas.retain_mut(|ShownArea { area, shown }| {
            let lasts = area.step(battlefield, actions);
            if !lasts {
                actions.push(Action::EndEffect(shown.node));
            }
            lasts
        });
        self.publish(battlefield);
    }

    /// Tells a battlefield who is slowed. Call it after loading too.
    pub fn publish(&mut self, battlefield: &mut Battlefield) {
        self.by_victim.retain(|_, _| false);
        battlefield.speeds.retain(|_, _| false);
        for (index, active) in self.statuses.iter().enumerate() {
            self.by_victim.entry(active.victim, Vec::new).push(index);
            if active.speed() < 1.0 {
                let speed = battlefield.speeds.entry(active.victim, || 1.0);
                *speed = speed.min(active.speed());
            }
        }
    }

    pub fn effects(&mut self, battlefield: &Battlefield) -> Vec<EffectPlace<'_>> {
        let field = |script, attack: &Attack| PrefabField {
            script,
            holder: attack.launcher.into(),
            label: "Effect",
        };
        let statuses = self.statuses.iter_mut().filter_map(|active| {
            Some(EffectPlace {
                position: battlefield.actors.get(active.victim)?.motion.position,
                prefab: active.attack.status_spec()?.effect.as_ref()?,
                field: field("StatusEffect of", &active.attack),
                shown: &mut active.shown,
            })
        });
        let areas = self.areas.iter_mut().filter_map(|ShownArea { area, shown }| {
            let field = field("LastingArea of", &area.attack);
            Some(EffectPlace { position: area.centre, prefab: area.effect.as_ref()?, field, shown })
        });
        statuses.chain(areas).collect()
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        for shown in &mut self.areas {
            shown.area.centre += offset;
        }
    }
}

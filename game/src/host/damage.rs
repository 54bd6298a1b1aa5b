//! Takes damage from Health scripts and from rockets, and deals with the dead.

use super::{battle::Role, outbox::Notice, scene_host::SceneHost};
use crate::{
    api::{
        events::EventKind,
        messages::{Damage, Died},
    },
    scene::{
        pose::{subtree, world_position},
        spawn,
    },
    scripts::{
        health::{take_damage, Health},
        patrol::Patrol,
        rocket::fields::Rocket,
        route::Route,
        script::HomingScript,
    },
    sim::{
        battlefield::Battlefield,
        geometry::{is_finite, Pose},
        node_map::{is_batched, NodeHandle},
        prefab_field::PrefabField,
    },
    workarounds::restored_prefab_parts::instance_above,
};
use fyrox::graph::SceneGraph;

impl SceneHost<'_> {
    /// Takes all the damage that has been dealt since the last call.
    pub fn take_damage(&mut self) {
        let mut blows = std::mem::take(&mut self.battle.progress.damage);
        for blow in blows.drain(..) {
            let victim = self.graph.try_get_node(blow.victim);
            if is_batched(blow.victim) || victim.is_ok_and(|node| node.has_script::<Rocket>()) {
                self.hurt_rocket(&blow);
            } else {
                self.hurt(&blow);
            }
        }
        blows.append(&mut self.battle.progress.damage);
        self.battle.progress.damage = blows;
    }

    /// Takes in a `Damage` message that the game has sent to a node.
    pub(super) fn hear_damage(&mut self, node: NodeHandle, damage: Damage) {
        let damage = Damage { victim: self.victim_served_by(node), delay: 0.0, ..damage };
        if !damage.amount.is_nan() {
            self.battle
                .outbox
                .notices
                .push(Notice::Event { delay: 0.0, kind: EventKind::Damaged(damage) });
            self.battle.progress.damage.push(damage);
        }
    }

    /// A Health script may be on a child of the target that it serves.
    fn victim_served_by(&self, holder: NodeHandle) -> NodeHandle {
        let parent = self.graph[holder].parent();
        let serves_parent = self
            .battle
            .battlefield
            .actors
            .get(parent)
            .is_some_and(|actor| actor.health_node == holder);
        if serves_parent {
            parent
        } else {
            holder
        }
    }

    fn hurt(&mut self, blow: &Damage) {
        let actor = self.battle.battlefield.actors.get(blow.victim);
        let holder = actor
            .map(|actor| actor.health_node)
            .filter(|node| node.is_some())
            .unwrap_or(blow.victim);
        let health = self
            .graph
            .try_get_node_mut(holder)
            .ok()
            .and_then(|node| node.try_get_script_mut::<Health>());
        let Some(health) = health else {
            let battlefield = &mut self.battle.battlefield;
            if let Some(actor) = battlefield.actors.get(blow.victim) {
                battlefield.incoming.uptake.note_damage(actor, blow.amount);
            }
            if !self.clock().is_last_step_of_tick() {
                *self.battle.progress.unreported_damage.entry(blow.victim, || 0.0) += blow.amount;
            }
            return;
        };
        let is_killed = take_damage(health, blow.amount);
        if let Some(actor) = self.battle.battlefield.actors.get_mut(blow.victim) {
            actor.info.health = Some(health.current());
        }
        if is_killed {
            self.kill(holder, *blow);
        }
    }

    /// A game hears of damage only after the tick. Until then its own health is taken to have lost what
    /// it usually does.
    pub(super) fn allow_for_unreported_damage(&mut self) {
        let battle = &mut *self.battle;
        for (victim, amount) in battle.progress.unreported_damage.iter() {
            let Battlefield { actors, incoming, .. } = &battle.battlefield;
            let share = actors.get(victim).map_or(0.0, |actor| incoming.uptake.share_of(actor));
            if let Some(health) = battle
                .battlefield
                .actors
                .get_mut(victim)
                .and_then(|actor| actor.info.health.as_mut())
            {
                *health -= amount * share;
            }
        }
    }

    /// `holder` is the node of the Health script.
    fn kill(&mut self, holder: NodeHandle, blow: Damage) -> Option<()> {
        let victim = self.victim_served_by(holder);
        let health = self.graph[holder].try_get_script_mut::<Health>()?;
        health.is_alive = false;
        health.is_dying = *health.remove_on_death;
        let effect = (*health.death_effect).clone();
        if health.is_dying {
            self.battle.progress.new_corpses.push(victim);
            let battlefield = &mut self.battle.battlefield;
            for collider in
                battlefield.actors.get(victim).into_iter().flat_map(|actor| &actor.colliders)
            {
                battlefield.colliders.remove(*collider);
            }
        }

        let position = Some(world_position(self.graph, victim))
            .filter(|position| is_finite(*position))
            .unwrap_or_default();
        let field =
            || PrefabField { script: Health::NAME, holder: holder.into(), label: "Death Effect" };
        self.play_effect(&effect, Pose::upright(position), field);
        self.emit(blow.delay, EventKind::Killed(Died { victim, position, blow }));
        Some(())
    }

    /// Removes the nodes that died in the last tick, and kills those whose Max has been lowered too far.
    pub(super) fn tend_the_dying(&mut self) {
        for holder in std::mem::take(&mut self.battle.progress.ailing) {
            let Some(health) = self
                .graph
                .try_get_node(holder)
                .ok()
                .and_then(|node| node.try_get_script::<Health>())
            else {
                continue;
            };
            let victim = self.victim_served_by(holder);
            if health.is_dying && !self.battle.progress.new_corpses.contains(&victim) {
                self.remove_from_battle(victim);
            } else if health.is_alive && health.current() <= 0.0 {
                self.kill(holder, Damage { victim: holder, ..Damage::new(0.0) });
            }
        }
    }

    /// A corpse must stay until its scripts have heard of its death, but takes no part in the later steps
    /// of the tick.
    pub(super) fn hide_corpses(&mut self) {
        let progress = &mut self.battle.progress;
        for &corpse in &progress.new_corpses {
            if self
                .graph
                .try_get_node_mut(corpse)
                .is_ok_and(|node| node.is_enabled() && node.set_enabled(false))
            {
                progress.hidden_corpses.push(corpse);
            }
        }
    }

    pub(super) fn reveal_corpses(&mut self) {
        for corpse in self.battle.progress.hidden_corpses.drain(..) {
            if let Ok(node) = self.graph.try_get_node_mut(corpse) {
                node.set_enabled(true);
            }
        }
    }

    /// Removes an enemy. A patrol that came in a prefab with its own route takes that along, unless
    /// anything else is left there or walks it.
    pub(super) fn remove_from_battle(&mut self, node: NodeHandle) {
        let is_patrol = subtree(self.graph, node).any(|(_, part)| part.has_script::<Patrol>());
        let instance = if is_patrol { instance_above(self.graph, node) } else { None };
        spawn::remove(self.graph, node);
        let Some(instance) = instance.filter(|instance| self.graph.is_valid_handle(*instance))
        else {
            return;
        };
        let mut routes = Vec::new();
        let is_inert = subtree(self.graph, instance).all(|(handle, part)| {
            if part.has_script::<Route>() {
                routes.push(handle);
            }
            part.is_pivot()
                && part.scripts().filter(|script| script.cast::<Route>().is_some()).count()
                    == part.script_count()
        });
        let mut is_walked = false;
        if is_inert {
            let mut patrols = Vec::new();
            self.battle.roll_mut(Role::Patrol).list(&mut patrols);
            let scripts = patrols.iter().filter_map(|patrol| {
                self.graph.try_get_node(*patrol).ok()?.try_get_script::<Patrol>()
            });
            is_walked = scripts.map(Patrol::route_node).any(|route| routes.contains(&route));
        }
        if is_inert && !is_walked {
            spawn::remove(self.graph, instance);
        }
    }

    /// Tells each target whose danger has changed, in the order in which they joined the battle.
    pub(super) fn announce_threats(&mut self) {
        let mut changes = self.battle.battlefield.incoming.take_threat_changes();
        let actors = &self.battle.battlefield.actors;
        changes.sort_by_key(|change| {
            (actors.get(change.target).map(|actor| actor.rank), change.target)
        });
        for change in changes {
            self.battle.outbox.notices.push(Notice::Threat(change.target, change.threat));
            if change.is_news {
                self.emit(
                    0.0,
                    EventKind::Threatened { target: change.target, threat: change.threat },
                );
            }
        }
    }
}

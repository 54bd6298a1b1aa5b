//! Finds the nodes that have joined the battle or have changed, and reads the scene into the battlefield.

use super::{battle::Role, scene_host::SceneHost};
use crate::{
    scene::{
        area::Area,
        index::SceneIndex,
        observer::{Observer, Refresh},
        pose::ancestors,
    },
    scripts::{
        aura::Aura,
        boundary::Boundary,
        burst::Burst,
        decoy::Decoy,
        describe::describe,
        dispenser::Dispenser,
        flame::Flame,
        laser_sight::LaserSight,
        lock_on::LockOn,
        patrol::Patrol,
        puff::Puff,
        regeneration::Regeneration,
        rocket::fields::Rocket,
        surface_effects::Scorch,
        tint::Tint,
        trail::Trail,
        turret::fields::Turret,
        waves::{Spawner, Waves},
        weapon::{as_weapon, turret_above},
    },
    settings::{name::Name, side::Side},
    sim::{clock::Clock, node_map::NodeHandle},
    workarounds::unsaved_instance_pose::keep_pose_in_saves,
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::event::GraphEvent, node::Node},
    script::Script,
};
use std::any::Any;

/// A script's role, and the side whose Enemy Tag it needs to have watched.
fn role_of(script: &Script) -> Option<(Role, Option<&Side>)> {
    let any = &**script as &dyn Any;
    let is_show = || {
        any.is::<Trail>()
            || any.is::<Flame>()
            || any.is::<Burst>()
            || any.is::<Puff>()
            || any.is::<Scorch>()
            || any.is::<LaserSight>()
    };
    Some(if let Some(rocket) = any.downcast_ref::<Rocket>() {
        (Role::Rocket, Some(&rocket.side))
    } else if is_show() {
        (Role::Show, None)
    } else if let Some(turret) = any.downcast_ref::<Turret>() {
        (Role::Turret, Some(&turret.side))
    } else if let Some(aura) = any.downcast_ref::<Aura>() {
        (Role::Aura, Some(&aura.side))
    } else if any.is::<Regeneration>() {
        (Role::Regeneration, None)
    } else if any.is::<Boundary>() {
        (Role::Boundary, None)
    } else if any.is::<Spawner>() || any.is::<Waves>() {
        (Role::Spawner, None)
    } else if any.is::<Patrol>() {
        (Role::Patrol, None)
    } else if any.is::<LockOn>() {
        (Role::LockOn, None)
    } else if any.is::<Dispenser>() {
        (Role::Dispenser, None)
    } else if any.is::<Decoy>() {
        (Role::Decoy, None)
    } else {
        (Role::LoneWeapon, as_weapon(script)?.mounting().side)
    })
}

fn watch_enemy_tag(index: &mut SceneIndex, side: Option<&Side>) {
    index.watch_tag(side.map(|side| Name::new(&side.enemy_tag)).unwrap_or_default());
}

/// Makes nodes count as targets if they have the Enemy Tag of any script on this one.
pub fn watch_enemy_tags(index: &mut SceneIndex, node: &Node) {
    for (_, side) in node.scripts().filter_map(role_of) {
        watch_enemy_tag(index, side);
    }
}

impl SceneHost<'_> {
    /// Takes in the nodes that have been added to the graph.
    pub(super) fn read_graph_events(&mut self) {
        let battle = &mut *self.battle;
        for event in battle.graph_events.iter().flat_map(|events| events.try_iter()) {
            if let GraphEvent::Added(handle) = event {
                battle.index.note_changed(handle);
                let has_scripts =
                    self.graph.try_get_node(handle).is_ok_and(|node| node.script_count() > 0);
                battle.progress.has_unstarted_scripts |= has_scripts;
            }
        }
    }

    /// Enrols the nodes that are new. With `scans`, also those whose tag, parent or scripts have changed,
    /// which takes a look at every node. True if there were any.
    pub fn discover(&mut self, mut scans: bool) -> bool {
        self.read_graph_events();
        let mut has_found = false;
        // Enrolling a shooter may make nodes with another tag into targets.
        while scans || self.battle.index.has_news() {
            let mut changed = Vec::new();
            self.with_index(self.clock(), |index, refresh| {
                index.discover(refresh, scans, &mut changed)
            });
            has_found |= !changed.is_empty();
            for node in changed {
                self.enrol(node);
            }
            scans = false;
        }
        self.battle.is_fresh &= !has_found;
        has_found
    }

    fn enrol(&mut self, handle: NodeHandle) {
        let Ok(node) = self.graph.try_get_node(handle) else {
            return;
        };
        let mut roles = [false; Role::ALL.len()];
        for (role, side) in node.scripts().filter_map(role_of) {
            roles[role as usize] = true;
            watch_enemy_tag(&mut self.battle.index, side);
        }
        if roles[Role::LoneWeapon as usize] || roles[Role::Turret as usize] {
            let turret = turret_above(self.graph, handle);
            roles[Role::LoneWeapon as usize] = turret.is_none();
            self.battle.racks.remove(turret.unwrap_or(handle));
        }
        let original = node
            .try_get_script::<Turret>()
            .map(|turret| turret.home)
            .filter(|home| !self.graph.is_valid_handle(*home));
        if let Some(original) = original {
            self.battle.roll_mut(Role::Turret).replace(original, handle);
        }
        if roles[Role::Rocket as usize]
            && self.battle.roll(Role::Rocket).serial_of(handle).is_none()
        {
            let is_new = node.try_get_script::<Rocket>().is_some_and(|rocket| rocket.live.is_new());
            if is_new {
                self.battle.memory.new_rockets.push(handle);
            }
        }

        if self.graph[handle].has_script::<Burst>() || self.graph[handle].has_script::<Puff>() {
            self.adopt_effect(handle);
        }

        if self.graph[handle].has_script::<Tint>() {
            self.battle.tints.entry(handle, || ());
        }
        self.adopt_sound(handle);

        let mut can_be_missed = self.battle.battlefield.actors.get(handle).is_some();
        for role in Role::ALL {
            if roles[role as usize] {
                self.battle.roll_mut(role).enrol(handle);
                can_be_missed |= role != Role::Show;
            } else if self.battle.roll(role).serial_of(handle).is_some() {
                self.dismiss(role, handle);
            }
        }
        if self.graph[handle].is_resource_instance_root() {
            keep_pose_in_saves(&mut self.graph[handle]);
        } else if can_be_missed {
            self.battle.memory.prefab_parts.watch(self.graph, handle);
        }
    }

    /// Makes an effect that the game has placed keep to the game's time, as those that the library plays do.
    fn adopt_effect(&mut self, part: NodeHandle) {
        let mut family = ancestors(self.graph, part);
        let Some((effect, _)) = family.find(|(_, node)| node.lifetime().is_some()) else {
            return;
        };
        let effects = &mut self.battle.memory.effects;
        // One that the library has just played is near the end.
        if !effects.iter().rev().any(|known| *known == effect) {
            effects.push(effect);
        }
    }

    /// Forgets that a node has a role.
    #[cold]
    pub(super) fn dismiss(&mut self, role: Role, node: NodeHandle) {
        let battle = &mut *self.battle;
        battle.roll_mut(role).remove(node);
        match role {
            Role::Turret | Role::LoneWeapon => {
                battle.racks.remove(node);
                battle.memory.mounts.remove(node);
            }
            Role::Patrol | Role::Rocket | Role::Decoy => {
                battle.driven.remove(node);
            }
            Role::LockOn
            | Role::Dispenser
            | Role::Show
            | Role::Aura
            | Role::Regeneration
            | Role::Spawner
            | Role::Boundary => {}
        }
        // A node that was only taken out of the graph comes back unchanged.
        battle.index.forget(node);
    }

    pub(super) fn with_index(
        &mut self,
        clock: Clock,
        act: impl FnOnce(&mut SceneIndex, &mut Refresh),
    ) {
        let battle = &mut *self.battle;
        let observer = Observer { graph: self.graph, clock, driven: &battle.driven };
        act(
            &mut battle.index,
            &mut Refresh { observer, describe, battlefield: &mut battle.battlefield },
        );
    }

    pub(super) fn read_idle_scenery(&mut self, clock: Clock, area: &Area) {
        self.with_index(clock, |index, refresh| {
            if index.read_idle(refresh, area) {
                refresh.battlefield.commit();
            }
        });
    }

    /// Makes the battlefield show the targets as they are now, for a question that is asked between steps.
    pub fn look(&mut self) {
        if self.battle.progress.is_mid_tick() {
            return;
        }
        self.discover(false);
        if !self.battle.is_fresh {
            self.peek();
        }
    }

    /// The same with all the scenery, which in a large level costs more.
    pub fn look_at_scenery(&mut self) {
        self.look();
        if !self.battle.progress.is_mid_tick() {
            self.peek_at_scenery();
        }
    }

    fn timeless_clock(&self) -> Clock {
        Clock { dt: 0.0, substep: 0, ..self.clock() }
    }

    /// Adds the idle scenery to the last peek.
    pub(super) fn peek_at_scenery(&mut self) {
        if !std::mem::replace(&mut self.battle.is_scenery_fresh, true) {
            self.read_idle_scenery(self.timeless_clock(), &Area::everywhere());
        }
    }

    /// Reads all but the idle scenery with no time passing, which changes nothing that a later step depends on.
    pub(super) fn peek(&mut self) {
        self.with_index(self.timeless_clock(), |index, refresh| {
            index.read_routes(refresh);
            index.read_active(refresh);
        });
        let battle = &mut *self.battle;
        battle.batch.place_targets(&mut battle.battlefield);
        battle.battlefield.commit();
        battle.is_fresh = true;
        battle.is_scenery_fresh = false;
    }
}

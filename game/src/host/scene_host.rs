//! A scene and its battle, held together. The other files of this folder add what it can do.

use super::battle::{Role, SceneBattle};
use crate::{
    scene::{
        observer::Observer,
        pose::{is_active, name_of},
        prefetch::prefetch_scripts,
        spawn::PrefabFault,
    },
    scripts::{launcher::weapon::loaded_rocket, problems, script::HomingScript},
    sim::{
        action::BattleView,
        battlefield::Battlefield,
        clock::Clock,
        node_map::NodeHandle,
        prefab_field::{Holder, PrefabField},
        prefetch::fetch,
        tracking::Sighting,
    },
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    scene::graph::Graph,
    script::{Script, ScriptTrait},
};
use std::fmt::Display;

/// This many nodes are still in the cache from the last tick, so asking for them early would only cost.
const NODES_IN_CACHE: usize = 1024;

pub struct SceneHost<'a> {
    pub graph: &'a mut Graph,
    pub battle: &'a mut SceneBattle,
    /// Lets a message name a prefab's file.
    pub resources: Option<&'a ResourceManager>,
}

/// Fills a script's slot while the script is out of its node. Having no size, it is never allocated.
#[derive(Debug, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e4ff")]
struct PlaceholderScript {}

impl ScriptTrait for PlaceholderScript {}

pub fn placeholder_script() -> Script {
    Script::new(PlaceholderScript {})
}

impl BattleView for SceneHost<'_> {
    #[inline]
    fn battlefield(&self) -> &Battlefield {
        &self.battle.battlefield
    }

    fn locate(&self, node: NodeHandle) -> Option<Sighting> {
        self.observer().locate(node)
    }
}

impl SceneHost<'_> {
    #[inline]
    pub fn clock(&self) -> Clock {
        self.battle.battlefield.clock
    }

    #[inline]
    pub fn observer(&self) -> Observer<'_> {
        Observer { graph: self.graph, clock: self.clock(), driven: &self.battle.driven }
    }

    /// Whether a node's scripts are to run: the engine has them enabled, and the node has not died in
    /// an earlier step of this tick.
    #[inline]
    pub fn is_running(&self, node: NodeHandle) -> bool {
        self.graph.try_get_node(node).is_ok_and(|node| node.is_globally_enabled())
            && (self.battle.progress.hidden_corpses.is_empty() || is_active(self.graph, node))
    }

    /// Calls `act` for each running node of a role, oldest first.
    #[inline]
    pub fn for_each(&mut self, role: Role, mut act: impl FnMut(&mut Self, NodeHandle)) {
        self.for_each_enrolled(role, |host, node| {
            if host.is_running(node) {
                act(host, node);
            }
        });
    }

    /// As [`for_each`](Self::for_each), and for disabled nodes too.
    #[inline]
    pub fn for_each_enrolled(&mut self, role: Role, mut act: impl FnMut(&mut Self, NodeHandle)) {
        if self.battle.roll(role).is_empty() {
            return;
        }
        let mut nodes = std::mem::take(&mut self.battle.spare_nodes);
        self.battle.roll_mut(role).list(&mut nodes);
        let is_large = self.is_larger_than_cache();
        for (index, &node) in nodes.iter().enumerate() {
            if is_large {
                self.prefetch(role, &nodes[index..]);
            }
            if self.graph.is_valid_handle(node) {
                act(self, node);
            } else {
                self.dismiss(role, node);
            }
        }
        self.battle.spare_nodes = nodes;
    }

    fn is_larger_than_cache(&self) -> bool {
        self.graph.capacity() as usize + self.battle.batch.rockets.len() / 4 > NODES_IN_CACHE
    }

    /// `coming` starts with the node that is stepped now.
    #[inline]
    fn prefetch(&self, role: Role, coming: &[NodeHandle]) {
        prefetch_scripts(self.graph, |places| coming.get(places).copied());
        let Some(&node) = coming.get(3) else {
            return;
        };
        match role {
            Role::Turret | Role::LoneWeapon => {
                self.battle.racks.get(node).inspect(|rack| fetch(&rack.weapons[..]));
                self.battle.memory.mounts.get(node).map(fetch);
                let next = self.graph.try_get_node(coming[1]).ok();
                next.and_then(|next| loaded_rocket(next.try_get_script()?)).map(fetch);
            }
            Role::Show => {
                self.battle.node_trails.ribbons_of(node).for_each(fetch);
                self.battle.particles.streaks_of(node).for_each(fetch);
                self.battle.node_trails.latest_points_of(coming[1]).for_each(fetch);
            }
            _ => {}
        }
    }

    /// Takes the script in a slot out of its node while `act` runs, so that both it and the scene can be
    /// changed. `act` must not remove the node. None if the script is no `T`.
    #[inline]
    pub fn lend_slot<T: ScriptTrait, R>(
        &mut self,
        node: NodeHandle,
        slot: usize,
        act: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> Option<R> {
        let place = self.graph.try_get_node_mut(node).ok()?.script_mut(slot)?;
        let mut script = std::mem::replace(place, placeholder_script());
        let result = script.cast_mut().map(|script| act(script, self));
        if let Some(place) = self.graph[node].script_mut(slot) {
            *place = script;
        }
        result
    }

    /// Lends a node's first script of a kind.
    #[inline]
    pub fn lend<T: ScriptTrait, R>(
        &mut self,
        node: NodeHandle,
        act: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> Option<R> {
        let holder = self.graph.try_get_node(node).ok()?;
        let is_wanted =
            |slot: &usize| holder.script(*slot).is_some_and(|script| script.cast::<T>().is_some());
        let slot = (0..holder.script_count()).find(is_wanted)?;
        self.lend_slot(node, slot, act)
    }

    /// Lends each of a node's scripts of a kind in turn, repaired.
    #[inline]
    pub fn lend_each<T: HomingScript>(
        &mut self,
        node: NodeHandle,
        mut act: impl FnMut(&mut T, &mut Self),
    ) {
        for slot in 0..self.graph[node].script_count() {
            self.lend_slot(node, slot, |script, host| {
                host.repair(script, node);
                act(script, host);
            });
        }
    }

    /// Brings a script's settings within their bounds, and logs any that were not.
    #[inline]
    pub fn repair<T: HomingScript>(&mut self, script: &mut T, node: NodeHandle) {
        script.repair("", &mut |fault| self.warn(T::NAME, node, fault));
    }

    /// Logs a problem with the script called `script`, once.
    #[cold]
    pub fn warn(&mut self, script: &str, holder: impl Into<Holder>, problem: impl Display) {
        let message = match holder.into() {
            Holder::Node(node) => problems::message(script, name_of(self.graph, node), problem),
            Holder::Named(name) => problems::message(script, &name, problem),
        };
        self.battle.outbox.warnings.push(message);
    }

    /// Logs a prefab field that cannot be used, unless the prefab is only still loading.
    pub fn warn_of_prefab(&mut self, field: PrefabField, fault: PrefabFault) {
        if fault != PrefabFault::Loading {
            self.warn(field.script, field.holder, format_args!("{} {fault}", field.label));
        }
    }
}

//! Armour against a damage type that no weapon deals, which is most likely misspelt.

use super::{
    audit::Audit,
    finding::Code,
    prefabs::{copy_of, named_prefabs},
};
use crate::fields::script_name;
use fyrox::{resource::model::ModelResource, scene::graph::Graph};
use fyrox_homing::{
    internal::{as_weapon, prefab_name, resolved, subtree, NodeHandle},
    Armour, Aura, Beam, Launcher, Rocket, Stat, StatusEffect, Turret, Upgrades,
};
use std::collections::BTreeSet;

/// What a scene holds, with the prefabs that its scripts name, and theirs in turn.
#[derive(Default)]
struct Census {
    has_weapon: bool,
    /// In lower case.
    dealt: BTreeSet<String>,
    /// Each type, with the node of the scene that leads to it and the prefab that holds it, if any.
    resisted: Vec<(String, NodeHandle, Option<ModelResource>)>,
    prefabs: Vec<ModelResource>,
}

fn folded(damage_type: &str) -> String {
    damage_type.trim().to_lowercase()
}

impl Census {
    /// `origin` is the scene's node that names this prefab.
    fn take(
        &mut self,
        graph: &Graph,
        root: NodeHandle,
        origin: Option<(NodeHandle, &ModelResource)>,
    ) {
        for (node, holder) in subtree(graph, root).filter(|(_, node)| node.script_count() > 0) {
            let blamed = origin.map_or(node, |(blamed, _)| blamed);
            self.note_dealt(graph, node);
            for resistance in
                resolved::<Armour>(graph, node).iter().flat_map(|armour| armour.resistances.iter())
            {
                let prefab = origin.map(|(_, prefab)| prefab.clone());
                self.resisted.push((resistance.damage_type.clone(), blamed, prefab));
            }
            for (_, prefab) in holder.scripts().flat_map(named_prefabs) {
                if !self.prefabs.contains(&prefab) {
                    self.prefabs.push(prefab.clone());
                    if let Some(scene) = copy_of(&prefab) {
                        self.take(&scene.graph, scene.graph.get_root(), Some((blamed, &prefab)));
                    }
                }
            }
        }
    }

    fn note_dealt(&mut self, graph: &Graph, node: NodeHandle) {
        let mut types = Vec::new();
        let mut modifiers = Vec::new();
        if let Some(rocket) = resolved::<Rocket>(graph, node) {
            types.push((*rocket.warhead.damage_type).clone());
        }
        if let Some(status) = resolved::<StatusEffect>(graph, node) {
            types.push((*status.damage_type).clone());
        }
        if let Some(beam) = resolved::<Beam>(graph, node) {
            types.push((*beam.damage_type).clone());
            modifiers.extend_from_slice(&beam.modifiers);
        }
        if let Some(aura) = resolved::<Aura>(graph, node) {
            types.push((*aura.damage_type).clone());
            modifiers.extend_from_slice(&aura.modifiers);
        }
        if let Some(launcher) = resolved::<Launcher>(graph, node) {
            modifiers.extend_from_slice(&launcher.modifiers);
        }
        if let Some(turret) = resolved::<Turret>(graph, node) {
            modifiers.extend_from_slice(&turret.modifiers);
        }
        if let Some(upgrades) = resolved::<Upgrades>(graph, node) {
            modifiers.extend(upgrades.levels.iter().flat_map(|level| level.modifiers.clone()));
        }
        for script in graph[node].scripts() {
            let weapon = as_weapon(script);
            self.has_weapon |= weapon.is_some();
            let own = weapon.filter(|_| script_name(script).is_none());
            types.extend(own.map(|weapon| weapon.stats().damage_type().to_owned()));
        }
        modifiers.retain(|modifier| modifier.stat == Stat::DamageType);
        types.extend(modifiers.into_iter().map(|modifier| modifier.damage_type));
        self.dealt.extend(types.iter().map(|name| folded(name)).filter(|name| !name.is_empty()));
    }
}

impl Audit<'_> {
    pub(super) fn damage_types(&mut self) {
        let mut census = Census::default();
        census.take(self.graph, self.root, None);
        // An enemy's own prefab has no weapon to compare with.
        if !census.has_weapon {
            return;
        }
        let mut reported = BTreeSet::new();
        for (typed, node, prefab) in &census.resisted {
            let name = folded(typed);
            if name.is_empty() || census.dealt.contains(&name) || !reported.insert(name.clone()) {
                continue;
            }
            let nearest =
                census.dealt.iter().min_by_key(|dealt| strsim::damerau_levenshtein(dealt, &name));
            let remedy = match nearest {
                Some(nearest) => format!("The nearest that one deals is \"{nearest}\". Type that, or give a weapon this Damage Type."),
                None => "None has a Damage Type at all. Give one this type.".to_owned(),
            };
            let place = prefab
                .as_ref()
                .map(|prefab| format!("in {}, ", prefab_name(prefab, Some(self.resources))));
            let problem = format!(
                "{}Resistances names \"{typed}\", which no weapon here deals, so it does nothing. {remedy}",
                place.unwrap_or_default()
            );
            self.report(
                Code::UnknownDamageType,
                (if prefab.is_some() { "Node" } else { "Armour" }, *node),
                problem,
            );
        }
    }
}

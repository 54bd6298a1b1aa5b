//! The specs of the rockets that a battle launches, each read once and shared.

use super::prefab::RocketPrefab;
use crate::{
    scene::spawn::PrefabFault,
    scripts::{
        prelude::*,
        registry::{for_each_script, ForEachScript},
        script::{bad_values, HomingScript},
    },
    settings::{name::Name, side::KindsSpec},
    sim::{
        battlefield::incoming::RocketKind,
        modifiers::ModifierStack,
        rocket::spec::{Loadout, RocketSpec},
    },
    workarounds::prefab_revision::PrefabRevision,
};
use fyrox::{asset::manager::ResourceManager, fxhash::FxHashMap};
use std::{collections::VecDeque, sync::Arc};

/// A game that gives each shot its own damage, or makes prefabs as it runs, must not fill memory.
const MAX_PREFABS: usize = 64;
const MAX_LOADOUTS: usize = 256;
const MAX_READ_FROM_NODES: usize = 16;

#[derive(PartialEq, Eq, Hash)]
struct LoadoutKey {
    enemy_tag: Option<Name>,
    kinds: Option<KindsSpec>,
    overrides: [Option<u32>; 3],
    modifiers: ModifierStack,
    avoids_overkill: bool,
}

impl From<&Loadout> for LoadoutKey {
    fn from(loadout: &Loadout) -> Self {
        let Loadout { enemy_tag, kinds, damage, speed, turn_rate, avoids_overkill, .. } = *loadout;
        let overrides = [damage, speed, turn_rate].map(|value| value.map(f32::to_bits));
        Self { enemy_tag, kinds, overrides, modifiers: loadout.modifiers.clone(), avoids_overkill }
    }
}

struct CachedSpecs {
    prefab: RocketPrefab,
    specs: FxHashMap<LoadoutKey, Arc<RocketSpec>>,
}

#[derive(Default)]
#[allow(missing_docs)]
pub struct SpecCache {
    by_revision: FxHashMap<PrefabRevision, CachedSpecs>,
    /// The latest that were read from a rocket's own node.
    read_from_nodes: VecDeque<Arc<RocketSpec>>,
    /// A message for each thing that was found wrong, for the owner to take.
    pub problems: Vec<String>,
}

impl SpecCache {
    /// Shares a spec that was read from a node with like rockets. Thousands that were placed, edited or loaded would
    /// otherwise each fetch their own from memory in every step.
    pub fn share(&mut self, mut spec: RocketSpec) -> Arc<RocketSpec> {
        spec.source.node = NodeHandle::NONE;
        if let Some(known) = self.read_from_nodes.iter().find(|known| ***known == spec) {
            return known.clone();
        }
        let spec = Arc::new(spec);
        self.read_from_nodes.truncate(MAX_READ_FROM_NODES - 1);
        self.read_from_nodes.push_front(spec.clone());
        spec
    }

    /// The spec of a prefab's rocket as one shooter fires it, and the prefab as it was read.
    pub fn get(
        &mut self,
        prefab: &ModelResource,
        loadout: &Loadout,
        resources: Option<&ResourceManager>,
    ) -> Result<(Arc<RocketSpec>, &RocketPrefab), PrefabFault> {
        let revision = PrefabRevision::of(prefab);
        let mut key = revision.unwrap_or_default();
        if !self.by_revision.get(&key).is_some_and(|entry| entry.prefab.is_current(revision)) {
            key = self.read(prefab, resources)?;
        }
        let entry = self.by_revision.get_mut(&key).ok_or(PrefabFault::Loading)?;
        if entry.specs.len() >= MAX_LOADOUTS {
            entry.specs.clear();
        }
        let make = || Arc::new(entry.prefab.spec_with(loadout, &mut self.problems));
        Ok((entry.specs.entry(loadout.into()).or_insert_with(make).clone(), &entry.prefab))
    }

    #[cold]
    fn read(
        &mut self,
        resource: &ModelResource,
        resources: Option<&ResourceManager>,
    ) -> Result<PrefabRevision, PrefabFault> {
        let prefab = RocketPrefab::read(&Some(resource.clone()), resources)?;
        self.problems.extend(prefab.problems.iter().cloned());
        if prefab.spec.source.kind == RocketKind::Batched {
            if let Some(model) = resource.data_ref().as_loaded_ref() {
                self.problems.extend(bad_values_in(&model.get_scene().graph));
            }
        }
        if self.by_revision.len() >= MAX_PREFABS {
            self.by_revision.clear();
        }
        let revision = prefab.spec.source.revision;
        self.by_revision.insert(revision, CachedSpecs { prefab, specs: FxHashMap::default() });
        Ok(revision)
    }
}

/// A message for each value that is out of bounds in a batched prefab, whose scripts never start and so
/// cannot log these themselves.
pub fn bad_values_in(prefab: &Graph) -> Vec<String> {
    struct BadValueCollector<'a> {
        prefab: &'a Graph,
        messages: Vec<String>,
    }
    impl ForEachScript for BadValueCollector<'_> {
        fn visit<T: HomingScript>(&mut self) {
            self.messages.extend(bad_values::<T>(self.prefab));
        }
    }
    let mut collector = BadValueCollector { prefab, messages: Vec::new() };
    for_each_script(&mut collector);
    collector.messages
}

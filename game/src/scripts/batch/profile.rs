//! The settings that batched rockets share: a prefab's, with what their shooter has changed.

use crate::{
    scene::{
        physics::ColliderNode,
        pose::{name_of, subtree},
        prefab_revision::PrefabRevision,
        spawn::PrefabFault,
    },
    scripts::{
        avoidance::Avoidance,
        bounce::Bounce,
        cluster::Cluster,
        context::{Holder, PrefabField},
        converge::Converge,
        flame::Flame,
        health::fields::Health,
        pierce::Pierce,
        prelude::*,
        rocket::{
            fields::{missing_law, set_space, Rocket, RocketExtras},
            prefab::{LaunchSettings, RocketPrefabInfo},
        },
        script::{bad_values, resolved},
        target::Target,
        trail::Trail,
    },
    settings::{
        bounds::Settings,
        firing::Overrides,
        side::{Kind, Kinds, Side},
        steering::Guidance,
    },
    sim::{
        battlefield::actors::{NameHash, TargetInfo},
        geometry::Space,
    },
};
use fyrox::fxhash::FxHashMap;
use std::{collections::hash_map::Entry, sync::Arc};

/// Profiles that no rocket uses are dropped once there are more than this in all.
const MAX_IDLE_PROFILES: usize = 64;

/// Tells one profile from another. The team is no part of it, since a parry changes that.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ProfileKey {
    pub revision: PrefabRevision,
    /// None for rockets that have yet to take off.
    pub space: Option<Space>,
    enemy_tag: NameHash,
    kinds: Option<([bool; 4], NameHash)>,
    overrides: Option<[Option<u32>; 3]>,
    avoids_overkill: bool,
}

#[derive(Debug, Clone)]
pub struct Profile {
    pub key: ProfileKey,
    /// Its Rocket script has the shooter's changes.
    pub prefab: RocketPrefabInfo,
    /// Of the prefab's node, for messages.
    pub name: String,
    pub extras: RocketExtras,
    /// What its Cluster releases.
    pub released: Option<RocketPrefabInfo>,
    /// From a Target script.
    pub target: Option<TargetInfo>,
    pub health: Option<Health>,
}

// SAFETY: only the `Cell` that holds each `InheritableVariable`'s flags keeps a profile from being
// `Sync`. Through `&self` only `try_sync_model` writes to that cell, and nothing calls it on a
// script's settings.
unsafe impl Sync for Profile {}

impl Profile {
    #[inline]
    pub fn script(&self) -> &Rocket {
        &self.prefab.info.rocket
    }

    pub fn holder(&self) -> Holder<'_> {
        Holder::Named(&self.name)
    }

    fn read(key: ProfileKey, prefab: &RocketPrefabInfo, from: &LaunchSettings) -> Option<Self> {
        let data = prefab.prefab.data_ref();
        let (graph, node) = (&data.as_loaded_ref()?.get_scene().graph, prefab.info.node);
        let target = resolved::<Target>(graph, node).map(|mut target| {
            *target.kind = Kind::Rocket;
            // A collider takes the place of Hit Radius, as it does on a node.
            if has_collider(graph, node) {
                *target.hit_radius = prefab.info.radius;
            }
            target.info()
        });

        let mut changed = prefab.clone();
        prefab.info.pass_on(from, &mut changed.info.rocket);
        let others = [
            bad_values::<Avoidance>,
            bad_values::<Cluster>,
            bad_values::<Target>,
            bad_values::<Health>,
            bad_values::<Trail>,
            bad_values::<Pierce>,
            bad_values::<Bounce>,
            bad_values::<Converge>,
            bad_values::<Flame>,
        ];
        changed.info.bad_values.extend(others.iter().flat_map(|find| find(graph)));
        Some(Self {
            key,
            prefab: changed,
            name: name_of(graph, node).to_owned(),
            extras: RocketExtras::default(),
            released: None,
            target,
            health: resolved(graph, node),
        })
    }

    /// Adds what only a running scene knows, and logs what is wrong. False while a cluster's prefab
    /// is still loading.
    fn make_ready(&mut self, context: &mut SceneContext, space: Space) -> bool {
        let (holder, info) = (Holder::Named(&self.name), &mut self.prefab.info);
        self.key.space = Some(space);
        set_space(&mut info.rocket, space);
        context.watch_enemies_of(&info.rocket.side);
        info.rocket.repair("", &mut |fault| context.warn(Rocket::NAME, holder, fault));
        for message in &info.bad_values {
            context.scene_state_mut().0.warn(message.clone());
        }

        let released = info
            .cluster
            .as_ref()
            .map(|it| RocketPrefabInfo::read(&it.rocket, Some(context.resources)));
        let is_loading = matches!(released, Some(Err(PrefabFault::Loading)));
        let field = PrefabField::of::<Cluster>(holder, "Rocket");
        self.released =
            released.and_then(|it| it.map_err(|it| context.warn_of_prefab(field, it)).ok());
        self.extras =
            info.extras(self.released.as_ref().map(|it| &it.info), context.guidance_laws());
        if *info.rocket.steering.guidance == Guidance::Custom && self.extras.custom_law.is_none() {
            context.warn(Rocket::NAME, holder, missing_law(&info.rocket));
        }
        !is_loading
    }
}

fn has_collider(graph: &Graph, node: NodeHandle) -> bool {
    subtree(graph, node).any(|(_, it)| ColliderNode::of(it).is_some())
}

#[derive(Debug, Default, Clone)]
pub struct Profiles(FxHashMap<ProfileKey, Arc<Profile>>);

impl Profiles {
    /// The profile of a rocket that has just been launched. None if the prefab is being reloaded.
    pub fn at_launch(
        &mut self,
        prefab: &RocketPrefabInfo,
        from: &LaunchSettings,
    ) -> Option<Arc<Profile>> {
        let kinds = |it: &Kinds| {
            ([*it.ground, *it.air, *it.rockets, *it.custom], NameHash::of(&it.custom_names))
        };
        let overrides =
            |it: &Overrides| [*it.damage, *it.speed, *it.turn_rate].map(|it| it.map(f32::to_bits));
        let key = ProfileKey {
            revision: PrefabRevision::of(&prefab.prefab)?,
            space: None,
            enemy_tag: NameHash::of(&from.side.enemy_tag),
            kinds: from.kinds.map(kinds),
            overrides: from.overrides.map(overrides),
            avoids_overkill: from.avoids_overkill,
        };
        let profile = match self.0.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Arc::new(Profile::read(key, prefab, from)?)),
        };
        Some(profile.clone())
    }

    /// The profile that a rocket flies with.
    pub fn in_flight(
        &mut self,
        context: &mut SceneContext,
        launched: &Profile,
        space: Space,
    ) -> Arc<Profile> {
        if let Some(known) = self.0.get(&ProfileKey { space: Some(space), ..launched.key }) {
            return known.clone();
        }
        let mut profile = launched.clone();
        let is_complete = profile.make_ready(context, space);
        let profile = Arc::new(profile);
        if is_complete {
            self.0.insert(profile.key, profile.clone());
        }
        profile
    }

    /// Whether any rocket may be a target.
    pub fn has_targets(&self) -> bool {
        self.0.values().any(|profile| profile.target.is_some())
    }

    /// A game that gives each shot its own damage must not fill memory with profiles.
    pub fn drop_unused(&mut self) {
        if self.0.len() > MAX_IDLE_PROFILES {
            self.0.retain(|_, profile| Arc::strong_count(profile) > 1);
        }
    }
}

/// A profile as a saved game holds it.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct SavedProfile {
    pub prefab: Option<ModelResource>,
    side: Side,
    kinds: Kinds,
    overrides: Overrides,
    avoids_overkill: bool,
}

impl SavedProfile {
    pub fn of(profile: &Profile) -> Self {
        let (rocket, mut saved) = (profile.script(), Self::default());
        saved.prefab = Some(profile.prefab.prefab.clone());
        saved.side.copy_from(&rocket.side);
        saved.kinds.copy_from(&rocket.kinds);
        *saved.overrides.damage = Some(*rocket.warhead.damage);
        *saved.overrides.speed = Some(*rocket.motor.speed);
        *saved.overrides.turn_rate = Some(*rocket.steering.turn_rate);
        saved.avoids_overkill = *rocket.seeker.avoid_overkill;
        saved
    }

    pub fn settings(&self) -> LaunchSettings<'_> {
        LaunchSettings {
            side: &self.side,
            kinds: Some(&self.kinds),
            overrides: Some(&self.overrides),
            avoids_overkill: self.avoids_overkill,
        }
    }
}

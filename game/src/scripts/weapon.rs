//! Finds the scripts that are weapons, and reads where each one is. The game and the editor's tools
//! both hold weapons this way.

use super::{problems, turret::fields::Turret};
use crate::{
    scene::{hinges::MuzzleReader, physics::Body, pose::ancestors, space::SpaceHints},
    scripts::{
        modifiers::{add_surroundings, Upgrades},
        script::resolved,
    },
    settings::{
        axes::Axis,
        hit::{Critical, Falloff, StatusEffect},
        modifier::Stat,
    },
    sim::{
        battlefield::Battlefield,
        geometry::Space,
        hit::attack::HitExtras,
        modifiers::ModifierStack,
        node_map::NodeHandle,
        random::derive_seed,
        turret::step::Mounted,
        weapon::{
            station::Station,
            stats::WeaponStats,
            weapon_trait::{Mounting, Weapon, WeaponProblems},
        },
    },
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
    script::Script,
};
use std::{any::Any, sync::Arc};

/// Lets turrets find a script that implements [`Weapon`](crate::Weapon). It takes the place of
/// `#[derive(ComponentProvider)]`.
#[macro_export]
macro_rules! provide_weapon {
    ($script:ty) => {
        impl $crate::internal::ComponentProvider for $script {
            fn query_component_ref(
                &self,
                wanted: ::std::any::TypeId,
            ) -> Option<&dyn ::std::any::Any> {
                const CAST: &$crate::internal::WeaponCast = &$crate::internal::WeaponCast {
                    name: stringify!($script),
                    as_ref: |script| Some(script.downcast_ref::<$script>()?),
                    as_mut: |script| Some(script.downcast_mut::<$script>()?),
                };
                if wanted == ::std::any::TypeId::of::<$crate::internal::WeaponCast>() {
                    return Some(CAST);
                }
                (wanted == ::std::any::TypeId::of::<Self>()).then_some(self)
            }

            fn query_component_mut(
                &mut self,
                wanted: ::std::any::TypeId,
            ) -> Option<&mut dyn ::std::any::Any> {
                (wanted == ::std::any::TypeId::of::<Self>()).then_some(self)
            }
        }
    };
}

/// The component by which a script says that it is a weapon.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct WeaponCast {
    pub name: &'static str,
    pub as_ref: fn(&dyn Any) -> Option<&dyn Weapon>,
    pub as_mut: fn(&mut dyn Any) -> Option<&mut dyn Weapon>,
}

/// The script as a weapon, if it is one.
#[inline]
pub fn as_weapon(script: &Script) -> Option<&dyn Weapon> {
    (script.query_component_ref::<WeaponCast>()?.as_ref)(&**script)
}

#[inline]
fn as_weapon_mut(script: &mut Script) -> Option<&mut dyn Weapon> {
    (script.query_component_ref::<WeaponCast>()?.as_mut)(&mut **script)
}

/// The stations of the weapons on a node, which have yet to be read.
pub fn weapons_on(graph: &Graph, node: NodeHandle) -> impl Iterator<Item = Station> + '_ {
    (0..graph[node].script_count()).filter_map(move |slot| {
        let name = graph[node].script(slot)?.query_component_ref::<WeaponCast>()?.name;
        Some(Station { node, slot, name, ..Station::default() })
    })
}

/// The stations of the weapons on or under a turret's node, but not those of another turret.
pub fn weapons_under(graph: &Graph, node: NodeHandle) -> Vec<Station> {
    let mut stations: Vec<_> = weapons_on(graph, node).collect();
    for child in
        graph[node].children().iter().filter(|child| !graph[**child].has_script::<Turret>())
    {
        stations.extend(weapons_under(graph, *child));
    }
    stations
}

/// The turret that a node is on or under.
pub fn turret_above(graph: &Graph, node: NodeHandle) -> Option<NodeHandle> {
    ancestors(graph, node)
        .find(|(_, holder)| holder.has_script::<Turret>())
        .map(|(turret, _)| turret)
}

/// The node that a weapon's shots pass through: the designer's choice, or else the highest moving
/// body or target that carries `mount`, which is the turret's node or the weapon's own.
pub fn find_shooter(
    graph: &Graph,
    battlefield: &Battlefield,
    chosen: NodeHandle,
    mount: NodeHandle,
) -> NodeHandle {
    if graph.is_valid_handle(chosen) {
        return chosen;
    }
    let vehicles = ancestors(graph, mount).filter(|(handle, node)| {
        let is_moving_body = Body::of(node).is_some_and(|body| body.kind != RigidBodyType::Static);
        is_moving_body || battlefield.actors.get(*handle).is_some()
    });
    vehicles.last().map_or(mount, |(handle, _)| handle)
}

/// What a weapon's settings and ammunition say about 2D or 3D.
pub fn space_hints(mounting: &Mounting) -> SpaceHints {
    SpaceHints { dimension: mounting.dimension, ammunition: mounting.ammunition }
}

/// The nodes that a weapon's shots leave from. With no muzzles, that is its `own` node.
pub fn muzzle_nodes<'a>(
    graph: &'a Graph,
    mounting: &Mounting<'a>,
    own: NodeHandle,
) -> impl Iterator<Item = NodeHandle> + 'a {
    let assigned = mounting.muzzles.iter().copied().filter(|muzzle| graph.is_valid_handle(*muzzle));
    let fallback = assigned.clone().next().is_none().then_some(own);
    assigned.chain(fallback)
}

/// The way that a weapon's muzzles point in their own axes, given its turret's Forward.
pub fn muzzle_axis(mounting: &Mounting, turret_forward: Axis) -> Axis {
    if mounting.forward == Axis::Auto {
        turret_forward
    } else {
        mounting.forward
    }
}

/// What a weapon is mounted on: a turret, or else its own node.
#[allow(missing_docs)]
pub struct WeaponMount<'a> {
    pub node: NodeHandle,
    pub forward: Axis,
    pub space: Space,
    pub reader: MuzzleReader<'a>,
}

impl WeaponMount<'_> {
    /// Reads a weapon's shooter and muzzles into its station. Returns any problem to log.
    pub fn read(
        &self,
        battlefield: &Battlefield,
        mounting: &Mounting,
        station: &mut Station,
    ) -> Option<&'static str> {
        let Self { node, space, ref reader, .. } = *self;
        station.shooter = find_shooter(reader.graph, battlefield, mounting.shooter, node);

        let forward = muzzle_axis(mounting, self.forward);
        let home =
            |node| mounting.recoiling.filter(|(barrel, _)| *barrel == node).map(|(_, home)| home);
        let read = |muzzle| reader.read(muzzle, forward.vector(space), home);
        station.muzzles.clear();
        station.muzzles.extend(muzzle_nodes(reader.graph, mounting, station.node).map(read));
        let is_faulty = station.muzzles.iter().any(|muzzle| muzzle.unmounted(space).is_none());
        is_faulty.then_some(problems::MUZZLE_WITHOUT_DIRECTION)
    }
}

/// A weapon's script, out of its node or copied from it.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct HeldWeapon {
    pub station: Station,
    pub script: Script,
    pub is_enabled: bool,
    /// Those of its turret or node, and of any auras.
    pub shared_modifiers: ModifierStack,
}

impl HeldWeapon {
    /// Holds the weapons of one turret or node, whose seed is `seed`. `script` supplies each one's.
    pub fn hold_all(
        stations: impl IntoIterator<Item = Station>,
        seed: u64,
        mut script: impl FnMut(&Station) -> Script,
    ) -> Vec<Self> {
        let hold = |(index, station)| {
            let mut weapon = Self {
                script: script(&station),
                station,
                is_enabled: true,
                shared_modifiers: ModifierStack::default(),
            };
            weapon.set_seed(seed, index);
            weapon
        };
        stations.into_iter().enumerate().map(hold).collect()
    }

    /// `index` is its place among the weapons of its turret or node, whose seed is `seed`.
    pub fn set_seed(&mut self, seed: u64, index: usize) {
        self.station.seed = derive_seed(seed, index as u64);
    }

    /// The default for a script that is no weapon.
    pub fn mounting(&self) -> Mounting<'_> {
        as_weapon(&self.script).map(Weapon::mounting).unwrap_or_default()
    }

    /// Takes the modifiers that reach a weapon with no turret.
    #[inline]
    pub fn take_modifiers_alone(
        &mut self,
        upgrades: Option<&Upgrades>,
        graph: &Graph,
        battlefield: &Battlefield,
        team: impl FnOnce() -> u32,
    ) {
        let modifiers = &mut self.shared_modifiers;
        *modifiers = ModifierStack::default();
        modifiers.extend(upgrades.into_iter().flat_map(Upgrades::modifiers));
        self.station.is_stunned =
            add_surroundings(modifiers, graph, battlefield, self.station.node, team);
    }

    /// Lets the weapon mend its settings, and asks for its stats. Call it before each step.
    #[inline]
    pub fn prepare(&mut self, problems: &mut WeaponProblems) {
        let station = &mut self.station;
        let Some(weapon) = as_weapon_mut(&mut self.script).filter(|_| self.is_enabled) else {
            station.stats = WeaponStats::unarmed();
            return;
        };
        station.modifiers.clone_from(&self.shared_modifiers);
        station.modifiers.extend(weapon.mounting().modifiers);
        weapon.prepare(&station.modifiers, problems);
        let mut stats = weapon.stats();
        // A rocket has its modifiers and its scripts already.
        if stats.rocket_kind.is_none() {
            let report = &mut |problem| problems.report(problem);
            station.modifiers.apply_and_report(Stat::Damage, stats.attack.damage.max(0.0), report);
            station.equip(&mut stats.attack);
        }
        station.stats = stats;
    }

    /// Reads its shooter and muzzles. Returns any problem to log.
    pub fn read(&mut self, battlefield: &Battlefield, mount: &WeaponMount) -> Option<&'static str> {
        mount.read(battlefield, &as_weapon(&self.script)?.mounting(), &mut self.station)
    }
}

impl Mounted for HeldWeapon {
    #[inline]
    fn station(&self) -> &Station {
        &self.station
    }

    #[inline]
    fn split(&mut self) -> Option<(&mut dyn Weapon, &Station)> {
        let weapon = as_weapon_mut(&mut self.script)?;
        self.is_enabled.then_some((weapon, &self.station))
    }
}

/// The scripts on a node that change what the hits of its weapon or aura do.
#[inline]
pub fn hit_extras(node: &Node) -> Option<Arc<HitExtras>> {
    let extras = HitExtras {
        status: node.try_get_script::<StatusEffect>().map(Into::into),
        critical: node.try_get_script::<Critical>().map(Into::into),
        falloff: node.try_get_script::<Falloff>().map(Into::into),
    };
    extras.shared()
}

/// The same for a scene that is not running, whose scripts have yet to be repaired.
pub fn resolved_hit_extras(graph: &Graph, node: NodeHandle) -> Option<Arc<HitExtras>> {
    let extras = HitExtras {
        status: resolved::<StatusEffect>(graph, node).as_ref().map(Into::into),
        critical: resolved::<Critical>(graph, node).as_ref().map(Into::into),
        falloff: resolved::<Falloff>(graph, node).as_ref().map(Into::into),
    };
    extras.shared()
}

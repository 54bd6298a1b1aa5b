//! The Aura script.

use super::{modifiers::Upgrades, prelude::*};
use crate::{
    scene::{
        slowing::speed_of,
        space::{space_of, SpaceHints},
    },
    scripts::{
        turret::fields::Turret,
        weapon::{find_shooter, turret_above},
    },
    settings::{
        modifier::{Modifier, Stat},
        side::{Side, SideSpec},
    },
    sim::{
        action::Action,
        battlefield::{boost::Boost, Battlefield},
        hit::{
            area::{pulse, pulses_due, PULSE_SECONDS},
            attack::{Attack, HitExtras},
        },
        modifiers::ModifierStack,
    },
};
use std::sync::Arc;

settings! {
    /// Gives modifiers to the friendly turrets and weapons around this node. Enemies there take its
    /// damage, and get any StatusEffect that is on this node.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e426")]
    pub struct Aura {
        /// How far it reaches. Walls do not stop it.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m")]
        pub radius: f32 = 10.0,
        /// For each friendly turret or weapon in reach, but not one that carries the aura. Name them, or
        /// two auras give them twice.
        pub modifiers: Vec<Modifier> = Vec::new(),
        /// Damage to each enemy in reach.
        #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 5.0)]
        pub damage_per_second: f32 = 0.0,
        /// A name of your own, for Armour and for the victim's scripts.
        pub damage_type: String = String::new(),
    }
    groups {
        /// Who its friends and enemies are. Under a turret, the turret's are used.
        pub side: Side,
    }
    state {
        until_pulse: f32,
    }
}

/// Where an aura is in one step, and what is beside it.
#[allow(missing_docs)]
pub struct AuraPlace<'a> {
    pub node: NodeHandle,
    pub position: Vec3,
    pub upgrades: Option<&'a Upgrades>,
    pub extras: Option<Arc<HitExtras>>,
}

/// Runs a script, which may be a copy, for one step.
pub fn step_aura(
    aura: &mut Aura,
    place: AuraPlace,
    graph: &Graph,
    battlefield: &mut Battlefield,
    actions: &mut Vec<Action>,
) {
    let AuraPlace { node, position, upgrades, extras } = place;
    if speed_of(graph, battlefield, node) == 0.0 {
        return;
    }
    let mut own = ModifierStack::default();
    own.extend(upgrades.into_iter().flat_map(Upgrades::modifiers));
    let radius = own.apply(Stat::Range, *aura.radius);
    let turret = turret_above(graph, node);
    let turret_side = || Some(&graph[turret?].try_get_script::<Turret>()?.side);
    let side = SideSpec::from(turret_side().unwrap_or(&aura.side));
    let space = space_of(graph, node, SpaceHints::default(), &battlefield.colliders);
    let carrier = turret.unwrap_or(node);

    if !aura.modifiers.is_empty() {
        let mut modifiers = ModifierStack::default();
        modifiers.extend(aura.modifiers.iter());
        let team = side.team;
        battlefield.boosts.push(Boost { carrier, team, space, position, radius, modifiers });
    }
    if *aura.damage_per_second > 0.0 || extras.is_some() {
        let mut attack = Attack::per_second(*aura.damage_per_second, PULSE_SECONDS)
            .damage_type(&aura.damage_type)
            .shooter(find_shooter(graph, battlefield, NodeHandle::NONE, carrier))
            .cover(false);
        attack.filter.side = side;
        attack.launcher = node;
        attack.space = Some(space);
        attack.extras = extras;
        attack.seed = Some(battlefield.clock.tick);
        attack.modify(&own);
        for _ in 0..pulses_due(&mut aura.until_pulse, battlefield.clock.dt) {
            pulse(battlefield, &attack, position, radius, actions);
        }
    }
}

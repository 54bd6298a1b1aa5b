//! The scripts that are weapons. `weapon.rs` lists the steps for adding one.

use super::{
    beam::fields::Beam,
    launcher::fields::Launcher,
    script::resolved_in_slot,
    weapon::{WeaponScript, WeaponSlot},
};
use fyrox::{scene::graph::Graph, script::Script};

macro_rules! weapons {
    ($($weapon:ty),*) => {
        /// The script as a weapon, if it is one.
        #[inline]
        pub fn as_weapon(script: &Script) -> Option<&dyn WeaponScript> {
            None$(.or_else(|| Some(script.cast::<$weapon>()? as &dyn WeaponScript)))*
        }

        /// The script as a weapon, if it is one.
        #[inline]
        pub fn as_weapon_mut(script: &mut Script) -> Option<&mut dyn WeaponScript> {
            $(if script.cast::<$weapon>().is_some() {
                return Some(script.cast_mut::<$weapon>()?);
            })*
            None
        }

        /// A copy of a weapon, with the values that a running game would give it.
        pub fn resolved_weapon(graph: &Graph, place: WeaponSlot) -> Option<Script> {
            None$(.or_else(|| resolved_in_slot::<$weapon>(graph, place.node, place.slot).map(Script::new)))*
        }
    };
}

weapons!(Launcher, Beam);

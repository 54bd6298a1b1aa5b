//! A weapon of your own: a flame thrower that burns every enemy in a cone.
//!
//! Attach it to a turret's barrel in place of a Launcher. The turret picks the target, aims, and
//! holds its fire when enough damage is on the way.

use fyrox::{
    core::{color::Color, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use fyrox_homing::prelude::*;

/// Seconds between burns.
const INTERVAL: f32 = 0.1;

/// Register it in your plugin, as any other script.
#[derive(Debug, Clone, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5c1f7d0e-8a43-4b6b-9c0a-3e2d6f41b7a9")]
#[visit(optional)]
pub struct FlameThrower {
    /// How far the flame reaches.
    pub reach: f32,
    /// Degrees from the barrel to the edge of the flame.
    pub cone: f32,
    /// Damage each second, to each enemy in the flame.
    pub damage_per_second: f32,
    #[reflect(hidden)]
    until_burn: f32,
}

impl Default for FlameThrower {
    fn default() -> Self {
        Self { reach: 12.0, cone: 15.0, damage_per_second: 40.0, until_burn: 0.0 }
    }
}

impl FlameThrower {
    /// As a stream, it loses an enemy's flat Armour once a second, and not at each burn.
    fn attack(&self) -> Attack {
        Attack::per_second(self.damage_per_second, INTERVAL).damage_type("fire")
    }
}

impl ScriptTrait for FlameThrower {}
provide_weapon!(FlameThrower);

impl Weapon for FlameThrower {
    fn stats(&self) -> WeaponStats {
        WeaponStats::new(self.reach)
            .cone(self.cone)
            .attack(self.attack())
            .ready_in(Some(self.until_burn))
    }

    fn tick(&mut self, context: &mut WeaponContext) -> bool {
        let muzzle = context.muzzle();
        let (Some(muzzle), true) = (muzzle, context.shots_wanted() > 0) else {
            self.until_burn = (self.until_burn - context.dt).max(0.0);
            return false;
        };
        self.until_burn += INTERVAL - context.dt;

        // The attack starts at the muzzle, so walls and shields stop it, and other enemies do not.
        let attack = self.attack().origin(muzzle.position);
        let flame =
            TargetQuery::within(muzzle.position, self.reach).cone(muzzle.heading, self.cone);
        for target in context.targets(&flame) {
            context.deal_damage(target.node, &attack);
        }
        context.show_beam(
            BeamStrike::new(muzzle, self.reach, None),
            BeamLook::new(Color::ORANGE, 0.8, 2.0 * INTERVAL),
            0.0,
        );
        true
    }
}

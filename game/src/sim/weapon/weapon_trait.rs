//! The trait that makes a script a weapon, and one weapon's part in a step.

use super::{
    context::WeaponContext,
    station::{FireOrder, Station},
    stats::WeaponStats,
};
use crate::{
    api::events::EventKind,
    settings::{
        axes::{Axis, Dimension},
        modifier::Modifier,
        side::{Side, SideSpec},
    },
    sim::{
        action::{Action, Host},
        geometry::{Space, Vec3},
        modifiers::ModifierStack,
        node_map::NodeHandle,
    },
};
use fyrox::asset::manager::ResourceManager;

/// Makes a script of your own a weapon. A [`Turret`](crate::Turret) on or above its node aims it,
/// leads for it, counts its damage against overkill and reports its status.
///
/// Put [`provide_weapon!`](crate::provide_weapon) in place of `#[derive(ComponentProvider)]`, and
/// register the script as usual. The editor's tools run a copy of it, so it should change only itself.
///
/// ```
/// # use fyrox::{core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*}, script::ScriptTrait};
/// use fyrox_homing::prelude::*;
///
/// #[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider)]
/// #[type_uuid(id = "0b0e3a4c-5d57-4f0e-9d55-6f1f4b7a9c01")]
/// struct RailGun {
///     until_ready: f32,
/// }
///
/// impl ScriptTrait for RailGun {}
/// provide_weapon!(RailGun);
///
/// impl Weapon for RailGun {
///     fn stats(&self) -> WeaponStats {
///         WeaponStats::new(80.0).damage(50.0).ready_in(Some(self.until_ready))
///     }
///
///     fn tick(&mut self, context: &mut WeaponContext) -> bool {
///         self.until_ready = (self.until_ready - context.dt).max(0.0);
///         if context.shots_wanted() == 0 {
///             return false;
///         }
///         self.until_ready = 2.0;
///         let attack = Attack::new(50.0);
///         if let Some(hit) = context.cast_from_muzzle(80.0, &attack) {
///             context.deal_damage(hit, &attack);
///         }
///         true
///     }
/// }
/// ```
pub trait Weapon {
    /// How ready it is, and what its shots are like. This is asked at the start of every tick.
    fn stats(&self) -> WeaponStats;

    /// Runs its timers, and fires if it should. True if it has fired.
    ///
    /// This is called after every script's `on_update`, several times if the time scale is above 1,
    /// and never in a pause.
    fn tick(&mut self, context: &mut WeaponContext) -> bool;

    /// Where its shots leave from. By default that is its own node, along the turret's Forward.
    fn mounting(&self) -> Mounting<'_> {
        Mounting::default()
    }

    /// Mends any bad settings before [`stats`](Self::stats) is asked, and says what was wrong. Its
    /// attacks and rockets get `modifiers` with no code. Apply them here to anything else, such as a rate
    /// of fire.
    fn prepare(&mut self, _modifiers: &ModifierStack, _problems: &mut WeaponProblems) {}
}

/// How a weapon sits on its node.
#[derive(Debug, Default, Clone, Copy)]
#[must_use]
pub struct Mounting<'a> {
    pub(crate) muzzles: &'a [NodeHandle],
    pub(crate) forward: Axis,
    pub(crate) shooter: NodeHandle,
    pub(crate) dimension: Dimension,
    pub(crate) side: Option<&'a Side>,
    pub(crate) modifiers: &'a [Modifier],
    /// The space of what it fires.
    pub(crate) ammunition: Option<Space>,
    /// A node that has kicked back, and its position at rest. Recoil is only for show.
    pub(crate) recoiling: Option<(NodeHandle, Vec3)>,
}

impl<'a> Mounting<'a> {
    /// The nodes that shots leave from. Those that are gone are left out.
    pub fn muzzles(self, muzzles: &'a [NodeHandle]) -> Self {
        Self { muzzles, ..self }
    }

    /// The way the muzzles point. Auto is the turret's Forward.
    pub fn forward(self, forward: Axis) -> Self {
        Self { forward, ..self }
    }

    /// What its shots pass through. With none, that is the highest moving body or target that
    /// carries it.
    pub fn shooter(self, shooter: NodeHandle) -> Self {
        Self { shooter, ..self }
    }

    /// 3D or 2D. Auto goes by the turret, else by the nodes around it or its scene.
    pub fn dimension(self, dimension: Dimension) -> Self {
        Self { dimension, ..self }
    }

    /// Who its enemies are when no turret works it. By default it is on team 0.
    pub fn side(self, side: &'a Side) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Its own modifiers, which come after its turret's.
    pub fn modifiers(self, modifiers: &'a [Modifier]) -> Self {
        Self { modifiers, ..self }
    }

    pub(crate) fn side_spec(&self) -> SideSpec {
        self.side.map_or_else(|| SideSpec::of_team(0), SideSpec::from)
    }
}

/// Given to [`Weapon::prepare`].
#[derive(Default)]
pub struct WeaponProblems<'a> {
    pub(crate) resources: Option<&'a ResourceManager>,
    pub(crate) own: Vec<String>,
    /// With what the weapon fires, each as a whole message.
    pub(crate) in_prefabs: Vec<String>,
}

impl WeaponProblems<'_> {
    /// Logs a problem once, after the names of the script and its node.
    pub fn report(&mut self, problem: impl ToString) {
        self.own.push(problem.to_string());
    }
}

/// Runs a weapon's tick and carries out what it asks for. True if it has fired.
pub fn fire(
    weapon: &mut dyn Weapon,
    station: &Station,
    order: &FireOrder,
    host: &mut impl Host,
    actions: &mut Vec<Action>,
) -> bool {
    let dt = host.battlefield().clock.dt;
    let has_fired = weapon.tick(&mut WeaponContext { dt, host, station, order, actions });
    if !actions.is_empty() {
        // The next weapon must allow for this one's attacks, which no victim's health shows yet.
        let incoming = &mut host.battlefield_mut().incoming;
        for action in actions.iter() {
            match action {
                Action::Event { kind: EventKind::Damaged(damage), .. } => {
                    incoming.count_damage(damage)
                }
                Action::Promise(expected) => incoming.promise(*expected),
                _ => {}
            }
        }
        host.carry_out(actions);
    }
    has_fired
}

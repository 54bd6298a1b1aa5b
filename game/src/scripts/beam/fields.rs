//! The Beam script's fields and its public methods.

use crate::{
    scripts::{prelude::*, weapon::WeaponSlot},
    settings::{
        axes::{Axis, Dimension},
        side::Side,
    },
    sim::{
        beam::{BeamSettings, BeamState},
        rig::MountedMuzzle,
        tracking::MountTracker,
    },
};
use fyrox::{core::color::Color, scene::collider::BitMask};

settings! {
    /// A weapon that hits at once, held or in pulses. A Turret on or above its node works it, or the
    /// game does.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e419")]
    pub struct Beam {
        /// Damage for each second of fire.
        #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 5.0)]
        pub damage_per_second: f32 = 60.0,
        /// Seconds from one pulse to the next, each of which deals that many seconds' damage at
        /// once. Unset, it holds the beam.
        #[reflect(min_value = 0.01, max_value = 3600.0, step = 0.1)]
        pub pulse_interval: Option<f32> = None,
        /// Seconds for which it charges before it fires. It has to again after a quarter of a
        /// second without a target.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
        pub warm_up: f32 = 0.0,
        /// Seconds of fire after which it must cool down. Unset, it never overheats.
        #[reflect(min_value = 0.01, max_value = 3600.0, step = 0.5)]
        pub overheat_time: Option<f32> = None,
        /// Seconds to lose all its heat. It also cools at that rate whenever it is not firing.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
        pub cool_down: f32 = 2.0,
        /// How far it reaches from the muzzle.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
        pub length: f32 = 100.0,
        /// The node that it leaves from. Left empty, it leaves from this node.
        pub muzzle: Handle<Node> = Handle::NONE,
        /// The way the muzzle points. Auto is the turret's Forward, else +Z in 3D and +X in 2D.
        pub forward: Axis = Axis::Auto,
        /// Its colour. The middle burns whiter.
        pub color: Color = Color::opaque(70, 200, 255),
        /// How wide it is drawn. It hits as a thin line.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.05)]
        pub width: f32 = 0.5,
        /// A prefab with the flash and sound of each pulse, or of a held beam lighting.
        pub flash: Option<ModelResource> = None,
        /// A prefab to show where it strikes. A held beam shows it ten times a second.
        pub impact: Option<ModelResource> = None,
        /// A looping Sound node, which plays while it charges or fires.
        pub hum: Handle<Node> = Handle::NONE,
        /// Whether it hurts its own team. A friend in its way stops it either way.
        pub friendly_fire: bool = false,
        /// A name of your own, such as "laser", that the victim's scripts read from the damage.
        pub damage_type: String = String::new(),
        /// It strikes only colliders that are members of one of these collision groups.
        pub hit_mask: BitMask = BitMask(u32::MAX),
        /// It passes through this node and all under it. Left empty, that is the highest moving
        /// body or target that carries it.
        pub shooter: Handle<Node> = Handle::NONE,
        /// 3D or 2D. Auto goes by the turret, else by the nodes around it or its scene.
        pub dimension: Dimension = Dimension::Auto,
    }
    groups {
        /// Who its enemies are, unless a turret works it.
        pub side: Side,
    }
    state {
        pub(super) state: BeamState,
        /// Only for a beam with no turret.
        pub(super) mount: MountTracker,
        #[visit(skip)]
        pub(super) cache: BeamCache,
    }
}

/// What is worked out again after loading.
#[derive(Debug, Default, Clone)]
pub(super) struct BeamCache {
    pub place: WeaponSlot,
    /// Ticks for which the beam still counts as worked by a turret.
    pub ticks_handed_over: u8,
    pub muzzle: Option<MountedMuzzle>,
    /// Seconds for which the last strike still shows.
    pub lit_for: f32,
    pub until_impact: f32,
}

/// A function would borrow the script's state as well as its settings.
macro_rules! view {
    ($beam:ident) => {
        BeamSettings {
            node: $beam.cache.place.node,
            muzzle: $beam.cache.muzzle.as_ref(),
            damage_per_second: *$beam.damage_per_second,
            damage_type: &$beam.damage_type,
            friendly_fire: *$beam.friendly_fire,
            length: *$beam.length,
            hit_mask: $beam.hit_mask.0,
            pulse_interval: *$beam.pulse_interval,
            warm_up: *$beam.warm_up,
            overheat_time: *$beam.overheat_time,
            cool_down: *$beam.cool_down,
        }
    };
}

impl Beam {
    /// Keeps firing for as long as `held` stays true.
    pub fn set_trigger(&mut self, held: bool) {
        self.state.is_trigger_held = held;
    }

    /// How hot it is, from 0 to 1. Always 0 with no Overheat Time.
    pub fn heat(&self) -> f32 {
        self.state.heat_share(&view!(self))
    }

    /// Whether it has overheated, and is still cooling down.
    pub fn is_overheated(&self) -> bool {
        self.state.is_overheated
    }

    /// The two arguments of a step.
    pub(super) fn split(&mut self) -> (BeamSettings<'_>, &mut BeamState) {
        (view!(self), &mut self.state)
    }

    pub(super) fn muzzle_node(&self, graph: &Graph) -> NodeHandle {
        if graph.is_valid_handle(*self.muzzle) {
            *self.muzzle
        } else {
            self.cache.place.node
        }
    }
}

/// A field of a beam that names a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum_macros::IntoStaticStr)]
#[allow(missing_docs)]
pub enum HandleField {
    Muzzle,
    Hum,
    Shooter,
}

/// The fields that name a node that is gone.
pub fn dead_handles(beam: &Beam, graph: &Graph) -> impl Iterator<Item = HandleField> {
    let is_dead = |node: NodeHandle| node.is_some() && !graph.is_valid_handle(node);
    let fields = [
        is_dead(*beam.muzzle).then_some(HandleField::Muzzle),
        is_dead(*beam.hum).then_some(HandleField::Hum),
        is_dead(*beam.shooter).then_some(HandleField::Shooter),
    ];
    fields.into_iter().flatten()
}

impl HomingScript for Beam {
    const NAME: &'static str = "Beam";
}

impl Inherit for Beam {
    fn visit_handles(&mut self, visit: &mut dyn FnMut(&mut NodeHandle)) {
        visit(self.muzzle.get_value_mut_silent());
        visit(self.hum.get_value_mut_silent());
        visit(self.shooter.get_value_mut_silent());
    }
}

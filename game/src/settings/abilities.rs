//! The scripts that go beside a Rocket script and change how it flies. They hold only settings.
//! docs/architecture.md lists the steps for adding one.

use super::{
    declare::prelude::*,
    hit::{CriticalSpec, FalloffSpec, StatusEffectSpec},
    warhead::Release,
};
use fyrox::resource::model::ModelResource;

pub use super::hit::{Critical, Falloff, StatusEffect};

/// Gives a macro the list of abilities, each as its field in [`Abilities`], its script and its
/// spec. The library, the checker and the tests all go by this list.
macro_rules! with_abilities {
    ($then:ident) => {
        $then! {
            avoidance: Avoidance => AvoidanceSpec,
            cluster: Cluster => ClusterSpec,
            pierce: Pierce => PierceSpec,
            bounce: Bounce => BounceSpec,
            converge: Converge => ConvergeSpec,
            timed_fuse: TimedFuse => TimedFuseSpec,
            mine: Mine => MineSpec,
            lasting_area: LastingArea => LastingAreaSpec,
            status: StatusEffect => StatusEffectSpec,
            critical: Critical => CriticalSpec,
            falloff: Falloff => FalloffSpec,
        }
    };
}
pub(crate) use with_abilities;

macro_rules! declare_abilities {
    ($($field:ident: $script:ident => $spec:ident,)*) => {
        /// The abilities of one rocket.
        #[derive(Debug, Default, Clone, PartialEq)]
        #[allow(missing_docs)]
        pub struct Abilities {
            $(pub $field: Option<$spec>,)*
        }

        /// What messages call each ability's script.
        pub const ABILITY_NAMES: &[&str] = &[$(stringify!($script)),*];
    };
}
with_abilities!(declare_abilities);

settings! {
    /// Makes the Rocket on the same node steer around walls and over terrain. It is no path
    /// finder: a maze defeats it.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e405")]
    pub struct Avoidance => AvoidanceSpec {
        /// How many seconds of flight it looks ahead. Longer sees wide walls in time.
        #[reflect(min_value = 0.1, max_value = 20.0, step = 0.25, tag = "s")]
        pub look_ahead: f32 = 3.0,
        /// The gap that it tries to keep from scenery.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.25, tag = "m")]
        pub clearance: f32 = 1.0,
    }
}

settings! {
    /// Makes the Rocket on the same node release other rockets, which keep its team. They can
    /// release more in turn, three times at most.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e406")]
    pub struct Cluster => ClusterSpec {
        /// The rocket prefab to release.
        pub rocket: Option<ModelResource> = None,
        /// How many.
        #[reflect(min_value = 1.0, max_value = 32.0, step = 1.0)]
        pub count: u32 = 5,
        /// Degrees from its heading at which they leave.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 5.0, tag = "°")]
        pub angle: f32 = 35.0,
        /// Open Near Target, After Delay, On Detonation, or On Each Hit of an enemy. Rockets that a hit
        /// releases fly on through that enemy, and spare it.
        pub release: Release = Release::NearTarget,
        /// For Near Target: how near.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m")]
        pub distance: f32 = 20.0,
        /// Seconds after launch before it can open in flight.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1, tag = "s")]
        pub delay: f32 = 0.3,
    }
}

settings! {
    /// Makes the Rocket on the same node go through enemies. It hurts each once, with its Damage
    /// and no blast.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e416")]
    pub struct Pierce => PierceSpec {
        /// How many enemies it goes through. It detonates on the next.
        #[reflect(min_value = 0.0, max_value = 64.0, step = 1.0)]
        pub count: u32 = 2,
        /// A prefab to show on each enemy that it goes through.
        pub effect: Option<ModelResource> = None,
    }
}

settings! {
    /// Makes the Rocket on the same node bounce off scenery that has no health.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e417")]
    pub struct Bounce => BounceSpec {
        /// How many times it bounces. It detonates on the next scenery that it touches.
        #[reflect(min_value = 0.0, max_value = 64.0, step = 1.0)]
        pub count: u32 = 2,
        /// It detonates on a surface that it meets more steeply than this, in degrees. 90 always
        /// bounces, and 25 only ricochets.
        #[reflect(min_value = 0.0, max_value = 90.0, step = 5.0, tag = "°")]
        pub max_angle: f32 = 90.0,
        /// The share of its speed that it keeps. A motor that is still burning makes up the loss.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub elasticity: f32 = 1.0,
        /// A prefab to show at each bounce.
        pub effect: Option<ModelResource> = None,
    }
}

settings! {
    /// Makes a salvo of the Rocket on the same node arrive together, from different sides. Each
    /// rocket swings out, and slows down to wait for the others. A lone rocket flies as usual.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e418")]
    pub struct Converge => ConvergeSpec {
        /// Degrees from the line of fire at which the outermost rockets come in. 0 arrives together
        /// from one side.
        #[reflect(min_value = 0.0, max_value = 120.0, step = 5.0, tag = "°")]
        pub angle: f32 = 60.0,
    }
}

settings! {
    /// Makes the Rocket on the same node explode when its Lifetime ends, as a grenade does.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e422")]
    pub struct TimedFuse => TimedFuseSpec {
        /// Whether scenery sets it off early. If not, it bounces while it can, and then stays where it
        /// lands.
        pub on_scenery: bool = false,
        /// Whether an enemy sets it off early. If not, it sticks to the enemy.
        pub on_enemy: bool = true,
    }
}

settings! {
    /// Makes the Rocket on the same node come to rest, arm, and wait for an enemy until its Lifetime
    /// ends. It passes through targets on its way. A turret throws it ahead of an enemy.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e423")]
    pub struct Mine => MineSpec {
        /// Seconds from coming to rest until it is live.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1, tag = "s")]
        pub arming_time: f32 = 1.0,
        /// It goes off when an enemy's surface is this near, and deals that enemy its full Damage.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.25, tag = "m")]
        pub trigger_radius: f32 = 2.0,
        /// A mine that does not fall stops where it was aimed, or with no target after this distance.
        /// Any mine stops on scenery.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m")]
        pub throw_distance: f32 = 0.0,
    }
}

settings! {
    /// Makes the Rocket on the same node leave an area where it explodes, such as fire or gas. Enemies
    /// in the area take its damage, and get any StatusEffect of the rocket's.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e424")]
    pub struct LastingArea => LastingAreaSpec {
        /// How far it reaches.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.5, tag = "m")]
        pub radius: f32 = 3.0,
        /// How long it lasts.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5, tag = "s")]
        pub duration: f32 = 4.0,
        /// Damage for each second inside it, of the Warhead's Damage Type.
        #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 5.0)]
        pub damage_per_second: f32 = 20.0,
        /// A prefab to show there. It plays again whenever it ends.
        pub effect: Option<ModelResource> = None,
    }
}

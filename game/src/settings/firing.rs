//! When a launcher shoots, and how its rockets leave.

use super::declare::prelude::*;

settings! {
    /// Rate of fire and ammunition.
    pub struct Firing => FiringSpec {
        /// Seconds from the start of one salvo to the start of the next.
        #[reflect(min_value = 0.001, max_value = 3600.0, step = 0.1, tag = "s")]
        pub interval: f32 = 1.0,
        /// Rockets in each salvo.
        #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
        pub salvo: u32 = 1,
        /// Seconds between the rockets of a salvo. 0 fires them all at once.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05, tag = "s")]
        pub salvo_gap: f32 = 0.1,
        /// Rockets before it must reload. Unset, it never runs out.
        #[reflect(min_value = 1.0, max_value = 1000000.0, step = 1.0)]
        pub magazine: Option<u32> = None,
        /// Seconds to refill an empty magazine. Unset, it waits for the game to send Reload.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5, tag = "s")]
        pub reload_time: Option<f32> = Some(3.0),
        /// Seconds for which it spins up before it fires. It has to again after a quarter of a second
        /// without firing.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1, tag = "s")]
        pub warm_up: f32 = 0.0,
        /// Seconds of fire after which it must cool down. Each salvo counts for one Interval. Unset, it
        /// never overheats.
        #[reflect(min_value = 0.01, max_value = 3600.0, step = 0.5, tag = "s")]
        pub overheat_time: Option<f32> = None,
        /// Seconds to lose all its heat. It also cools at that rate whenever it is not firing.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5, tag = "s")]
        pub cool_down: f32 = 2.0,
    }
}

choice! {
    /// The shape of a salvo.
    pub enum Pattern = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b07" {
        /// Along the muzzle.
        Straight,
        /// Evenly from one side to the other.
        Fan,
        /// Evenly around the muzzle's line. In 2D, all the way round the launcher.
        Ring,
        /// Straight up, whichever way the muzzle points.
        Vertical,
    }
}

choice! {
    /// How a salvo shares out targets.
    pub enum Sharing = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b08" {
        /// Every rocket goes for the same target.
        Concentrate,
        /// Each rocket takes the target with the fewest on their way.
        Spread,
    }
}

choice! {
    /// The arc on which a turret sends an unguided rocket that falls.
    pub enum Trajectory = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b0e" {
        /// The low arc, at a target to which the straight line is clear too.
        Direct,
        /// The low arc, if that is clear.
        Low,
        /// The high arc, if that is clear.
        High,
        /// The low arc, or the high one if the low one is blocked.
        LowUnlessBlocked,
    }
}

settings! {
    /// How a salvo leaves the launcher.
    pub struct Formation => FormationSpec {
        /// Straight along the muzzle, a Fan from side to side, a Ring around it, or Vertical.
        pub pattern: Pattern = Pattern::Straight,
        /// Degrees from the muzzle's line to the edge of a fan or a ring.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 5.0, tag = "°")]
        pub angle: f32 = 30.0,
        /// Degrees by which each salvo is turned from the last, for spirals. In 3D a Ring turns about the
        /// muzzle's line, and any other pattern to the side.
        #[reflect(min_value = -180.0, max_value = 180.0, step = 1.0, tag = "°")]
        pub spin: f32 = 0.0,
        /// The most that each rocket strays at random, in degrees.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 1.0, tag = "°")]
        pub spread: f32 = 0.0,
        /// Concentrate on one target, or Share Out the rockets among several.
        pub sharing: Sharing = Sharing::Concentrate,
        /// The arc of a shell, which is a rocket with a Turn Rate and a Burn Time of 0. Any choice
        /// but Direct makes a turret check the arc for obstacles, and not the straight line.
        pub trajectory: Trajectory = Trajectory::Direct,
    }
}

settings! {
    /// Changes to the rocket prefab's values, which come before any modifiers.
    pub struct Overrides {
        /// Replaces the rocket's Damage.
        #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 5.0)]
        pub damage: Option<f32> = None,
        /// Replaces the rocket's Speed.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m/s")]
        pub speed: Option<f32> = None,
        /// Replaces the rocket's Turn Rate. 0 makes it unguided.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 10.0, tag = "°/s")]
        pub turn_rate: Option<f32> = None,
    }
}

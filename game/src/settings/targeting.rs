//! How a turret chooses a target and swings onto it.

use super::declare::prelude::*;
use fyrox::scene::collider::BitMask;

choice! {
    /// Which target a turret takes first.
    pub enum Preference = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b0d" {
        /// The nearest.
        Nearest,
        /// The one with the least health.
        Weakest,
        /// The one with the most health.
        Strongest,
        /// The one whose Target has the highest Priority.
        Priority,
        /// The one that it is most nearly pointing at.
        LeastTurn,
        /// The one that is nearest to the end of its route.
        First,
        /// The one that is furthest from the end of its route.
        Last,
        /// The one with the most other enemies within the rocket's Blast Radius.
        Densest,
    }
}

settings! {
    /// How a turret chooses and when it fires.
    pub struct Targeting => TargetingSpec {
        /// Which target it takes first. It keeps that one until another is clearly better.
        pub preference: Preference = Preference::Nearest,
        /// Ignores targets that are behind scenery.
        pub line_of_sight: bool = true,
        /// Only colliders that are members of one of these collision groups block its view.
        pub sight_mask: BitMask = BitMask(u32::MAX),
        /// Does not fire at a target that its team's rockets in flight will already kill.
        pub avoid_overkill: bool = true,
        /// Seconds for which the turret must hold a new target in its sights before firing.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1, tag = "s")]
        pub lock_time: f32 = 0.0,
        /// How many degrees off it may be when it fires. 180 fires without turning. Unguided
        /// rockets are aimed as finely as the target needs.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 1.0, tag = "°")]
        pub aim_tolerance: f32 = 3.0,
        /// How far ahead of a moving target it aims: 1 is the meeting point, 0 the target itself.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub lead: f32 = 1.0,
        /// For a player who mans it: an aim that is within this many degrees of an enemy is pulled onto it, with
        /// its lead. The pull fades out at twice that. 0 is no help.
        #[reflect(min_value = 0.0, max_value = 45.0, step = 1.0, tag = "°")]
        pub aim_assist: f32 = 0.0,
        /// Seconds between searches for a better target. It searches at once when it loses one.
        #[reflect(min_value = 0.01, max_value = 60.0, step = 0.05, tag = "s")]
        pub search_interval: f32 = 0.25,
    }
}

settings! {
    /// How a turret swings. Angles are measured from the way it points in the editor.
    pub struct Traverse => TraverseSpec {
        /// How fast it turns left and right, in degrees per second. In 2D this is its only turn.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 10.0, tag = "°/s")]
        pub yaw_rate: f32 = 180.0,
        /// The furthest it turns clockwise, seen down the hinge's axis. -180 with a Yaw Max of
        /// 180 turns all the way round.
        #[reflect(min_value = -360.0, max_value = 360.0, step = 5.0, tag = "°")]
        pub yaw_min: f32 = -180.0,
        /// The furthest it turns anticlockwise.
        #[reflect(min_value = -360.0, max_value = 360.0, step = 5.0, tag = "°")]
        pub yaw_max: f32 = 180.0,
        /// How fast it raises and lowers, in degrees per second.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 10.0, tag = "°/s")]
        pub pitch_rate: f32 = 180.0,
        /// The lowest it aims. Negative is below level.
        #[reflect(min_value = -90.0, max_value = 90.0, step = 5.0, tag = "°")]
        pub pitch_min: f32 = -90.0,
        /// The highest it aims.
        #[reflect(min_value = -90.0, max_value = 90.0, step = 5.0, tag = "°")]
        pub pitch_max: f32 = 90.0,
        /// Seconds without a target before it swings back to rest. Unset, it stays where it is.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5, tag = "s")]
        pub rest_delay: Option<f32> = Some(2.0),
        /// Makes an idle turret sweep from Yaw Min to Yaw Max and back at this many degrees per
        /// second, in place of resting. Unset, it does not sweep.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 5.0, tag = "°/s")]
        pub idle_sweep: Option<f32> = None,
    }
}

//! How a rocket turns and wobbles.

use super::declare::prelude::*;

choice! {
    /// Where a rocket steers.
    pub enum Guidance = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b03" {
        /// At the point where it will meet the target.
        Lead,
        /// At where the target is now.
        Pursuit,
        /// So that the line of sight stops turning, as real missiles do.
        Proportional,
        /// By a function that the game has given the plugin.
        Custom,
    }
}

choice! {
    /// How a rocket's nose moves.
    pub enum TurnMode = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b04" {
        /// At the full turn rate until it is lined up.
        RotateTowards,
        /// At an angular velocity from the cross product of heading and goal.
        AngularVelocity,
        /// At once, whatever the turn rate.
        Instant,
    }
}

choice! {
    /// What a rocket does when it cannot turn tightly enough.
    pub enum Overshoot = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b05" {
        /// Swings wide and comes back.
        GoAround,
        /// Slows down until the turn fits.
        Brake,
        /// Bursts as it passes.
        Detonate,
        /// Gives up once it has passed.
        FlyOn,
    }
}

settings! {
    /// How a rocket turns.
    pub struct Steering => SteeringSpec {
        /// How fast the nose can swing, in degrees per second. Low values give wide arcs that a
        /// player can dodge. 0 flies straight.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 10.0, tag = "°/s")]
        pub turn_rate: f32 = 180.0,
        /// Rotate Towards turns at the full rate until lined up. Angular Velocity eases in, the
        /// classic 2D way. Instant snaps.
        pub turn_mode: TurnMode = TurnMode::RotateTowards,
        /// Lead flies to the meeting point and hits soonest. Pursuit chases the target's tail.
        /// Proportional curves in gently. Custom uses Custom Law.
        pub guidance: Guidance = Guidance::Lead,
        /// For Lead guidance: 1 is an exact intercept, 0 is pursuit. Lower it to be dodgeable.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub lead: f32 = 1.0,
        /// For Proportional guidance and Angular Velocity turning: higher corrects sooner. With
        /// Angular Velocity, 1 is the plain cross product times the turn rate.
        #[reflect(min_value = 0.1, max_value = 20.0, step = 0.5)]
        pub gain: f32 = 4.0,
        /// For Custom guidance: the name that the game gave its law.
        pub custom_law: String = String::new(),
        /// What to do about a target too close to turn onto: go around, brake, detonate in
        /// passing, or fly on and give up.
        pub overshoot: Overshoot = Overshoot::GoAround,
        /// Seconds of straight flight before it steers. Lets a salvo fan out or climb first.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05, tag = "s")]
        pub delay: f32 = 0.0,
        /// Keeps it from steering into a floor, a slope or a ceiling. It still bursts on a wall that
        /// stands between it and its target.
        pub avoid_ground: bool = true,
    }
}

settings! {
    /// Wobble and arc. All of it fades as the rocket closes in.
    pub struct Deviation => DeviationSpec {
        /// How far it snakes from side to side, in degrees.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 5.0, tag = "°")]
        pub weave: f32 = 0.0,
        /// How far it spirals, in degrees. In 2D a spiral looks like a weave.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 5.0, tag = "°")]
        pub corkscrew: f32 = 0.0,
        /// Weaves or spirals per second. Each rocket starts at a different point in the cycle.
        #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1, tag = "Hz")]
        pub frequency: f32 = 1.0,
        /// How far above the direct line it climbs, in degrees, to come down from above.
        #[reflect(min_value = 0.0, max_value = 75.0, step = 5.0, tag = "°")]
        pub loft: f32 = 0.0,
    }
}

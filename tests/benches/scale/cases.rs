//! The ways of flying rockets that are compared.

#[derive(
    Debug, Clone, Copy, PartialEq, strum_macros::IntoStaticStr, strum_macros::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Case {
    Flat,
    Bullets,
    Batched,
    /// Launchers hold their triggers, and each rocket finds its own target.
    BatchedSeeking,
    ByHand,
    /// `Bodiless` with its trail and effects off.
    BodilessPlain,
    Bodiless,
    Battle,
    Bare,
    Naive,
    BodyPlain,
    Body,
}

impl Case {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_ours(self) -> bool {
        !matches!(self, Self::Bare | Self::Naive | Self::ByHand | Self::Flat)
    }

    pub fn is_batched(self) -> bool {
        matches!(self, Self::Batched | Self::BatchedSeeking | Self::Bullets)
    }

    /// The starter that the case fires, or takes its model, speed and turn rate from.
    pub fn starter(self) -> &'static str {
        match self {
            Self::Bare | Self::Naive | Self::Body | Self::BodyPlain => "rocket",
            _ if self.is_batched() => "rocket_batched",
            _ => "rocket_swarm",
        }
    }

    pub fn targets(self, rockets: usize) -> usize {
        rockets / if self == Self::Bullets { 50 } else { 20 }
    }

    pub fn launchers(self, rockets: usize) -> usize {
        let rockets_each = match self {
            Self::Battle => 10,
            Self::BatchedSeeking => 20,
            Self::Bullets => 200,
            _ => 50,
        };
        rockets.div_ceil(rockets_each)
    }
}

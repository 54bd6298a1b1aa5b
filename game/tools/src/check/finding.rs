//! What the checker reports.

use crate::edit::Edit;
use fyrox_homing::internal::NodeHandle;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum_macros::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Severity {
    Error,
    Advice,
}

/// The kind of a finding. Build pipelines read these names, so they never change.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum_macros::IntoStaticStr, strum_macros::EnumIter,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    NoLauncher,
    NoPrefab,
    WrongPrefab,
    BrokenPrefab,
    DeadHandle,
    BadHinge,
    MixedPhysics,
    ShortReach,
    LateArming,
    ReversedLimits,
    BuriedMuzzle,
    PolyhedronRocket,
    OutOfBounds,
    UnregisteredScript,
    NoCollider,
    NoEnemy,
    ScriptsDiffer,
    StrayPart,
    ClusterCycle,
    WrongTeam,
    NeedsNode,
    NoRoute,
    ShortShell,
    NeverFires,
    Harmless,
    IgnoredField,
    CrookedMuzzle,
    HeldBack,
    UnknownDamageType,
    FallingScenery,
    ScaledCollider,
    NoCamera,
    UnusedMuzzle,
    SameSpot,
    NoWaves,
}

impl Code {
    pub fn severity(self) -> Severity {
        match self {
            Self::NoCollider
            | Self::NoEnemy
            | Self::ScriptsDiffer
            | Self::StrayPart
            | Self::ClusterCycle
            | Self::WrongTeam
            | Self::NoRoute
            | Self::ShortShell
            | Self::NeverFires
            | Self::Harmless
            | Self::IgnoredField
            | Self::CrookedMuzzle
            | Self::HeldBack
            | Self::FallingScenery
            | Self::ScaledCollider
            | Self::NoCamera
            | Self::UnusedMuzzle
            | Self::SameSpot
            | Self::NoWaves
            | Self::UnknownDamageType => Severity::Advice,
            _ => Severity::Error,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub code: Code,
    pub node: NodeHandle,
    pub node_name: String,
    /// Names the node, the cause and the remedy.
    pub message: String,
    /// A button's label, and what the button does.
    pub fix: Option<(String, Edit)>,
    /// A second way to mend it.
    pub other_fix: Option<(String, Edit)>,
}

impl Finding {
    pub(super) fn offer(&mut self, label: impl ToString, edit: Edit) {
        self.fix = Some((label.to_string(), edit));
    }
}

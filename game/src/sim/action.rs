//! What a step asks its host to do. Rockets, weapons and a game's own attacks all speak in these,
//! so each host carries a thing out in one place, and ignores what it cannot show.

use super::{
    battlefield::{incoming::ExpectedDamage, Battlefield},
    geometry::{Pose, Space, Vec3},
    node_map::NodeHandle,
    prefab_field::{Holder, PrefabField},
    rocket::{launch::LaunchRequest, spec::Loadout},
    tracking::Sighting,
};
use crate::{
    api::events::{BeamStrike, EventKind},
    sim::hit::attack::{Area, Attack},
};
use fyrox::{core::color::Color, resource::model::ModelResource};

#[derive(Debug, Clone)]
pub enum Action {
    /// Tells the game. A `Damaged` event is also the damage to deal, at the end of the step.
    Event {
        /// Seconds into the step.
        delay: f32,
        kind: EventKind,
    },
    /// A rocket's motor has lit.
    Ignited(NodeHandle),
    Launch(Box<LaunchOrder>),
    /// Counts a shot that is no rocket against overkill.
    Promise(ExpectedDamage),
    /// Gives a victim an attack's status.
    Afflict {
        victim: NodeHandle,
        attack: Box<Attack>,
    },
    LeaveArea(Box<Area>),
    /// Removes the node that showed a status or an area, if that is still there.
    EndEffect(NodeHandle),
    /// Pushes the dynamic body that is, or carries, a node.
    Push {
        body: NodeHandle,
        impulse: Vec3,
    },
    Effect {
        prefab: ModelResource,
        pose: Pose,
        field: PrefabField,
    },
    /// Draws a line from a muzzle, or with no strike a glow on it.
    Beam {
        source: BeamSource,
        look: BeamLook,
        strike: Option<BeamStrike>,
        delay: f32,
    },
    /// Plays a looping sound until the next tick, or stops it.
    Loop {
        sound: NodeHandle,
        is_playing: bool,
    },
    Warn {
        script: &'static str,
        holder: Holder,
        problem: String,
    },
    /// A cap on rockets has held back a shot.
    HeldByCap,
}

/// A rocket to launch.
#[derive(Debug, Clone)]
pub struct LaunchOrder {
    pub prefab: ModelResource,
    pub loadout: Loadout,
    pub request: LaunchRequest,
}

/// The weapon that a beam leaves from.
#[derive(Debug, Clone, Copy)]
pub struct BeamSource {
    pub weapon: NodeHandle,
    pub slot: usize,
    pub muzzle: NodeHandle,
    /// The line starts where the last one struck.
    pub is_onward: bool,
    pub space: Space,
}

/// How a beam is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct BeamLook {
    /// Its colour. The middle burns whiter.
    pub color: Color,
    /// How wide it is.
    pub width: f32,
    /// Seconds in which it fades, unless it is shown again.
    pub fade_time: f32,
    /// How far it zigzags to each side, as lightning does.
    pub zigzag: f32,
}

impl BeamLook {
    /// A beam of this colour and width, which fades in `fade_time` seconds.
    pub fn new(color: Color, width: f32, fade_time: f32) -> Self {
        Self { color, width, fade_time, zigzag: 0.0 }
    }

    /// Makes it zigzag this far to each side.
    #[must_use]
    pub fn zigzag(self, zigzag: f32) -> Self {
        Self { zigzag, ..self }
    }
}

/// What a step can see of its host.
pub trait BattleView {
    fn battlefield(&self) -> &Battlefield;

    /// Where a node is that is no target. None if it is gone or disabled.
    fn locate(&self, node: NodeHandle) -> Option<Sighting>;
}

/// Where steps run: a scene or a scratch battle.
pub trait Host: BattleView {
    fn battlefield_mut(&mut self) -> &mut Battlefield;

    /// Carries out the actions in order, and leaves the list empty.
    fn carry_out(&mut self, actions: &mut Vec<Action>);
}

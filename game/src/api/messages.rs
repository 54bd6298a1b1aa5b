//! The news that the library sends to scripts. A script hears one after
//! `ctx.message_dispatcher.subscribe_to::<T>(ctx.handle)`.

use super::rocket_id::RocketId;
use crate::settings::name::Name;
use fyrox::{
    core::{algebra::Vector3, pool::Handle, visitor::prelude::*},
    scene::node::Node,
    script::ScriptMessagePayload,
};
use serde::{Deserialize, Deserializer, Serialize};

/// Sent to a node that is hurt. Send it yourself to hurt a node that has [`Health`](crate::Health).
#[derive(Debug, Default, Clone, Copy, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct Damage {
    /// How much health it takes, after any armour. A negative amount heals.
    pub amount: f32,
    /// The node that is hurt.
    pub victim: Handle<Node>,
    /// Where on the victim's surface.
    pub point: Vector3<f32>,
    /// The way that surface faces.
    pub normal: Vector3<f32>,
    /// The turret or vehicle that fired. It may have been removed since.
    pub shooter: Handle<Node>,
    /// The shooter's team.
    pub team: u32,
    /// The rocket's node, which has been removed by now unless it has pierced the victim. None for
    /// a batched rocket and for a beam.
    pub rocket: Handle<Node>,
    /// The rocket, of any kind. The default for a beam.
    pub rocket_id: RocketId,
    /// False for damage from a blast nearby, and for a burn.
    pub is_direct: bool,
    /// Whether it is a critical hit.
    pub is_critical: bool,
    /// The victim's collider that was struck, or that was nearest to the blast. For a target with
    /// no collider, the target itself.
    pub collider: Handle<Node>,
    /// The node of the launcher or beam that fired, if any.
    pub launcher: Handle<Node>,
    /// The way the blow travelled: along the rocket's path, or out from its blast.
    pub direction: Vector3<f32>,
    /// What the rocket carried.
    pub payload: Payload,
    /// Seconds into the tick.
    pub(crate) delay: f32,
    /// The library has worked this out, and takes the health itself.
    pub(crate) is_dealt: bool,
}

/// What a rocket carries to its victims, for the game to give a meaning.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Payload {
    /// Warhead > Damage Type, without spaces at its ends.
    pub damage_type: &'static str,
    /// The number that the game gave the rocket, or 0. A cluster passes it on.
    pub value: u64,
}

impl Damage {
    /// Damage from something other than a rocket.
    pub fn new(amount: f32) -> Self {
        Self { amount, is_direct: true, ..Self::default() }
    }
}

/// Sent to a node when its [`Health`](crate::Health) reaches 0, a tick before it is removed.
#[derive(Debug, Clone, Copy, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct Died {
    /// The node that died.
    pub victim: Handle<Node>,
    /// Where it was.
    pub position: Vector3<f32>,
    /// The blow that killed it.
    pub blow: Damage,
}

/// Sent to a launcher's node when one of its rockets ends.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ScriptMessagePayload)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// The rocket's node, which has been removed by now. None for a batched rocket.
    pub rocket: Handle<Node>,
    /// The rocket, of any kind.
    pub rocket_id: RocketId,
    /// The launcher that fired it, if any.
    pub launcher: Handle<Node>,
    /// The turret or vehicle that carried the launcher.
    pub shooter: Handle<Node>,
    /// The rocket's team.
    pub team: u32,
    /// Where: on the surface that it touched, if it touched one.
    pub position: Vector3<f32>,
    /// The way that surface faces, or back along the rocket's path.
    pub normal: Vector3<f32>,
    /// The collider that it touched, if any.
    pub collider: Handle<Node>,
    /// How far its blast reached. 0 if it had none, or did no harm.
    #[serde(default)]
    pub blast_radius: f32,
    /// Warhead > Damage Type, without spaces at its ends.
    #[serde(default, deserialize_with = "lasting_text")]
    pub damage_type: LastingText,
}

/// Serde takes a plain `&'static str` for one that borrows from its input.
type LastingText = &'static str;

fn lasting_text<'de, D: Deserializer<'de>>(input: D) -> Result<LastingText, D::Error> {
    Ok(Name::deserialize(input)?.as_str())
}

impl Outcome {
    /// Translates its nodes, for a scene whose nodes have other handles.
    pub fn map_nodes(mut self, mut map: impl FnMut(Handle<Node>) -> Handle<Node>) -> Self {
        let victim = if let Ending::Hit(victim) = &mut self.ending { Some(victim) } else { None };
        let nodes = [&mut self.launcher, &mut self.shooter, &mut self.collider];
        for node in nodes.into_iter().chain(victim).filter(|node| node.is_some()) {
            *node = map(*node);
        }
        self
    }
}

/// The three ways in which a rocket ends. Each rocket has exactly one.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Visit)]
pub enum Ending {
    /// It detonated on this enemy.
    Hit(Handle<Node>),
    /// It detonated on anything else, or in the air.
    Exploded(Cause),
    /// Its lifetime ran out, or something else removed its node.
    #[default]
    Expired,
}

/// Why a rocket exploded without hitting an enemy.
#[derive(
    Debug,
    Default,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Visit,
    strum_macros::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// It touched scenery.
    #[default]
    Environment,
    /// It touched a target of its own team.
    Friend,
    /// It touched something before its arming delay was over, and did no harm.
    Unarmed,
    /// It passed its target with `Overshoot::Detonate`.
    Overshot,
    /// It reached the point that it was chasing.
    Arrived,
    /// It lost its target with `OnLost::Detonate`.
    TargetLost,
    /// It was destroyed, and did no harm.
    ShotDown,
    /// It reached a decoy.
    Decoy,
    /// It opened to release its cluster, and did no harm itself.
    Split,
    /// The game told it to.
    Commanded,
    /// Its Lifetime ended, and it had a TimedFuse.
    TimedFuse,
}

/// Sent to a target's node and all nodes under it when its danger changes.
#[derive(Debug, Clone, Copy, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum Threat {
    /// A turret or a lock-on has chosen it, and no rocket is on its way.
    Locking,
    /// At least one rocket is on its way.
    #[non_exhaustive]
    Inbound {
        /// Seconds until the first arrives. [`HomingPlugin::time_to_impact`] keeps it current.
        ///
        /// [`HomingPlugin::time_to_impact`]: crate::HomingPlugin::time_to_impact
        time_to_impact: f32,
    },
    /// Nothing is aiming at it or chasing it any more.
    Over,
}

/// Sent to the game's own scripts on a rocket and under it.
#[derive(Debug, Clone, Copy, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum RocketEvent {
    /// Its motor lit.
    Ignited,
    /// It took this node as its target.
    Locked(Handle<Node>),
    /// It hit, exploded or expired. Its nodes are removed once they have heard this.
    Ended(Outcome),
}

//! What a recording holds. It names no asset, so it can be read with no scene.
#![allow(missing_docs)]

use crate::{
    api::messages::Cause,
    sim::{
        geometry::Vec3,
        node_map::NodeHandle,
        turret::{state::TurretStatus, verdict::Reason},
    },
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{collections::VecDeque, sync::Arc};

/// A node or a batched rocket, for as long as the recording lasts. 0 is none.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Id(u64);

impl From<NodeHandle> for Id {
    fn from(node: NodeHandle) -> Self {
        Self(u64::from(node.generation()) << 32 | u64::from(node.index()))
    }
}

/// A place in [`Recording::names`].
pub type NameIndex = u16;

#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub id: Id,
    pub name: NameIndex,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SeenTarget {
    pub who: Named,
    pub position: Vec3,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SeenRocket {
    pub id: Id,
    pub position: Vec3,
    pub target: Id,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PassedOver {
    pub target: Named,
    pub reason: Reason,
    pub obstacle: Option<NameIndex>,
    /// The line up to the obstacle, or the arc that the target is outside.
    pub outline: Vec<Vec3>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SeenTurret {
    pub who: Named,
    pub position: Vec3,
    pub status: TurretStatus,
    pub target: Option<Named>,
    /// The game chose its target.
    pub is_ordered: bool,
    /// None in a moment in which the last ones still stand.
    pub passed_over: Option<Vec<PassedOver>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    /// By a turret or a launcher, or else by the game's code.
    Launched {
        by: Option<NameIndex>,
    },
    Locked {
        target: Named,
        is_decoy: bool,
    },
    Pierced(NameIndex),
    Hit(NameIndex),
    Exploded {
        cause: Cause,
        on: Option<NameIndex>,
    },
    Expired,
    Killed,
    Leaked,
}

/// Something that happened to a rocket or a target.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Note {
    pub subject: Id,
    pub position: Vec3,
    pub what: Happening,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Moment {
    /// The game's seconds since the recording began.
    pub time: f32,
    pub targets: Vec<SeenTarget>,
    pub turrets: Vec<SeenTurret>,
    pub rockets: Vec<SeenRocket>,
    /// Since the moment before.
    pub notes: Vec<Note>,
}

impl Moment {
    /// The bytes of memory that it takes.
    pub fn size(&self) -> usize {
        fn of<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        let lists = self.turrets.iter().filter_map(|turret| turret.passed_over.as_ref());
        let verdicts =
            lists.map(|list| of(list) + list.iter().map(|it| of(&it.outline)).sum::<usize>());
        size_of::<Self>()
            + of(&self.targets)
            + of(&self.turrets)
            + of(&self.rockets)
            + of(&self.notes)
            + verdicts.sum::<usize>()
    }
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Recording {
    pub names: Vec<String>,
    /// They are shared, so that another thread can write them out.
    #[serde(serialize_with = "write_moments", deserialize_with = "read_moments")]
    pub moments: VecDeque<Arc<Moment>>,
}

fn write_moments<S: Serializer>(
    moments: &VecDeque<Arc<Moment>>,
    output: S,
) -> Result<S::Ok, S::Error> {
    output.collect_seq(moments.iter().map(|moment| &**moment))
}

fn read_moments<'de, D: Deserializer<'de>>(input: D) -> Result<VecDeque<Arc<Moment>>, D::Error> {
    Ok(Vec::deserialize(input)?.into_iter().map(Arc::new).collect())
}

impl Recording {
    pub fn name(&self, index: NameIndex) -> &str {
        self.names.get(usize::from(index)).map_or("something", |name| name)
    }
}

//! What designers tune: the groups of fields that scripts have, and the choices in them.

// Each field has a default, a tooltip, a unit and bounds, declared once by `declare.rs`. The rules in `sim`
// read a group's spec, which is the same values as plain data.

pub(crate) mod abilities;
pub(crate) mod armour;
pub(crate) mod axes;
pub(crate) mod bounds;
pub(crate) mod choice;
pub(crate) mod declare;
pub(crate) mod edge;
pub(crate) mod firing;
pub(crate) mod handles;
pub(crate) mod hit;
pub(crate) mod inspector;
pub(crate) mod modifier;
pub(crate) mod motor;
pub(crate) mod name;
pub(crate) mod plain;
pub(crate) mod route;
pub(crate) mod seeker;
pub(crate) mod shape;
pub(crate) mod side;
pub(crate) mod steering;
pub(crate) mod targeting;
pub(crate) mod warhead;

pub use exports::*;

pub(crate) mod exports {
    pub use super::{
        armour::Resistance,
        axes::{Axis, Dimension},
        edge::AtEdge,
        firing::{Firing, Formation, Overrides, Pattern, Sharing, Trajectory},
        hit::Stacking,
        modifier::{Modifier, Stat, UpgradeLevel},
        motor::Motor,
        route::RouteEnd,
        seeker::{Arrival, OnLost, Seeker},
        shape::Shape,
        side::{Kind, Kinds, Side},
        steering::{Deviation, Guidance, Overshoot, Steering, TurnMode},
        targeting::{Preference, Targeting, Traverse},
        warhead::{Effects, Release, Warhead},
    };
}

//! Property editors for our own types. The engine's `register_*` helpers panic on a second call,
//! so these use plain `insert`.

use crate::settings::{
    axes::{Axis, Dimension},
    firing::{Firing, Formation, Overrides, Pattern, Sharing, Trajectory},
    motor::Motor,
    route::RouteEnd,
    seeker::{Arrival, OnLost, Seeker},
    shape::Shape,
    side::{Kind, Kinds, Side},
    steering::{Deviation, Guidance, Overshoot, Steering, TurnMode},
    targeting::{Preference, Targeting, Traverse},
    warhead::{Effects, Release, Warhead},
};
use fyrox::gui::inspector::editors::{
    enumeration::EnumPropertyEditorDefinition, inherit::InheritablePropertyEditorDefinition,
    inspectable::InspectablePropertyEditorDefinition, PropertyEditorDefinitionContainer,
};

pub(crate) fn register(editors: &PropertyEditorDefinitionContainer) {
    macro_rules! groups {
        ($($group:ty),*) => {$(
            editors.insert(InspectablePropertyEditorDefinition::<$group>::new());
        )*};
    }
    macro_rules! choices {
        ($($choice:ty),*) => {$(
            editors.insert(EnumPropertyEditorDefinition::<$choice>::new());
            editors.insert(InheritablePropertyEditorDefinition::<$choice>::new());
        )*};
    }
    groups!(Deviation, Effects, Firing, Formation, Kinds, Motor, Overrides, Seeker, Shape, Side);
    groups!(Steering, Targeting, Traverse, Warhead);
    choices!(Arrival, Axis, Dimension, Guidance, Kind, OnLost, Overshoot, Pattern, Preference);
    choices!(Release, RouteEnd, Sharing, Trajectory, TurnMode);
}

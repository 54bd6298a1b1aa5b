//! Property editors for our own types. The engine's `register_*` helpers panic on a second call,
//! so these use plain `insert`.

use super::exports::*;
use fyrox::{
    core::reflect::FieldValue,
    gui::inspector::editors::{
        collection::VecCollectionPropertyEditorDefinition,
        enumeration::{EnumPropertyEditorDefinition, InspectableEnum},
        inherit::InheritablePropertyEditorDefinition,
        inspectable::InspectablePropertyEditorDefinition,
        PropertyEditorDefinitionContainer,
    },
};
use std::str::FromStr;
use strum::{ParseError, VariantNames};

/// An enum that a designer picks from a list.
pub trait Choice:
    InspectableEnum + FieldValue + VariantNames + AsRef<str> + FromStr<Err = ParseError>
{
}

impl<T: InspectableEnum + FieldValue + VariantNames + AsRef<str> + FromStr<Err = ParseError>> Choice
    for T
{
}

/// Something to do once for each [`Choice`].
pub trait ForEachChoice {
    /// Does it for `T`.
    fn visit<T: Choice>(&self);
}

/// Visits each enum that is a field of one of our scripts.
pub fn for_each_choice(action: &impl ForEachChoice) {
    macro_rules! choices {
        ($($choice:ty),*) => {$(action.visit::<$choice>();)*};
    }
    choices!(Arrival, Axis, Dimension, Guidance, Kind, OnLost, Overshoot, Pattern, Preference);
    choices!(AtEdge, Release, RouteEnd, Sharing, Stacking, Stat, Trajectory, TurnMode);
}

impl ForEachChoice for PropertyEditorDefinitionContainer {
    fn visit<T: Choice>(&self) {
        self.insert(EnumPropertyEditorDefinition::<T>::new());
        self.insert(InheritablePropertyEditorDefinition::<T>::new());
    }
}

/// Adds an editor for each of our groups of settings and each of our enums.
pub fn register(editors: &PropertyEditorDefinitionContainer) {
    macro_rules! groups {
        ($($group:ty),*) => {$(
            editors.insert(InspectablePropertyEditorDefinition::<$group>::new());
        )*};
    }
    groups!(Deviation, Effects, Firing, Formation, Kinds, Motor, Overrides, Seeker, Shape, Side);
    groups!(Steering, Targeting, Traverse, Warhead);
    for_each_choice(editors);
    register_lists(editors);
}

/// Adds an editor for each of our lists, and for its items.
pub fn register_lists(editors: &PropertyEditorDefinitionContainer) {
    macro_rules! lists {
        ($($item:ty),*) => {$(
            editors.insert(InspectablePropertyEditorDefinition::<$item>::new());
            editors.insert(VecCollectionPropertyEditorDefinition::<$item>::new());
            editors.insert(InheritablePropertyEditorDefinition::<Vec<$item>>::new());
        )*};
    }
    lists!(Modifier, Resistance, UpgradeLevel);
}

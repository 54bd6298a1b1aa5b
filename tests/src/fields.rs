//! Every setting of every script, found through reflection so that none is forgotten.

use crate::*;
use fyrox::{
    core::reflect::{FieldMetadata, Reflect},
    script::Script,
};

/// Each of the library's scripts at its defaults, with its name, as the editor lists them.
pub fn scripts() -> Vec<(String, Script)> {
    scripts_of(&World::new(Space::ThreeD, Way::Body))
}

/// As [`scripts`], with no need of another engine.
pub fn scripts_of(world: &World) -> Vec<(String, Script)> {
    let mut constructors = world.headless.engine.serialization_context.script_constructors.map();
    let named = constructors
        .values_mut()
        .filter_map(|it| Some((it.name.strip_prefix("Homing ")?.to_owned(), (it.constructor)())));
    // The library's internal scripts say so in brackets.
    let listed = named.filter(|(name, _)| !name.contains('('));
    let mut scripts: Vec<_> = listed.collect();
    scripts.sort_by(|a, b| a.0.cmp(&b.0));
    scripts
}

/// Visits each setting with its label, such as "Motor > Speed".
pub fn each_setting(
    value: &mut dyn Reflect,
    visit: &mut dyn FnMut(&str, &FieldMetadata, &mut dyn Reflect),
) {
    value.fields_mut(&mut |fields| {
        for field in fields {
            let (about, value, mut is_leaf) =
                (field.metadata, field.value.field_value_as_reflect_mut(), false);
            value.as_inheritable_variable(&mut |variable| is_leaf = variable.is_some());
            if is_leaf {
                visit(about.display_name, about, value);
            } else {
                each_setting(value, &mut |label, inner, value| {
                    visit(&format!("{} > {label}", about.display_name), inner, value)
                });
            }
        }
    });
}

pub fn get<T: Reflect + Clone>(setting: &dyn Reflect) -> Option<T> {
    let mut found = None;
    setting.downcast_ref::<T>(&mut |value| found = value.cloned());
    found
}

/// Sets a setting as the inspector does, if it has this type.
pub fn set<T: Reflect + Clone>(setting: &mut dyn Reflect, value: T) -> bool {
    get::<T>(setting).is_some() && setting.set(Box::new(value)).is_ok()
}

/// Sets a setting of any numeric type.
pub fn set_number(setting: &mut dyn Reflect, number: f32) -> bool {
    set(setting, number)
        || set(setting, Some(number))
        || set(setting, number as u32)
        || set(setting, Some(number as u32))
        || set(setting, Vec3::repeat(number))
}

/// A setting's value, without its flags.
pub fn show(setting: &dyn Reflect) -> String {
    let mut text = String::new();
    setting
        .as_inheritable_variable(&mut |it| text = format!("{:?}", it.unwrap().inner_value_ref()));
    text
}

/// Runs a macro on each of the library's enums that is a setting.
#[macro_export]
macro_rules! each_choice {
    ($action:ident) => {
        $crate::each_choice!($action: Arrival, AtEdge, Axis, Dimension, Guidance, Kind, OnLost, Overshoot, Pattern, Preference, Release, RouteEnd, Sharing, Stacking, Stat, Trajectory, TurnMode)
    };
    ($action:ident: $($choice:ident),*) => { $($action!($choice);)* };
}

pub fn add_script(node: &mut Node, script: Script) {
    // The engine adds only a script whose type is known, and then lets any replace it.
    let slot = node.script_count();
    node.add_script(Route::default());
    *node.script_mut(slot).unwrap() = script;
}

//! How the scripts' fields are shown to a designer: their order, labels and units, and when they do nothing.

mod relevance;

pub use relevance::{no_effect, start_value, FieldContext, NoEffect};

use fyrox::{
    core::reflect::{FieldMetadata, Reflect},
    script::Script,
};
use fyrox_homing::internal::{for_each_script, ForEachScript, HomingScript};
use heck::ToTitleCase;

/// For each script that has many fields, those that are shown first. The rest start folded.
const MAIN_FIELDS: &[(&str, &[&str])] = &[
    ("Turret", &["range", "side.team", "targeting.preference", "show_status"]),
    (
        "Launcher",
        &[
            "rocket",
            "firing.interval",
            "firing.salvo",
            "overrides.damage",
            "overrides.speed",
            "overrides.turn_rate",
        ],
    ),
    (
        "Rocket",
        &[
            "motor.speed",
            "steering.turn_rate",
            "warhead.damage",
            "warhead.blast_radius",
            "motor.lifetime",
        ],
    ),
    ("Beam", &["damage_per_second", "pulse_interval", "warm_up", "overheat_time", "cool_down"]),
    ("StatusEffect", &["duration", "slow", "stun", "damage_per_second", "effect"]),
    ("LockOn", &["cone", "range", "lock_time", "max_locks"]),
    ("Spawner", &["enemy", "count", "gap", "delay", "speed", "health", "route"]),
    ("Target", &["team", "kind", "custom_kind"]),
    ("Burst", &["count", "duration", "start_size", "end_size", "start_color", "end_color"]),
];

/// Labels for fields whose own names say too little outside their group.
const LABELS: &[(&str, &str)] = &[
    ("overrides.damage", "Override Damage"),
    ("overrides.speed", "Override Speed"),
    ("overrides.turn_rate", "Override Turn Rate"),
    ("formation.angle", "Pattern Angle"),
];

/// What it means to leave a number unticked, or a node unassigned.
const WHEN_EMPTY: &[(&str, &str)] = &[
    ("overrides.", "The rocket's own"),
    ("firing.magazine", "Never runs out"),
    ("firing.reload_time", "By the game"),
    ("motor.launch_speed", "Top speed"),
    ("motor.burn_time", "Whole flight"),
    ("seeker.range", "Any distance"),
    ("shape.radius", "From its collider"),
    ("traverse.rest_delay", "Stays put"),
    ("traverse.idle_sweep", "No sweep"),
    ("pulse_interval", "Held"),
    ("overheat_time", "Never"),
    ("firing.overheat_time", "Never"),
    ("max_chasers", "Any number"),
    ("max_alive", "Any number"),
    ("count", "Never stops"),
    ("speed", "The prefab's own"),
    ("health", "The prefab's own"),
    ("repeat", "Ends"),
    ("bursts", "Any number"),
    ("open_to_team", "No team"),
    ("yaw_hinge", "This node"),
    ("muzzle", "This node"),
    ("camera", "This node"),
    ("shooter", "Automatic"),
    ("launcher", "Automatic"),
    ("route", "The nearest"),
];

/// What messages call a script, if it is one of the library's.
pub fn script_name(script: &Script) -> Option<&'static str> {
    struct NameFinder<'a> {
        script: &'a Script,
        name: Option<&'static str>,
    }
    impl ForEachScript for NameFinder<'_> {
        fn visit<T: HomingScript>(&mut self) {
            if self.name.is_none() && self.script.cast::<T>().is_some() {
                self.name = Some(T::NAME);
            }
        }
    }
    let mut finder = NameFinder { script, name: None };
    for_each_script(&mut finder);
    finder.name
}

/// Visits each setting of one of the library's scripts, with its group if it is in one.
pub fn for_each_setting(
    script: &dyn Reflect,
    visit: &mut dyn FnMut(Option<&FieldMetadata>, &FieldMetadata),
) {
    script.fields_ref(&mut |fields| {
        for field in fields {
            let value = field.value.field_value_as_reflect();
            let mut is_setting = false;
            value.as_inheritable_variable(&mut |variable| is_setting = variable.is_some());
            // The numbers of an item in a list are plain.
            is_setting |= field.min_value.is_some();
            if is_setting {
                visit(None, field.metadata);
            } else {
                value.fields_ref(&mut |group| {
                    for inner in group {
                        visit(Some(field.metadata), inner.metadata);
                    }
                });
            }
        }
    });
}

/// Such as `firing.salvo`.
pub fn path_of(group: Option<&FieldMetadata>, field: &FieldMetadata) -> String {
    group.map_or(field.name.to_owned(), |group| format!("{}.{}", group.name, field.name))
}

/// The lowest and highest value of a setting, if it is a number or a vector.
pub fn bounds_of(script: &dyn Reflect, path: &str) -> Option<[f64; 2]> {
    let mut bounds = None;
    for_each_setting(script, &mut |group, field| {
        if let (Some(min), Some(max), true) =
            (field.min_value, field.max_value, path_of(group, field) == path)
        {
            bounds = Some([min, max]);
        }
    });
    bounds
}

/// One setting, as the inspector shows it.
#[derive(Debug, Clone, PartialEq)]
pub struct ShownField {
    /// Such as `firing.salvo`.
    pub path: String,
    /// With its unit.
    pub label: String,
    /// The heading that it is folded under. None for a main field.
    pub section: Option<String>,
    pub tooltip: String,
    pub when_empty: &'static str,
}

/// A script's settings in the order that they are shown. Empty for a script that is not the library's.
pub fn shown_fields(script: &Script) -> Vec<ShownField> {
    let Some(name) = script_name(script) else {
        return Vec::new();
    };
    let main = MAIN_FIELDS.iter().find(|(script, _)| *script == name).map(|&(_, paths)| paths);
    let mut shown = Vec::new();
    let mut add = |group: Option<&FieldMetadata>, field: &FieldMetadata| {
        let path = path_of(group, field);
        let label = LABELS
            .iter()
            .find(|(labelled, _)| *labelled == path)
            .map_or(field.display_name, |&(_, label)| label);
        let unit = (!field.tag.is_empty()).then(|| format!(" ({})", field.tag));
        let is_main = main.is_none_or(|paths| paths.contains(&path.as_str()));
        let full_name = group.map_or(field.display_name.to_owned(), |group| {
            format!("{} > {}", group.display_name, field.display_name)
        });
        shown.push(ShownField {
            label: format!("{label}{}", unit.unwrap_or_default()),
            section: (!is_main)
                .then(|| group.map_or("More", |group| group.display_name).to_owned()),
            tooltip: format!(
                "{full_name}\n\n{}",
                field.doc.split_whitespace().collect::<Vec<_>>().join(" ")
            ),
            when_empty: WHEN_EMPTY
                .iter()
                .find(|(prefix, _)| path.starts_with(prefix))
                .map_or("Not used", |&(_, words)| words),
            path,
        });
    };
    for_each_setting(script, &mut add);
    let rank =
        |field: &ShownField| main.and_then(|main| main.iter().position(|path| *path == field.path));
    shown.sort_by_key(|field| {
        (field.section.is_some(), field.section.as_deref() == Some("More"), rank(field))
    });
    shown
}

/// What a designer reads for a variant of one of the library's enums.
pub fn choice_label(variant: &str) -> String {
    match variant {
        "ThreeD" => "3D".to_owned(),
        "TwoD" => "2D".to_owned(),
        // Spread is also the field for how far rockets stray.
        "Spread" => "Share Out".to_owned(),
        _ if variant.starts_with("Plus") => variant.replace("Plus", "+"),
        _ if variant.starts_with("Minus") => variant.replace("Minus", "-"),
        _ => variant.to_title_case(),
    }
}

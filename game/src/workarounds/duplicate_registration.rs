//! The engine panics when a script is registered twice, as happens when both a game and its editor
//! add the plugin. Its helpers for property editors do the same, so `inspector.rs` uses `insert`.

use fyrox::{
    core::type_traits::TypeUuidProvider,
    script::{
        constructor::{ScriptConstructor, ScriptConstructorContainer},
        Script, ScriptTrait,
    },
};

/// Registers a script, unless that has been done.
pub fn register_script<T>(constructors: &ScriptConstructorContainer, name: &str)
where
    T: ScriptTrait + TypeUuidProvider + Default,
{
    constructors.map().entry(T::type_uuid()).or_insert_with(|| ScriptConstructor {
        constructor: Box::new(|| Script::new(T::default())),
        name: name.to_owned(),
        source_path: T::source_path(),
        assembly_name: T::type_assembly_name(),
    });
}

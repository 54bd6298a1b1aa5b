//! One file for each fault in Fyrox 1.0.1 or Rapier 0.32 that the library works around.
//!
//! Each has a test of the same name in `tests/tests/all/workarounds.rs`, which shows the fault in
//! the bare engine. When an upgrade makes that test fail, the engine is fixed and the file can go.
#![allow(missing_docs)]

pub mod cast_filters;
pub mod crowded_root;
pub mod dead_zone;
pub mod downward_message_panic;
pub mod duplicate_registration;
pub mod endless_sounds;
pub mod half_turn;
pub mod heaped_bodies;
pub mod hot_reload;
pub mod instanced_shader;
pub mod one_collider_panic;
pub mod prefab_revision;
pub mod renderer_cache;
pub mod restored_prefab_parts;
pub mod scene_text;
pub mod script_inheritance;
pub mod unheard_messages;
pub mod unreported_shape_change;
pub mod unsaved_embedded_prefab;
pub mod unsaved_instance_pose;

//! The engine's shape casts cannot be filtered. Each of its filter flags is one bit off, so
//! `EXCLUDE_SENSORS` hides solid walls, and `exclude_rigid_body` is ignored.
//!
//! So the library never casts through the engine. `scene/index.rs` keeps a copy of the colliders,
//! and `sim/battlefield/colliders.rs` sweeps that. There is no code here to remove once the engine
//! is fixed: the copy also serves the editor's tools, and sweeps against colliders as they move.

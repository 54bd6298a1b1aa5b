//! The modifiers that an aura offers in one step.

use crate::sim::{
    geometry::{Space, Vec3},
    modifiers::ModifierStack,
    node_map::NodeHandle,
};

#[derive(Debug, Clone)]
pub struct Boost {
    /// The turret or node that has the aura, and gets nothing from it.
    pub carrier: NodeHandle,
    pub team: u32,
    pub space: Space,
    pub position: Vec3,
    pub radius: f32,
    pub modifiers: ModifierStack,
}

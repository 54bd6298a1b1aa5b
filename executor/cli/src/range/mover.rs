//! Moves a range's targets and mounts along their formula.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing_tools::{parts::set_velocity, Vec3};
use std::f64::consts::TAU;

#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b2a7c9d4-5e18-4f63-8a0b-6c3d9e1f7a01")]
pub struct TargetMover {
    pub position: Vec3,
    pub velocity: Vec3,
    pub sway: Vec3,
    pub sway_period: f64,
    pub remove_at: Option<f64>,
    pub tick_rate: f64,
    pub tick: u32,
}

impl TargetMover {
    pub fn is_needed(&self) -> bool {
        self.velocity != Vec3::zeros() || self.sway != Vec3::zeros() || self.remove_at.is_some()
    }

    fn at(&self, tick: u32) -> fyrox::core::algebra::Vector3<f64> {
        let seconds = f64::from(tick) / self.tick_rate;
        let swing = (TAU * seconds / self.sway_period).sin();
        self.position.cast() + self.velocity.cast() * seconds + self.sway.cast() * swing
    }

    /// The velocity that reaches the next tick's position.
    pub fn next_velocity(&self) -> Vec3 {
        ((self.at(self.tick + 1) - self.at(self.tick)) * self.tick_rate).cast()
    }
}

impl ScriptTrait for TargetMover {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.remove_at.is_some_and(|at| f64::from(self.tick) >= at * self.tick_rate - 1e-6) {
            ctx.scene.graph.remove_node(ctx.handle);
            return Ok(());
        }
        let node = &mut ctx.scene.graph[ctx.handle];
        node.local_transform_mut().set_position(self.at(self.tick).cast());
        set_velocity(node, self.next_velocity(), Vec3::zeros());
        self.tick += 1;
        Ok(())
    }
}

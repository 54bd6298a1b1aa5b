//! Things that turn by themselves.

use super::prelude::*;

/// Turns a node steadily.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f702")]
#[visit(optional)]
pub struct Spin {
    /// Degrees per second about each axis.
    pub rate: Vector3<f32>,
}

impl ScriptTrait for Spin {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let transform = ctx.scene.graph[ctx.handle].local_transform_mut();
        let step = UnitQuaternion::from_scaled_axis(self.rate * ctx.dt.to_radians());
        transform.set_rotation(UnitQuaternion::new_normalize(*(step * **transform.rotation())));
        Ok(())
    }
}

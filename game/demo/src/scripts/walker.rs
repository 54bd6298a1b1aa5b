//! Things that move by themselves.

use super::prelude::*;
use fyrox::script::ScriptMessagePayload;
use fyrox_homing::speed_factor;

/// Sent to everyone when a walker reaches the end of its route.
#[derive(Debug, ScriptMessagePayload)]
pub struct Escaped;

/// Follows a route. A Spawner adds this to what it spawns.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f701")]
#[visit(optional)]
pub struct Walker {
    /// The points that the node passes, in world space.
    pub route: Vec<Vector3<f32>>,
    /// Units per second, unless it is slowed or stunned.
    pub speed: f32,
    /// How far the node bobs to each side of its route.
    pub sway: Vector3<f32>,
    /// Goes round for ever instead of leaving at the end.
    pub loops: bool,
    /// How far along its route the node is.
    pub travelled: f32,
    /// Turns the node about Y to face the way ahead. For 3D.
    pub faces_ahead: bool,
}

impl Walker {
    fn point_at(&self, mut distance: f32) -> Option<Vector3<f32>> {
        let next = self.route.iter().skip(1).chain(self.route.first().filter(|_| self.loops));
        let mut legs = self.route.iter().zip(next).map(|(from, to)| (from, to, (to - from).norm()));
        if self.loops {
            distance = distance.rem_euclid(legs.clone().map(|leg| leg.2).sum());
        }
        legs.find_map(|(from, to, length)| {
            distance -= length;
            (distance < 0.0 && length > 0.0).then(|| to.lerp(from, -distance / length))
        })
    }

    /// The position and, with Faces Ahead, the rotation, or None past the end.
    pub fn pose(&self) -> Option<(Vector3<f32>, Option<UnitQuaternion<f32>>)> {
        let here = self.point_at(self.travelled)?;
        // Averaging a stretch of the route rounds its corners.
        let reach = 0.3 * self.speed;
        let stretch = [-1.0, -0.5, 0.0, 0.5, 1.0]
            .map(|it| self.point_at(self.travelled + it * reach).unwrap_or(here));
        let bob = self.sway * (2.0 * self.travelled / self.speed.max(0.1)).sin();
        let ahead = stretch[4] - stretch[0];
        let rotation = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), ahead.x.atan2(ahead.z));
        Some((
            stretch.iter().sum::<Vector3<f32>>() / 5.0 + bob,
            self.faces_ahead.then_some(rotation),
        ))
    }
}

impl ScriptTrait for Walker {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // The engine logs a message that has no subscriber at all.
        ctx.message_dispatcher.subscribe_to::<Escaped>(Handle::NONE);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.travelled += self.speed * speed_factor(&ctx.scene.graph, ctx.handle) * ctx.dt;
        let Some((position, rotation)) = self.pose() else {
            ctx.message_sender.send_global(Escaped);
            ctx.scene.graph.remove_node(ctx.handle);
            return Ok(());
        };
        let transform = ctx.scene.graph[ctx.handle].local_transform_mut().set_position(position);
        if let Some(rotation) = rotation {
            transform.set_rotation(rotation);
        }
        Ok(())
    }
}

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

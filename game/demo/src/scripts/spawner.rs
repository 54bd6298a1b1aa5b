//! Where enemies come from.

use super::{prelude::*, walker::Walker};
use fyrox::core::log::Log;
use fyrox_homing::Health;

/// Sends copies of a prefab along a route.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f703")]
#[visit(optional)]
pub struct Spawner {
    /// What to spawn.
    pub prefab: Option<ModelResource>,
    /// A node whose children are the points of the route, in order.
    pub route: Handle<Node>,
    /// Seconds between spawns.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub interval: f32,
    /// Seconds before the first spawn.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub delay: f32,
    /// How many in all. None never stops.
    pub count: Option<u32>,
    /// Spawning waits while this many are alive. None does not wait.
    pub max_alive: Option<u32>,
    /// How fast the copies move.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub speed: f32,
    /// Replaces the prefab's health.
    pub health: Option<f32>,
    /// Each copy's route is moved by up to this much either way.
    pub scatter: Vector3<f32>,
    /// How far the copies bob.
    pub sway: Vector3<f32>,
    /// The copies go round the route for ever, each from a different point.
    pub loops: bool,
    /// The copies turn to face the way they go. For 3D.
    pub faces_ahead: bool,
    #[reflect(hidden)]
    pub clock: f32,
    #[reflect(hidden)]
    pub spawned: u32,
    #[reflect(hidden)]
    pub alive: Vec<Handle<Node>>,
}

impl Spawner {
    fn has_spawned_all(&self) -> bool {
        self.count.is_some_and(|count| self.spawned >= count)
    }

    fn spawn(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let prefab = self.prefab.as_ref().filter(|prefab| prefab.is_ok())?;
        // Irrational steps spread evenly and need no random numbers.
        let index = (self.spawned % 4096 + ctx.handle.index() % 64) as f32;
        let [x, y, z, start] = [0.8566, 0.7339, 0.6287, 0.5386].map(|step| (step * index).fract());
        let shift = self.scatter.component_mul(&Vector3::new(x, y, z).map(|it| 2.0 * it - 1.0));
        let graph = &ctx.scene.graph;
        let walker = Walker {
            route: children(graph, self.route)
                .iter()
                .map(|point| position(graph, *point) + shift)
                .collect(),
            speed: self.speed,
            sway: self.sway,
            loops: self.loops,
            travelled: if self.loops { 1000.0 * start } else { 0.0 },
            faces_ahead: self.faces_ahead,
        };
        let (position, rotation) = walker.pose()?;
        let node = prefab.instantiate_at(ctx.scene, position, rotation.unwrap_or_default());
        ctx.scene.graph[node].add_script(walker);
        if let Some((health, max)) =
            script_of::<Health>(&mut ctx.scene.graph, node).zip(self.health)
        {
            *health.max = max;
        }
        self.alive.push(node);
        Some(())
    }
}

impl ScriptTrait for Spawner {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.alive.retain(|node| ctx.scene.graph.is_valid_handle(*node));
        self.clock += ctx.dt;
        let has_room = self.max_alive.is_none_or(|max| self.alive.len() < max as usize);
        if self.clock >= self.delay && has_room && !self.has_spawned_all() {
            self.clock = self.delay - self.interval;
            if self.spawn(ctx).is_none() && self.spawned == 0 {
                let name = ctx.scene.graph[ctx.handle].name();
                Log::warn(format!(
                    "Spawner \"{name}\": it spawns nothing. Give it a Prefab that loads and a Route with two or more points."
                ));
            }
            self.spawned += 1;
        }
        Ok(())
    }
}

/// Enables its children one at a time. Each is a wave, with Spawners under it.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f704")]
#[visit(optional)]
pub struct Waves {
    /// After the last wave, starts again a little faster.
    pub repeats: bool,
    /// How many waves have been cleared.
    #[reflect(hidden)]
    pub cleared: u32,
}

impl ScriptTrait for Waves {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let waves = children(graph, ctx.handle);
        let mut current = self.cleared as usize;
        if self.repeats {
            current %= waves.len().max(1);
        }
        for (index, wave) in waves.iter().enumerate() {
            if graph[*wave].is_enabled() != (index == current) {
                graph[*wave].set_enabled(index == current);
            }
        }
        let Some(spawners) = waves.get(current).map(|wave| children(graph, *wave)) else {
            return Ok(());
        };
        let is_done = |it: &Spawner| it.has_spawned_all() && it.alive.is_empty();
        if spawners.iter().all(|node| graph[*node].try_get_script().is_none_or(is_done)) {
            self.cleared += 1;
            for node in spawners.into_iter().filter(|_| self.repeats) {
                if let Some(spawner) = script_of::<Spawner>(graph, node) {
                    spawner.spawned = 0;
                    spawner.clock = 0.0;
                    spawner.speed *= 1.2;
                }
            }
        }
        Ok(())
    }
}

//! The Laser Sight script.

use super::{
    context::PrefabField,
    effect::play_effect,
    prelude::*,
    turret::{fields::Turret, layout},
};
use crate::{
    effects::streaks::{Streak, StreakEnd},
    scene::{
        pose::{ancestors, world_matrix},
        spawn::Pose,
    },
    sim::{
        battlefield::colliders::{Layer, Sweep},
        geometry::origin,
        rocket::state::on_layer,
        turret::state::TurretStatus,
    },
};
use fyrox::core::color::Color;

const FADE_SECONDS: f32 = 0.08;
/// Blinks in a whole lock. They come faster towards its end.
const BLINKS: f32 = 6.0;

settings! {
    /// Warns the player while the Turret above it waits out its Lock Time: a line from this node to
    /// the target, which blinks ever faster. Put it on a node under the barrel.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e41a")]
    pub struct LaserSight {
        /// The line's colour.
        pub color: Color = Color::opaque(255, 40, 30),
        /// How wide the line is.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.02)]
        pub width: f32 = 0.16,
        /// A prefab with the sound to play as a lock starts.
        pub warning: Option<ModelResource> = None,
        /// Keeps the line on once the turret has its lock, for as long as it can fire.
        pub stays_on: bool = false,
    }
    state {
        /// Whom the last warning was for, while that lock lasts.
        warned: NodeHandle,
    }
}

impl LaserSight {
    fn tick(&mut self, context: &mut SceneContext, slot: usize) {
        let (graph, field, node) = (context.graph(), context.field(), context.node);
        let Some(turret) = ancestors(graph, node).find_map(|(_, it)| it.try_get_script::<Turret>())
        else {
            return context.warn(Self::NAME, node, problems::SIGHT_WITHOUT_TURRET);
        };
        let (aimed, progress) = (layout::aimed_part(turret), turret.lock_progress());
        let is_locking = turret.status() == TurretStatus::Locking;
        let is_locked = matches!(turret.status(), TurretStatus::Firing | TurretStatus::Reloading);
        if self.warned != aimed.node {
            self.warned = NodeHandle::NONE;
        }
        let Some(target) =
            field.actors.get(aimed.node).filter(|_| is_locking || is_locked && *self.stays_on)
        else {
            return;
        };

        let (space, start) = (layout::space(turret), origin(&world_matrix(graph, node)));
        let line = Sweep::line(space, start, target.motion.position + aimed.offset, 0.0);
        let shooter = layout::shooter(turret);
        let hit = field.colliders.first_hit(&Layer::SOLID, &line, |it| !it.is_under(shooter));
        let end = on_layer(hit.map_or(line.to, |it| it.point), space, start.z);
        let is_dim = is_locking && (BLINKS * progress * progress).fract() > 0.6;
        let color = if is_dim { self.color.with_new_alpha(self.color.a / 3) } else { *self.color };
        let streak = Streak {
            space,
            start: Vec3::zeros(),
            end: StreakEnd::World(end),
            width: *self.width,
            color,
        };
        context.particles_mut().show((node, slot), node, streak, FADE_SECONDS);

        if is_locking && std::mem::replace(&mut self.warned, aimed.node) != aimed.node {
            let field = PrefabField::of::<Self>(node, "Warning");
            play_effect(context, field, &self.warning, Pose::upright(start));
        }
    }
}

impl HomingScript for LaserSight {
    const NAME: &'static str = "Laser Sight";
}

impl Inherit for LaserSight {}

impl ScriptTrait for LaserSight {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |_, _| {})
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let slot = ctx.script_index;
        context::step(self, ctx, |sight, context| sight.tick(context, slot))
    }
}

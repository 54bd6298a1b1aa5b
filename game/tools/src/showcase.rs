//! Plays the effect or flies the rocket that a designer is tuning, over and over, on a copy.

use crate::{battle::TICK, parts, survey::Survey};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_homing::{
    internal::{
        ancestors, physics_space, resolved, subtree, world_matrix, NodeHandle, Rotation, Space,
        Stage, Vec3,
    },
    Burst, Flame, Puff, Rocket, Target, Turret,
};

/// Seconds that a showing lasts, at least and at most.
const LOOP_SECONDS: std::ops::Range<f32> = 1.0..8.0;
/// The dummy is this many seconds of flight away, and for a guided rocket this many radians aside.
const DUMMY_SECONDS: f32 = 0.8;
const DUMMY_ASIDE: f32 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Effect(NodeHandle),
    Rocket(NodeHandle),
}

impl Subject {
    /// The rocket or the effect that a node is a part of, or else the one that the scene at `root` is.
    pub fn find(graph: &Graph, root: NodeHandle, selected: NodeHandle) -> Option<Self> {
        let is_level = |node: &Node| node.is_camera() || node.has_script::<Turret>();
        let is_effect = |top: NodeHandle| {
            let parts = || subtree(graph, top).map(|(_, node)| node);
            !parts().any(|node| {
                is_level(node) || physics_space(node).is_some() || node.has_script::<Rocket>()
            }) && parts().any(|node| {
                node.has_script::<Burst>()
                    || node.has_script::<Puff>()
                    || node.has_script::<Flame>()
            })
        };
        let above_root = graph.try_get_node(root).ok()?.parent();
        let family = || ancestors(graph, selected).take_while(|(node, _)| *node != above_root);
        if let Some((rocket, _)) = family().find(|(_, node)| node.has_script::<Rocket>()) {
            return Some(Self::Rocket(rocket));
        }
        let effects = || family().map(|(node, _)| node).filter(|node| is_effect(*node));
        let placed = effects().find(|node| graph[*node].is_resource_instance_root());
        if let Some(effect) = placed.or(effects().last()).or(is_effect(root).then_some(root)) {
            return Some(Self::Effect(effect));
        }
        let mut rockets = subtree(graph, root).filter(|(_, node)| node.has_script::<Rocket>());
        let is_prefab = !subtree(graph, root).any(|(_, node)| is_level(node));
        rockets
            .next()
            .filter(|_| is_prefab && rockets.next().is_none())
            .map(|(rocket, _)| Self::Rocket(rocket))
    }
}

pub struct Showcase {
    pub subject: Subject,
    stage: Stage,
    /// Where a rocket's target is, and its radius.
    pub dummy: Option<(Vec3, f32)>,
    /// Seconds that have gone by and have not been run.
    lag: f32,
}

impl Showcase {
    /// Starts a showing of the subject as it is now.
    pub fn new(graph: &Graph, survey: &Survey, subject: Subject) -> Self {
        let own_stage = Stage::default();
        let (Subject::Effect(top) | Subject::Rocket(top)) = subject;
        let matrix = world_matrix(graph, top);
        let mut stage = own_stage.graph();
        let (copy, _) = graph.copy_node(
            top,
            &mut stage,
            false,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        let position = matrix.column(3).xyz();
        stage[copy].set_position(position);
        stage[copy].set_enabled(true);

        let rocket = resolved::<Rocket>(graph, top);
        let dummy = rocket.map(|rocket| {
            let space =
                rocket.shape.dimension.chosen().or(physics_space(&graph[top])).or(survey.space());
            let space: Space = space.unwrap_or_default();
            let aside = if *rocket.steering.turn_rate > 0.0 { DUMMY_ASIDE } else { 0.0 };
            let nose = space.flatten(
                stage[copy]
                    .local_transform()
                    .matrix()
                    .transform_vector(&rocket.shape.forward.vector(space)),
            );
            let way = Rotation::from_scaled_axis(space.yaw_axis() * aside)
                * nose.try_normalize(1e-9).unwrap_or_default();
            let distance = *rocket.motor.speed * DUMMY_SECONDS.min(0.8 * *rocket.motor.lifetime);
            let mut target = Target::default();
            *target.team = rocket.side.team.wrapping_add(1);
            *target.hit_radius = 0.03 * distance;
            let place = (position + way * distance, *target.hit_radius);
            let dummy =
                stage.add_node(parts::pivot(parts::named("Dummy", place.0).with_script(target)));
            stage[copy]
                .try_get_script_mut::<Rocket>()
                .into_iter()
                .for_each(|rocket| rocket.chase(dummy));
            place
        });
        drop(stage);
        Self { subject, stage: own_stage, dummy, lag: 0.0 }
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// False once the showing is over.
    pub fn run(&mut self, seconds: f32) -> bool {
        self.lag += seconds.min(LOOP_SECONDS.start);
        while self.lag >= TICK {
            self.lag -= TICK;
            self.stage.step(TICK);
        }
        let has_puffs = || self.stage.graph().linear_iter().any(|node| node.has_script::<Puff>());
        let seconds = self.stage.seconds();
        seconds < LOOP_SECONDS.start
            || seconds < LOOP_SECONDS.end && (self.stage.is_busy() || has_puffs())
    }
}

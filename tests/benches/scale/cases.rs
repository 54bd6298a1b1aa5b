//! The scenes that are timed.

use crate::naive::Naive;
use fyrox::scene::{
    collider::{BitMask, Collider, InteractionGroups},
    graph::Graph,
    rigidbody::RigidBody,
    Scene,
};
use fyrox_homing_cli::headless::Headless;
use std::time::Instant;
use tests::*;

const SPACE: Space = Space::ThreeD;
const HALF_CUBE: f32 = 200.0;
const TARGET_SPEED: f32 = 5.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Case {
    Bare,
    Naive,
    Body,
    Bodiless,
    Battle,
    /// Plain nodes that a trivial script moves.
    Drifting,
}

impl Case {
    pub const ALL: [(&str, Self); 5] = [
        ("bare", Self::Bare),
        ("naive", Self::Naive),
        ("body", Self::Body),
        ("bodiless", Self::Bodiless),
        ("battle", Self::Battle),
    ];

    /// Ticks of warming up, and ticks that are timed in each round. A battle starts with no rockets.
    pub fn ticks(self) -> (usize, usize) {
        match self {
            Self::Battle => (180, 30),
            _ => (15, 7),
        }
    }
}

pub struct Bench {
    pub headless: Headless,
    scene: Handle<Scene>,
    case: Case,
    dice: Dice,
    targets: Vec<Handle<Node>>,
    /// Empty in a battle, where turrets fire them.
    rockets: Vec<Handle<Node>>,
}

impl Bench {
    pub fn new(case: Case, count: usize) -> Self {
        let mut headless = Headless::new(None, HomingPlugin::default().with_max_rockets(count));
        let scene = headless.start(Scene::new());
        let targets = vec![Handle::NONE; count / 20];
        let rockets = vec![Handle::NONE; if case == Case::Battle { 0 } else { count }];
        let mut bench = Self { headless, scene, case, dice: Dice::new(1), targets, rockets };
        if case == Case::Battle {
            bench.add_turrets(count / 10);
        }
        bench.top_up();
        bench
    }

    pub fn graph(&mut self) -> &mut Graph {
        &mut self.headless.engine.scenes[self.scene].graph
    }

    pub fn flying(&mut self) -> usize {
        self.headless.plugin().rockets_in_flight(self.scene).max(self.rockets.len())
    }

    /// Milliseconds for one step of the engine. What has ended is first replaced, off the clock.
    pub fn tick(&mut self) -> f64 {
        self.top_up();
        let started = Instant::now();
        self.headless.step(1.0 / 60.0);
        1e3 * started.elapsed().as_secs_f64()
    }

    /// Sends every rocket after one far target.
    pub fn lure_all(&mut self) -> Handle<Node> {
        let lure = self.add_target();
        self.graph()[lure].set_position(Vec3::x() * 2000.0);
        let graph = &mut self.headless.engine.scenes[self.scene].graph;
        let rockets = graph.linear_iter_mut().filter_map(|it| it.try_get_script_mut::<Rocket>());
        rockets.for_each(|rocket| rocket.chase(lure));
        lure
    }

    fn top_up(&mut self) {
        for index in 0..self.targets.len() {
            let target = self.targets[index];
            if !self.graph().is_valid_handle(target) {
                self.targets[index] = self.add_target();
            }
        }
        for index in 0..self.rockets.len() {
            let rocket = self.rockets[index];
            if !self.graph().is_valid_handle(rocket) {
                self.rockets[index] = self.add_rocket();
            }
        }
    }

    fn add_target(&mut self) -> Handle<Node> {
        let (case, at, way) = (self.case, self.dice.point(HALF_CUBE), self.dice.direction(SPACE));
        let mut body =
            parts::body(parts::named("Target", at), SPACE, RigidBodyType::KinematicVelocityBased);
        parts::set_velocity(&mut body, way * TARGET_SPEED, Vec3::zeros());
        if !matches!(case, Case::Bare | Case::Naive | Case::Drifting) {
            body.add_script(Target::default());
        }
        if case == Case::Battle {
            let mut health = Health::default();
            *health.max = self.dice.between(2000.0, 8000.0);
            body.add_script(health);
        }
        let graph = self.graph();
        let target = graph.add_node(body);
        parts::add_collider(graph, target, SPACE, Form::Ball(1.0));
        graph.update_hierarchical_data_for_descendants(target);
        target
    }

    fn add_rocket(&mut self) -> Handle<Node> {
        let (at, heading) = (self.dice.point(HALF_CUBE), self.dice.direction(SPACE));
        let base = parts::posed("Rocket", at, tools::facing(Vec3::z(), heading, SPACE));
        let (graph, settings) =
            (&mut self.headless.engine.scenes[self.scene].graph, Rocket::default());
        let (speed, turn_rate) = (*settings.motor.speed, *settings.steering.turn_rate);
        let rocket = graph.add_node(match self.case {
            Case::Bodiless | Case::Drifting => parts::pivot(base),
            _ => parts::body(base, SPACE, RigidBodyType::Dynamic),
        });
        if graph[rocket].is_rigid_body() {
            let collider = parts::add_collider(graph, rocket, SPACE, Form::Ball(0.1));
            // Rockets touch targets, and not each other.
            let groups = InteractionGroups::new(BitMask(2), BitMask(1));
            graph[collider].cast_mut::<Collider>().unwrap().set_collision_groups(groups);
        }
        match self.case {
            Case::Bare => parts::set_velocity(
                &mut graph[rocket],
                heading * speed,
                self.dice.direction(SPACE) * 3.0,
            ),
            Case::Naive => {
                let distance = |it: &Handle<Node>| (graph[*it].global_position() - at).norm();
                let target = *self
                    .targets
                    .iter()
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                    .unwrap();
                let collider = graph[rocket].children()[0];
                graph[rocket].cast_mut::<RigidBody>().unwrap().enable_ccd(true);
                graph[rocket].add_script(Naive { target, collider, speed, turn_rate });
            }
            Case::Drifting => {
                graph[rocket].add_script(Drive::along(move |time| at + heading * (speed * time)))
            }
            _ => graph[rocket].add_script(settings),
        }
        graph.update_hierarchical_data_for_descendants(rocket);
        rocket
    }

    /// They could fire somewhat more than the cap on rockets allows, so the count stays at it.
    fn add_turrets(&mut self, count: usize) {
        let rocket =
            parts::pivot(parts::named("Rocket", Vec3::zeros()).with_script(Rocket::default()));
        let prefab = parts::prefab(parts::scene_rooted_at(rocket).0);
        for _ in 0..count {
            let (mut turret, mut launcher) = (Turret::default(), Launcher::default());
            (*turret.range, *launcher.rocket) = (120.0, Some(prefab.clone()));
            *launcher.firing.interval = self.dice.between(0.05, 0.065);
            let base = parts::named("Turret", self.dice.point(HALF_CUBE));
            self.graph().add_node(parts::pivot(base.with_script(turret).with_script(launcher)));
        }
        self.graph().update_hierarchical_data();
    }
}

//! One case in its level, kept supplied with targets and rockets.

use crate::{
    arena::{self, SPACE},
    by_hand::ByHand,
    cases::Case,
    flat::Flat,
    naive::Naive,
};
use fyrox::{
    resource::model::ModelResource,
    scene::{
        collider::{BitMask, Collider, InteractionGroups},
        graph::Graph,
        rigidbody::RigidBody,
    },
};
use std::time::Instant;
use tests::*;

type Id = Handle<Node>;

const DT: f32 = 1.0 / 60.0;
/// The sky is filled over this many ticks, so that the rockets are of all ages.
const TICKS_TO_FILL: usize = 120;
pub const WARM_UP_TICKS: usize = 400;
/// How far from its target a rocket starts.
const DISTANCES: std::ops::Range<f32> = 40.0..100.0;

/// A baseline's rocket that is to be added.
struct Shot {
    position: Vec3,
    heading: Vec3,
    target: usize,
}

pub struct Bench {
    pub world: World,
    case: Case,
    /// How many rockets to keep flying. With none, the level has no script of ours.
    count: usize,
    dice: Dice,
    settings: Rocket,
    /// The nodes of a baseline's rocket, root first.
    model: Vec<Node>,
    targets: Vec<Id>,
    /// Each with its place. Only our own rockets have a launcher there.
    launchers: Vec<(Id, Vec3)>,
    next_launcher: usize,
    /// The nodes of a baseline's rockets, each with the ticks that it has left.
    nodes: Vec<(Id, u32)>,
    flat: Flat,
}

/// The nodes of a rocket prefab with no scripts, root first.
fn model_of(prefab: &ModelResource) -> Vec<Node> {
    let data = prefab.data_ref();
    let graph = &data.get_scene().graph;
    let copy = |(node, _)| {
        let mut copy = graph.copy_single_node(node);
        copy.remove_all_scripts();
        copy
    };
    graph.traverse_iter(graph.get_root()).map(copy).collect()
}

/// A prefab of a model, whose root `equip` gives its scripts.
fn prefab_of(model: &[Node], equip: impl FnOnce(&mut Node)) -> ModelResource {
    let (mut scene, root) = parts::scene_rooted_at(model[0].clone());
    equip(&mut scene.graph[root]);
    for part in &model[1..] {
        parts::add(&mut scene.graph, root, part.clone());
    }
    parts::prefab(scene)
}

impl Bench {
    /// A level that is sized for `size` rockets, with `count` in it.
    pub fn new(case: Case, size: usize, count: usize) -> Self {
        let plugin =
            HomingPlugin::default().with_max_rockets(count).with_max_batched_rockets(count);
        let mut world = World::with(SPACE, Way::Body, Some(project_root()), plugin);
        let starter = world.starter(case.starter());
        let settings = internal::RocketPrefab::read(&Some(starter.clone()), None).unwrap().script;
        let model = model_of(&starter);
        let mut rocket = settings.clone();
        let prefab = match case {
            Case::BodyPlain | Case::BodilessPlain => {
                rocket.effects = Effects::default();
                prefab_of(&model, |root| root.add_script(rocket))
            }
            Case::Bullets => {
                *rocket.steering.turn_rate = 0.0;
                prefab_of(&model, |root| {
                    root.add_script(rocket);
                    root.add_script(Batched::default());
                })
            }
            _ => starter,
        };

        let mut dice = Dice::new(1);
        arena::add_scenery(world.graph_mut(), &mut dice);
        let mut bench = Self {
            world,
            case,
            count,
            dice,
            settings,
            model,
            targets: vec![Id::NONE; case.targets(size)],
            launchers: Vec::new(),
            next_launcher: 0,
            nodes: Vec::new(),
            flat: Flat::default(),
        };
        bench.launchers = (0..case.launchers(size)).map(|_| bench.add_launcher(&prefab)).collect();
        bench.replace_targets();
        bench.graph().update_hierarchical_data();
        bench
    }

    /// As [`Self::new`], with the sky filled.
    pub fn warm(case: Case, size: usize, count: usize) -> Self {
        let mut bench = Self::new(case, size, count);
        (0..if count > 0 { WARM_UP_TICKS } else { 30 }).for_each(|_| _ = bench.tick());
        bench
    }

    fn has_our_scripts(&self) -> bool {
        self.case.is_ours() && self.count > 0
    }

    fn add_launcher(&mut self, prefab: &ModelResource) -> (Id, Vec3) {
        let mut at = arena::point(&mut self.dice);
        if !self.has_our_scripts() {
            return (Id::NONE, at);
        }
        let mut heading = self.dice.direction(SPACE);
        // A held trigger asks for a little more than the cap allows, which keeps the sky full.
        let interval = match self.case {
            Case::Battle => self.dice.between(0.05, 0.065),
            Case::BatchedSeeking => {
                at.y = arena::HEIGHT + self.dice.between(DISTANCES.start, DISTANCES.end);
                heading = (heading - Vec3::y() * 2.0).normalize();
                self.dice.between(0.13, 0.17)
            }
            Case::Bullets => {
                heading = Vec3::new(heading.x, 0.1 * heading.y, heading.z).normalize();
                self.dice.between(0.02, 0.025)
            }
            _ => 0.001,
        };
        let load = |it: &mut Launcher| {
            *it.rocket = Some(prefab.clone());
            *it.firing.interval = interval;
        };
        if self.case == Case::Battle {
            let turret = self.world.turret(Id::NONE, at, |turret, launcher| {
                *turret.range = 120.0;
                load(launcher);
            });
            return (turret, at);
        }
        let node = self.world.launcher(Id::NONE, at, load);
        if self.fires_by_itself() {
            self.graph()[node].set_rotation(tools::facing(Vec3::z(), heading, SPACE));
            let launcher = self.world.script::<Launcher>(node);
            *launcher.formation.spread = 30.0;
            launcher.set_trigger(true);
        }
        (node, at)
    }

    fn fires_by_itself(&self) -> bool {
        matches!(self.case, Case::Battle | Case::BatchedSeeking | Case::Bullets)
    }

    pub fn graph(&mut self) -> &mut Graph {
        self.world.graph_mut()
    }

    pub fn flying(&self) -> usize {
        self.world.headless.plugin().rockets_in_flight(self.world.scene)
            + self.nodes.len()
            + self.flat.len()
    }

    /// Milliseconds for one step of the engine, with the launches. Choosing the shots is off the clock.
    pub fn tick(&mut self) -> f64 {
        self.replace_targets();
        self.expire_baselines();
        let shots = self.order_shots();
        let mut goals = Vec::new();
        if self.case == Case::Flat {
            goals.extend(self.targets.iter().map(|target| self.world.drawn(*target)));
        }

        let started = Instant::now();
        for shot in shots {
            self.add_baseline(shot);
        }
        self.flat.step(&goals, *self.settings.motor.speed, *self.settings.steering.turn_rate, DT);
        self.world.headless.step(DT);
        1e3 * started.elapsed().as_secs_f64()
    }

    /// Sends every rocket after one far target.
    pub fn lure_all(&mut self) -> Id {
        let lure = self.world.enemy(Vec3::new(2000.0, 500.0, 0.0));
        for rocket in RocketId::all(self.world.graph()).collect::<Vec<_>>() {
            rocket.command(self.graph(), RocketCommand::Chase(lure));
        }
        lure
    }

    fn replace_targets(&mut self) {
        let has_our_scripts = self.has_our_scripts();
        let graph = self.world.graph_mut();
        for target in &mut self.targets {
            if graph.is_valid_handle(*target) {
                continue;
            }
            *target = arena::add_target(graph, &mut self.dice, self.case != Case::Bullets);
            let max_health = self.dice.between(400.0, 1600.0);
            if has_our_scripts {
                graph[*target].add_script(Target::default());
                if self.case == Case::Battle {
                    graph[*target].add_script(tuned(|it: &mut Health| *it.max = max_health));
                }
            }
        }
    }

    fn expire_baselines(&mut self) {
        let graph = self.world.graph_mut();
        self.nodes.retain_mut(|(node, ticks)| {
            *ticks = ticks.saturating_sub(1);
            if *ticks == 0 && graph.is_valid_handle(*node) {
                graph.remove_node(*node);
            }
            graph.is_valid_handle(*node)
        });
    }

    /// Gives our launchers their orders. Returns the shots of a baseline.
    fn order_shots(&mut self) -> Vec<Shot> {
        let mut shots = Vec::new();
        if self.fires_by_itself() {
            return shots;
        }
        let missing = self.count.saturating_sub(self.flying());
        for _ in 0..missing.min(self.count.div_ceil(TICKS_TO_FILL)) {
            self.next_launcher = (self.next_launcher + 1) % self.launchers.len();
            let (launcher, position) = self.launchers[self.next_launcher];
            let (target, offset) = self.pick_target(position);
            let heading = offset.normalize();
            if self.case.is_ours() {
                self.graph()[launcher].set_rotation(tools::facing(Vec3::z(), heading, SPACE));
                self.world.script::<Launcher>(launcher).fire_at(self.targets[target]);
            } else {
                shots.push(Shot { position, heading, target });
            }
        }
        shots
    }

    /// A target's index, and the way to it.
    fn pick_target(&mut self, from: Vec3) -> (usize, Vec3) {
        let mut tries = 0;
        loop {
            let count = self.targets.len();
            let index = (self.dice.between(0.0, count as f32) as usize).min(count - 1);
            let offset = self.world.drawn(self.targets[index]) - from;
            tries += 1;
            if DISTANCES.contains(&offset.norm()) || tries > 200 {
                return (index, offset);
            }
        }
    }

    /// Clones the model's nodes, which is several times as quick as the engine's `instantiate`.
    fn add_baseline(&mut self, Shot { position, heading, target }: Shot) {
        let speed = *self.settings.motor.speed;
        let turn_rate = *self.settings.steering.turn_rate;
        let lifetime = *self.settings.motor.lifetime;
        if self.case == Case::Flat {
            return self.flat.add(position, heading, target as u32, lifetime);
        }

        let target = self.targets[target];
        let graph = self.world.graph_mut();
        let rocket = graph.add_node(self.model[0].clone());
        graph[rocket].set_position(position);
        graph[rocket].set_rotation(tools::facing(Vec3::z(), heading, SPACE));
        let mut collider = Id::NONE;
        for part in &self.model[1..] {
            let part = parts::add(graph, rocket, part.clone());
            if let Some(shape) = graph[part].cast_mut::<Collider>() {
                // Rockets touch targets and scenery, and not each other.
                shape.set_collision_groups(InteractionGroups::new(BitMask(2), BitMask(1)));
                collider = part;
            }
        }
        let node = &mut graph[rocket];
        match self.case {
            Case::ByHand => node.add_script(ByHand { target, speed, turn_rate, lifetime }),
            Case::Bare => {
                parts::set_velocity(node, heading * speed, self.dice.direction(SPACE) * 3.0)
            }
            _ => {
                parts::set_velocity(node, heading * speed, Vec3::zeros());
                node.cast_mut::<RigidBody>().unwrap().enable_ccd(true);
                node.add_script(Naive { target, collider, speed, turn_rate });
            }
        }
        if let Some(body) = node.cast_mut::<RigidBody>() {
            body.set_gravity_scale(0.0);
        }
        graph.update_hierarchical_data_for_descendants(rocket);
        self.nodes.push((rocket, (lifetime / DT) as u32));
    }
}

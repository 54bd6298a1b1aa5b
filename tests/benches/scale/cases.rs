//! The scenes that are timed.

use crate::{
    arena::{self, SPACE},
    by_hand::{ByHand, Flat},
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
pub const WARM_UP_TICKS: usize = 260;
/// How far from its target a rocket starts.
const DISTANCES: std::ops::Range<f32> = 40.0..100.0;

#[derive(Debug, Clone, Copy, PartialEq, strum_macros::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Case {
    Bare,
    Naive,
    Body,
    Bodiless,
    Battle,
    ByHand,
    Flat,
    Batched,
    /// `Body` with its trail and effects off.
    BodyPlain,
    BodilessPlain,
}

impl Case {
    pub const ALL: [Self; 10] = [
        Self::Bare,
        Self::Naive,
        Self::Body,
        Self::Bodiless,
        Self::Battle,
        Self::ByHand,
        Self::Flat,
        Self::Batched,
        Self::BodyPlain,
        Self::BodilessPlain,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    fn is_ours(self) -> bool {
        !matches!(self, Self::Bare | Self::Naive | Self::ByHand | Self::Flat)
    }

    /// The starter that the case fires, or takes its speed and turn rate from.
    fn starter(self) -> &'static str {
        match self {
            Self::Bare | Self::Naive | Self::Body | Self::BodyPlain => "rocket",
            Self::Batched => "rocket_batched",
            _ => "rocket_swarm",
        }
    }
}

pub struct Bench {
    pub world: World,
    case: Case,
    /// How many rockets to keep flying.
    count: usize,
    dice: Dice,
    settings: Rocket,
    targets: Vec<Id>,
    /// Each with its place. Only our own rockets have a launcher there.
    launchers: Vec<(Id, Vec3)>,
    next_launcher: usize,
    /// The nodes of a baseline's rockets, each with the ticks that it has left.
    nodes: Vec<(Id, u32)>,
    flat: Vec<Flat>,
}

/// A copy of a rocket prefab with no trail and no effects.
fn plain(prefab: &ModelResource) -> ModelResource {
    let data = prefab.data_ref();
    let original = &data.get_scene().graph;
    let copy = |node| {
        let mut copy = original.copy_single_node(node);
        let rocket = copy.try_get_script::<Rocket>().cloned();
        copy.remove_all_scripts();
        if let Some(mut rocket) = rocket {
            rocket.effects = Effects::default();
            copy.add_script(rocket);
        }
        copy
    };
    let (mut scene, root) = parts::scene_rooted_at(copy(original.get_root()));
    for child in original[original.get_root()]
        .children()
        .iter()
        .filter(|it| !original[**it].has_script::<Trail>())
    {
        parts::add(&mut scene.graph, root, copy(*child));
    }
    parts::prefab(scene)
}

impl Bench {
    /// A level that is sized for `size` rockets, with `count` in it.
    pub fn new(case: Case, size: usize, count: usize) -> Self {
        let plugin =
            HomingPlugin::default().with_max_rockets(count).with_max_batched_rockets(count);
        let mut world = World::with(SPACE, Way::Body, Some(project_root()), plugin);
        let mut prefab = world.starter(case.starter());
        let settings = internal::RocketPrefab::read(&Some(prefab.clone()), None).unwrap().script;
        if matches!(case, Case::BodyPlain | Case::BodilessPlain) {
            prefab = plain(&prefab);
        }

        let mut dice = Dice::new(1);
        arena::add_scenery(world.graph_mut(), &mut dice);
        let places = size / if case == Case::Battle { 10 } else { 50 };
        let launcher = |_| {
            let at = arena::point(&mut dice);
            let interval = if case == Case::Battle { dice.between(0.05, 0.065) } else { 0.001 };
            let load = |it: &mut Launcher| {
                (*it.rocket, *it.firing.interval) = (Some(prefab.clone()), interval)
            };
            let node = match case {
                Case::Battle => world.turret(Id::NONE, at, |turret, it| {
                    *turret.range = 120.0;
                    load(it);
                }),
                _ if case.is_ours() => world.launcher(Id::NONE, at, load),
                _ => Id::NONE,
            };
            (node, at)
        };
        let launchers = (0..places).map(launcher).collect();
        let targets = vec![Id::NONE; size / 20];
        let (nodes, flat) = (Vec::new(), Vec::new());
        let mut bench = Self {
            world,
            case,
            count,
            dice,
            settings,
            targets,
            launchers,
            next_launcher: 0,
            nodes,
            flat,
        };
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

    pub fn graph(&mut self) -> &mut Graph {
        self.world.graph_mut()
    }

    pub fn flying(&self) -> usize {
        self.world.headless.plugin().rockets_in_flight(self.world.scene)
            + self.nodes.len()
            + self.flat.len()
    }

    /// Milliseconds for one step of the engine. Our launchers fire on the clock, and a baseline's
    /// rockets are replaced off it.
    pub fn tick(&mut self) -> f64 {
        self.replace_targets();
        self.replace_rockets();
        let started = Instant::now();
        let graph = self.world.graph();
        self.flat.retain_mut(|rocket| rocket.step(graph, DT));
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
        let graph = self.world.graph_mut();
        for target in &mut self.targets {
            if graph.is_valid_handle(*target) {
                continue;
            }
            *target = arena::add_target(graph, &mut self.dice);
            if self.case.is_ours() {
                graph[*target].add_script(Target::default());
            }
            if self.case == Case::Battle {
                let mut health = Health::default();
                *health.max = self.dice.between(400.0, 1600.0);
                graph[*target].add_script(health);
            }
        }
    }

    fn replace_rockets(&mut self) {
        let graph = self.world.graph_mut();
        self.nodes.retain_mut(|(node, ticks)| {
            *ticks = ticks.saturating_sub(1);
            if *ticks == 0 && graph.is_valid_handle(*node) {
                graph.remove_node(*node);
            }
            graph.is_valid_handle(*node)
        });

        let missing =
            self.count.saturating_sub(self.flying()).min(self.count.div_ceil(TICKS_TO_FILL));
        for _ in (0..missing).filter(|_| self.case != Case::Battle).collect::<Vec<_>>() {
            self.next_launcher = (self.next_launcher + 1) % self.launchers.len();
            let (launcher, at) = self.launchers[self.next_launcher];
            let picks = std::iter::repeat_with(|| self.dice.pick(&self.targets));
            let offsets = picks.map(|it| (it, self.world.drawn(it) - at)).enumerate();
            let mut suitable =
                offsets.filter(|(tries, (_, it))| DISTANCES.contains(&it.norm()) || *tries > 200);
            let (_, (target, offset)) = suitable.next().unwrap();
            let rotation = tools::facing(Vec3::z(), offset.normalize(), SPACE);
            if self.case.is_ours() {
                self.graph()[launcher].set_rotation(rotation);
                self.world.script::<Launcher>(launcher).fire_at(target);
            } else {
                self.add_baseline(at, rotation, target);
            }
        }
    }

    fn add_baseline(&mut self, position: Vec3, rotation: Rotation, target: Id) {
        let (motor, graph) = (&self.settings.motor, self.world.graph_mut());
        let (speed, turn_rate, lifetime) =
            (*motor.speed, *self.settings.steering.turn_rate, *motor.lifetime);
        let settings = ByHand { target, speed, turn_rate, lifetime };
        let base = parts::posed("Rocket", position, rotation);
        let rocket = match self.case {
            Case::Flat => return self.flat.push(Flat { settings, position, rotation }),
            Case::ByHand => graph.add_node(parts::pivot(base.with_script(settings))),
            _ => graph.add_node(parts::body(base, SPACE, RigidBodyType::Dynamic)),
        };

        if self.case != Case::ByHand {
            // Rockets touch targets and scenery, and not each other.
            let collider = parts::add_collider(graph, rocket, SPACE, Form::Ball(0.1));
            let groups = InteractionGroups::new(BitMask(2), BitMask(1));
            graph[collider].cast_mut::<Collider>().unwrap().set_collision_groups(groups);
            let spin = if self.case == Case::Bare {
                self.dice.direction(SPACE) * 3.0
            } else {
                Vec3::zeros()
            };
            parts::set_velocity(&mut graph[rocket], rotation * Vec3::z() * speed, spin);
            if self.case == Case::Naive {
                graph[rocket].cast_mut::<RigidBody>().unwrap().enable_ccd(true);
                graph[rocket].add_script(Naive { target, collider, speed, turn_rate });
            }
        }
        graph.update_hierarchical_data_for_descendants(rocket);
        self.nodes.push((rocket, (lifetime / DT) as u32));
    }
}

//! One turret and one dummy on open, level ground.

use crate::{
    battle::{Dummy, ScratchBattle},
    parts,
    preview::{may_yet_fire, why_withheld, Fate},
    single_shot::single_shot,
    survey::Survey,
    turret_model::{TurretModel, WeaponModel},
};
use fyrox::{
    asset::manager::ResourceManager,
    graph::SceneGraph,
    scene::{graph::Graph, Scene},
};
use fyrox_homing::{
    internal::{
        ancestors, name_of, origin, resolved, space_of, subtree, turret_above, unit, usable,
        world_matrix, Angles, Battlefield, Collider, GuidanceLaws, Motion, NodeHandle, PrefabFault,
        Space, SpaceHints, TraverseSpec, Vec3,
    },
    Armour, Health, Launcher, Rocket, Turret, TurretStatus,
};
use parry3d::shape::SharedShape;

/// How far above the ground the middle of the dummy is, in 3D.
const DUMMY_HEIGHT: f32 = 1.0;
const MAX_SECONDS_TO_FIRE: f32 = 30.0;
/// A rocket's bench has no turret to take a range from.
const ROCKET_DISTANCE_3D: f32 = 30.0;
const ROCKET_DISTANCE_2D: f32 = 10.0;

/// What the questions are about.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Conditions {
    /// From the turret to the target.
    pub distance: f32,
    pub health: f32,
    /// Seconds after the launch before a player can start to move.
    pub reaction: f32,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { distance: ROCKET_DISTANCE_3D, health: 100.0, reaction: 0.25 }
    }
}

#[derive(Clone)]
pub struct Bench {
    /// The node of the turret or rocket, and its name.
    pub node: NodeHandle,
    pub name: String,
    /// For a rocket, its own script. Its turret is then a stand-in.
    pub(super) rocket: Option<Rocket>,
    pub(super) model: TurretModel,
    laws: GuidanceLaws,
    ground_height: f32,
    first_free: u32,
    /// That of the dummy.
    armour: Option<Armour>,
}

impl Bench {
    /// The bench of the turret or rocket that a node is part of.
    pub fn read(graph: &Graph, survey: &Survey, node: NodeHandle) -> Option<Self> {
        if let Some(turret) = turret_above(graph, node) {
            return Some(Self::of_model(
                graph,
                &survey.battlefield,
                TurretModel::read(graph, &survey.battlefield, turret)?,
            ));
        }
        let (node, rocket) = ancestors(graph, node)
            .find_map(|(ancestor, _)| Some((ancestor, resolved::<Rocket>(graph, ancestor)?)))?;
        let hints = SpaceHints { dimension: *rocket.shape.dimension, ammunition: None };
        let space = space_of(graph, node, hints, &survey.battlefield.colliders);

        let mut prefab = Scene::new();
        let (copy, _) = graph.copy_node(
            node,
            &mut prefab.graph,
            false,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        *prefab.graph[copy].try_get_script_mut()? = rocket.clone();
        let mut turret = Turret::default();
        let mut launcher = Launcher::default();
        *turret.dimension = space.into();
        *turret.range = 1e6;
        *launcher.rocket = Some(parts::prefab(prefab));
        let mut stand = Scene::new();
        let base = parts::named("Turret", Vec3::y() * DUMMY_HEIGHT)
            .with_script(turret)
            .with_script(launcher);
        let turret = stand.graph.add_node(parts::pivot(base));

        let model = TurretModel::read(&stand.graph, &Battlefield::default(), turret)?;
        let bench = Self::of_model(&stand.graph, &survey.battlefield, model);
        Some(Self { node, name: name_of(graph, node).to_owned(), rocket: Some(rocket), ..bench })
    }

    pub(crate) fn of_model(graph: &Graph, battlefield: &Battlefield, model: TurretModel) -> Self {
        let foot = origin(&world_matrix(graph, model.node)).y;
        Self {
            node: model.node,
            name: name_of(graph, model.node).to_owned(),
            rocket: None,
            // A turret of one node has its pivot at its foot, and would stand in the ground.
            ground_height: foot.min(model.rest_pose().pivot().y - DUMMY_HEIGHT),
            model,
            laws: battlefield.laws.clone(),
            first_free: graph.capacity(),
            armour: None,
        }
    }

    /// Names a launcher's rocket prefab that could not be loaded. The figures would leave that launcher out.
    pub fn missing_ammunition(&self, resources: &ResourceManager) -> Option<String> {
        self.model.weapons.iter().find_map(|weapon| {
            match usable(&weapon.launcher()?.rocket, Some(resources)) {
                Err(fault @ PrefabFault::Broken(_)) => {
                    Some(format!("the Rocket of {:?} {fault}", self.name))
                }
                _ => None,
            }
        })
    }

    /// Gives the dummy the armour of the enemy on a node. Returns that enemy's health, if it has any.
    pub fn aim_at_enemy(&mut self, graph: &Graph, enemy: NodeHandle) -> Option<f32> {
        self.armour = armour_of(graph, enemy);
        subtree(graph, enemy).find_map(|(part, _)| Some(*resolved::<Health>(graph, part)?.max))
    }

    pub fn space(&self) -> Space {
        self.model.space
    }

    /// The conditions to use until the designer gives others.
    pub fn usual_conditions(&self) -> Conditions {
        let turret = &self.model.turret;
        let distance = match (&self.rocket, self.space()) {
            (None, _) => *turret.min_range + 0.75 * (turret.modified_range() - *turret.min_range),
            (Some(_), Space::ThreeD) => ROCKET_DISTANCE_3D,
            (Some(_), Space::TwoD) => ROCKET_DISTANCE_2D,
        };
        Conditions { distance: (10.0 * distance).round() / 10.0, ..Conditions::default() }
    }

    /// The level direction from the turret to the dummy, which is as near to its rest as its arc allows.
    pub(super) fn ahead(&self) -> Vec3 {
        let [min, max] = TraverseSpec::from(&self.model.turret.traverse).yaw_limits();
        let yaw = if (min..=max).contains(&0.0) { 0.0 } else { 0.5 * (min + max) };
        let direction = self.model.rest_pose().at(Angles { yaw, pitch: 0.0 }).direction();
        let up = if self.is_side_view() { Vec3::y() } else { self.space().yaw_axis() };
        unit(direction - up * direction.dot(&up)).unwrap_or(Vec3::x())
    }

    /// The top speed of the first rocket. 0 if there is none.
    pub(super) fn shot_speed(&self) -> f32 {
        let rocket = self.model.weapons.iter().find_map(WeaponModel::rocket);
        rocket.map_or(0.0, |rocket| rocket.motor.speed)
    }

    /// A 2D game whose shots fall is seen from the side, and has ground to land and to run on.
    pub(super) fn is_side_view(&self) -> bool {
        self.space() == Space::TwoD
            && self.model.weapons.iter().any(|weapon| weapon.station().stats.falls())
    }

    pub(super) fn battle(&self) -> ScratchBattle {
        let mut battlefield = Battlefield::default();
        let floor = NodeHandle::new(self.first_free, 1);
        if self.space() == Space::ThreeD || self.is_side_view() {
            let pivot = self.space().flatten(self.model.rest_pose().pivot());
            let top =
                if self.is_side_view() { pivot.y - Dummy::RADIUS } else { self.ground_height };
            let position = Vec3::new(pivot.x, top - 1.0, pivot.z);
            let slab = Collider::new(floor, SharedShape::cuboid(2000.0, 1.0, 2000.0));
            let make = || Collider {
                body: floor,
                space: Some(self.space()),
                position,
                motion: Motion::still(position),
                ..slab
            };
            battlefield.colliders.place(floor, 0.0, make, |_| {});
        }
        battlefield.laws.clone_from(&self.laws);
        ScratchBattle::on(battlefield, self.first_free)
    }

    fn dummy_position(&self, distance: f32) -> Vec3 {
        let mut position =
            self.space().flatten(self.model.rest_pose().pivot()) + self.ahead() * distance;
        if self.space() == Space::ThreeD {
            position.y = self.ground_height + DUMMY_HEIGHT;
        }
        position
    }

    /// What becomes of one shot at a still target at a distance.
    pub(crate) fn single_shot(&self, distance: f32) -> Vec<Fate> {
        single_shot(&mut self.battle(), self.model.clone(), self.dummy_position(distance))
    }

    /// Starts a battle afresh, with the dummy standing at a distance.
    pub(super) fn set_up(&self, battle: &mut ScratchBattle, distance: f32) {
        let position = self.dummy_position(distance);
        battle.reset();
        let mut model = self.model.clone();
        model.mount.velocity = Vec3::zeros();
        battle.dummy_armour.clone_from(&self.armour);
        battle.add_turret_and_dummy(model, Dummy { position, velocity: Vec3::zeros() });
        battle.run_dummy(Vec3::zeros());
    }

    /// Plays a fresh battle up to its first shot. Returns the time of that, or why there is none.
    pub(super) fn first_shot(
        &self,
        battle: &mut ScratchBattle,
        distance: f32,
    ) -> Result<f32, &'static str> {
        self.set_up(battle, distance);
        loop {
            battle.tick_frozen();
            if let Some(first) = battle.flights().first() {
                return Ok(first.launched_at);
            }
            let status = battle.turrets[0].model.turret.status();
            if !may_yet_fire(status) || battle.time() > MAX_SECONDS_TO_FIRE {
                return Err(why_withheld(status));
            }
        }
    }

    /// Each time at which a still dummy is hurt, with its damage so far. The battle ends after
    /// `seconds`, or once that damage is `enough`.
    pub(super) fn damage_over(&self, distance: f32, seconds: f32, enough: f32) -> Vec<(f32, f32)> {
        let mut battle = self.battle();
        let mut blows = Vec::new();
        self.set_up(&mut battle, distance);
        while battle.time() < seconds && battle.dummy_damage < enough {
            let before = battle.dummy_damage;
            battle.tick_frozen();
            if battle.dummy_damage > before {
                blows.push((battle.time(), battle.dummy_damage));
            }
            if battle.turrets[0].model.turret.status() == TurretStatus::NoTarget {
                break;
            }
        }
        blows
    }
}

/// The first Armour on or under a node.
pub fn armour_of(graph: &Graph, enemy: NodeHandle) -> Option<Armour> {
    subtree(graph, enemy).find_map(|(part, _)| resolved(graph, part))
}

//! Builds a random battle from every registered script and every starter.

use super::glider::Glider;
use fyrox::{
    core::reflect::{FieldMetadata, Reflect},
    resource::model::{ModelResource, ModelResourceExtension},
    scene::Scene,
    script::{Script, ScriptTrait},
};
use std::{collections::BTreeSet, str::FromStr};
use strum::VariantNames;
use tests::{fields::*, *};

type Id = Handle<Node>;

/// The length of a battle.
pub const SECONDS: f32 = 5.0;
/// The files that a battle writes. They must exist before an engine scans the project.
const SQUAD_FILE: &str = "data/squad.rgs";
const ROCKET_FILE: &str = "data/rocket.rgs";

pub fn project() -> Project {
    let project = Project::with("data/homing");
    for file in [SQUAD_FILE, ROCKET_FILE] {
        project.save(file, &mut Scene::new());
    }
    project
}

/// The name of each starter, such as "turret_gun".
pub fn starters() -> BTreeSet<String> {
    let files = std::fs::read_dir(project_root().join("data/homing")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter_map(|name| Some(name.strip_suffix("_3d.rgs")?.to_owned())).collect()
}

/// A kind of node that gets scripts at random.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Rocket,
    Enemy,
    Collider,
    Turret,
    TurretRoot,
    Launcher,
    Effect,
}

/// Whether a script may be added to a kind of node. One that is not named here goes everywhere.
fn belongs(script: &str, place: Place) -> bool {
    match script {
        // The builder puts each of these where it is needed.
        "Turret" | "Launcher" | "Rocket" | "Batched" | "Route" | "Patrol" | "Decoy" => false,
        "Waves" | "Spawner" => false,
        "StatusEffect" | "Critical" | "Falloff" => {
            matches!(place, Place::Rocket | Place::Turret | Place::Enemy)
        }
        _ if internal::ABILITY_NAMES.contains(&script) => place == Place::Rocket,
        "Flame" | "Target" => place == Place::Rocket,
        "Trail" => matches!(place, Place::Rocket | Place::Enemy),
        "Regeneration" => matches!(place, Place::Enemy | Place::Collider),
        "Upgrades" => matches!(place, Place::Launcher | Place::TurretRoot),
        "Aura" => matches!(place, Place::Turret | Place::Enemy),
        "Health" | "Armour" => matches!(place, Place::Rocket | Place::Enemy | Place::Collider),
        "Dispenser" => place == Place::Enemy,
        "Hit Box" | "Shield" => place == Place::Collider,
        "Beam" | "Laser Sight" => place == Place::Turret,
        "LockOn" | "Boundary" => place == Place::Launcher,
        "Puff" | "Burst" => place == Place::Effect,
        _ => true,
    }
}

/// What the acts need to know of a battle.
#[derive(Default)]
pub struct Battle {
    /// Each is a child of the root that may be copied whole.
    pub turrets: Vec<Id>,
    pub enemies: Vec<Id>,
    /// Far from the fight.
    pub bystanders: Vec<Id>,
    /// The names of the scripts and starters in it.
    pub contents: BTreeSet<String>,
}

struct Builder<'a> {
    w: &'a mut World,
    project: &'a Project,
    dice: Dice,
    scripts: Vec<(String, Script)>,
    starters: BTreeSet<String>,
    /// How many prefabs deep the builder is.
    depth: u32,
    has_rocket_file: bool,
    is_in_squad: bool,
    battle: Battle,
}

pub fn build(w: &mut World, project: &Project, seed: u64) -> Battle {
    let mut builder = Builder {
        scripts: scripts_of(w),
        w,
        project,
        dice: Dice::new(seed),
        starters: starters(),
        depth: 0,
        has_rocket_file: false,
        is_in_squad: false,
        battle: Battle::default(),
    };
    builder.level(seed);
    let Builder { w, mut dice, battle, .. } = builder;

    let centre = w.space.flatten(dice.point(200.0));
    w.shift(centre);
    battle
}

impl Builder<'_> {
    fn chance(&mut self, odds: f32) -> bool {
        self.dice.between(0.0, 1.0) < odds
    }

    /// A place whose distance from the middle of the battle is in a range, to one side of it.
    fn spot(&mut self, near: f32, far: f32) -> Vec3 {
        let spot = self.w.toward(self.dice.between(-80.0, 80.0)) * self.dice.between(near, far);
        match self.w.space {
            Space::ThreeD => spot + Vec3::y() * self.dice.between(0.0, 0.2 * far),
            // The 2D starters have shorter ranges.
            Space::TwoD => spot * 0.45,
        }
    }

    fn level(&mut self, seed: u64) {
        for _ in 0..self.dice.pick(&[2, 3]) {
            let turret = self.turret();
            self.battle.turrets.push(turret);
        }
        for _ in 0..self.dice.pick(&[1, 2, 3]) {
            let enemy = self.enemy();
            self.battle.enemies.push(enemy);
        }
        self.squad();
        self.lone_launcher();
        for _ in 0..self.dice.pick(&[0, 1, 2]) {
            let at = self.spot(10.0, 40.0);
            self.w.wall(at, 1.0, 3.0);
        }
        for turn in 2 * seed..2 * seed + 2 {
            let at = self.spot(3.0, 30.0);
            let name = self.starters.iter().cycle().nth(turn as usize).unwrap().clone();
            // One with no script, such as a bare sound, would be the game's own affair.
            let prefab = self.w.starter(&name);
            self.battle.contents.insert(name);
            if prefab.data_ref().get_scene().graph.linear_iter().any(|node| node.script_count() > 0)
            {
                self.w.place(&prefab, at);
            }
        }
        for index in 0..4 {
            let wall = self.w.wall(self.w.at(-900.0, 10.0 * index as f32), 1.0, 3.0);
            self.battle.bystanders.push(wall);
        }
    }

    /// A prefab file that holds a turret and enemies, some of them prefabs in their turn.
    fn squad(&mut self) {
        let level = self.w.scene;
        self.w.scene = self.w.headless.engine.scenes.add(Scene::new());
        self.is_in_squad = true;
        self.turret();
        self.enemy();
        self.enemy();
        self.is_in_squad = false;
        self.project.save(SQUAD_FILE, &mut self.w.headless.engine.scenes[self.w.scene]);
        let squad = std::mem::replace(&mut self.w.scene, level);
        self.w.headless.engine.scenes.remove(squad);

        let prefab = self.w.request(SQUAD_FILE);
        let turn = self.w.yaw(self.dice.between(-30.0, 30.0));
        let at = self.w.at(0.0, 4.0);
        prefab.instantiate_at(&mut self.w.headless.engine.scenes[level], at, turn);
    }

    fn starter(&mut self, prefix: &str) -> ModelResource {
        let names: Vec<_> = self.starters.iter().filter(|name| name.starts_with(prefix)).collect();
        let name = self.dice.pick(&names);
        self.battle.contents.insert(name.clone());
        self.w.starter(name)
    }

    fn place_starter(&mut self, prefix: &str, at: Vec3) -> Id {
        let prefab = self.starter(prefix);
        if !self.is_in_squad {
            return self.w.place(&prefab, at);
        }
        // A squad is saved with no tick, so its members are moved into place as in the editor.
        let node = self.w.place(&prefab, Vec3::zeros());
        self.w.graph_mut()[node].set_position(at);
        node
    }

    fn turret(&mut self) -> Id {
        let at = -self.spot(2.0, 14.0);
        if self.chance(0.5) {
            return self.place_starter("turret", at);
        }
        let node = self.w.pivot(Id::NONE, at);
        let yaw = self.w.pivot(node, Vec3::zeros());
        let pitch = self.w.pivot(yaw, self.w.at(0.3, 0.0));
        let mut turret: Turret = self.random("Turret");
        *turret.yaw_hinge = yaw;
        *turret.pitch_hinge = pitch;
        self.w.attach(node, turret);
        self.launcher(pitch, self.w.at(0.5, 0.0));
        self.equip_node(pitch, Place::Turret);
        self.equip_node(node, Place::TurretRoot);
        node
    }

    fn launcher(&mut self, parent: Id, at: Vec3) -> Id {
        let node = self.w.pivot(parent, at);
        let mut launcher: Launcher = self.random("Launcher");
        *launcher.barrel = self.w.pivot(node, Vec3::zeros());
        *launcher.muzzles =
            [0.2, -0.2].map(|aside| self.w.pivot(*launcher.barrel, self.w.at(1.0, aside))).to_vec();
        self.w.attach(node, launcher);
        node
    }

    /// A player's launcher, which may be the enemy's, with its trigger held.
    fn lone_launcher(&mut self) {
        let at = self.spot(0.0, 8.0);
        let node = self.launcher(Id::NONE, at);
        let team = self.dice.pick(&[0, 0, 1]);
        let launcher = self.w.script::<Launcher>(node);
        *launcher.side.team = team;
        launcher.set_trigger(true);
        self.equip_node(node, Place::Launcher);
        if let Some(boundary) = self.w.graph_mut()[node].try_get_script_mut::<Boundary>() {
            // It has to hold the enemies, or little would be hit.
            *boundary.size *= 1.8;
        }
    }

    /// A pivot that holds an enemy and its route.
    fn enemy(&mut self) -> Id {
        let at = self.spot(15.0, 35.0);
        if self.chance(0.3) {
            return self.place_starter("enemy", at);
        }
        let group = self.w.pivot(Id::NONE, at);
        let base = parts::named("Enemy", Vec3::zeros());
        let kinds = [RigidBodyType::KinematicVelocityBased, RigidBodyType::KinematicPositionBased];
        let kind = self.dice.pick(&[None, Some(kinds[0]), Some(kinds[1])]);
        let node = match kind {
            Some(kind) => parts::body(base, self.w.space, kind),
            None => parts::pivot(base),
        };
        let enemy = self.w.add(group, node);
        let target: Target = self.random("Target");
        self.w.attach(enemy, target);
        if kind.is_some() {
            self.w.collider(enemy, Vec3::zeros(), Form::Ball(0.7), false);
            let form = self.dice.pick(&[Form::Ball(1.5), Form::Box(Vec3::repeat(1.0))]);
            let part = self.w.collider(enemy, self.w.at(0.0, 0.6), form, true);
            self.equip_node(part, Place::Collider);
        }
        self.equip_node(enemy, Place::Enemy);

        match self.dice.pick(&["still", "glides", "patrols", "patrols"]) {
            "glides" => {
                let velocity = self.dice.direction(self.w.space) * self.dice.between(1.0, 6.0);
                self.w.attach(enemy, Glider::new(velocity));
            }
            "patrols" => {
                let route = self.w.pivot(group, Vec3::zeros());
                let script: Route = self.random("Route");
                self.w.attach(route, script);
                for _ in 0..3 {
                    let point = self.w.space.flatten(self.dice.point(6.0));
                    self.w.pivot(route, point);
                }
                let mut patrol: Patrol = self.random("Patrol");
                *patrol.route = route;
                self.w.attach(enemy, patrol);
                if self.chance(0.3) {
                    self.waves(group, route);
                }
            }
            _ => {}
        }
        group
    }

    fn waves(&mut self, group: Id, route: Id) {
        let script: Waves = self.random("Waves");
        let waves = self.w.pivot(group, Vec3::zeros());
        self.w.attach(waves, script);
        let mut spawner: Spawner = self.random("Spawner");
        (*spawner.enemy, *spawner.route) = (self.w.enemy_prefab(100.0), route);
        (*spawner.speed, *spawner.scatter) =
            (Some(self.dice.between(2.0, 8.0)), spawner.scatter.abs());
        let wave = self.w.pivot(waves, Vec3::zeros());
        self.w.attach(wave, spawner);
    }

    fn rocket(&mut self) -> ModelResource {
        if self.chance(0.3) {
            return self.starter("rocket");
        }
        let random: Rocket = self.random("Rocket");
        let (mut scene, root) = self.w.rocket_scene(|rocket| {
            let dimension = *rocket.shape.dimension;
            *rocket = random;
            *rocket.shape.dimension = dimension;
        });
        self.battle.contents.extend((self.w.way == Way::Batched).then(|| "Batched".to_owned()));
        self.equip(&mut scene.graph[root], Place::Rocket);
        if self.chance(0.5) && !std::mem::replace(&mut self.has_rocket_file, true) {
            self.project.save(ROCKET_FILE, &mut scene);
            return self.w.request(ROCKET_FILE);
        }
        parts::prefab(scene)
    }

    fn decoy(&mut self) -> ModelResource {
        let decoy: Decoy = self.random("Decoy");
        let flare = parts::pivot(parts::named("Flare", Vec3::zeros()).with_script(decoy));
        parts::prefab(parts::scene_rooted_at(flare).0)
    }

    fn effect(&mut self) -> ModelResource {
        if self.chance(0.5) {
            return self.starter("hit_explosion");
        }
        let mut node = parts::pivot(parts::named("Effect", Vec3::zeros()).with_lifetime(0.5));
        self.equip(&mut node, Place::Effect);
        parts::prefab(parts::scene_rooted_at(node).0)
    }

    fn equip_node(&mut self, node: Id, place: Place) {
        for script in self.scripts_for(place) {
            add_script(&mut self.w.graph_mut()[node], script);
        }
    }

    fn equip(&mut self, node: &mut Node, place: Place) {
        for script in self.scripts_for(place) {
            add_script(node, script);
        }
    }

    fn scripts_for(&mut self, place: Place) -> Vec<Script> {
        let mut chosen = Vec::new();
        for (name, script) in self.scripts.clone() {
            let odds = if name == "Health" && place == Place::Enemy { 0.8 } else { 0.3 };
            if belongs(&name, place) && self.depth < 3 && self.chance(odds) {
                chosen.push(self.randomised(name, script));
            }
        }
        chosen
    }

    fn random<T: ScriptTrait + Default + Clone>(&mut self, name: &str) -> T {
        self.randomised(name.into(), Script::new(T::default())).cast::<T>().unwrap().clone()
    }

    fn randomised(&mut self, name: String, mut script: Script) -> Script {
        self.battle.contents.insert(name);
        each_setting(&mut script, &mut |label, about, setting| {
            if get::<Option<ModelResource>>(setting).is_some() {
                self.depth += 1;
                let prefab = match label {
                    "Rocket" => Some(self.rocket()),
                    "Decoy" => Some(self.decoy()),
                    _ => self.chance(0.2).then(|| self.effect()),
                };
                self.depth -= 1;
                set(setting, prefab);
            } else if self.chance(0.25) {
                self.vary(label, about, setting);
            }
        });
        script
    }

    /// Only the stats that are no lengths are added to, so that any unit of length gives the same battle.
    fn modifiers(&mut self) -> Vec<Modifier> {
        let count = self.dice.pick(&[1, 2]);
        let modifier = |_| {
            let stat = Stat::from_str(self.dice.pick(Stat::VARIANTS)).unwrap();
            let mut modifier = match stat {
                Stat::DamageType => Modifier::damage_type("", "fire"),
                Stat::Salvo | Stat::Pierce | Stat::Bounce | Stat::Split => {
                    Modifier::add("", stat, 1.0)
                }
                _ => Modifier::multiply("", stat, self.dice.between(0.6, 1.6)),
            };
            modifier.duration = self.chance(0.5).then(|| self.dice.between(0.5, 4.0));
            modifier
        };
        (0..count).map(modifier).collect()
    }

    /// Gives a setting another value that a designer might, going by its unit.
    fn vary(&mut self, label: &str, about: &FieldMetadata, setting: &mut dyn Reflect) {
        let [low, high] = match about.tag {
            "s" => [0.05, 1.0],
            "°" => [0.0, 25.0],
            "°/s" => [60.0, 300.0],
            "m" if label.ends_with("> Range") => [20.0, 60.0],
            "m" => [0.05, 1.5],
            "m/s" | "m/s²" => [10.0, 40.0],
            _ => [0.0, about.max_value.unwrap_or(1.0).min(60.0) as f32],
        };
        if get::<Vec<Modifier>>(setting).is_some() {
            set(setting, self.modifiers());
        } else if get::<Vec<UpgradeLevel>>(setting).is_some() {
            set(
                setting,
                vec![tuned(|level: &mut UpgradeLevel| level.modifiers = self.modifiers())],
            );
        }
        set(setting, vec![Resistance::new("fire", 0.5)]);
        let usual = get::<f32>(setting).or(get::<Option<f32>>(setting).flatten()).unwrap_or(0.0);
        let number = match usual {
            0.0 => self.dice.between(low, high),
            _ => usual * self.dice.between(0.5, 2.0),
        };
        let number = about.min_value.map_or(number, |min| number.max(min as f32));
        let number = about.max_value.map_or(number, |max| number.min(max as f32));
        set(setting, number);
        set(setting, Some(number));

        let count = self.dice.pick(&[1_u32, 2, 3]);
        if !label.ends_with("Team") {
            set(setting, count);
            set(setting, Some(count));
        }
        if let (Some(is_on), true) = (get::<bool>(setting), self.chance(0.5)) {
            set(setting, !is_on);
        }
        if let Some(vector) = get::<Vec3>(setting) {
            set(setting, vector + self.w.space.flatten(self.dice.point(0.3)));
        }
        macro_rules! choose {
            (Axis) => {};
            (Dimension) => {};
            ($choice:ident) => {
                if get::<$choice>(setting).is_some() {
                    set(setting, $choice::from_str(self.dice.pick($choice::VARIANTS)).unwrap());
                }
            };
        }
        each_choice!(choose);
    }
}

//! Turns a range file's tables into ordinary nodes with the scripts that a designer would attach.

use super::{
    mover::Mover,
    schema,
    scripts::{decoy, dispenser, launcher, turret, with_health},
    values::{assign, variants, Bounds::*, Checked, Table, MAX_SECONDS, TICK_RATES},
};
use crate::headless::Headless;
use fyrox::{
    core::pool::Handle,
    resource::model::ModelResource,
    scene::{base::BaseBuilder, node::Node, rigidbody::RigidBodyType, Scene},
};
use fyrox_homing::*;
use fyrox_homing_tools::{
    facing,
    inspect::{rocket_scripts, RocketScripts},
    parts::{self, Form},
    Rotation, Space, Vec3,
};
use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

/// The engine searches a parent's children for each node that it adds, so nodes go in small groups.
const NODES_PER_GROUP: usize = 256;

/// A range file that has passed every check.
pub struct Range {
    /// The file's objects, as nodes.
    pub scene: Scene,
    /// 2D or 3D.
    pub space: Space,
    /// How long the simulation runs.
    pub seconds: f64,
    /// Ticks a second.
    pub tick_rate: f64,
    /// The seed for anything random.
    pub seed: u64,
}

struct Builder<'a> {
    scene: &'a mut Scene,
    space: Space,
    tick_rate: f64,
    folders: &'a [PathBuf],
    engine: &'a Headless,
    prefabs: HashMap<String, RocketScripts>,
    group: Handle<Node>,
}

impl Range {
    pub(super) fn new(
        file: &schema::File,
        folders: &[PathBuf],
        engine: &Headless,
    ) -> Checked<Self> {
        let top = Table { place: String::new(), space: Space::ThreeD };
        let spaces = vec![("3d".to_owned(), Space::ThreeD), ("2d".to_owned(), Space::TwoD)];
        let space =
            top.choice_among("space", file.space.as_ref(), spaces)?.unwrap_or(Space::ThreeD);
        let seconds =
            top.number("seconds", file.seconds, Between(0.0, MAX_SECONDS))?.unwrap_or(10.0);
        let rates = Between(*TICK_RATES.start(), *TICK_RATES.end());
        let tick_rate = top.number("tick_rate", file.tick_rate, rates)?.unwrap_or(60.0);
        let seed = match &file.seed {
            None => 1,
            Some(toml::Value::Integer(seed)) if *seed >= 0 => *seed as u64,
            Some(toml::Value::Float(seed)) if *seed >= 0.0 && seed.fract() == 0.0 => *seed as u64,
            Some(other) => {
                return Err(top.error(
                    "seed",
                    format_args!("is {other}, but must be a whole number of 0 or more"),
                ))
            }
        };

        let mut taken = HashSet::new();
        let given = (file.rocket.iter().map(|it| &it.name))
            .chain(file.target.iter().map(|it| &it.name))
            .chain(file.turret.iter().map(|it| &it.name))
            .chain(file.decoy.iter().map(|it| &it.name))
            .chain(file.wall.iter().map(|it| &it.name));
        if let Some(name) = given.flatten().find(|name| !taken.insert(name.as_str())) {
            return Err(
                top.error("name", format_args!("{name:?} is used twice. Give each object its own"))
            );
        }
        let place = |kind: &str, index: usize, given: &Option<String>| {
            let mut name = given.clone().unwrap_or_else(|| format!("{kind}-{}", index + 1));
            while given.is_none() && taken.contains(name.as_str()) {
                name.push('\'');
            }
            let label =
                given.as_ref().map_or_else(|| (index + 1).to_string(), |name| format!("{name:?}"));
            (Table { place: format!("[[{kind}]] {label}"), space }, name)
        };

        let mut scene = Scene::new();
        let (prefabs, group) = Default::default();
        let mut builder =
            Builder { scene: &mut scene, space, tick_rate, folders, engine, prefabs, group };
        for (index, it) in file.target.iter().enumerate() {
            builder.target(it, place("target", index, &it.name))?;
        }
        for (index, it) in file.decoy.iter().enumerate() {
            builder.decoy(it, place("decoy", index, &it.name))?;
        }
        for (index, it) in file.wall.iter().enumerate() {
            builder.wall(it, place("wall", index, &it.name))?;
        }
        for (index, it) in file.rocket.iter().enumerate() {
            builder.rocket(it, place("rocket", index, &it.name))?;
        }
        for (index, it) in file.turret.iter().enumerate() {
            builder.turret(it, place("turret", index, &it.name))?;
        }
        Ok(Self { scene, space, seconds, tick_rate, seed })
    }
}

impl Builder<'_> {
    fn add(&mut self, node: Node) -> Handle<Node> {
        if self.group.is_none() || self.scene.graph[self.group].children().len() >= NODES_PER_GROUP
        {
            self.group =
                parts::add(&mut self.scene.graph, Handle::NONE, parts::pivot(BaseBuilder::new()));
        }
        parts::add(&mut self.scene.graph, self.group, node)
    }

    fn mover(&self, table: &Table, position: Vec3, velocity: &Option<Vec<f64>>) -> Checked<Mover> {
        let velocity = table.vector("velocity", velocity.as_ref())?.unwrap_or_default();
        Ok(Mover {
            position,
            velocity,
            sway_period: 2.0,
            tick_rate: self.tick_rate,
            ..Mover::default()
        })
    }

    fn target(&mut self, keys: &schema::Target, (table, name): (Table, String)) -> Checked<()> {
        let mut mover = self.mover(&table, table.position(&keys.position)?, &keys.velocity)?;
        mover.sway = table.vector("sway", keys.sway.as_ref())?.unwrap_or_default();
        mover.sway_period =
            table.number("sway_period", keys.sway_period, AtLeast(0.001, 1e9))?.unwrap_or(2.0);
        mover.remove_at = table.number("remove_at", keys.remove_at, AtLeast(0.0, 1e9))?;
        let ball =
            Form::Ball(table.float("radius", keys.radius, Between(0.0, 1e6))?.unwrap_or(0.5));

        let mut target = Target::default();
        if keys.friendly == Some(true) {
            *target.team = 0;
        }
        table.set("priority", keys.priority, Between(-1e6, 1e6), &mut target.priority)?;
        *target.max_chasers = table.count("max_chasers", keys.max_chasers, 0.0, 1e6)?;
        if let Some(wanted) = keys.kind.as_deref().map(str::to_lowercase) {
            let built_in = variants().find(|(name, kind)| *name == wanted && *kind != Kind::Custom);
            match built_in {
                Some((_, kind)) => *target.kind = kind,
                None => (*target.kind, *target.custom_kind) = (Kind::Custom, wanted),
            }
        }

        let (mut base, velocity) = (parts::named(&name, mover.position), mover.next_velocity());
        if mover.is_needed() {
            base = base.with_script(mover);
        }
        base = with_health(base.with_script(target), &table, keys.health)?;
        if let Some(flares) = &keys.flares {
            base = base.with_script(dispenser(flares, &table.within("flares"))?);
        }
        let mut body = parts::body(base, self.space, RigidBodyType::KinematicVelocityBased);
        parts::set_velocity(&mut body, velocity, Vec3::zeros());
        let body = self.add(body);
        parts::add_collider(&mut self.scene.graph, body, self.space, ball);
        for part in &keys.parts {
            let offset = table.vector("parts", Some(part))?.unwrap_or_default();
            parts::add(
                &mut self.scene.graph,
                body,
                parts::collider(parts::named("Part", offset), self.space, ball, false),
            );
        }
        Ok(())
    }

    fn decoy(&mut self, keys: &schema::Decoy, (table, name): (Table, String)) -> Checked<()> {
        let decoy = decoy(&table, keys.strength, keys.lifetime)?;
        self.add(parts::pivot(
            parts::named(&name, table.position(&keys.position)?).with_script(decoy),
        ));
        Ok(())
    }

    fn wall(&mut self, keys: &schema::Wall, (table, name): (Table, String)) -> Checked<()> {
        let base = parts::named(&name, table.position(&keys.position)?);
        let size = keys
            .size
            .as_ref()
            .ok_or_else(|| table.error("size", "is missing. Give it as [x, y, z]"))?;
        let form = Form::Box(table.numbers("size", size, Between(0.0, 1e7))?);
        let body = self.add(parts::body(base, self.space, RigidBodyType::Static));
        let base = parts::named("Collider", Vec3::zeros());
        parts::add(
            &mut self.scene.graph,
            body,
            parts::collider(base, self.space, form, keys.sensor == Some(true)),
        );
        Ok(())
    }

    fn rocket(&mut self, keys: &schema::Rocket, (table, name): (Table, String)) -> Checked<()> {
        let forward = Axis::Auto.vector(self.space);
        let heading = table.vector("heading", keys.heading.as_ref())?.unwrap_or(forward);
        let heading = heading.cast::<f64>().try_normalize(0.0).map(|it| it.cast::<f32>());
        let heading =
            heading.ok_or_else(|| table.error("heading", "is zero, but must have a direction"))?;
        let position = table.position(&keys.position)?;
        if keys.batched == Some(true) {
            if keys.name.is_some() {
                return Err(table.error(
                    "name",
                    "cannot be given to a batched rocket, which has no node. Remove it",
                ));
            }
            let prefab = self.prefab_of(keys, &table)?;
            let launched = launch(self.scene, &prefab, &RocketLaunch::new(position, heading));
            return launched
                .map(drop)
                .map_err(|it| table.error("batched", format_args!("failed: {it}")));
        }
        let base = parts::posed(&name, position, facing(forward, heading, self.space));
        let (node, collider) = self.rocket_nodes(keys, &table, base)?;
        let rocket = self.add(node);
        if let Some(form) = collider {
            parts::add_collider(&mut self.scene.graph, rocket, self.space, form);
        }
        Ok(())
    }

    fn rocket_prefab(&mut self, keys: &schema::Rocket, table: &Table) -> Checked<ModelResource> {
        let placed = [
            ("name", keys.name.is_some()),
            ("position", keys.position.is_some()),
            ("heading", keys.heading.is_some()),
            ("enemy", keys.enemy.is_some()),
        ];
        if let Some((key, _)) = placed.iter().find(|(_, is_given)| *is_given) {
            return Err(table.error(key, "is allowed only in a [[rocket]]. Remove it"));
        }
        self.prefab_of(keys, table)
    }

    fn prefab_of(&mut self, keys: &schema::Rocket, table: &Table) -> Checked<ModelResource> {
        let (node, collider) =
            self.rocket_nodes(keys, table, parts::named("Rocket", Vec3::zeros()))?;
        let (mut scene, root) = parts::scene_rooted_at(node);
        if let Some(form) = collider {
            parts::add_collider(&mut scene.graph, root, self.space, form);
        }
        Ok(parts::prefab(scene))
    }

    fn scripts_of_prefab(&mut self, table: &Table, path: &String) -> Checked<RocketScripts> {
        if !self.prefabs.contains_key(path) {
            let error =
                |problem: &str| table.error("prefab", format_args!("names {path:?}, {problem}"));
            let file =
                self.folders.iter().map(|folder| folder.join(path)).find(|file| file.is_file());
            let file = file.ok_or_else(|| {
                error("which does not exist. Give a path from this file's folder or from the project's")
            })?;
            let scene = self
                .engine
                .load(&file)
                .map_err(|it| error(&format!("but {}", it.problem.trim_end_matches('.'))))?;
            let scripts =
                rocket_scripts(&scene.graph).ok_or_else(|| error("which has no Rocket script"))?;
            self.prefabs.insert(path.clone(), scripts);
        }
        Ok(self.prefabs[path].clone())
    }

    /// A rocket's node, and the collider to put under it if it is a body.
    fn rocket_nodes(
        &mut self,
        keys: &schema::Rocket,
        table: &Table,
        mut base: BaseBuilder,
    ) -> Checked<(Node, Option<Form>)> {
        let RocketScripts { mut rocket, avoidance, mut cluster, has_body, is_batched } =
            match &keys.prefab {
                Some(path) => self.scripts_of_prefab(table, path)?,
                None => RocketScripts { has_body: true, ..RocketScripts::default() },
            };
        // The shape, effects and side belong to the prefab's model, which a range does not have.
        let radius =
            table.float("radius", keys.radius, Between(0.0, 1000.0))?.or(*rocket.shape.radius);
        (rocket.shape, rocket.effects, rocket.side) = Default::default();
        (*rocket.shape.dimension, *rocket.shape.radius) = (self.space.into(), radius.or(Some(0.1)));
        assign(&mut rocket.side.team, keys.enemy.map(u32::from));

        table.set("speed", keys.speed, Between(0.0, 1e5), &mut rocket.motor.speed)?;
        if keys.speed.is_some() {
            *rocket.motor.launch_speed = None;
        }
        table.set("lifetime", keys.lifetime, AtLeast(0.0, 1e6), &mut rocket.motor.lifetime)?;
        table.set(
            "turn_rate",
            keys.turn_rate,
            AtLeast(0.0, 36000.0),
            &mut rocket.steering.turn_rate,
        )?;
        table.set("damage", keys.damage, Between(0.0, 1e9), &mut rocket.warhead.damage)?;
        table.set(
            "blast_radius",
            keys.blast_radius,
            Between(0.0, 1e5),
            &mut rocket.warhead.blast_radius,
        )?;
        table.set(
            "decoy_resistance",
            keys.decoy_resistance,
            Between(0.0, 1.0),
            &mut rocket.seeker.decoy_resistance,
        )?;
        assign(&mut rocket.seeker.avoid_overkill, keys.avoid_overkill);
        // A range file has no key for a custom law's name.
        let laws = variants().filter(|(_, law)| *law != Guidance::Custom).collect();
        let guidance = table.choice_among("guidance", keys.guidance.as_ref(), laws)?;
        assign(&mut rocket.steering.guidance, guidance);
        assign(&mut rocket.steering.overshoot, table.choice("overshoot", keys.overshoot.as_ref())?);

        let ball = Form::Ball(rocket.shape.radius.unwrap_or_default());
        base = base.with_script(rocket);
        if keys.batched.unwrap_or(is_batched) {
            base = base.with_script(Batched::default());
        }
        if keys.avoidance.unwrap_or(avoidance.is_some()) {
            base = base.with_script(avoidance.unwrap_or_default());
        }
        if let Some(keys) = &keys.cluster {
            self.cluster(keys, &table.within("cluster"), cluster.get_or_insert_default())?;
        }
        if let Some(cluster) = cluster {
            base = base.with_script(cluster);
        }
        if keys.health.is_some() {
            let mut target = Target::default();
            (*target.kind, *target.team) = (Kind::Rocket, u32::from(keys.enemy == Some(true)));
            base = with_health(base.with_script(target), table, keys.health)?;
        }
        if keys.body.unwrap_or(has_body) {
            Ok((parts::body(base, self.space, RigidBodyType::Dynamic), Some(ball)))
        } else {
            Ok((parts::pivot(base), None))
        }
    }

    fn cluster(
        &mut self,
        keys: &schema::Cluster,
        table: &Table,
        cluster: &mut Cluster,
    ) -> Checked<()> {
        assign(&mut cluster.count, table.count("count", keys.count, 1.0, 32.0)?);
        table.set("angle", keys.angle, Between(0.0, 180.0), &mut cluster.angle)?;
        table.set("distance", keys.distance, AtLeast(0.0, 1e5), &mut cluster.distance)?;
        if keys.rocket.is_some() || cluster.rocket.is_none() {
            let plain = schema::Rocket::default();
            let keys = keys.rocket.as_deref().unwrap_or(&plain);
            *cluster.rocket = Some(self.rocket_prefab(keys, &table.within("rocket"))?);
        }
        Ok(())
    }

    fn rotation(&self, table: &Table, angles: &Option<schema::Angles>) -> Checked<Rotation> {
        let degrees = match angles {
            None => Vec3::zeros(),
            Some(schema::Angles::AboutZ(z)) if self.space == Space::TwoD || *z == 0.0 => {
                table.numbers("rotation", &[0.0, 0.0, *z], Between(-1e6, 1e6))?
            }
            Some(schema::Angles::AboutZ(z)) => {
                table.numbers("rotation", &[*z], Between(-1e6, 1e6))?
            }
            Some(schema::Angles::AboutEach(each)) => {
                table.numbers("rotation", each, Between(-1e6, 1e6))?
            }
        };
        // In the plane, only a half turn about X or Y means anything.
        let tip = |angle: f32| {
            if self.space == Space::TwoD && angle % 180.0 != 0.0 {
                0.0
            } else {
                angle.to_radians()
            }
        };
        Ok(Rotation::from_euler_angles(tip(degrees.x), tip(degrees.y), degrees.z.to_radians()))
    }

    fn turret(&mut self, keys: &schema::Turret, (table, name): (Table, String)) -> Checked<()> {
        let mover = self.mover(&table, table.position(&keys.position)?, &keys.velocity)?;
        let turret = turret(keys, &table)?;
        let mut launcher = launcher(keys, &table)?;
        *launcher.rocket =
            Some(self.rocket_prefab(&keys.rocket, &table.within("[turret.rocket]"))?);
        let mut mount =
            parts::posed("Mount", mover.position, self.rotation(&table, &keys.rotation)?);
        if mover.is_needed() {
            mount = mount.with_script(mover);
        }
        let mount = self.add(parts::pivot(mount));
        let base = parts::named(&name, Vec3::zeros()).with_script(turret).with_script(launcher);
        parts::add(&mut self.scene.graph, mount, parts::pivot(base));
        Ok(())
    }
}

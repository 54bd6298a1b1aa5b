//! Turns a range file's tables into ordinary nodes with the scripts that a designer would attach.

use super::{
    builder::Builder,
    mover::TargetMover,
    schema,
    scripts::{add_health, beam, decoy, dispenser, launcher, turret},
    settings::{Excess::Refuse, Scripts},
    values::{assign, variants, Bounds::*, Checked, Table, MAX_SECONDS, TICK_RATES},
};
use crate::headless::Headless;
use fyrox::scene::{rigidbody::RigidBodyType, Scene};
use fyrox_homing::*;
use fyrox_homing_tools::{
    parts::{self, Form},
    Rotation, Space, Vec3,
};
use std::{collections::HashSet, path::PathBuf};

const MAX_ROUTE_POINTS: usize = 1000;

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
        let given = (file.rocket.iter().map(|rocket| &rocket.name))
            .chain(file.target.iter().map(|target| &target.name))
            .chain(file.turret.iter().map(|turret| &turret.name))
            .chain(file.decoy.iter().map(|decoy| &decoy.name))
            .chain(file.route.iter().map(|route| &route.name))
            .chain(file.wall.iter().map(|wall| &wall.name));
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
        let (prefabs, routes, group) = Default::default();
        let mut builder = Builder {
            scene: &mut scene,
            space,
            tick_rate,
            folders,
            engine,
            prefabs,
            routes,
            group,
        };
        for (index, keys) in file.route.iter().enumerate() {
            let (table, name) = place("route", index, &keys.name);
            builder.route(keys, table, name)?;
        }
        for (index, keys) in file.target.iter().enumerate() {
            let (table, name) = place("target", index, &keys.name);
            builder.target(keys, table, name)?;
        }
        for (index, keys) in file.decoy.iter().enumerate() {
            let (table, name) = place("decoy", index, &keys.name);
            builder.decoy(keys, table, name)?;
        }
        for (index, keys) in file.wall.iter().enumerate() {
            let (table, name) = place("wall", index, &keys.name);
            builder.wall(keys, table, name)?;
        }
        for (index, keys) in file.rocket.iter().enumerate() {
            let (table, name) = place("rocket", index, &keys.name);
            builder.rocket(keys, table, name)?;
        }
        for (index, keys) in file.turret.iter().enumerate() {
            let (table, name) = place("turret", index, &keys.name);
            builder.turret(keys, table, name)?;
        }
        Ok(Self { scene, space, seconds, tick_rate, seed })
    }
}

impl Builder<'_> {
    fn mover(
        &self,
        table: &Table,
        position: Vec3,
        velocity: &Option<Vec<f64>>,
    ) -> Checked<TargetMover> {
        let velocity = table.vector("velocity", velocity.as_ref())?.unwrap_or_default();
        Ok(TargetMover {
            position,
            velocity,
            sway_period: 2.0,
            tick_rate: self.tick_rate,
            ..TargetMover::default()
        })
    }

    fn route(&mut self, keys: &schema::Route, table: Table, name: String) -> Checked<()> {
        if !(2..=MAX_ROUTE_POINTS).contains(&keys.points.len()) {
            let problem = format!(
                "has {}, but must have from 2 to {MAX_ROUTE_POINTS} positions",
                keys.points.len()
            );
            return Err(table.error("points", problem));
        }
        let route = self
            .add(parts::pivot(parts::named(&name, Vec3::zeros()).with_script(Route::default())));
        for point in &keys.points {
            let position = table.vector("points", Some(point))?.unwrap_or_default();
            parts::add(&mut self.scene.graph, route, parts::pivot(parts::named("Point", position)));
        }
        self.routes.insert(name, route);
        Ok(())
    }

    fn patrol(&self, keys: &schema::Patrol, table: &Table) -> Checked<Patrol> {
        let mut patrol = Patrol::default();
        match &keys.route {
            Some(name) => {
                let problem = || {
                    table
                        .error("route", format_args!("is {name:?}, but no [[route]] has that name"))
                };
                *patrol.route = *self.routes.get(name).ok_or_else(problem)?;
            }
            None if self.routes.is_empty() => {
                return Err(table.error("route", "is missing. Add a [[route]]"))
            }
            None => {}
        }
        table.set("speed", keys.speed, &mut patrol, "speed", Refuse)?;
        assign(&mut patrol.at_end, table.choice("at_end", keys.at_end.as_ref())?);
        Ok(patrol)
    }

    fn target(&mut self, keys: &schema::Target, table: Table, name: String) -> Checked<()> {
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
        table.set("priority", keys.priority, &mut target, "priority", Refuse)?;
        table.set("max_chasers", keys.max_chasers, &mut target, "max_chasers", Refuse)?;
        if let Some(wanted) = keys.kind.as_deref().map(str::to_lowercase) {
            let built_in = variants().find(|(name, kind)| *name == wanted && *kind != Kind::Custom);
            match built_in {
                Some((_, kind)) => *target.kind = kind,
                None => {
                    *target.kind = Kind::Custom;
                    *target.custom_kind = wanted;
                }
            }
        }

        let mut base = parts::named(&name, mover.position);
        let mut scripts = Scripts::of(target);
        let velocity = mover.next_velocity();
        if let Some(patrol) = &keys.patrol {
            if mover.is_needed() {
                return Err(table.error(
                    "patrol",
                    "cannot be given with velocity, sway or remove_at. Remove those",
                ));
            }
            *scripts.get() = self.patrol(patrol, &table.within("patrol"))?;
        } else if mover.is_needed() {
            base = base.with_script(mover);
        }
        add_health(&mut scripts, &table, keys.health)?;
        if let Some(flares) = &keys.flares {
            *scripts.get() = dispenser(flares, &table.within("flares"))?;
        }
        self.apply_settings(&table, &keys.set, &mut scripts)?;
        let mut body = scripts.put_on(base, |base| {
            parts::body(base, self.space, RigidBodyType::KinematicVelocityBased)
        });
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

    fn decoy(&mut self, keys: &schema::Decoy, table: Table, name: String) -> Checked<()> {
        let mut scripts = Scripts::of(decoy(&table, keys.strength, keys.lifetime)?);
        self.apply_settings(&table, &keys.set, &mut scripts)?;
        self.add(
            scripts.put_on(parts::named(&name, table.position(&keys.position)?), parts::pivot),
        );
        Ok(())
    }

    fn wall(&mut self, keys: &schema::Wall, table: Table, name: String) -> Checked<()> {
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

    fn rotation(
        &self,
        table: &Table,
        angles: &Option<schema::RotationDegrees>,
    ) -> Checked<Rotation> {
        let degrees = match angles {
            None => Vec3::zeros(),
            Some(schema::RotationDegrees::AboutZ(z)) if self.space == Space::TwoD || *z == 0.0 => {
                table.numbers("rotation", &[0.0, 0.0, *z], Between(-1e6, 1e6))?
            }
            Some(schema::RotationDegrees::AboutZ(z)) => {
                table.numbers("rotation", &[*z], Between(-1e6, 1e6))?
            }
            Some(schema::RotationDegrees::AboutEach(each)) => {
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

    fn turret(&mut self, keys: &schema::Turret, table: Table, name: String) -> Checked<()> {
        let mover = self.mover(&table, table.position(&keys.position)?, &keys.velocity)?;
        let mut scripts = Scripts::of(turret(keys, &table)?);
        if keys.rocket.is_some() || keys.beam.is_none() {
            let mut launcher = launcher(keys, &table)?;
            let default_keys = schema::Rocket::default();
            let rocket = keys.rocket.as_ref().unwrap_or(&default_keys);
            *launcher.rocket = Some(self.rocket_prefab(rocket, &table.within("[turret.rocket]"))?);
            *scripts.get() = launcher;
        }
        if let Some(keys) = &keys.beam {
            *scripts.get() = beam(keys, &table.within("[turret.beam]"))?;
        }
        self.apply_settings(&table, &keys.set, &mut scripts)?;

        let mut mount =
            parts::posed("Mount", mover.position, self.rotation(&table, &keys.rotation)?);
        if mover.is_needed() {
            mount = mount.with_script(mover);
        }
        let mount = self.add(parts::pivot(mount));

        parts::add(
            &mut self.scene.graph,
            mount,
            scripts.put_on(parts::named(&name, Vec3::zeros()), parts::pivot),
        );
        Ok(())
    }
}

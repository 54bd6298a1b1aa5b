//! The rockets of a range file: placed ones, and the prefabs that turrets and clusters fire.

use super::{
    builder::Builder,
    schema,
    scripts::with_health,
    values::{assign, variants, Bounds::*, Checked, Table},
};
use fyrox::{
    resource::model::ModelResource,
    scene::{base::BaseBuilder, node::Node, rigidbody::RigidBodyType},
};
use fyrox_homing::*;
use fyrox_homing_tools::{
    facing,
    inspect::{rocket_scripts, RocketScripts},
    parts::{self, Form},
    Vec3,
};

impl Builder<'_> {
    pub fn rocket(&mut self, keys: &schema::Rocket, (table, name): (Table, String)) -> Checked<()> {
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

    pub fn rocket_prefab(
        &mut self,
        keys: &schema::Rocket,
        table: &Table,
    ) -> Checked<ModelResource> {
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
        let RocketScripts {
            mut rocket,
            avoidance,
            mut cluster,
            mut pierce,
            mut bounce,
            mut converge,
            has_body,
            is_batched,
        } = match &keys.prefab {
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
        if let Some(seconds) = table.float("burn_time", keys.burn_time, AtLeast(0.0, 3600.0))? {
            *rocket.motor.burn_time = Some(seconds);
        }
        table.set("gravity", keys.gravity, Between(0.0, 1000.0), &mut rocket.motor.gravity)?;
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
        if let Some(count) = table.count("pierce", keys.pierce, 0.0, 64.0)? {
            *pierce.get_or_insert_default().count = count;
        }
        if let Some(mut pierce) = pierce {
            *pierce.effect = None;
            base = base.with_script(pierce);
        }
        if let Some(count) = table.count("bounce", keys.bounce, 0.0, 64.0)? {
            *bounce.get_or_insert_default().count = count;
        }
        if let Some(mut bounce) = bounce {
            *bounce.effect = None;
            base = base.with_script(bounce);
        }
        if let Some(angle) = table.float("converge", keys.converge, Between(0.0, 120.0))? {
            *converge.get_or_insert_default().angle = angle;
        }
        if let Some(converge) = converge {
            base = base.with_script(converge);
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
}

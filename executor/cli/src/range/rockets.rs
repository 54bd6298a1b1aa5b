//! The rockets of a range file: placed ones, and the prefabs that turrets and clusters fire.

use super::{
    builder::Builder,
    schema,
    scripts::add_health,
    settings::{Excess::*, Scripts},
    values::{assign, variants, Checked, Table},
};
use fyrox::{
    resource::model::ModelResource,
    scene::{base::BaseBuilder, node::Node, rigidbody::RigidBodyType},
};
use fyrox_homing::{internal::DEFAULT_RADIUS, *};
use fyrox_homing_tools::{
    facing,
    inspect::flying_scripts,
    parts::{self, Form},
    Vec3,
};

impl Builder<'_> {
    pub fn rocket(&mut self, keys: &schema::Rocket, table: Table, name: String) -> Checked<()> {
        let forward = Axis::Auto.vector(self.space);
        let heading = table.vector("heading", keys.heading.as_ref())?.unwrap_or(forward);
        let heading = heading.cast::<f64>().try_normalize(0.0).map(|heading| heading.cast::<f32>());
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
                .map_err(|error| table.error("batched", format_args!("failed: {error}")));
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

    /// A rocket's node, and the collider to put under it if it is a body.
    fn rocket_nodes(
        &mut self,
        keys: &schema::Rocket,
        table: &Table,
        base: BaseBuilder,
    ) -> Checked<(Node, Option<Form>)> {
        let (mut scripts, has_body) = match &keys.prefab {
            Some(path) => {
                let prefab = self.load_prefab(table, "prefab", path)?;
                let found = flying_scripts(&prefab.data_ref().get_scene().graph);
                let (scripts, has_body) = found.ok_or_else(|| {
                    table
                        .error("prefab", format_args!("names {path:?}, which has no Rocket script"))
                })?;
                (Scripts(scripts), has_body)
            }
            None => (Scripts::default(), true),
        };
        self.set_rocket_keys(keys, table, scripts.get())?;
        scripts.keep::<Batched>(keys.batched);
        scripts.keep::<Avoidance>(keys.avoidance);
        if let Some(keys) = &keys.cluster {
            self.cluster(keys, &table.within("cluster"), scripts.get())?;
        }
        if keys.pierce.is_some() {
            table.set("pierce", keys.pierce, scripts.get::<Pierce>(), "count", Refuse)?;
        }
        if keys.bounce.is_some() {
            table.set("bounce", keys.bounce, scripts.get::<Bounce>(), "count", Refuse)?;
        }
        if keys.converge.is_some() {
            table.set("converge", keys.converge, scripts.get::<Converge>(), "angle", Refuse)?;
        }
        if keys.health.is_some() {
            scripts.get::<Target>();
            add_health(&mut scripts, table, keys.health)?;
        }
        self.apply_settings(table, &keys.set, &mut scripts)?;

        let rocket = scripts.get::<Rocket>();
        let team = *rocket.side.team;
        let radius = rocket.shape.radius.unwrap_or_default();
        if let Some(target) = scripts.find::<Target>() {
            *target.kind = Kind::Rocket;
            *target.team = team;
        }
        if keys.body.unwrap_or(has_body) {
            let body =
                scripts.put_on(base, |base| parts::body(base, self.space, RigidBodyType::Dynamic));
            Ok((body, Some(Form::Ball(radius))))
        } else {
            Ok((scripts.put_on(base, parts::pivot), None))
        }
    }

    fn set_rocket_keys(
        &self,
        keys: &schema::Rocket,
        table: &Table,
        rocket: &mut Rocket,
    ) -> Checked<()> {
        // The shape and the side belong to the prefab's model and its shooter, which a range does not have.
        let radius = rocket.shape.radius.unwrap_or(DEFAULT_RADIUS);
        rocket.shape = Shape::default();
        rocket.side = Side::default();
        *rocket.shape.dimension = self.space.into();
        *rocket.shape.radius = Some(radius);
        assign(&mut rocket.side.team, keys.enemy.map(u32::from));
        if keys.speed.is_some() {
            *rocket.motor.launch_speed = None;
        }
        for (key, value, path, excess) in [
            ("radius", keys.radius, "shape.radius", Refuse),
            ("speed", keys.speed, "motor.speed", Refuse),
            ("lifetime", keys.lifetime, "motor.lifetime", Cap),
            ("turn_rate", keys.turn_rate, "steering.turn_rate", Cap),
            ("burn_time", keys.burn_time, "motor.burn_time", Cap),
            ("gravity", keys.gravity, "motor.gravity", Refuse),
            ("damage", keys.damage, "warhead.damage", Refuse),
            ("blast_radius", keys.blast_radius, "warhead.blast_radius", Refuse),
            ("decoy_resistance", keys.decoy_resistance, "seeker.decoy_resistance", Refuse),
        ] {
            table.set(key, value, rocket, path, excess)?;
        }
        assign(&mut rocket.seeker.avoid_overkill, keys.avoid_overkill);
        // A custom law needs its name too, which only `set` can give.
        let laws = variants().filter(|(_, law)| *law != Guidance::Custom).collect();
        assign(
            &mut rocket.steering.guidance,
            table.choice_among("guidance", keys.guidance.as_ref(), laws)?,
        );
        assign(&mut rocket.steering.overshoot, table.choice("overshoot", keys.overshoot.as_ref())?);
        Ok(())
    }

    fn cluster(
        &mut self,
        keys: &schema::Cluster,
        table: &Table,
        cluster: &mut Cluster,
    ) -> Checked<()> {
        table.set("count", keys.count, cluster, "count", Refuse)?;
        table.set("angle", keys.angle, cluster, "angle", Refuse)?;
        table.set("distance", keys.distance, cluster, "distance", Cap)?;
        if keys.rocket.is_some() || cluster.rocket.is_none() {
            let default_keys = schema::Rocket::default();
            let keys = keys.rocket.as_deref().unwrap_or(&default_keys);
            *cluster.rocket = Some(self.rocket_prefab(keys, &table.within("rocket"))?);
        }
        Ok(())
    }
}

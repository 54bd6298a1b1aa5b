//! The things that a test puts into a world: scenery, targets, rockets and weapons.

use crate::*;
use fyrox::{
    resource::model::ModelResource,
    scene::{base::BaseBuilder, Scene},
};

type Id = Handle<Node>;

impl World {
    pub fn add(&mut self, parent: Id, node: Node) -> Id {
        let graph = self.graph_mut();
        let handle = parts::add(graph, parent, node);
        graph.update_hierarchical_data_for_descendants(handle);
        handle
    }

    pub fn pivot(&mut self, parent: Id, at: Vec3) -> Id {
        self.add(parent, parts::pivot(parts::named("Pivot", at)))
    }

    pub fn collider(&mut self, body: Id, at: Vec3, form: Form, is_sensor: bool) -> Id {
        self.add(body, parts::collider(parts::named("Collider", at), self.space, form, is_sensor))
    }

    pub fn body(&mut self, name: &str, at: Vec3, kind: RigidBodyType, form: Form) -> Id {
        let body = self.add(Id::NONE, parts::body(parts::named(name, at), self.space, kind));
        self.collider(body, Vec3::zeros(), form, false);
        body
    }

    /// A box that is `depth` ahead by `width` aside, and as tall as it is wide.
    pub fn slab(&self, depth: f32, width: f32) -> Form {
        Form::Box(self.at(depth, width) + self.at(1.0, 0.0).cross(&self.at(0.0, width)))
    }

    pub fn wall(&mut self, at: Vec3, depth: f32, width: f32) -> Id {
        self.body("Wall", at, RigidBodyType::Static, self.slab(depth, width))
    }

    /// A kinematic ball of radius 0.5 that cannot die.
    pub fn enemy(&mut self, at: Vec3) -> Id {
        let enemy = self.body("Enemy", at, RigidBodyType::KinematicVelocityBased, Form::Ball(0.5));
        self.attach(enemy, Target::default());
        enemy
    }

    pub fn mortal(&mut self, at: Vec3, max: f32) -> Id {
        let (enemy, mut health) = (self.enemy(at), Health::default());
        *health.max = max;
        self.attach(enemy, health);
        enemy
    }

    pub fn friend(&mut self, at: Vec3) -> Id {
        let friend = self.enemy(at);
        *self.script::<Target>(friend).team = 0;
        friend
    }

    pub fn set_velocity(&mut self, body: Id, velocity: Vec3) {
        parts::set_velocity(&mut self.graph_mut()[body], velocity, Vec3::zeros());
    }

    pub fn remove(&mut self, node: Id) {
        match RocketId::from(node).is_batched() {
            true => self.order(node, RocketCommand::Remove),
            false => self.graph_mut().remove_node(node),
        }
    }

    fn rocket_node(&self, base: BaseBuilder, tune: impl FnOnce(&mut Rocket)) -> Node {
        let mut rocket = Rocket::default();
        *rocket.shape.dimension = if self.has_body() { Dimension::Auto } else { self.space.into() };
        tune(&mut rocket);
        let base = base.with_script(rocket);
        match self.way {
            Way::Body => parts::body(base, self.space, RigidBodyType::Dynamic),
            Way::Bodiless => parts::pivot(base),
            Way::Batched => parts::pivot(base.with_script(Batched::default())),
        }
    }

    pub fn rocket(&mut self, at: Vec3, heading: Vec3, tune: impl FnOnce(&mut Rocket)) -> Id {
        self.rocket_with(at, heading, tune, |_| {})
    }

    /// A rocket whose node `equip` gives more scripts.
    pub fn rocket_with(
        &mut self,
        at: Vec3,
        heading: Vec3,
        tune: impl FnOnce(&mut Rocket),
        equip: impl FnOnce(&mut Node),
    ) -> Id {
        if self.way == Way::Batched {
            let (mut scene, root) = self.rocket_scene(tune);
            equip(&mut scene.graph[root]);
            return self.launch(&parts::prefab(scene), &RocketLaunch::new(at, heading)).as_target();
        }

        let rotation = tools::facing(self.at(1.0, 0.0), heading.normalize(), self.space);
        let rocket =
            self.add(Id::NONE, self.rocket_node(parts::posed("Rocket", at, rotation), tune));
        equip(&mut self.graph_mut()[rocket]);
        if self.has_body() {
            self.collider(rocket, Vec3::zeros(), Form::Ball(0.1), false);
        }
        rocket
    }

    /// A rocket at the origin, flying ahead.
    pub fn fire(&mut self, tune: impl FnOnce(&mut Rocket)) -> Id {
        self.rocket(Vec3::zeros(), self.at(1.0, 0.0), tune)
    }

    pub fn rocket_scene(&self, tune: impl FnOnce(&mut Rocket)) -> (Scene, Id) {
        let (mut scene, root) =
            parts::scene_rooted_at(self.rocket_node(parts::named("Rocket", Vec3::zeros()), tune));
        if self.has_body() {
            parts::add_collider(&mut scene.graph, root, self.space, Form::Ball(0.1));
        }
        (scene, root)
    }

    pub fn ammo(&self, tune: impl FnOnce(&mut Rocket)) -> Option<ModelResource> {
        Some(parts::prefab(self.rocket_scene(tune).0))
    }

    /// A rocket prefab whose node `equip` gives more scripts.
    pub fn ammo_with(
        &self,
        tune: impl FnOnce(&mut Rocket),
        equip: impl FnOnce(&mut Node),
    ) -> Option<ModelResource> {
        let (mut scene, root) = self.rocket_scene(tune);
        equip(&mut scene.graph[root]);
        Some(parts::prefab(scene))
    }

    /// A turret of one node, with a beam.
    pub fn beam_turret(&mut self, at: Vec3, tune: impl FnOnce(&mut Turret, &mut Beam)) -> Id {
        let (mut turret, mut beam) = (Turret::default(), Beam::default());
        tune(&mut turret, &mut beam);
        let node = self.pivot(Id::NONE, at);
        self.attach(node, turret);
        self.attach(node, beam);
        node
    }

    pub fn route(&mut self, points: &[Vec3]) -> Id {
        let route = self.pivot(Id::NONE, Vec3::zeros());
        self.attach(route, Route::default());
        for point in points {
            self.pivot(route, *point);
        }
        route
    }

    /// An enemy that walks a route from its start, and is removed at its end.
    pub fn walker(&mut self, route: Id, health: f32, speed: f32) -> Id {
        let start = self.graph()[route].children()[0];
        let walker = self.mortal(**self.graph()[start].local_transform().position(), health);
        let mut patrol = Patrol::default();
        (*patrol.route, *patrol.speed, *patrol.at_end) = (route, speed, RouteEnd::Remove);
        self.attach(walker, patrol);
        walker
    }

    /// A prefab like [`mortal`](Self::mortal).
    pub fn enemy_prefab(&self, max: f32) -> Option<ModelResource> {
        let health = crate::tuned(|it: &mut Health| *it.max = max);
        let base =
            parts::named("Enemy", Vec3::zeros()).with_script(Target::default()).with_script(health);
        let (mut scene, root) = parts::scene_rooted_at(parts::body(
            base,
            self.space,
            RigidBodyType::KinematicPositionBased,
        ));
        parts::add_collider(&mut scene.graph, root, self.space, Form::Ball(0.5));
        Some(parts::prefab(scene))
    }

    /// Waves of so many enemies each, half a second apart, that take two seconds to pass 10 ahead of the origin.
    pub fn waves(&mut self, counts: &[u32], tune: impl Fn(&mut Spawner)) -> Id {
        self.route(&[self.at(10.0, -10.0), self.at(10.0, 10.0)]);
        let waves = self.add(
            Id::NONE,
            parts::pivot(parts::named("Waves", Vec3::zeros()).with_script(Waves::default())),
        );
        for (number, count) in (1..).zip(counts) {
            let mut spawner = Spawner::default();
            (*spawner.enemy, *spawner.count) = (self.enemy_prefab(100.0), Some(*count));
            (*spawner.gap, *spawner.speed) = (0.5, Some(10.0));
            tune(&mut spawner);
            self.add(
                waves,
                parts::pivot(
                    parts::named(&format!("Wave {number}"), Vec3::zeros()).with_script(spawner),
                ),
            );
        }
        waves
    }

    /// A round shield on a body, which breaks if it is given health.
    pub fn dome(&mut self, bearer: Id, radius: f32, health: Option<f32>) -> Id {
        let dome = self.collider(bearer, Vec3::zeros(), Form::Ball(radius), true);
        self.attach(dome, Shield::default());
        if let Some(max) = health {
            self.attach(dome, crate::tuned(|health: &mut Health| *health.max = max));
        }
        dome
    }

    pub fn launcher(&mut self, parent: Id, at: Vec3, tune: impl FnOnce(&mut Launcher)) -> Id {
        let mut launcher = Launcher::default();
        *launcher.rocket = self.ammo(|_| {});
        tune(&mut launcher);
        self.add(parent, parts::pivot(parts::named("Gun", at).with_script(launcher)))
    }

    /// A turret of one node, with its launcher.
    pub fn turret(
        &mut self,
        parent: Id,
        at: Vec3,
        tune: impl FnOnce(&mut Turret, &mut Launcher),
    ) -> Id {
        let mut turret = Turret::default();
        let node = self.launcher(parent, at, |launcher| tune(&mut turret, launcher));
        self.attach(node, turret);
        node
    }
}

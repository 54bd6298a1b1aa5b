//! A server and a client, as two engines in one process, joined by the manual's example.

#[path = "../../../game/examples/replicas.rs"]
pub mod example;

use example::{News, Replicas};
use fyrox::resource::model::ModelResource;
use std::collections::HashMap;
use tests::*;

type Id = Handle<Node>;

pub struct Session {
    pub server: World,
    pub client: World,
    pub reader: EventReader,
    pub replicas: Replicas,
    /// The client's node for each of the server's.
    pub nodes: HashMap<Id, Id>,
}

impl Session {
    pub fn like(w: &World) -> Self {
        let plugin = HomingPlugin::default().with_launch_recording();
        let server = World::with(w.space, w.way, Some(project_root()), plugin);
        let mut client = w.with_assets();
        // The two scenes must not agree on handles by chance.
        client.pivot(Id::NONE, Vec3::zeros());
        let (reader, replicas, nodes) = Default::default();
        Self { server, client, reader, replicas, nodes }
    }

    pub fn on_both(&mut self, add: impl Fn(&mut World) -> Id) -> Id {
        let node = add(&mut self.server);
        self.nodes.insert(node, add(&mut self.client));
        node
    }

    pub fn send(&mut self, news: &News, prefab: Option<&ModelResource>) {
        let news = serde_json::from_str(&serde_json::to_string(news).unwrap()).unwrap();
        let resources = self.client.headless.resources().clone();
        let find = |record: &LaunchRecord| {
            let found = || resources.find_uuid(record.prefab.unwrap());
            prefab.cloned().unwrap_or_else(found)
        };
        let local = |node| self.nodes.get(&node).copied().unwrap_or_default();
        let scene = &mut self.client.headless.engine.scenes[self.client.scene];
        self.replicas.hear(news, scene, find, local).unwrap();
    }

    fn step(&mut self, prefab: Option<&ModelResource>, sends_endings: bool) {
        self.server.step();
        let scene = self.server.scene;
        for news in example::news(self.server.plugin_mut(), scene, &mut self.reader) {
            if sends_endings || matches!(news, News::Launched(_)) {
                self.send(&news, prefab);
            }
        }
        self.client.step();
    }

    fn gap(&self, rocket: RocketId) -> Option<f32> {
        let tip = |w: &World, id: RocketId| Some(id.snapshot(w.graph())?.position);
        Some(
            (tip(&self.server, rocket)? - tip(&self.client, self.replicas.rockets[&rocket])?)
                .norm(),
        )
    }
}

#[test]
fn replicas_of_the_starter_rockets_fly_the_same_paths_and_hurt_nothing() {
    each_space(|like| {
        let folder = std::fs::read_dir(project_root().join("data/homing")).unwrap();
        let names = folder.map(|it| it.unwrap().file_name().into_string().unwrap());
        let rockets = names.filter_map(|it| Some(it.strip_suffix("_3d.rgs")?.to_owned()));
        let probe = like.with_assets();
        let is_rocket = |name: &String| {
            let prefab = probe.starter(name);
            let data = prefab.data_ref();
            let found = data.get_scene().graph.linear_iter().any(|it| it.has_script::<Rocket>());
            found
        };
        let rockets: Vec<_> = rockets.filter(is_rocket).collect();
        assert!(rockets.len() >= 4, "{rockets:?}");

        for name in &rockets {
            println!("{name}");
            let s = &mut Session::like(like);
            // The client has loaded its level's prefabs, as a game would have.
            let _loaded: Vec<_> = rockets.iter().map(|it| s.client.starter(it)).collect();
            s.on_both(|w| {
                let enemy = w.mortal(w.at(30.0, 0.0), 1e6);
                w.set_velocity(enemy, w.at(0.0, 3.0));
                enemy
            });
            let (tank, prefab) = (s.on_both(|w| w.friend(Vec3::zeros())), s.server.starter(name));
            s.server.turret(tank, Vec3::zeros(), |_, it| {
                (*it.rocket, *it.formation.spread, *it.firing.interval) =
                    (Some(prefab), 10.0, 0.71);
                (*it.overrides.speed, *it.firing.magazine, *it.firing.reload_time) =
                    (Some(22.0), Some(3), None);
                // These need their own speed to reach, and a shell or mine that misses outlasts the test.
                if ["rocket_bullet", "rocket_shell", "rocket_mine"].contains(&name.as_str()) {
                    (*it.overrides.speed, *it.formation.spread) = (Some(80.0), 0.5);
                }
                if name == "rocket_converge" {
                    *it.firing.salvo = 3;
                }
            });

            let mut widest = 0f32;
            for _ in 0..480 {
                s.step(None, false);
                widest =
                    s.replicas.rockets.keys().filter_map(|it| s.gap(*it)).fold(widest, f32::max);
            }
            assert!(widest < 0.01, "{widest}");
            assert!(s.server.launches().len() >= 3 && !s.server.outcomes().is_empty());
            assert_eq!(s.client.launches().len(), s.server.launches().len());
            assert_eq!(
                (s.client.hits(), s.client.outcomes().len()),
                (s.server.hits(), s.server.outcomes().len())
            );
            assert_eq!((s.client.damage(), s.client.warnings()), (vec![], vec![]));
        }
    });
}

#[test]
fn the_servers_word_corrects_a_replica_and_ends_it_with_its_effect() {
    each_way(|like| {
        let s = &mut Session::like(like);
        let enemy = s.on_both(|w| w.enemy(w.at(60.0, 0.0)));
        let (burst, _) = parts::scene_rooted_at(parts::pivot(parts::named("Burst", Vec3::zeros())));
        let burst = Some(parts::prefab(burst));
        let prefab =
            s.server.ammo(|it| (*it.effects.hit, *it.warhead.blast_radius) = (burst, 50.0));
        let prefab = prefab.unwrap();
        let rocket = s.server.launch(&prefab, &RocketLaunch::new(Vec3::zeros(), like.at(0.0, 1.0)));

        // The client sees the enemy in the wrong place.
        let seen = s.nodes[&enemy];
        s.client.graph_mut()[seen].set_position(like.at(0.0, 60.0));
        (0..60).for_each(|_| s.step(Some(&prefab), true));
        assert!(s.gap(rocket).unwrap() > 5.0);
        let snapshot = s.server.snapshot(rocket.as_target());
        s.send(&News::IsAt(rocket, snapshot), None);
        s.step(None, true);
        assert!(s.gap(rocket).unwrap() < 0.05);

        while s.server.outcomes().is_empty() {
            s.step(None, true);
        }
        s.client.ended(Ending::Hit(seen));
        let burst = s.client.find("Burst");
        let shown = **s.client.graph()[burst].local_transform().position();
        assert_near((shown - s.server.outcomes()[0].1.position).norm(), 0.0, 1e-4);
        assert_eq!((s.server.damage().len(), s.client.damage().len()), (1, 0));
    });
}

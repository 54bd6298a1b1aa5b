//! Replicas on a link with seeded jitter, loss and repeats.

use super::*;
use crate::replicas::{
    example::{self, News},
    Session,
};
use fyrox::resource::model::ModelResource;

struct Link {
    dice: Dice,
    /// The least and the most ticks that news takes.
    ticks: [f32; 2],
    loss: f32,
    sends_endings: bool,
    /// Each with the tick at which it arrives.
    on_the_way: Vec<(u32, String)>,
    last_reliable: u32,
    now: u32,
}

impl Link {
    fn new(seed: u64, ticks: [f32; 2], loss: f32) -> Self {
        let dice = Dice::new(seed);
        Self {
            dice,
            ticks,
            loss,
            sends_endings: true,
            on_the_way: Vec::new(),
            last_reliable: 0,
            now: 0,
        }
    }

    fn arrival(&mut self) -> u32 {
        self.now + self.dice.between(self.ticks[0], self.ticks[1]).round() as u32
    }

    /// Launches and endings keep their order and are never lost. Snapshots go every third tick.
    fn step(&mut self, s: &mut Session, prefab: &ModelResource) {
        self.now += 1;
        let snapshots = RocketId::all(s.server.graph()).filter(|_| self.now.is_multiple_of(3));
        let snapshots =
            snapshots.filter_map(|id| Some(News::IsAt(id, id.snapshot(s.server.graph())?)));
        for news in Vec::from_iter(snapshots) {
            for _ in 0..self.dice.pick(&[1, 1, 1, 2]) {
                let arrival = self.arrival();
                if self.dice.between(0.0, 1.0) >= self.loss {
                    self.on_the_way.push((arrival, serde_json::to_string(&news).unwrap()));
                }
            }
        }
        s.server.step();
        let scene = s.server.scene;
        for news in example::news(s.server.plugin_mut(), scene, &mut s.reader) {
            if self.sends_endings || matches!(news, News::Launched(_)) {
                self.last_reliable = self.last_reliable.max(self.arrival());
                self.on_the_way.push((self.last_reliable, serde_json::to_string(&news).unwrap()));
            }
        }
        let now = self.now;
        for (_, news) in self.on_the_way.extract_if(.., |(arrival, _)| *arrival <= now) {
            s.send(&serde_json::from_str(&news).unwrap(), Some(prefab));
        }
        s.client.step();
    }
}

/// How far each of the server's endings is from the client's for the same launch.
fn misses(s: &Session) -> Vec<f32> {
    let in_order = |w: &World| {
        let end_of =
            |id| w.outcomes().into_iter().find(|(_, it)| it.rocket_id == id).unwrap().1.position;
        Vec::from_iter(w.launches().iter().map(|(_, it)| end_of(it.rocket_id)))
    };
    let [server, client] = [&s.server, &s.client].map(in_order);
    assert_eq!(server.len(), client.len());
    Vec::from_iter(server.iter().zip(client).map(|(a, b)| (a - b).norm()))
}

#[test]
fn grenades_burst_where_the_servers_do_on_late_snapshots_alone() {
    each_way(|like| {
        let s = &mut Session::like(like);
        s.on_both(floor);
        let prefab = like.ammo_with(
            |it| {
                shell(it);
                *it.motor.speed = 9.0;
            },
            |node| node.add_script(tuned(|it: &mut Bounce| (*it.count, *it.elasticity) = (2, 0.7))),
        );
        let prefab = prefab.unwrap();
        let link = &mut Link { sends_endings: false, ..Link::new(1, [0.0, 4.0], 0.2) };
        for tick in 0..420 {
            if tick % 3 == 0 && tick < 60 {
                let heading = s.server.at(1.0, 0.0) + Vec3::y() * link.dice.between(0.0, 0.8);
                s.server.launch(&prefab, &RocketLaunch::new(Vec3::zeros(), heading));
            }
            link.step(s, &prefab);
        }
        let misses = misses(s);
        assert!(misses.len() == 20 && misses.iter().all(|miss| *miss < 0.01), "{misses:?}");
    });
}

#[test]
fn on_a_bad_link_homing_replicas_end_where_the_servers_do_and_never_jump_on_screen() {
    each_way(|like| {
        for seed in 0..8 {
            let s = &mut Session::like(like);
            let enemy = s.on_both(|w| w.enemy(w.at(45.0, 0.0)));
            let prefab = like.ammo(|it| *it.deviation.weave = 10.0).unwrap();
            let link = &mut Link::new(seed, [2.0, 12.0], 0.3);
            let dice = &mut Dice::new(100 + seed);
            let mut drawn = std::collections::HashMap::new();
            let mut longest_move = 0f32;
            let mut places = Vec::new();
            for tick in 0..420 {
                if tick % 10 == 0 && tick < 100 {
                    let heading = s.server.toward(dice.between(-60.0, 60.0));
                    s.server
                        .launch(&prefab, &RocketLaunch::new(Vec3::zeros(), heading).target(enemy));
                }
                // The enemy dodges on the server, and the client sees that a quarter of a second late.
                if tick % 30 == 0 {
                    s.server.set_velocity(enemy, dice.direction(like.space) * 6.0);
                }
                places.push(s.server.drawn(enemy));
                s.client.graph_mut()[s.nodes[&enemy]].set_position(places[tick.max(15) - 15]);
                link.step(s, &prefab);
                for replica in
                    s.replicas.rockets.values().filter(|id| id.snapshot(s.client.graph()).is_some())
                {
                    let now = s.client.drawn(replica.as_target());
                    longest_move =
                        longest_move.max((now - drawn.insert(*replica, now).unwrap_or(now)).norm());
                }
            }
            let misses = misses(s);
            assert!(
                misses.len() == 10 && misses.iter().all(|miss| *miss < 1e-3),
                "seed {seed}: {misses:?}"
            );
            // It flies 0.5 in a tick, and a correction may be ten times that.
            assert!(longest_move < 1.5, "seed {seed}: {longest_move}");
        }
    });
}

//! One playing of a battle, and the things that a game may do in the middle of it.

use super::{
    battle::{self, Battle, SECONDS},
    glider::Glider,
    record::Record,
};
use fyrox::scene::{
    graph::Graph,
    sound::{Sound, Status},
};
use std::collections::BTreeSet;
use tests::*;

type Id = Handle<Node>;

pub struct Play<'a> {
    pub w: World,
    pub battle: Battle,
    /// For the act's own choices.
    pub dice: Dice,
    project: &'a Project,
    record: Record,
}

#[derive(Debug, Clone, Copy)]
pub enum Pause {
    TimeScale,
    Physics,
    Scene,
}

fn fresh_engine(project: &Project, space: Space, way: Way) -> World {
    // The battles leave Custom Law empty.
    let plugin = HomingPlugin::default().with_guidance("", |engagement| engagement.offset);
    let w = World::with(space, way, Some(project.root().to_owned()), plugin);
    w.headless.engine.serialization_context.script_constructors.add::<Glider>("Glider");
    w
}

impl<'a> Play<'a> {
    pub fn new(project: &'a Project, seed: u64) -> Self {
        let space = [Space::ThreeD, Space::TwoD][seed as usize % 2];
        let mut w = fresh_engine(project, space, Way::ALL[seed as usize % 3]);
        let battle = battle::build(&mut w, project, seed);
        Self { record: Record::new(&w), w, battle, dice: Dice::new(!seed), project }
    }

    /// Runs a tick of the engine in which `seconds` of the game pass.
    fn tick(&mut self, seconds: f32) {
        let start = self.w.time;
        self.w.step();
        self.w.time = start + f64::from(seconds);
        for (time, event) in self.w.events.drain(..) {
            if time < SECONDS - 1e-3 {
                self.record.add(time, &event);
            }
        }
    }

    pub fn run_until(&mut self, time: f32) {
        let seconds = self.w.dt * self.w.headless.plugin().time_scale(self.w.scene);
        while (self.w.time as f32) < time - 1e-4 {
            self.tick(seconds);
        }
    }

    pub fn finish(mut self) -> Record {
        self.run_until(SECONDS);
        self.w.assert_finite();
        self.record.warnings = self.w.warnings();
        self.record
    }

    /// The executor steps the physics of a loaded scene for the rest of that frame, before any script.
    pub fn save_and_load(&mut self, is_binary: bool) {
        let bytes = if is_binary { self.w.save_binary() } else { self.w.save() };
        let mut loaded = fresh_engine(self.project, self.w.space, self.w.way);
        loaded.time = self.w.time;
        let scene = loaded.headless.load_bytes(&bytes).unwrap();
        loaded.headless.engine.scenes.remove(loaded.scene);
        loaded.scene = loaded.headless.engine.scenes.add(scene);
        self.w = loaded;
        for _ in 0..self.dice.pick(&[0, 1, 3]) {
            self.tick(0.0);
        }
        self.w.wait_for_assets();
        self.w.headless.engine.register_scripted_scene(self.w.scene);
    }

    fn set_paused(&mut self, pause: Pause, is_paused: bool) {
        let scene = &mut self.w.headless.engine.scenes[self.w.scene];
        match pause {
            Pause::TimeScale => self.w.set_time_scale(if is_paused { 0.0 } else { 1.0 }),
            Pause::Scene => *scene.enabled = !is_paused,
            Pause::Physics => {
                *scene.graph.physics.enabled = !is_paused;
                *scene.graph.physics2d.enabled = !is_paused;
            }
        }
    }

    pub fn pause(&mut self, pause: Pause, ticks: u32) {
        let on_show = |w: &World| {
            let nodes =
                w.graph().pair_iter().map(|(handle, node)| (handle.index(), node.name_owned()));
            (BTreeSet::from_iter(nodes), w.smoke().count())
        };
        let before = on_show(&self.w);
        self.set_paused(pause, true);
        for _ in 0..ticks {
            self.tick(0.0);
            let mut sounds = self.w.graph().linear_iter().filter_map(|node| node.cast::<Sound>());
            let playing = sounds.find(|sound| sound.status() == Status::Playing);
            assert_eq!(playing.map(|sound| sound.name()), None, "a sound plays on");
        }
        let after = on_show(&self.w);
        assert_eq!(before.0.difference(&after.0).next(), None, "a node has gone");
        assert!(after.1 >= before.1, "smoke has gone");
        self.set_paused(pause, false);
    }

    pub fn change_bystanders(&mut self) {
        let far = self.w.graph()[self.battle.bystanders[0]].global_position();
        for _ in 0..self.dice.pick(&[0, 1, 4]) {
            let wall = self.battle.bystanders.pop().unwrap();
            self.w.remove(wall);
        }
        for index in 0..self.dice.pick(&[0, 1, 30]) {
            let at = far + self.w.at(-20.0, 5.0 * index as f32);
            self.w.wall(at, 1.0, 3.0);
            self.w.pivot(Id::NONE, at);
        }
    }

    pub fn add_scene_while_loading(&mut self, ticks: u32) {
        let loading = self.w.add_scene_while_loading();
        for _ in 0..ticks {
            self.tick(0.0);
        }
        drop(loading);
    }

    pub fn replace_with_copy(&mut self, original: Id) -> Id {
        let copy = self.w.copy(original);
        let family = |graph: &Graph, root| Vec::from_iter(graph.traverse_handle_iter(root));
        for (part, twin) in
            family(self.w.graph(), original).into_iter().zip(family(self.w.graph(), copy))
        {
            self.record.name_copy(part, twin);
        }
        self.w.remove(original);
        copy
    }

    /// Runs a tick and leaves out its news of who aims at what and which beams are lit. A copy is a new
    /// node, so it says those again.
    pub fn tick_without_introductions(&mut self) {
        let start = self.record.events.len();
        self.tick(self.w.dt);
        let mut latest = self.record.events.split_off(start);
        latest.retain(|entry| {
            !["TargetTaken", "TargetLost", "Started }", "Stopped }"]
                .iter()
                .any(|word| entry.words.contains(word))
        });
        self.record.events.append(&mut latest);
    }

    /// Takes a child of the root out of the scene until every turret has forgotten it.
    pub fn take_out_briefly(&mut self, node: Id) {
        let held = self.w.graph_mut().take_reserve_sub_graph(node);
        self.run_until(self.w.time as f32 + 0.6);
        // A rocket that has pierced the node would spare it, and not a copy.
        for_each_rocket(&mut self.w.headless.engine.scenes[self.w.scene], |rocket| {
            rocket.command(RocketCommand::Remove)
        });
        let graph = self.w.graph_mut();
        graph.put_sub_graph_back(held);
        // Enemies that it has spawned are no part of a copy, and would lose the original's route.
        let parts: Vec<_> = graph.traverse_handle_iter(node).collect();
        let spawned = graph.pair_iter().filter(|(walker, holder)| {
            let route = holder.try_get_script::<Patrol>().map(|patrol| *patrol.route);
            !parts.contains(walker) && route.is_some_and(|route| parts.contains(&route))
        });
        for walker in spawned.map(|(walker, _)| walker).collect::<Vec<_>>() {
            graph.remove_node(walker);
        }
    }
}

//! The budget for sound, heard through the engine's mixer.

use fyrox::scene::sound::{
    context::SoundContext, listener::ListenerBuilder, AudioBus, Sound, SoundEngine, Status,
    SAMPLE_RATE,
};
use tests::*;

/// Mixes a scene's sound in step with its ticks.
struct Mixer {
    engine: SoundEngine,
    samples: usize,
    peak: f32,
}

impl Mixer {
    fn of(w: &World) -> Self {
        let engine = SoundEngine::without_device();
        // The engine gives out neither its mixer nor the shared source that it mixes for a scene.
        // SAFETY: that source is the one field of a scene's context, and the sizes are checked.
        fn source_of<T: Clone>(context: &SoundContext) -> T {
            assert_eq!(size_of::<T>(), size_of::<SoundContext>());
            unsafe { &*std::ptr::from_ref(context).cast::<T>() }.clone()
        }
        engine.state().add_context(source_of(&w.graph().sound_context));
        Self { engine, samples: 0, peak: 0.0 }
    }

    fn run(&mut self, w: &mut World, seconds: f32, mut after_each_tick: impl FnMut(&mut World)) {
        /// The mixer makes this many samples at a time.
        const BLOCK: usize = 2052;
        let mut block = [(0.0, 0.0); BLOCK];
        w.run_watching(seconds, |w| {
            after_each_tick(w);
            self.samples += (w.dt * SAMPLE_RATE as f32) as usize;
            while self.samples >= BLOCK {
                self.samples -= BLOCK;
                self.engine.state().render(&mut block);
                assert!(block.iter().all(|(left, right)| (left + right).is_finite()));
                self.peak = block
                    .iter()
                    .fold(self.peak, |peak, (left, right)| peak.max(left.abs()).max(right.abs()));
            }
        });
    }
}

fn listening(like: &World, plugin: HomingPlugin) -> World {
    let mut w = World::with(like.space, like.way, Some(project_root()), plugin);
    w.add(Handle::NONE, ListenerBuilder::new(parts::named("Ears", w.at(0.0, 2.0))).build_node());
    w
}

fn heard(w: &World) -> impl Iterator<Item = &Sound> {
    let sounds = w.graph().linear_iter().filter_map(|node| node.cast::<Sound>());
    sounds.filter(|sound| sound.status() == Status::Playing && sound.gain() > 0.0)
}

/// A rocket that bursts at once, with the starter's explosion.
fn burst_at(w: &mut World, at: Vec3) {
    let explosion = Some(w.starter("hit_explosion"));
    w.wait_for_assets();
    w.rocket(at, w.at(1.0, 0.0), |it| (*it.motor.lifetime, *it.effects.expiry) = (0.01, explosion));
}

#[test]
fn no_starter_turret_clips_alone_or_fifty_side_by_side() {
    let files = std::fs::read_dir(project_root().join("data/homing")).unwrap().flatten();
    let names = files
        .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix("_3d.rgs")?.to_owned()));
    let turrets: Vec<_> = names.filter(|name| name.starts_with("turret")).collect();
    assert!(turrets.len() > 10);
    each_space(|like| {
        for (name, count) in turrets.iter().flat_map(|name| [(name, 1), (name, 50)]) {
            let w = &mut listening(like, HomingPlugin::default());
            let turret = w.starter(name);
            w.wait_for_assets();
            let scale = if w.space == Space::TwoD { 0.35 } else { 1.0 };
            for index in 0..count {
                let turret = w.place(&turret, w.at(0.0, 0.05 * index as f32));
                *w.script::<Turret>(turret).kinds.ground = true;
            }
            w.enemy(w.at(14.0 * scale, 0.0));
            let mut mixer = Mixer::of(w);
            mixer.run(w, 3.5, |_| {});
            assert!(
                mixer.peak > 0.02 && mixer.peak < 1.0,
                "{count} of {name} peak at {}",
                mixer.peak
            );
        }
    });
}

#[test]
fn the_nearest_copies_of_a_sound_are_heard_and_those_that_start_together_are_one() {
    each_way(|like| {
        let w = &mut listening(like, HomingPlugin::default().with_max_voices(2));
        let mut mixer = Mixer::of(w);
        let places = |w: &World| {
            let mut ahead: Vec<_> = heard(w)
                .map(|it| it.global_position().dot(&w.at(0.1, 0.0)).round() as i32)
                .collect();
            ahead.sort();
            ahead
        };
        for ahead in [50.0, 30.0, 40.0] {
            burst_at(w, w.at(ahead, 0.0));
        }
        mixer.run(w, 0.1, |_| {});
        assert_eq!(places(w), [3]);
        for ahead in [10.0, 20.0, 200.0] {
            burst_at(w, w.at(ahead, 0.0));
            mixer.run(w, 0.1, |_| {});
        }
        assert_eq!(places(w), [1, 2]);
    });
}

#[test]
fn pitch_varies_a_little_and_alike_in_every_run() {
    let [first, second] = [(); 2].map(|()| {
        let w = &mut listening(&World::new(Space::ThreeD, Way::Bodiless), HomingPlugin::default());
        let pitch = |_| {
            burst_at(w, Vec3::zeros());
            w.run(0.1);
            let pitch = heard(w).next().unwrap().pitch();
            w.run(3.0);
            pitch
        };
        (0..6).map(pitch).collect::<Vec<_>>()
    });
    assert_eq!(first, second);
    assert!(
        first.iter().all(|pitch| (0.9..1.1).contains(pitch))
            && first.windows(2).all(|it| it[0] != it[1])
    );
}

#[test]
fn a_batched_swarm_is_heard_within_the_budget_and_on_the_games_bus() {
    each_space(|like| {
        let w = &mut listening(like, HomingPlugin::default().with_audio_bus("Weapons"));
        {
            let mut context = w.graph().sound_context.state();
            let primary = context.bus_graph_ref().primary_bus_handle();
            context.bus_graph_mut().add_bus(AudioBus::new("Weapons".into()), primary);
        }
        let rocket = w.starter("rocket_batched");
        w.wait_for_assets();
        w.enemy(w.at(6.0, 0.0));
        let (mut mixer, mut most) = (Mixer::of(w), 0);
        mixer.run(w, 2.0, |w| {
            (0..10).for_each(|_| {
                _ = w.launch(&rocket, &RocketLaunch::new(Vec3::zeros(), w.at(1.0, 0.0)))
            });
            most = most.max(heard(w).count());
            assert!(heard(w).all(|sound| sound.audio_bus() == "Weapons"));
        });
        assert!(w.hits() > 200 && (1..=4).contains(&most) && w.graph().node_count() < 40, "{most}");
        assert!(mixer.peak > 0.02 && mixer.peak < 1.0, "{}", mixer.peak);
    });
}

#[test]
fn a_bus_that_the_scene_lacks_is_reported_and_the_sound_still_plays() {
    with_own_log(|| {
        let like = World::new(Space::ThreeD, Way::Body);
        let w = &mut listening(&like, HomingPlugin::default().with_audio_bus("Wepons"));
        let mut mixer = Mixer::of(w);
        burst_at(w, Vec3::zeros());
        mixer.run(w, 0.5, |_| {});
        assert!(mixer.peak > 0.02);
        w.assert_one_warning(&["Wepons", "with_audio_bus"]);
    });
}

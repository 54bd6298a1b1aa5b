//! What the editor plays while a designer tunes an effect or a rocket, or previews a turret.

use fyrox_homing::internal::{read_battle, Stage};
use tests::{
    tools::{
        preview::forecasts,
        shot_replay::ShotReplay,
        showcase::{Showcase, Subject},
        Survey,
    },
    *,
};

/// The sizes of the bursts that are playing, and how many points of smoke there are.
fn shown(stage: &Stage) -> (Vec<f32>, usize) {
    let read = |battle: &internal::SceneBattle| {
        let smoke =
            battle.node_trails.points().count() + battle.batch.visuals.trail_points().count();
        (battle.particles.bursts().map(|it| it.end_size).collect(), smoke)
    };
    read_battle(&stage.graph(), read).unwrap_or_default()
}

fn placed(like: &World, name: &str) -> (World, Handle<Node>) {
    let mut w = like.with_assets();
    let prefab = w.starter(name);
    w.wait_for_assets();
    let node = w.place(&prefab, Vec3::zeros());
    (w, node)
}

fn showcase(w: &World, selected: Handle<Node>) -> Showcase {
    let subject = Subject::find(w.graph(), w.graph().get_root(), selected).unwrap();
    Showcase::new(w.graph(), &Survey::of(w.graph()), subject)
}

#[test]
fn an_effect_plays_to_its_end_with_each_edit_and_leaves_the_scene_alone() {
    each_space(|like| {
        let (mut w, effect) = placed(like, "hit_explosion");
        for size in [3.0, 7.0] {
            *w.script::<Burst>(effect).end_size = size;
            let before = w.save();
            let mut showing = showcase(&w, Handle::NONE);
            assert!(showing.run(0.3) && shown(showing.stage()).0.contains(&size));
            assert!((0..10).any(|_| !showing.run(0.5)));
            assert!(w.save() == before);
        }
    });
}

#[test]
fn every_kind_of_rocket_flies_at_a_dummy_and_bursts_on_it() {
    each_space(|like| {
        for name in ["rocket", "rocket_swarm", "rocket_batched"] {
            let (w, rocket) = placed(like, name);
            let mut showing = showcase(&w, rocket);
            assert!(showing.dummy.is_some() && showing.run(0.4));
            let (bursts, smoke) = shown(showing.stage());
            assert!(bursts.is_empty() && smoke > 2, "{name}: {smoke}");
            assert!(
                (0..40).any(|_| showing.run(0.05) && !shown(showing.stage()).0.is_empty()),
                "{name}"
            );
        }
    });
}

#[test]
fn a_level_shows_nothing_until_an_effect_in_it_is_selected() {
    each_space(|like| {
        let (mut w, turret) = placed(like, "turret");
        let effect = w.place(&w.starter("spark"), w.at(5.0, 0.0));
        let found = [Handle::NONE, turret, effect]
            .map(|it| Subject::find(w.graph(), w.graph().get_root(), it));
        assert_eq!(found, [None, None, Some(Subject::Effect(effect))]);
    });
}

#[test]
fn a_previewed_shot_is_played_with_its_real_rocket_and_explosion() {
    each_space(|like| {
        let (mut w, turret) = placed(like, "turret");
        w.enemy(w.at(12.0, 0.0));
        w.graph_mut().update_hierarchical_data();
        let forecasts = forecasts(w.graph(), &Survey::of(w.graph()), turret, None);
        let (flight, mut replay) = (forecasts[0].paths[0].seconds, ShotReplay::default());
        let mut at = |seconds: f32| {
            replay.run_to(&forecasts, w.space, seconds);
            let has_rocket =
                replay.stage().graph().linear_iter().any(|it| it.has_script::<Trail>());
            (has_rocket, shown(replay.stage()))
        };
        let (flying, after, again) = (at(0.8 * flight), at(flight + 0.1), at(0.8 * flight));
        assert!(flying.0 && flying.1 .1 > 2 && again == flying, "{flying:?}");
        assert!(!after.0 && after.1 .0.len() > flying.1 .0.len(), "{after:?}");
    });
}

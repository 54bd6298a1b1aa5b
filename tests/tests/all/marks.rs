//! Scorch marks, and effects that depend on what was struck.

use fyrox::{resource::model::ModelResource, script::ScriptTrait};
use tests::*;

/// An effect whose burst has `count` particles, which tells it from others.
fn effect(w: &World, count: u32, script: impl ScriptTrait) -> Option<ModelResource> {
    let burst = tuned(|it: &mut Burst| (*it.count, *it.duration) = (count, 30.0));
    let mut base = parts::named("Effect", Vec3::zeros()).with_script(burst).with_script(script);
    if w.way == Way::Batched {
        base = base.with_script(Batched::default());
    }
    Some(parts::prefab(parts::scene_rooted_at(parts::pivot(base)).0))
}

fn shoot(w: &mut World, aside: f32, effect: &Option<ModelResource>) {
    w.rocket(w.at(0.0, aside), w.at(1.0, 0.0), |it| {
        (*it.effects.explosion, *it.effects.hit, *it.steering.turn_rate) =
            (effect.clone(), effect.clone(), 0.0);
    });
    w.run(0.6);
}

fn marks(w: &World) -> Vec<Vec3> {
    w.battle(|battle| battle.marks.all().map(|mark| mark.position).collect())
}

#[test]
fn only_still_scenery_is_scorched_the_oldest_mark_makes_way_and_all_fade() {
    each_way(|like| {
        let w = &mut World::with(
            like.space,
            like.way,
            None,
            HomingPlugin::default().with_max_scorch_marks(3),
        );
        let scorching = effect(w, 1, Scorch::default());
        w.wall(w.at(5.5, 0.0), 1.0, 12.0);
        w.enemy(w.at(5.0, 10.0));
        w.body("Door", w.at(5.0, 20.0), RigidBodyType::KinematicVelocityBased, Form::Ball(1.0));
        for aside in [0.0, 1.0, 2.0, 3.0, 10.0, 20.0] {
            shoot(w, aside, &scorching);
        }
        assert_eq!((w.outcomes().len(), marks(w).len()), (6, 3));
        for (mark, aside) in marks(w).into_iter().zip([1.0, 2.0, 3.0]) {
            assert_near((mark - w.at(5.0, aside)).norm(), 0.0, 0.05);
        }
        w.run(12.0);
        assert_eq!(marks(w).len(), 0);
    });
}

#[test]
fn the_nearest_tag_on_or_above_what_was_struck_chooses_the_effect() {
    each_way(|w| {
        let sparks = effect(w, 2, Scorch::default());
        let on_metal =
            tuned(|it: &mut SurfaceEffect| (*it.tag, *it.effect) = ("Metal".into(), sparks));
        let dust = effect(w, 1, on_metal);
        for (place, (on_body, on_collider, wanted)) in
            [("", "", 1), ("Metal", "", 2), ("Earth", "Metal", 2), ("Earth", "", 1)]
                .into_iter()
                .enumerate()
        {
            let wall = w.wall(w.at(5.0, 10.0 * place as f32), 1.0, 4.0);
            let collider = w.graph()[wall].children()[0];
            w.graph_mut()[wall].set_tag(on_body.into());
            w.graph_mut()[collider].set_tag(on_collider.into());
            shoot(w, 10.0 * place as f32, &dust);
            let played: Vec<_> =
                w.battle(|battle| battle.particles.bursts().map(|it| it.count).collect());
            assert_eq!(played[place..], [wanted]);
        }
    });
}

//! The preview's whole list of launches and endings equals the game's, for random battles.

use fyrox::resource::model::ModelResource;
use std::collections::BTreeSet;
use tests::{
    tools::{battle::play, Survey},
    *,
};

type Id = Handle<Node>;

const SECONDS: f32 = 4.0;

fn plugin() -> HomingPlugin {
    HomingPlugin::default().with_guidance("half lead", |it| it.offset + it.travel(0.3))
}

fn chance(dice: &mut Dice, odds: f32) -> bool {
    dice.between(0.0, 1.0) < odds
}

fn random_rocket(w: &World, dice: &mut Dice, may_split: bool) -> Option<ModelResource> {
    let (mut scene, root) = w.rocket_scene(|it| {
        (*it.motor.speed, *it.motor.lifetime) = (dice.between(25.0, 60.0), dice.between(1.0, 2.5));
        *it.motor.launch_speed = dice.pick(&[None, None, Some(12.0)]);
        *it.motor.burn_time = dice.pick(&[None, None, None, Some(0.6)]);
        *it.steering.turn_rate = dice.pick(&[0.0, 120.0, 240.0, 400.0]);
        *it.steering.guidance = dice.pick(&[
            Guidance::Lead,
            Guidance::Pursuit,
            Guidance::Proportional,
            Guidance::Custom,
        ]);
        *it.steering.custom_law = "half lead".into();
        *it.steering.overshoot =
            dice.pick(&[Overshoot::GoAround, Overshoot::Detonate, Overshoot::FlyOn]);
        *it.deviation.weave = dice.pick(&[0.0, 0.0, 15.0]);
        *it.seeker.cone = dice.pick(&[180.0, 180.0, 50.0]);
        *it.seeker.on_lost = dice.pick(&[
            OnLost::FindAnother,
            OnLost::FindAnother,
            OnLost::LastPosition,
            OnLost::Detonate,
        ]);
        *it.warhead.damage = dice.pick(&[40.0, 100.0]);
        *it.warhead.blast_radius = dice.pick(&[0.0, 0.0, 4.0]);
        *it.warhead.proximity_fuse = dice.pick(&[0.0, 0.0, 1.0]);
        *it.warhead.arming_delay = dice.pick(&[0.0, 0.0, 0.3]);
        *it.shape.nose_offset = dice.pick(&[0.0, 0.4]);
    });
    if may_split && chance(dice, 0.3) {
        let mut cluster = Cluster::default();
        (*cluster.rocket, *cluster.count) = (random_rocket(w, dice, false), 3);
        *cluster.release =
            dice.pick(&[Release::NearTarget, Release::AfterDelay, Release::OnDetonation]);
        scene.graph[root].add_script(cluster);
    }
    Some(parts::prefab(scene))
}

fn tune_launcher(launcher: &mut Launcher, dice: &mut Dice) {
    let firing = &mut launcher.firing;
    (*firing.interval, *firing.salvo) = (dice.between(0.6, 1.5), dice.pick(&[1, 2, 4]));
    *firing.salvo_gap = dice.pick(&[0.0, 0.07]);
    (*firing.magazine, *firing.reload_time) =
        (dice.pick(&[None, Some(3)]), dice.pick(&[None, Some(1.21)]));
    let formation = &mut launcher.formation;
    *formation.pattern =
        dice.pick(&[Pattern::Straight, Pattern::Straight, Pattern::Fan, Pattern::Ring]);
    *formation.spread = dice.pick(&[0.0, 8.0]);
    *formation.sharing = dice.pick(&[Sharing::Concentrate, Sharing::Spread]);
    *launcher.overrides.speed = dice.pick(&[None, None, Some(45.0)]);
}

/// A turret with hinges, and one or two launchers with twin recoiling barrels.
fn random_turret(w: &mut World, dice: &mut Dice, at: Vec3) -> Id {
    let node = w.pivot(Id::NONE, at);
    let yaw = w.pivot(node, Vec3::zeros());
    let pitch = w.pivot(yaw, w.at(0.3, 0.0));
    let mut turret = Turret::default();
    (*turret.yaw_hinge, *turret.pitch_hinge) = (yaw, pitch);
    *turret.targeting.avoid_overkill = chance(dice, 0.7);
    *turret.targeting.line_of_sight = chance(dice, 0.5);
    *turret.targeting.lock_time = dice.pick(&[0.0, 0.21]);
    *turret.targeting.preference =
        dice.pick(&[Preference::Nearest, Preference::Weakest, Preference::LeastTurn]);
    *turret.traverse.yaw_rate = dice.between(150.0, 400.0);
    w.attach(node, turret);
    for index in 0..dice.pick(&[1, 2]) {
        let rocket = random_rocket(w, dice, true);
        let launcher = w.launcher(pitch, w.at(0.0, 0.5 * index as f32), |it| {
            *it.rocket = rocket;
            tune_launcher(it, dice);
        });
        let barrel = w.pivot(launcher, Vec3::zeros());
        let muzzles = [0.2, -0.2].map(|aside| w.pivot(barrel, w.at(1.0, aside)));
        let script = w.script::<Launcher>(launcher);
        (*script.barrel, *script.muzzles) = (barrel, muzzles.to_vec());
        w.graph_mut()[launcher].set_enabled(index == 0 || chance(dice, 0.7));
    }
    node
}

fn random_enemy(w: &mut World, dice: &mut Dice) {
    let at = w.toward(dice.between(-100.0, 100.0)) * dice.between(15.0, 40.0);
    let enemy = w.mortal(at, dice.pick(&[90.0, 250.0, 9000.0]));
    *w.script::<Health>(enemy).remove_on_death = chance(dice, 0.8);
    let velocity = dice.direction(w.space) * dice.pick(&[0.0, 4.0]);
    w.set_velocity(enemy, velocity);
    if chance(dice, 0.4) {
        let (mut dispenser, mut decoy) = (Dispenser::default(), Decoy::default());
        *decoy.lifetime = dice.pick(&[0.41, 3.0]);
        let flare = parts::pivot(parts::named("Flare", Vec3::zeros()).with_script(decoy));
        *dispenser.decoy = Some(parts::prefab(parts::scene_rooted_at(flare).0));
        w.attach(enemy, dispenser);
    }
}

#[test]
fn the_preview_launches_and_ends_every_rocket_as_the_game_does() {
    each_way(|like| {
        let (mut rockets, mut kinds_of_ending) = (0, BTreeSet::new());
        for seed in 0..60 {
            println!("seed {seed}");
            let w = &mut World::with(like.space, like.way, None, plugin());
            let dice = &mut Dice::new(seed + 1000 * u64::from(like.has_body()));
            let turrets: Vec<_> = (0..dice.pick(&[1, 2]))
                .map(|index| random_turret(w, dice, w.at(0.0, 7.0 * index as f32)))
                .collect();
            (0..dice.pick(&[1, 2, 4])).for_each(|_| random_enemy(w, dice));
            w.wall(w.toward(dice.between(-60.0, 60.0)) * 12.0, 1.0, 3.0);

            let mut survey = Survey::of(w.graph());
            survey.add_laws_of(&plugin());
            let mut previewed = play(w.graph(), &survey, &turrets, SECONDS);
            w.run(SECONDS);

            let (launches, outcomes) = (w.launches(), w.outcomes());
            assert_eq!(previewed.len(), launches.len());
            for (launched, launch) in launches {
                let outcome = outcomes.iter().find(|(_, it)| it.rocket == launch.rocket);
                // Rockets that leave in one tick may be listed in either order, so each is matched.
                let twin = previewed.iter().position(|flight| {
                    let same_end = match (flight.end, outcome) {
                        (Some(end), Some((ended, outcome))) => {
                            end.ending == outcome.ending
                                && (end.time - ended).abs() < w.dt
                                && (end.position - outcome.position).norm() < 0.25
                        }
                        (end, outcome) => end.is_none() && outcome.is_none(),
                    };
                    same_end
                        && flight.launcher == launch.launcher
                        && flight.parent.is_some() == launch.carrier.is_some()
                        && (flight.launched_at - launched).abs() < 2e-3
                        && (flight.start - launch.position).norm() < 0.05
                });
                let Some(twin) = twin else {
                    let left: Vec<_> = previewed
                        .iter()
                        .map(|it| (it.launched_at, it.start, it.end))
                        .take(3)
                        .collect();
                    panic!(
                        "the game has {launched} {launch:?} {outcome:?}, and the preview {left:?}"
                    );
                };
                previewed.remove(twin);
                rockets += 1;
                kinds_of_ending.extend(outcome.map(|(_, it)| match it.ending {
                    Ending::Hit(_) => "hit",
                    Ending::Expired => "expired",
                    Ending::Exploded(cause) => cause.into(),
                }));
            }
        }
        let wanted = [
            "hit",
            "expired",
            "environment",
            "decoy",
            "split",
            "overshot",
            "target-lost",
            "arrived",
        ];
        assert!(
            rockets > 500 && wanted.iter().all(|it| kinds_of_ending.contains(it)),
            "{rockets}: {kinds_of_ending:?}"
        );
    });
}

//! The preview's whole list of launches and endings equals the game's, for random battles.

use crate::own_weapons::flame_thrower::FlameThrower;
use fyrox::resource::model::ModelResource;
use fyrox_homing::internal::ABILITY_NAMES;
use std::{collections::BTreeSet, ops::Range};
use tests::{
    tools::{
        battle::{play, TICK},
        Survey,
    },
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

/// One or two turrets with launchers, some enemies and a wall. Returns the turrets.
fn plain_battle(w: &mut World, dice: &mut Dice) -> Vec<Id> {
    let turrets = (0..dice.pick(&[1, 2]))
        .map(|index| random_turret(w, dice, w.at(0.0, 7.0 * index as f32)))
        .collect();
    for _ in 0..dice.pick(&[1, 2, 4]) {
        random_enemy(w, dice);
    }
    w.wall(w.toward(dice.between(-60.0, 60.0)) * 12.0, 1.0, 3.0);
    turrets
}

/// Gives a launcher's rocket each ability at random, and may make it a shell or a target.
fn add_abilities(w: &mut World, dice: &mut Dice, gun: Id) {
    let launcher = w.script::<Launcher>(gun);
    let (mut scene, _) =
        launcher.rocket.as_ref().unwrap().data_ref().get_scene().clone_one_to_one();
    let root = scene.graph.get_root();
    let node = &mut scene.graph[root];
    if chance(dice, 0.2) {
        *launcher.formation.trajectory = dice.pick(&[Trajectory::Low, Trajectory::High]);
        let rocket = node.try_get_script_mut::<Rocket>().unwrap();
        *rocket.motor.burn_time = Some(0.0);
        *rocket.motor.gravity = 40.0;
        *rocket.steering.turn_rate = 0.0;
    }
    for (name, script) in fields::scripts_of(w) {
        let is_ability = ABILITY_NAMES.contains(&name.as_str()) && name != "Cluster";
        if (is_ability || name == "Target") && chance(dice, 0.4) {
            fields::add_script(node, script);
        }
    }
    *w.script::<Launcher>(gun).rocket = Some(parts::prefab(scene));
}

/// A plain battle with every ability, beams, a game's own weapon, shields, hit boxes, and an enemy's turret
/// that shoots rockets down.
fn full_battle(w: &mut World, dice: &mut Dice) -> Vec<Id> {
    let mut turrets = plain_battle(w, dice);
    for enemy in w.nodes_with::<Target>() {
        if chance(dice, 0.4) {
            let bubble = w.collider(enemy, Vec3::zeros(), Form::Ball(2.5), true);
            w.attach(bubble, Shield::default());
            if chance(dice, 0.7) {
                w.attach(bubble, Health::default());
            }
        }
        if chance(dice, 0.3) {
            let head = w.collider(enemy, w.at(0.0, 0.4), Form::Ball(0.6), true);
            let mut hit_box = HitBox::default();
            *hit_box.multiplier = 2.0;
            w.attach(head, hit_box);
        }
    }
    for gun in w.nodes_with::<Launcher>() {
        add_abilities(w, dice, gun);
    }

    let own = w.pivot(Id::NONE, w.at(0.0, -6.0));
    w.attach(own, Turret::default());
    if chance(dice, 0.3) {
        let mut flame = FlameThrower::default();
        flame.reach = 30.0;
        w.attach(own, flame);
    } else {
        let mut beam = Beam::default();
        *beam.pulse_interval = dice.pick(&[None, Some(0.41)]);
        *beam.warm_up = dice.pick(&[0.0, 0.31]);
        *beam.overheat_time = dice.pick(&[None, Some(1.1)]);
        w.attach(own, beam);
    }
    let interceptor = w.ammo(|rocket| {
        *rocket.motor.speed = 80.0;
        *rocket.steering.turn_rate = 720.0;
    });
    let defence = w.turret(Id::NONE, w.at(25.0, 3.0), |turret, launcher| {
        *turret.side.team = 1;
        *turret.kinds.rockets = true;
        *launcher.rocket = interceptor;
        *launcher.firing.interval = 0.47;
    });
    turrets.extend([own, defence]);
    turrets
}

/// A plain battle with a patrol, armour, healing, statuses, a chain, an aura and upgrades.
fn upgraded_battle(w: &mut World, dice: &mut Dice) -> Vec<Id> {
    let mut turrets = plain_battle(w, dice);
    let points = [0; 4].map(|_| w.toward(dice.between(-60.0, 60.0)) * dice.between(18.0, 30.0));
    let route = w.route(&points);
    w.walker(route, 600.0, dice.between(3.0, 7.0));
    for enemy in w.nodes_with::<Target>() {
        if chance(dice, 0.5) {
            w.attach(enemy, tuned(|it: &mut Armour| *it.flat = dice.pick(&[20.0, 45.0, 150.0])));
        }
        if chance(dice, 0.4) {
            w.attach(enemy, tuned(|it: &mut Regeneration| *it.delay = 0.31));
        }
    }
    let perks = [
        Modifier::multiply("", Stat::Damage, 1.7).lasting(1.31),
        Modifier::multiply("", Stat::Speed, 1.3),
        Modifier::multiply("", Stat::Size, 2.0),
        Modifier::add("", Stat::Pierce, 1.0),
        Modifier::add("", Stat::Split, 2.0),
        Modifier::add("", Stat::BlastRadius, 3.0),
    ];
    for turret in &turrets {
        let level =
            tuned(|it: &mut UpgradeLevel| it.modifiers.push(dice.pick(&perks.each_ref()).clone()));
        w.attach(*turret, tuned(|it: &mut Upgrades| (*it.level, *it.levels) = (1, vec![level])));
        w.script::<Turret>(*turret).add_modifier(dice.pick(&perks.each_ref()).clone());
    }
    let haste = vec![Modifier::multiply("haste", Stat::Interval, 0.63)];
    let support = w.beam_turret(w.at(0.0, -5.0), |_, beam| {
        (*beam.chain, *beam.pulse_interval) = (2, Some(0.41))
    });
    w.attach(support, tuned(|it: &mut Aura| *it.modifiers = haste));
    w.attach(
        support,
        tuned(|it: &mut StatusEffect| {
            (*it.slow, *it.damage_per_second, *it.duration) = (0.4, 30.0, dice.pick(&[0.29, 1.13]));
        }),
    );
    turrets.push(support);
    turrets
}

/// A rocket's flight or a beam's strike.
#[derive(Debug, Clone, Copy)]
struct Shot {
    weapon: Id,
    is_released: bool,
    time: f32,
    start: Vec3,
    /// With its time and place. A beam's ending is not compared.
    end: Option<(Option<Ending>, f32, Vec3)>,
}

impl Shot {
    fn matches(&self, other: &Self) -> bool {
        let has_same_end = match (self.end, other.end) {
            (Some((ending, time, place)), Some((other_ending, other_time, other_place))) => {
                ending.zip(other_ending).is_none_or(|(a, b)| a == b)
                    && (time - other_time).abs() < TICK
                    && (place - other_place).norm() < 0.25
            }
            (end, other_end) => end.is_none() && other_end.is_none(),
        };
        has_same_end
            && (self.weapon, self.is_released) == (other.weapon, other.is_released)
            && (self.time - other.time).abs() < 2e-3
            && (self.start - other.start).norm() < 0.05
    }
}

/// The preview and the game give their rockets different handles.
fn with_no_rocket_handle(ending: Ending, nodes: &[Id]) -> Ending {
    match ending {
        Ending::Hit(victim) if !nodes.contains(&victim) => Ending::Hit(Id::NONE),
        other => other,
    }
}

fn previewed_shots(w: &World, turrets: &[Id], nodes: &[Id]) -> Vec<Shot> {
    let mut survey = Survey::of(w.graph());
    survey.add_laws_of(&plugin());
    let flights = play(w.graph(), &survey, turrets, SECONDS).into_iter();
    Vec::from_iter(flights.map(|flight| {
        Shot {
            weapon: flight.launcher,
            is_released: flight.parent.is_some(),
            time: flight.launched_at,
            start: flight.start,
            end: flight.end.map(|end| {
                (Some(with_no_rocket_handle(end.ending, nodes)), end.time, end.position)
            }),
        }
    }))
}

fn real_shots(w: &mut World, nodes: &[Id]) -> Vec<Shot> {
    w.run(SECONDS);
    let outcomes = w.outcomes();
    let flames = w.nodes_with::<FlameThrower>();
    let burns = w.pick(|time, event| match event {
        EventKind::Damaged(blow) => Some((time, blow.launcher)),
        _ => None,
    });
    w.pick(|time, event| match *event {
        EventKind::Launched(launch) => {
            let outcome = outcomes.iter().find(|(_, outcome)| outcome.rocket == launch.rocket);
            Some(Shot {
                weapon: launch.launcher,
                is_released: launch.carrier.is_some(),
                time,
                start: launch.position,
                end: outcome.map(|(ended, outcome)| {
                    (Some(with_no_rocket_handle(outcome.ending, nodes)), *ended, outcome.position)
                }),
            })
        }
        // A flame is recorded by what it burns, and by its beam only if it burns nothing.
        EventKind::Damaged(blow) if flames.contains(&blow.launcher) => Some(Shot {
            weapon: blow.launcher,
            is_released: false,
            time,
            start: w.drawn(blow.launcher),
            end: Some((None, time, blow.point)),
        }),
        EventKind::Beam { beam, .. } if flames.contains(&beam) && burns.contains(&(time, beam)) => {
            None
        }
        EventKind::Beam {
            beam,
            event: BeamEvent::Struck(strike) | BeamEvent::WentOn(strike),
            ..
        } => Some(Shot {
            weapon: beam,
            is_released: false,
            time,
            start: strike.start,
            end: Some((None, time, strike.position)),
        }),
        _ => None,
    })
}

/// Shots that leave in one tick may be listed in either order, so each is matched. Returns the earliest that is left over.
fn first_unmatched(real: &[Shot], mut others: Vec<Shot>) -> Option<Shot> {
    let mut missing = Vec::new();
    for shot in real {
        match others.iter().position(|other| other.matches(shot)) {
            Some(twin) => _ = others.remove(twin),
            None => missing.push(*shot),
        }
    }
    missing.into_iter().chain(others).min_by(|a, b| a.time.total_cmp(&b.time))
}

/// Every battle must agree, unless the game itself differs as soon when its nodes are nudged, as in
/// `invariance`. One in fifty may be put down to that. Returns the kinds of ending and of event that they had.
fn compare(
    seeds: Range<u64>,
    build: fn(&mut World, &mut Dice) -> Vec<Id>,
) -> BTreeSet<&'static str> {
    let mut kinds = BTreeSet::new();
    let mut failures = Vec::new();
    let mut excused = 0;
    for space in [Space::ThreeD, Space::TwoD] {
        for (way, seed) in
            Way::ALL.into_iter().flat_map(|way| seeds.clone().map(move |seed| (way, seed)))
        {
            let new_battle = || {
                let mut w = World::with(space, way, None, plugin());
                let turrets = build(&mut w, &mut Dice::new(seed));
                (w, turrets)
            };
            let (w, turrets) = &mut new_battle();
            let nodes = Vec::from_iter(w.graph().pair_iter().map(|(node, _)| node));
            let previewed = previewed_shots(w, turrets, &nodes);
            let real = real_shots(w, &nodes);
            if let Some(shot) = first_unmatched(&real, previewed) {
                let is_rounding = (0..12).any(|attempt| {
                    let (nudged, _) = &mut new_battle();
                    nudged.nudge(&mut Dice::new(attempt));
                    first_unmatched(&real, real_shots(nudged, &nodes))
                        .is_some_and(|other| other.time <= shot.time + 0.1)
                });
                if is_rounding {
                    println!("rounding decides {space:?} {way:?} seed {seed}");
                    excused += 1;
                } else {
                    failures.push(format!("{space:?} {way:?} seed {seed}: only one has {shot:?}"));
                }
            }
            kinds.extend(w.pick(|_, event| match event {
                EventKind::Ended(outcome) => Some(match outcome.ending {
                    Ending::Hit(_) => "hit",
                    Ending::Expired => "expired",
                    Ending::Exploded(cause) => cause.into(),
                }),
                EventKind::Pierced(_) => Some("pierced"),
                EventKind::Bounced(_) => Some("bounced"),
                EventKind::Beam { .. } => Some("beam"),
                _ => None,
            }));
        }
    }
    assert!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
    assert!(excused * 50 <= 6 * seeds.count(), "{excused}");
    kinds
}

#[test]
fn the_preview_launches_and_ends_every_rocket_as_the_game_does() {
    let kinds = BTreeSet::from_iter(
        [0..60, 1000..1060, 2000..2060].into_iter().flat_map(|seeds| compare(seeds, plain_battle)),
    );
    let wanted =
        ["hit", "expired", "environment", "decoy", "split", "overshot", "target-lost", "arrived"];
    assert!(wanted.iter().all(|kind| kinds.contains(kind)), "{kinds:?}");
}

#[test]
fn the_preview_agrees_on_every_weapon_ability_and_shield_and_on_rockets_as_targets() {
    let kinds = compare(0..40, full_battle);
    assert!(
        ["pierced", "bounced", "beam", "shot-down"].iter().all(|kind| kinds.contains(kind)),
        "{kinds:?}"
    );
}

#[test]
fn the_preview_agrees_on_upgrades_auras_armour_and_statuses() {
    let kinds = compare(0..30, upgraded_battle);
    assert!(["pierced", "beam", "hit"].iter().all(|kind| kinds.contains(kind)), "{kinds:?}");
}

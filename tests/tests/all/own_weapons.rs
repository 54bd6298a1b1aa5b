//! A game's own weapons, queries and attacks.

#[path = "../../../game/examples/flame_thrower.rs"]
pub mod flame_thrower;

use flame_thrower::FlameThrower;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::Scene,
    script::ScriptTrait,
};
use tests::{
    tools::{
        preview::{forecasts, Fate},
        Survey,
    },
    *,
};

type Id = Handle<Node>;

fn scene(w: &mut World) -> &mut Scene {
    &mut w.headless.engine.scenes[w.scene]
}

fn turret_with(w: &mut World, at: Vec3, weapon: impl ScriptTrait) -> Id {
    let node = w.pivot(Id::NONE, at);
    w.attach(node, Turret::default());
    w.attach(node, weapon);
    node
}

#[test]
fn the_flame_thrower_burns_all_in_its_cone_that_no_wall_shelters() {
    each_space(|w| {
        let turret = turret_with(w, Vec3::zeros(), FlameThrower::default());
        let places =
            [(90.0, 6.0), (100.0, 10.0), (90.0, 9.0), (79.0, 11.0), (130.0, 9.0), (85.0, 20.0)];
        let enemies = places.map(|(degrees, distance)| w.enemy(w.toward(degrees) * distance));
        w.body("Wall", w.toward(79.0) * 9.0, RigidBodyType::Static, Form::Ball(0.6));
        w.step();
        assert_eq!(w.script::<Turret>(turret).status(), TurretStatus::Turning);
        w.run(1.0);
        w.events.clear();
        w.run(3.0);
        for (enemy, damage) in enemies.into_iter().zip([120.0, 120.0, 120.0, 0.0, 0.0, 0.0]) {
            assert_near(w.damage_to(enemy), damage, 4.1);
        }
        assert!(w.damage().iter().all(|damage| damage.shooter == turret));

        enemies[..5].iter().for_each(|enemy| w.remove(*enemy));
        w.run(1.0);
        assert_eq!(
            (w.script::<Turret>(turret).status(), w.warnings()),
            (TurretStatus::OutOfReach, vec![])
        );
    });
}

#[test]
fn the_tools_use_a_games_own_weapon() {
    each_space(|w| {
        let turret = turret_with(w, Vec3::zeros(), FlameThrower::default());
        *w.script::<Turret>(turret).range = 12.0;
        w.mortal(w.at(0.0, 8.0), 100.0);
        assert!(w.findings().is_empty(), "{:#?}", w.findings());
        let survey = Survey::of(w.graph());
        assert_eq!(forecasts(w.graph(), &survey, turret, None)[0].main_path().fate, Fate::Hit);
        let bench = tools::tune::Bench::read(w.graph(), &survey, turret).unwrap();
        let outcome = bench.measure(bench.usual_conditions(), &Default::default());
        assert_near(outcome.time_to_kill.unwrap(), 2.5, 0.2);
    });
}

#[test]
fn the_checker_fits_a_turrets_range_to_a_games_own_weapon_unless_another_covers_it() {
    each_space(|w| {
        let turret = turret_with(w, Vec3::zeros(), FlameThrower::default());
        w.mortal(w.at(0.0, 8.0), 100.0);
        let [finding] = &w.findings()[..] else { panic!("{:#?}", w.findings()) };
        assert_eq!(finding.code, tools::check::Code::ShortReach);
        w.put(finding.fix.clone().unwrap().1);
        assert_near(*w.script::<Turret>(turret).range, 12.0, 0.7);
        assert!(w.findings().is_empty(), "{:#?}", w.findings());

        *w.script::<Turret>(turret).range = 40.0;
        w.attach(turret, Crossbow::default());
        assert!(w.findings().is_empty(), "{:#?}", w.findings());
    });
}

/// Notes where it points, for a bolt that the game would fly itself.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b32")]
struct Crossbow {
    shots: Vec<Vec3>,
}

impl ScriptTrait for Crossbow {}
provide_weapon!(Crossbow);

impl Weapon for Crossbow {
    fn stats(&self) -> WeaponStats {
        WeaponStats::projectile(20.0, 5.0, 0.0).damage(40.0)
    }

    fn tick(&mut self, context: &mut WeaponContext) -> bool {
        let Some(target) = context.target().filter(|_| context.shots_wanted() > 0) else {
            return false;
        };
        self.shots.push(context.muzzle().unwrap().heading);
        context.expect_damage(target, &Attack::new(40.0), 2.0);
        true
    }
}

#[test]
fn a_turret_leads_for_a_games_own_projectile_and_counts_it_against_overkill() {
    each_space(|w| {
        let turret = turret_with(w, Vec3::zeros(), Crossbow::default());
        let enemy = w.mortal(w.at(30.0, 0.0), 100.0);
        w.set_velocity(enemy, w.at(0.0, 10.0));
        w.run(1.5);
        assert_eq!(w.script::<Turret>(turret).status(), TurretStatus::AllCovered);
        let shots = w.script::<Crossbow>(turret).shots.clone();
        assert_eq!(shots.len(), 3);
        // The sine of the lead is the ratio of the speeds, and the enemy has come a little further by then.
        assert_near(degrees_between(shots[0], w.at(1.0, 0.0)), 32.0, 3.0);
    });
}

/// Fires a hundred pellets at once, one time.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b33")]
struct Shotgun {
    pellets: u64,
}

impl ScriptTrait for Shotgun {}
provide_weapon!(Shotgun);

impl Weapon for Shotgun {
    fn stats(&self) -> WeaponStats {
        WeaponStats::new(30.0).damage(100.0).ready_in((self.pellets == 0).then_some(0.0))
    }

    fn tick(&mut self, context: &mut WeaponContext) -> bool {
        if context.shots_wanted() == 0 {
            return false;
        }
        let attack = Attack::new(1.0);
        for _ in 0..100 {
            self.pellets += 1;
            let heading = context.scatter(context.muzzle().unwrap().heading, 10.0, self.pellets);
            if let Some(hit) = context.cast_along(heading, 30.0, &attack) {
                context.deal_damage(hit, &attack);
            }
        }
        true
    }
}

#[test]
fn pellets_spread_evenly_over_a_cone_or_a_fan() {
    each_space(|w| {
        turret_with(w, Vec3::zeros(), Shotgun::default());
        // Its edge is half the spread from the barrel.
        let enemy = w.enemy(w.at(0.5 / 5.0_f32.to_radians().sin(), 0.0));
        w.run(1.0);
        assert_near(w.damage_to(enemy), if w.space == Space::TwoD { 50.0 } else { 25.0 }, 12.0);
    });
}

#[test]
fn a_query_finds_targets_by_distance_cone_team_and_kind_nearest_first() {
    each_space(|w| {
        let [far, near, aside, beyond] = [(9.0, 0.0), (4.0, 0.0), (0.0, 6.0), (12.0, 0.0)]
            .map(|(ahead, aside)| w.enemy(w.at(ahead, aside)));
        let friend = w.friend(w.at(-2.0, 0.0));
        *w.script::<Target>(far).kind = Kind::Air;
        w.step();
        let around = TargetQuery::within(Vec3::zeros(), 10.0);
        for (query, wanted) in [
            (around, vec![friend, near, aside, far]),
            (around.enemies_of(0), vec![near, aside, far]),
            (around.team(0), vec![friend]),
            (around.friends_of(0), vec![friend]),
            (around.kind(Kind::Air), vec![far]),
            (around.cone(w.at(1.0, 0.0), 30.0), vec![near, far]),
            (TargetQuery::within(w.at(13.0, 0.0), 1.0), vec![beyond]),
        ] {
            assert_eq!(
                Vec::from_iter(targets(scene(w), &query).iter().map(|found| found.node)),
                wanted
            );
        }
    });
}

#[test]
fn a_games_own_hit_goes_through_hit_boxes_shields_health_and_kill_credit() {
    each_space(|w| {
        let player = w.friend(Vec3::zeros());
        let enemy = w.mortal(w.at(20.0, 0.0), 100.0);
        let head = w.collider(enemy, Vec3::zeros(), Form::Ball(0.4), true);
        let mut hit_box = HitBox::default();
        *hit_box.multiplier = 2.0;
        w.attach(head, hit_box);
        let shield = w.collider(enemy, Vec3::zeros(), Form::Ball(3.0), true);
        let mut health = Health::default();
        *health.max = 30.0;
        w.attach(shield, Shield::default());
        w.attach(shield, health);
        w.step();

        let bullet = Attack::new(30.0).shooter(player).damage_type("lead");
        let end = w.at(50.0, 0.0);
        for _ in 0..3 {
            let hit = cast_line(scene(w), Vec3::zeros(), end, &bullet).unwrap();
            deal_damage(scene(w), hit, &bullet).unwrap();
            w.run(0.1);
        }
        let blows =
            w.damage().into_iter().map(|blow| (blow.victim, blow.amount, blow.payload.damage_type));
        assert_eq!(
            Vec::from_iter(blows),
            [(shield, 30.0, "lead"), (enemy, 60.0, "lead"), (enemy, 60.0, "lead")]
        );
        let credits = w.pick(|_, event| match event {
            EventKind::Killed(died) => Some((died.victim, died.blow.shooter)),
            _ => None,
        });
        assert_eq!(credits, [(shield, player), (enemy, player)]);
    });
}

#[test]
fn a_games_own_blast_deals_what_a_rockets_does() {
    each_way(|like| {
        let [by_rocket, by_code] = [true, false].map(|is_rocket| {
            let w = &mut like.another();
            for (ahead, aside) in [(2.0, 0.0), (0.0, 4.0), (-4.0, 0.0), (9.0, 0.0)] {
                w.mortal(w.at(ahead, aside), 60.0);
            }
            w.friend(w.at(0.0, -2.0));
            w.wall(w.at(-2.0, 0.0), 0.5, 3.0);
            w.step();
            if is_rocket {
                let rocket = w.fire(|rocket| *rocket.warhead.blast_radius = 6.0);
                w.order(rocket, RocketCommand::Detonate);
            } else {
                explode(scene(w), Vec3::zeros(), 6.0, &Attack::new(100.0).team(0));
            }
            w.run(0.1);
            (
                Vec::from_iter(w.damage().iter().map(|blow| (blow.victim, blow.amount.round()))),
                w.kills(),
            )
        });
        assert_eq!((by_code.0.len(), by_code.1.len()), (2, 1));
        assert_eq!(by_code, by_rocket);
    });
}

#[test]
fn one_pass_reads_and_commands_every_rocket() {
    each_way(|w| {
        let prefab = w.ammo(|_| {}).unwrap();
        let launch = |w: &mut World, team| {
            w.launch(&prefab, &RocketLaunch::new(Vec3::zeros(), w.at(1.0, 0.0)).team(team))
        };
        let [ours, _] = [0, 1].map(|team| launch(w, team));
        w.run(0.5);
        launch(w, 1);
        let mut distances = Vec::new();
        let plugin = std::mem::take(w.plugin_mut());
        let handle = w.scene;
        for_each_rocket(scene(w), |rocket| {
            assert_eq!(plugin.rockets_in_flight(handle), 2);
            distances.push(rocket.position().norm().round());
            if rocket.team() == 1 {
                rocket.command(RocketCommand::Remove);
            }
        });
        *w.plugin_mut() = plugin;
        w.step();
        assert_eq!(distances, [15.0, 15.0, 0.0]);
        assert_eq!(Vec::from_iter(RocketId::all(w.graph())), [ours]);
    });
}

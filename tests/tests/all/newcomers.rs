//! Mistakes that a newcomer makes in the inspector. Each is named by its node and its field.

use tests::{
    tools::{check::Code, Edit},
    *,
};

type Id = Handle<Node>;

struct Mistake {
    code: Code,
    /// What the message must say, besides the name of the node that it is about.
    words: &'static str,
    has_fix: bool,
    make: fn(&mut World, Id, Id),
}

const fn fixed(code: Code, words: &'static str, make: fn(&mut World, Id, Id)) -> Mistake {
    Mistake { code, words, has_fix: true, make }
}

const fn named(code: Code, words: &'static str, make: fn(&mut World, Id, Id)) -> Mistake {
    Mistake { code, words, has_fix: false, make }
}

fn turret(w: &mut World, gun: Id) -> &mut Turret {
    w.script(gun)
}

fn launcher(w: &mut World, gun: Id) -> &mut Launcher {
    w.script(gun)
}

fn load(w: &mut World, gun: Id, tune: fn(&mut Rocket)) {
    *launcher(w, gun).rocket = w.ammo(tune);
}

/// Each is given a working turret and its enemy.
const MISTAKES: &[Mistake] = &[
    fixed(Code::NoEnemy, "\"Enemy\" is on its own team", |w, gun, _| *turret(w, gun).side.team = 1),
    fixed(Code::NoEnemy, "\"Enemy\" is on its own team", |w, _, enemy| {
        *w.script::<Target>(enemy).team = 0
    }),
    fixed(Code::IgnoredField, "the Team of its turret", |w, gun, _| {
        *launcher(w, gun).side.team = 2
    }),
    fixed(Code::HeldBack, "Avoid Overkill holds back 2", |w, gun, _| {
        *launcher(w, gun).firing.salvo = 3
    }),
    fixed(Code::NoEnemy, "but Range is 8 m", |w, gun, _| *turret(w, gun).range = 8.0),
    fixed(Code::NeverFires, "Min Range", |w, gun, _| *turret(w, gun).min_range = 80.0),
    fixed(Code::NeverFires, "Yaw Rate is 0", |w, gun, _| *turret(w, gun).traverse.yaw_rate = 0.0),
    named(Code::NoEnemy, "Yaw Min and Yaw Max", |w, gun, _| {
        *turret(w, gun).traverse.yaw_min = 40.0
    }),
    fixed(Code::NoEnemy, "Kinds > Ground", |w, gun, _| *turret(w, gun).kinds.ground = false),
    fixed(Code::NoEnemy, "Targetable is not ticked", |w, _, enemy| {
        *w.script::<Target>(enemy).targetable = false
    }),
    fixed(Code::NoEnemy, "Max Chasers is 0", |w, _, enemy| {
        *w.script::<Target>(enemy).max_chasers = Some(0)
    }),
    fixed(Code::NoEnemy, "has Health but no Target", |w, _, enemy| {
        w.remove(enemy);
        let drone = w.body("Drone", w.at(20.0, 0.0), RigidBodyType::Static, Form::Ball(0.5));
        w.attach(drone, Health::default());
    }),
    named(Code::NoEnemy, "Enemy Tag", |w, gun, enemy| {
        w.remove(enemy);
        let drone = w.body("Drone", w.at(20.0, 0.0), RigidBodyType::Static, Form::Ball(0.5));
        let tag = turret(w, gun).side.enemy_tag.to_uppercase();
        w.graph_mut()[drone].set_tag(tag);
    }),
    named(Code::NeverFires, "Enabled is not ticked", |w, gun, _| {
        _ = w.graph_mut()[gun].set_enabled(false)
    }),
    named(Code::NeverFires, "Yaw Hinge is \"Wall\"", |w, gun, _| {
        *turret(w, gun).yaw_hinge = w.wall(w.at(0.0, 30.0), 1.0, 1.0)
    }),
    named(Code::CrookedMuzzle, "not under the Yaw Hinge", |w, gun, _| {
        *turret(w, gun).yaw_hinge = w.pivot(gun, Vec3::zeros())
    }),
    fixed(Code::CrookedMuzzle, "Forward", |w, gun, _| {
        let (muzzle, aside) = (w.pivot(gun, w.at(1.0, 0.0)), w.yaw(90.0));
        w.graph_mut()[muzzle].set_rotation(aside);
        *launcher(w, gun).muzzles = vec![muzzle];
    }),
    named(Code::NeverFires, "nothing fires it", |w, _, _| {
        _ = w.launcher(Id::NONE, w.at(0.0, 9.0), |_| {})
    }),
    fixed(Code::NeverFires, "no Firing > Reload Time", |w, gun, _| {
        let firing = &mut launcher(w, gun).firing;
        (*firing.magazine, *firing.reload_time) = (Some(4), None);
    }),
    fixed(Code::ShortReach, "Overrides > Speed is 0", |w, gun, _| {
        *launcher(w, gun).overrides.speed = Some(0.0)
    }),
    fixed(Code::Harmless, "Overrides > Damage is 0", |w, gun, _| {
        *launcher(w, gun).overrides.damage = Some(0.0)
    }),
    fixed(Code::StrayPart, "Flash is a rocket prefab", |w, gun, _| {
        *launcher(w, gun).flash = w.ammo(|_| {})
    }),
    fixed(Code::Harmless, "Shooter is the root", |w, gun, _| {
        *launcher(w, gun).shooter = w.graph().get_root()
    }),
    fixed(Code::IgnoredField, "Pattern is Fan", |w, gun, _| {
        *turret(w, gun).targeting.avoid_overkill = false;
        *launcher(w, gun).formation.pattern = Pattern::Fan
    }),
    fixed(Code::IgnoredField, "Salvo Gap", |w, gun, _| {
        *turret(w, gun).targeting.avoid_overkill = false;
        let firing = &mut launcher(w, gun).firing;
        (*firing.salvo, *firing.salvo_gap) = (5, 2.0);
    }),
    fixed(Code::Harmless, "Pattern is Vertical", |w, gun, _| {
        load(w, gun, |it| *it.steering.turn_rate = 0.0);
        *launcher(w, gun).formation.pattern = Pattern::Vertical;
    }),
    named(Code::Harmless, "Warhead > Damage is 0", |w, gun, _| {
        load(w, gun, |it| *it.warhead.damage = 0.0)
    }),
    named(Code::Harmless, "Hit Mask", |w, gun, _| load(w, gun, |it| it.shape.hit_mask.0 = 0)),
    named(Code::Harmless, "Steering > Delay", |w, gun, _| {
        load(w, gun, |it| *it.steering.delay = 50.0)
    }),
    named(Code::StrayPart, "two Turret scripts", |w, gun, _| w.attach(gun, Turret::default())),
    named(Code::StrayPart, "will fly away", |w, gun, _| w.attach(gun, Rocket::default())),
    named(Code::StrayPart, "collider", |w, _, enemy| w.attach(enemy, Shield::default())),
    named(Code::NoCollider, "not a rigid body", |w, _, _| {
        _ = w.collider(Id::NONE, w.at(9.0, 9.0), Form::Ball(1.0), false)
    }),
    named(Code::NoCollider, "Is Sensor", |w, _, enemy| {
        w.remove(w.find("Collider"));
        w.collider(enemy, Vec3::zeros(), Form::Ball(1.0), true);
    }),
];

pub fn codes() -> impl Iterator<Item = Code> {
    MISTAKES.iter().map(|it| it.code)
}

#[test]
fn each_gets_one_message_and_after_its_fix_the_turret_kills() {
    each_space(|like| {
        for Mistake { code, words, has_fix, make } in MISTAKES {
            let w = &mut like.another();
            let enemy = w.mortal(w.at(20.0, 0.0), 100.0);
            let gun = w.turret(Id::NONE, Vec3::zeros(), |_, _| {});
            make(w, gun, enemy);
            let found = w.findings();
            let [finding] = &found[..] else {
                panic!("{words}: {:#?}", found.iter().map(|it| &it.message).collect::<Vec<_>>());
            };
            let names_node =
                finding.message.contains(&format!("\"{}\"", w.graph()[finding.node].name()));
            assert!(
                finding.code == *code && finding.message.contains(words) && names_node,
                "{words}: {:?} {}",
                finding.code,
                finding.message
            );
            assert_eq!(finding.fix.is_some(), *has_fix, "{words}");
            if let Some((_, edit)) = finding.fix.clone() {
                w.put(edit);
                assert!(w.findings().is_empty(), "{words}: {}", w.findings()[0].message);
                w.run(3.0);
                assert_eq!(w.kills().len(), 1, "{words}");
            }
        }
    });
}

#[test]
fn a_rocket_of_the_other_space_is_named_and_the_fix_picks_its_twin() {
    for (space, wrong, right) in [(Space::ThreeD, "2d", "3d"), (Space::TwoD, "3d", "2d")] {
        for has_enemy in [true, false] {
            let w = &mut World::new(space, Way::Body).with_assets();
            let turret = w.place(&w.starter("turret"), Vec3::zeros());
            if has_enemy {
                w.place(&w.starter("enemy"), w.at(9.0, 0.0));
            }
            let file = |suffix| format!("data/homing/rocket_dodgeable_{suffix}.rgs");
            *launcher(w, turret).rocket = Some(w.request(&file(wrong)));
            let mut found = w.findings();
            found.retain(|it| has_enemy || it.code != Code::NoEnemy);
            let [finding] = &found[..] else {
                panic!("{space:?}: {:#?}", found.iter().map(|it| &it.message).collect::<Vec<_>>());
            };
            assert!(
                finding.node == turret
                    && finding.message.contains(&format!("rocket_dodgeable_{wrong}")),
                "{}",
                finding.message
            );
            assert!(
                matches!(&finding.fix, Some((_, Edit::Load { file: twin, .. })) if twin.ends_with(file(right))),
                "{:?}",
                finding.fix
            );
        }
    }
}

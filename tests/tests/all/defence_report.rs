//! What `simulate` says of a defence.

use fyrox_homing_cli::{
    report::Report,
    simulate::{Job, Options},
};
use tests::*;

/// Places a starter under a name, so that it is saved where it is.
pub fn place(w: &mut World, starter: &str, name: &str, at: Vec3) -> Handle<Node> {
    let node = w.place(&w.starter(starter), Vec3::zeros());
    let scale = if w.space == Space::TwoD { 0.35 } else { 1.0 };
    w.graph_mut()[node].set_position(at * scale);
    w.graph_mut()[node].set_name(name);
    node
}

fn simulate(w: &mut World) -> Report {
    Job::of_bytes("level", &w.save_binary(), Some(&project_root()), &|_| {})
        .unwrap()
        .run(Options::default())
        .report
}

#[test]
fn the_counts_add_up_and_a_piercing_bullet_or_a_beam_lands() {
    each_space(|like| {
        for starter in ["turret", "turret_gun", "turret_beam", "turret_swarm_pod"] {
            let w = &mut like.with_assets();
            place(w, "waves", "Waves", Vec3::zeros());
            place(w, starter, "Tower", w.at(-2.0, -2.0));
            let report = simulate(w);
            let [tower] = &report.turrets[..] else { panic!("{report}") };
            let sum = |count: fn(&fyrox_homing_cli::report::WaveRecord) -> usize| {
                report.waves.iter().map(count).sum::<usize>()
            };
            assert_eq!(report.waves.iter().map(|it| it.spawned).collect::<Vec<_>>(), [6, 16, 14]);
            assert_eq!(
                (sum(|it| it.killed), sum(|it| it.leaked)),
                (tower.kills, report.summary.leaked),
                "{report}"
            );
            assert_eq!(tower.kills + report.summary.leaked, 36);
            assert!(
                tower.kills > 3 && tower.landed <= tower.shots && 2 * tower.landed > tower.shots,
                "{report}"
            );
            assert!(tower.damage >= 100.0 * tower.kills as f64 && tower.silence.is_none());
            assert!(
                (tower.seconds.values().sum::<f64>() - report.seconds).abs() < 0.02
                    && report.seconds < 80.0
            );
            let text = report.to_string();
            let verdict = if report.summary.leaked == 0 {
                "The defence held: none of 36"
            } else {
                "The defence did not hold"
            };
            assert!(
                text.starts_with(verdict) && text.contains("  Tower: ") && !report.unfinished,
                "{text}"
            );
        }
    });
}

#[test]
fn a_turret_that_never_fires_is_given_its_reason() {
    type Mistake = fn(&mut World, Handle<Node>);
    let mistakes: [(&str, Mistake); 7] = [
        ("no target came near it", |w, it| *w.script::<Turret>(it).range = 1.0),
        ("beyond its Range", |w, it| {
            *w.script::<Turret>(it).range = if w.space == Space::TwoD { 5.5 } else { 16.0 }
        }),
        ("not ticked in its Kinds", |w, it| *w.script::<Turret>(it).kinds.ground = false),
        ("not on a team that is its enemy", |w, it| *w.script::<Turret>(it).side.team = 1),
        ("hidden behind Wall", |w, _| {
            _ = w.wall(w.at(if w.space == Space::TwoD { 3.0 } else { 9.0 }, 0.0), 0.5, 200.0)
        }),
        ("outside the arc", |w, it| {
            let traverse = &mut w.script::<Turret>(it).traverse;
            (*traverse.yaw_min, *traverse.yaw_max) = (150.0, 170.0);
        }),
        ("no weapon", |w, it| *w.script::<Launcher>(it).rocket = None),
    ];
    each_space(|like| {
        for (reason, mistake) in mistakes {
            let w = &mut like.with_assets();
            place(w, "enemy", "Enemy", w.at(20.0, 0.0));
            let turret = place(w, "turret", "Tower", Vec3::zeros());
            mistake(w, turret);
            let text = simulate(w).to_string();
            assert!(
                text.lines().any(|it| it.contains("Tower: never fired") && it.contains(reason)),
                "{reason}: {text}"
            );
        }
    });
}

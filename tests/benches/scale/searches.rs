//! The worst tick of ten turrets, for each way of choosing a target and each reason not to fire.

use crate::timing::{least_of_three, quantile};
use tests::*;

type Id = Handle<Node>;

const PREFERENCES: [Preference; 8] = [
    Preference::Nearest,
    Preference::Weakest,
    Preference::Strongest,
    Preference::Priority,
    Preference::LeastTurn,
    Preference::First,
    Preference::Last,
    Preference::Densest,
];
const TRAJECTORIES: [Trajectory; 4] =
    [Trajectory::Direct, Trajectory::Low, Trajectory::High, Trajectory::LowUnlessBlocked];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Enemies {
    Open,
    Hidden,
    OutOfArc,
    OutOfReach,
}

pub fn mortars(w: &mut World, count: usize, state: Enemies, choice: (Preference, Trajectory)) {
    let dice = &mut Dice::new(1);
    let mut on_ground = |ahead: f32, reach: f32| {
        Vec3::new(dice.between(-reach, reach), 0.0, ahead + dice.between(-reach, reach))
    };
    let shell = w.ammo(|it| {
        *it.steering.turn_rate = 0.0;
        *it.motor.burn_time = Some(0.0);
        *it.motor.speed = if state == Enemies::OutOfReach { 10.0 } else { 30.0 };
        *it.warhead.blast_radius = 5.0;
    });
    for _ in 0..10 {
        w.turret(Id::NONE, on_ground(0.0, 5.0), |turret, launcher| {
            *launcher.rocket = shell.clone();
            (*turret.targeting.preference, *launcher.formation.trajectory) = choice;
            *turret.range = 70.0;
            *turret.targeting.line_of_sight = choice.1 == Trajectory::Direct;
            if state == Enemies::OutOfArc {
                *turret.traverse.yaw_min = 90.0;
            }
        });
    }
    (0..count).for_each(|_| _ = w.enemy(on_ground(40.0, 15.0)));
    w.route(&[0; 12].map(|_| on_ground(40.0, 15.0)));
    if state == Enemies::Hidden {
        let roof = Form::Box(Vec3::new(50.0, 1.0, 50.0));
        w.body("Roof", Vec3::new(0.0, 4.0, 40.0), RigidBodyType::Static, roof);
        w.body(
            "Wall",
            Vec3::z() * 15.0,
            RigidBodyType::Static,
            Form::Box(Vec3::new(50.0, 8.0, 1.0)),
        );
    }
}

pub fn table() {
    println!(
        "| Enemies | They are | Worst ms | Over Nearest in the open | Preference | Trajectory |"
    );
    println!("|{}", " --- |".repeat(6));
    for count in [100, 1000] {
        let worst = |state, choice| {
            let build = |w: &mut World| {
                mortars(w, count, state, choice);
                None
            };
            quantile(&least_of_three(build), 1.0)
        };
        let nearest = TRAJECTORIES.map(|arc| worst(Enemies::Open, (Preference::Nearest, arc)));
        for state in [Enemies::Open, Enemies::Hidden, Enemies::OutOfArc, Enemies::OutOfReach] {
            let mut rows = Vec::new();
            for (trajectory, nearest) in TRAJECTORIES.into_iter().zip(nearest) {
                for preference in PREFERENCES {
                    let time = worst(state, (preference, trajectory));
                    rows.push((time / nearest, time, preference, trajectory));
                }
            }
            let (ratio, time, preference, trajectory) =
                rows.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            println!("| {count} | {state:?} | {time:.2} | {ratio:.1} | {preference:?} | {trajectory:?} |");
        }
    }
}

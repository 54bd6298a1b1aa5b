//! The cursor chase.

use super::*;

/// Moves the pointer up at 4 m/s, as a window that draws at 20 frames a second reports it.
fn sweep_pointer(w: &mut World, seconds: f32, x: f32) {
    w.run_watching(seconds, |w| {
        let y = 4.0 * (20.0 * w.time as f32).floor() / 20.0 - 6.0;
        player_io(w).controls.pointer = Some(Ray::new(Vec3::new(x, y, -5.0), Vec3::z()));
    });
}

#[test]
fn the_chase_measures_the_pointers_velocity_and_ignores_a_jump() {
    let w = &mut World::open("data/demo/chase.rgs");
    let rules = w.find("Rules");
    sweep_pointer(w, 1.0, -8.0);
    assert!((w.script::<Chase>(rules).pointer_velocity() - Vec3::y() * 4.0).norm() < 0.8);
    sweep_pointer(w, 0.1, 8.0);
    assert_near(w.script::<Chase>(rules).pointer_velocity().x, 0.0, 1e-3);
}

#[test]
fn the_chases_lead_and_proportional_laws_head_off_a_moving_pointer_and_pursuit_trails_it() {
    let [lead, proportional, pursuit] = [0, 1, 2].map(|law| {
        let w = &mut World::open("data/demo/chase.rgs");
        player_io(w).controls.pressed = Some(law);
        let missile = w.find("Missile");
        w.graph_mut()[missile].set_rotation_z(std::f32::consts::PI);
        sweep_pointer(w, 1.8, -12.0);
        w.drawn(missile).y
    });
    assert!(lead.min(proportional) > pursuit + 0.5, "{lead}, {proportional} and {pursuit}");
}

#[test]
fn the_chasing_missiles_tip_stays_on_its_path_under_every_law_and_rests_without_jitter() {
    let w = &mut World::open("data/demo/chase.rgs");
    let sprite = w.find("Sprite");
    // The picture's tip touches the edge of its rectangle.
    let tip = |w: &World| {
        w.graph()[sprite].global_transform().transform_point(&[0.5, 0.0, 0.0].into()).coords.xy()
    };
    for law in 0..4 {
        player_io(w).controls.pressed = Some(law);
        let mut tips = Vec::new();
        w.run_watching(3.0, |w| {
            let (sin, cos) = (2.5 * w.time as f32).sin_cos();
            player_io(w).controls.pointer =
                Some(Ray::new(Vec3::new(6.0 * cos, 6.0 * sin, -5.0), Vec3::z()));
            tips.push(tip(w));
        });
        w.step();
        let path: Vec<_> = w.smoke().map(|it| it.xy()).collect();
        for tip in &tips {
            let gap = |leg: &[Vector2<f32>]| {
                let along = leg[1] - leg[0];
                (leg[0]
                    + along
                        * ((tip - leg[0]).dot(&along) / along.norm_squared().max(1e-9))
                            .clamp(0.0, 1.0)
                    - tip)
                    .norm()
            };
            assert_near(path.windows(2).map(gap).fold(f32::MAX, f32::min), 0.0, 0.03);
        }
        assert!(tips.windows(2).all(|it| (it[1] - it[0]).norm() < 10.1 * w.dt), "the tip jumped");
        w.run(5.0);
        let rest = w.graph()[sprite].global_transform();
        w.run_watching(0.5, |w| {
            assert_near((w.graph()[sprite].global_transform() - rest).amax(), 0.0, 1e-4)
        });
        assert_near((tip(w) - w.drawn(w.find("Marker")).xy()).norm(), 0.0, 0.06);
    }
    for button in [5, 7] {
        player_io(w).controls.pressed = Some(button);
        w.step();
    }
    assert!(
        player_io(w).hud.status.contains("12 m/s") && player_io(w).hud.status.contains("300°/s")
    );
}

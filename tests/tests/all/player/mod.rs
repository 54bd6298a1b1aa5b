//! Weapons in a player's hands.

mod dodging;
mod manned;
mod network;
mod patterns;
mod points;

use tests::*;

type Id = Handle<Node>;

fn bullet(rocket: &mut Rocket) {
    *rocket.steering.turn_rate = 0.0;
}

/// It carries 40.8 on level ground.
fn shell(rocket: &mut Rocket) {
    bullet(rocket);
    (*rocket.motor.burn_time, *rocket.motor.speed) = (Some(0.0), 20.0);
}

/// Its top is 1 below the origin.
fn floor(w: &mut World) -> Id {
    let slab = Form::Box(Vec3::new(400.0, 1.0, 400.0));
    w.body("Floor", Vec3::y() * -1.5, RigidBodyType::Static, slab)
}

fn last_ending(w: &World) -> Vec3 {
    w.outcomes().last().expect("a rocket has ended").1.position
}

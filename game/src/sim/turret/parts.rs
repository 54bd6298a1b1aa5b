//! The parts of a target that a turret tries when it cannot shoot at the target's own aim point.

use crate::sim::{
    battlefield::{actor::Actor, colliders::Colliders},
    geometry::{rounding_at, unit, Space, Vec3},
    tracked_target::PART_DEPTH,
};

/// The most colliders of one target that are tried.
const MAX_COLLIDERS: usize = 8;

/// Offsets from an actor's aim point, the most promising first: its nearest surface, and then for
/// each collider the middle, the top, the two sides and the bottom, as seen from `viewpoint`.
pub fn other_parts<'a>(
    actor: &'a Actor,
    colliders: &'a Colliders,
    space: Space,
    viewpoint: Vec3,
) -> impl Iterator<Item = Vec3> + 'a {
    let aim_point = space.flatten(actor.motion.position);
    let sight = unit(aim_point - viewpoint).unwrap_or_else(Vec3::x);
    let across = space.turn_axis(sight).cross(&sight);
    let (up, side) = match space {
        Space::ThreeD => (sight.cross(&across), across),
        Space::TwoD => (across * across.y.signum(), Vec3::zeros()),
    };

    let nearest = actor.nearest_point(colliders, space, viewpoint, (aim_point - viewpoint).norm());
    let nearest = nearest.map(|point| {
        point + unit(point - viewpoint).unwrap_or(sight) * (PART_DEPTH * actor.radius)
    });

    let own =
        actor.colliders.iter().take(MAX_COLLIDERS).filter_map(|collider| colliders.get(*collider));
    let around = own.flat_map(move |collider| {
        let middle = space.flatten(collider.motion.position);
        let (min, max) = collider.bounds();
        let beyond = space.flatten(max - min).norm();
        // Each direction has the share of the way from the middle to the surface.
        let edges = [(up, 0.8), (up, 0.95), (side, 0.85), (-side, 0.85), (-up, 0.8)];
        let edges = edges.into_iter().filter(|(direction, _)| *direction != Vec3::zeros());
        let edges = edges.filter_map(move |(direction, share)| {
            let surface = collider.nearest(space, middle + direction * beyond, beyond, 0.0)?;
            Some(middle.lerp(&surface, share))
        });
        std::iter::once(middle).chain(edges)
    });
    nearest
        .into_iter()
        .chain(around)
        .map(move |point| point - aim_point)
        .filter(move |offset| offset.norm() > 2e-3 * actor.radius + 4.0 * rounding_at(aim_point))
}

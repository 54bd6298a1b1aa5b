//! Rockets at the edge of the play area.

use super::{ending::vanish, spec::RocketSpec, state::RocketState};
use crate::{
    api::events::{EventKind, RocketContact},
    sim::{
        action::Action,
        battlefield::bounds::Bounds,
        geometry::{unit, Vec3},
        node_map::NodeHandle,
    },
};

/// Acts on a rocket that is outside every boundary of its team's, and is flying away from the nearest. One
/// that was launched outside may still come in.
pub fn keep_within(
    rocket: &RocketSpec,
    state: &mut RocketState,
    boundaries: &[Bounds],
    dt: f32,
    actions: &mut Vec<Action>,
) {
    let space = state.flight.space;
    let own = boundaries.iter().filter(|bounds| bounds.team.is_none_or(|team| team == state.team));
    let nearest = own
        .map(|bounds| (bounds, bounds.excess(space, state.flight.position)))
        .min_by(|(_, a), (_, b)| a.norm_squared().total_cmp(&b.norm_squared()));
    let Some((bounds, excess)) = nearest.filter(|(_, excess)| *excess != Vec3::zeros()) else {
        return;
    };
    for axis in 0..3 {
        let beyond = space.flatten(bounds.rotation * Vec3::ith(axis, excess[axis]));
        let Some(outwards) = unit(beyond) else {
            continue;
        };
        let speed = state.velocity(rocket).dot(&outwards);
        if speed <= 0.0 {
            continue;
        }
        // A rocket that the boundary has left behind has crossed no edge in this step.
        let crossed = beyond.norm().min(speed * dt);
        let delay = dt - crossed / speed;
        if !bounds.bounces {
            state.flight.position -= state.velocity(rocket) * (dt - delay);
            vanish(rocket, state, delay, actions);
            return;
        }
        let contact = RocketContact {
            rocket_id: state.id.into(),
            victim: NodeHandle::NONE,
            collider: bounds.node,
            position: state.on_layer(state.flight.position - state.velocity(rocket) * (dt - delay)),
            normal: -outwards,
        };
        actions.push(Action::Event { delay, kind: EventKind::Bounced(contact) });
        state.flight.position -= outwards * (2.0 * crossed);
        state.flight.rebound(rocket.forward(space), -outwards, Vec3::zeros(), 1.0);
        state.pilot.new_approach();
    }
}

//! Sets up a launcher's next rocket without spawning it, for `sim/launcher/flight_path.rs` to fly.

use super::{carrier::Carrier, fields::Launcher};
use crate::{
    scene::{
        hinges::MuzzleReader,
        pose::{sighting, world_matrix},
        state::GuidanceLaws,
    },
    scripts::{
        prelude::*,
        rocket::{
            fields::split,
            prefab::{LaunchSettings, RocketPrefabInfo},
        },
        weapon::WeaponScript,
    },
    sim::{
        battlefield::Battlefield,
        geometry::{origin, Matrix},
        launcher::{
            flight_path::{predict, PredictedPath},
            step::next_shot,
        },
        rocket::step::StartPose,
        weapon::FireOrder,
    },
};

/// The path of the rocket that the launcher on `holder` would fire at `target` now. None if there
/// is no launcher there, or it could not fire.
pub fn predicted_path(
    graph: &Graph,
    field: &Battlefield,
    laws: &GuidanceLaws,
    holder: NodeHandle,
    target: NodeHandle,
    seconds: f32,
) -> Option<PredictedPath> {
    let original = graph.try_get_node(holder).ok()?.try_get_script::<Launcher>()?;
    let carrier = Carrier::of(original, graph, field, holder);
    let order = FireOrder {
        shooter: carrier.shooter,
        side: carrier.side,
        space: carrier.space,
        mount_velocity: original.cache.mount_velocity,
        pivot: origin(&world_matrix(graph, holder)),
        turret: None,
    };
    let mut launcher = original.clone();
    let reader = MuzzleReader { graph, hinges: None, from_world: Matrix::identity() };
    launcher.read_muzzles(&reader, carrier.forward, carrier.space);
    let request =
        *next_shot(&launcher.settings(), &launcher.state, &order, field, target)?.launch()?;

    let (prefab, settings) = launcher.ammunition(&order)?;
    let (info, settings) = (&prefab.info, LaunchSettings { kinds: carrier.kinds, ..settings });
    let (space, pose) = info.start(&request)?;
    let released =
        info.cluster.as_ref().and_then(|it| RocketPrefabInfo::read(&it.rocket, None).ok());
    let extras = info.extras(released.as_ref().map(|it| &it.info), laws);
    let mut script = info.rocket.clone();
    info.configure(&mut script, &request, space, &settings);

    let unused_handle = NodeHandle::new(graph.capacity(), 1);
    let (rocket, state) = split(&mut script, unused_handle, extras);
    let plain_node = state.lock.target.plain_node(field).and_then(|node| sighting(graph, node));
    let start =
        StartPose { space, position: pose.position, rotation: pose.rotation, nose: info.nose };
    Some(predict(&rocket, state, start, field, plain_node.as_ref(), seconds))
}

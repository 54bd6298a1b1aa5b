//! Plays an effect prefab, as nodes or in the batch.

use super::{batch::store, batched::is_batched, context::PrefabField, prelude::*};
use crate::{
    scene::spawn::{usable, Pose, PrefabFault},
    workarounds::endless_sounds,
};

/// Plays an effect, if one is assigned. The effect ends by itself.
pub fn play_effect(
    context: &mut SceneContext,
    field: PrefabField,
    effect: &Option<ModelResource>,
    pose: Pose,
) {
    let prefab = match usable(effect, Some(context.resources)) {
        Ok(prefab) => prefab,
        Err(PrefabFault::Unassigned) => return,
        Err(fault) => return context.warn_of_prefab(field, fault),
    };

    let data = prefab.data_ref();
    if let Some(model) = data.as_loaded_ref().filter(|it| is_batched(&it.get_scene().graph)) {
        store::of_scene(context);
        let (state, graph) = context.scene_state_mut();
        if let Some(batch) = store::at(graph, state.batch) {
            let space = state.field.colliders.majority_space().unwrap_or_default();
            let (bursts, messages) = batch.visuals.play((prefab, model), pose, space);
            bursts.for_each(|burst| state.particles.play(burst));
            messages.into_iter().for_each(|message| state.warn(message));
        }
        return;
    }
    drop(data);
    if let Some(effect) = context.spawn(prefab, None, pose) {
        endless_sounds::limit_lifetime(&mut context.graph_mut()[effect]);
    }
}

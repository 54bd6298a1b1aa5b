//! What can be wrong with routes, and with what needs one.

use super::{audit::Audit, finding::Code};
use crate::edit::Edit;
use fyrox::graph::SceneGraph;
use fyrox_homing::{
    internal::{
        is_active, origin, problems, resolved, resolved_in_slot, slots_of, walk_patrol,
        waves_above, world_matrix, HomingScript, NodeHandle, PrefabFault, Walker,
    },
    Patrol, Preference, Route, Spawner, Turret, Waves,
};

impl Audit<'_> {
    pub(super) fn routes(&mut self, node: NodeHandle) {
        let graph = self.graph;
        let routes = &self.battlefield.routes;
        if graph[node].has_script::<Route>() && is_active(graph, node) && routes.get(node).is_none()
        {
            let problem = "it has fewer than two points, so nothing can follow it. Add a child with no script for each point.";
            self.report(Code::NoRoute, (Route::NAME, node), problem);
        }
        if graph[node].has_script::<Waves>() && Waves::waves(graph, node).is_empty() {
            self.report(Code::NoWaves, (Waves::NAME, node), problems::NO_WAVES);
        }
        for spawner in slots_of::<Spawner>(&graph[node])
            .filter_map(|slot| resolved_in_slot::<Spawner>(graph, node, slot))
        {
            let has_route = if spawner.route.is_some() {
                routes.get(*spawner.route).is_some()
            } else {
                !routes.by_node.is_empty()
            };
            let is_running = is_active(graph, waves_above(graph, node).unwrap_or(node));
            if spawner.enemy.is_none() {
                self.report(
                    Code::NoPrefab,
                    (Spawner::NAME, node),
                    format!("Enemy {}", PrefabFault::Unassigned),
                );
            } else if !has_route
                && is_running
                && node != self.root
                && !self.has_reported(node, &[Code::DeadHandle])
            {
                self.report(Code::NoRoute, (Spawner::NAME, node), problems::SPAWNER_WITHOUT_ROUTE);
            }
        }
        // A prefab's root has no route until it is placed in a scene.
        if node == self.root {
            return;
        }

        if let Some((mut script, slot)) =
            resolved::<Patrol>(graph, node).zip(slots_of::<Patrol>(&graph[node]).next())
        {
            let position = origin(&world_matrix(graph, node));
            if script.route.is_some() && !graph.is_valid_handle(*script.route) {
                *script.route = NodeHandle::NONE;
                let problem = "Route names a node that is not in the scene, so it stands still. Assign it again.";
                self.report(Code::DeadHandle, (Patrol::NAME, node), problem)
                    .offer("Take the nearest route", Edit::put(node, slot, script));
            } else if walk_patrol(
                &mut script,
                graph,
                self.battlefield,
                &Walker { node, position, was_moved: false },
                0.0,
            )
            .is_none()
            {
                self.report(Code::NoRoute, (Patrol::NAME, node), problems::NO_ROUTE);
            }
        }

        if !routes.by_node.is_empty() {
            return;
        }
        let preference = resolved::<Turret>(graph, node).map(|turret| *turret.targeting.preference);
        if let Some(preference @ (Preference::First | Preference::Last)) = preference {
            let problem = format!(
                "Targeting > Preference is {preference:?}, but the scene has no Route, so it takes the \
                 nearest enemy. Add a Route, unless the game calls Target::report_progress."
            );
            self.report(Code::NoRoute, (Turret::NAME, node), problem);
        }
    }
}

//! Copies of the auras of a scene that is not running.

use fyrox::{graph::SceneGraph, scene::graph::Graph};
use fyrox_homing::{
    internal::{
        ancestors, is_active, resolved, resolved_hit_extras, resolved_in_slot, slots_of, step_aura,
        world_position, Action, AuraPlace, Battlefield, NodeHandle, Vec3,
    },
    Aura, Upgrades,
};

struct AuraModel {
    node: NodeHandle,
    script: Aura,
    upgrades: Option<Upgrades>,
    position: Vec3,
    /// The target that carries it, and where that started.
    carrier: Option<(NodeHandle, Vec3)>,
}

#[derive(Default)]
pub struct Auras(Vec<AuraModel>);

impl Auras {
    pub fn read(graph: &Graph, battlefield: &Battlefield) -> Self {
        let mut auras = Vec::new();
        for (node, holder) in graph.pair_iter() {
            for slot in slots_of::<Aura>(holder).filter(|_| is_active(graph, node)) {
                let carrier =
                    ancestors(graph, node).find_map(|(above, _)| battlefield.actors.get(above));
                auras.extend(resolved_in_slot(graph, node, slot).map(|script| AuraModel {
                    node,
                    script,
                    upgrades: resolved(graph, node),
                    position: world_position(graph, node),
                    carrier: carrier.map(|actor| (actor.node, actor.motion.position)),
                }));
            }
        }
        Self(auras)
    }

    /// An aura goes along with the target that carries it, and ends with it.
    pub fn step(
        &mut self,
        graph: &Graph,
        battlefield: &mut Battlefield,
        actions: &mut Vec<Action>,
    ) {
        battlefield.boosts.clear();
        for aura in &mut self.0 {
            let mut position = aura.position;
            if let Some((carrier, start)) = aura.carrier {
                let Some(actor) = battlefield.actors.get(carrier) else {
                    continue;
                };
                position += actor.motion.position - start;
            }
            let node = aura.node;
            let extras = resolved_hit_extras(graph, node);
            let place = AuraPlace { node, position, upgrades: aura.upgrades.as_ref(), extras };
            step_aura(&mut aura.script, place, graph, battlefield, actions);
        }
    }
}

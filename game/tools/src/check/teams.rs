//! Turrets that their own side will shoot.

use super::{audit::Audit, finding::Code};
use crate::{edit::Edit, turret_model::TurretModel};
use fyrox_homing::{
    internal::{ancestors, is_under, name_of, resolved, slots_of, subtree, NodeHandle},
    Target, Turret,
};

impl Audit<'_> {
    /// Names each Target that makes a turret the enemy of another turret of the same team.
    pub(super) fn teams(&mut self) {
        let graph = self.graph;
        let turrets: Vec<_> = subtree(graph, self.root)
            .filter_map(|(node, _)| Some((node, resolved::<Turret>(graph, node)?)))
            .collect();
        let mut reported = Vec::new();
        for (node, turret) in &turrets {
            let team = *turret.side.team;
            let Some((holder, slot, mut target)) = self.target_of(*node) else {
                continue;
            };
            if *target.team == team || reported.contains(&holder) {
                continue;
            }
            let actor = self.battlefield.actors.target(holder);
            let Some(actor) = actor.filter(|actor| actor.can_be_locked()) else {
                continue;
            };

            let may_take = |turret| {
                let model = TurretModel::read(graph, self.battlefield, turret);
                model
                    .and_then(|model| model.ask(self.battlefield, |selector| selector.check(actor)))
                    == Some(Ok(()))
            };
            let attacker = turrets.iter().find(|(other, turret)| {
                let is_same_unit =
                    is_under(graph, *other, holder) || is_under(graph, holder, *other);
                *turret.side.team == team && !is_same_unit && may_take(*other)
            });
            let Some((attacker, _)) = attacker else {
                continue;
            };
            let problem = format!(
                "its Team is {}, but its turret \"{}\" is on team {team}, so the turret \"{}\" of \
                 that same team will shoot it. Give the Target and its turret one Team.",
                *target.team,
                name_of(graph, *node),
                name_of(graph, *attacker)
            );
            *target.team = team;
            self.report(Code::WrongTeam, ("Target", holder), problem)
                .offer(format!("Set Team to {team}"), Edit::put(holder, slot, target));
            reported.push(holder);
        }
    }

    /// The Target script that stands for a turret, with its node and slot. It is on the turret, on
    /// what carries the turret, or on one of its parts.
    fn target_of(&self, turret: NodeHandle) -> Option<(NodeHandle, usize, Target)> {
        let graph = self.graph;
        ancestors(graph, turret).chain(subtree(graph, turret)).find_map(|(handle, node)| {
            Some((handle, slots_of::<Target>(node).next()?, resolved(graph, handle)?))
        })
    }
}

//! Why a shooter has nothing to shoot at.

use super::{audit::Audit, finding::Code};
use crate::{edit::Edit, turret_model::TurretModel};
use fyrox_homing::{
    internal::{
        ancestors, is_active, is_under, name_of, resolved, subtree, turret_above, Actor,
        Ineligible, NodeHandle, SideSpec, TargetKind, TraverseSpec,
    },
    Health, Launcher, Patrol, Side, Target, Turret,
};
use std::collections::HashMap;

impl Audit<'_> {
    /// Names the first shooter of each team that has no enemy, and each turret that can attack none of its enemies.
    pub(super) fn enemies(&mut self) {
        let graph = self.graph;
        let mut teams = Vec::new();
        // The root is skipped, because a prefab's root has no enemies until it is placed in a scene.
        for (node, holder) in subtree(graph, self.root).skip(1) {
            let (what, side) =
                match (holder.try_get_script::<Turret>(), holder.try_get_script::<Launcher>()) {
                    (Some(turret), _) => ("Turret", &turret.side),
                    (None, Some(launcher)) if turret_above(graph, node).is_none() => {
                        ("Launcher", &launcher.side)
                    }
                    _ => continue,
                };
            if !self.has_enemy(SideSpec::from(side)) {
                if !teams.contains(&*side.team) {
                    teams.push(*side.team);
                    self.no_enemy((what, node), side);
                }
            } else if !self.spawns_enemy(SideSpec::from(side))
                && !self.has_reported(
                    node,
                    &[Code::ReversedLimits, Code::OutOfBounds, Code::NeverFires],
                )
            {
                if let Some(model) = TurretModel::read(graph, self.battlefield, node) {
                    self.no_enemy_to_take(model);
                }
            }
        }
    }

    fn no_enemy(&mut self, (what, node): (&str, NodeHandle), side: &Side) {
        let graph = self.graph;
        let team = *side.team;
        let tag = side.enemy_tag.as_str();
        let is_other =
            |other: NodeHandle| !is_under(graph, other, node) && !is_under(graph, node, other);
        let is_shooter = |other| subtree(graph, other).any(|(_, part)| part.has_script::<Turret>());
        let others = || subtree(graph, self.root).filter(|(handle, _)| is_other(*handle));

        if let Some((friend, _)) =
            others().find(|(handle, other)| other.has_script::<Target>() && !is_shooter(*handle))
        {
            let problem = format!(
                "\"{}\" is on its own team, because Side > Team here and Team on that Target are both {team}. \
                 Give them different teams.",
                name_of(graph, friend)
            );
            // Turrets start on team 0 and targets on team 1, so the fix undoes whichever was changed.
            if team == 0 || what != "Turret" {
                let mut target = resolved::<Target>(graph, friend).unwrap_or_default();
                *target.team = team + 1;
                let edit = Edit::put(friend, self.place_of::<Target>(friend).slot, target);
                self.report(Code::NoEnemy, (what, node), problem)
                    .offer(format!("Put it on team {}", team + 1), edit);
            } else {
                let fix = ("Set this Team to 0", |turret: &mut Turret| *turret.side.team = 0);
                self.report_with_fix(Code::NoEnemy, self.place_of::<Turret>(node), problem, fix);
            }
            return;
        }

        let is_mistyped =
            |other: &str| !tag.is_empty() && other.trim().eq_ignore_ascii_case(tag.trim());
        let problem = if let Some((_, other)) = others().find(|(_, other)| is_mistyped(other.tag()))
        {
            format!("Side > Enemy Tag is \"{tag}\", but the Tag of \"{}\" is \"{}\". Type them exactly alike.", other.name(), other.tag())
        } else if let Some((holder, other)) =
            others().find(|(_, other)| other.has_script::<Health>())
        {
            let problem = format!(
                "\"{}\" has Health but no Target script, so it is scenery. Add a Target to it.",
                other.name()
            );
            let edit = Edit::put(holder, other.script_count(), Target::default());
            self.report(Code::NoEnemy, (what, node), problem).offer("Add a Target", edit);
            return;
        } else {
            format!(
                "nothing in the scene is an enemy of team {team}. Unless the game spawns enemies, give \
                 one a Target script of another team, or the Tag \"{tag}\"."
            )
        };
        self.report(Code::NoEnemy, (what, node), problem);
    }

    /// Takes away the enemies that one setting after another rules out, and blames the one that leaves none.
    fn no_enemy_to_take(&mut self, model: TurretModel) {
        let graph = self.graph;
        let battlefield = self.battlefield;
        let node = model.node;
        let side = SideSpec::from(&model.turret.side);
        let place = self.place_of::<Turret>(node);
        let verdicts = model.ask(battlefield, |selector| {
            battlefield
                .actors
                .targets()
                .map(|target| (target.node, selector.check(target)))
                .collect()
        });
        let verdicts: HashMap<_, _> = verdicts.unwrap_or_default();
        let is = |target: &Actor, reason| verdicts.get(&target.node) == Some(&Err(reason));
        let pivot = model.space.flatten(model.rest_pose().pivot());
        let distance = |enemy: &Actor| {
            (model.space.flatten(enemy.motion.position) - pivot).norm() - enemy.radius
        };
        let mut enemies: Vec<_> = battlefield
            .actors
            .targets()
            .filter(|target| {
                !is(target, Ineligible::NoEnemy) && !is(target, Ineligible::OtherSpace)
            })
            .collect();
        enemies.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        // Returns the nearest enemy if the test rules out all that were left.
        let mut rule_out = |keeps: &dyn Fn(&Actor) -> bool| {
            let nearest = *enemies.first()?;
            enemies.retain(|enemy| keeps(enemy));
            enemies.is_empty().then(|| (nearest, name_of(graph, nearest.node)))
        };

        // Point defence waits for rockets, which are in no scene yet.
        let has_foes = || {
            subtree(graph, self.root).any(|(handle, _)| {
                resolved::<Turret>(graph, handle)
                    .is_some_and(|turret| *turret.side.team != side.team)
            })
        };
        if let Some((enemy, name)) = rule_out(&|enemy| !is(enemy, Ineligible::WrongKind)) {
            if *model.turret.kinds.rockets && (has_foes() || self.has_game_scripts()) {
                return;
            }
            let label = match enemy.kind() {
                TargetKind::Air => "Air",
                TargetKind::Rocket => "Rockets",
                TargetKind::Custom(_) => "Custom",
                _ => "Ground",
            };
            let problem = format!("Kinds > {label} does not take \"{name}\", so it attacks nothing here. Tick that kind.");
            self.report_with_fix(
                Code::NoEnemy,
                place,
                problem,
                (format!("Tick {label}"), |turret: &mut Turret| match enemy.kind() {
                    TargetKind::Air => *turret.kinds.air = true,
                    TargetKind::Rocket => *turret.kinds.rockets = true,
                    TargetKind::Custom(_) => {
                        *turret.kinds.custom = true;
                        turret.kinds.custom_names.clear();
                    }
                    _ => *turret.kinds.ground = true,
                }),
            );
            return;
        }
        // The game's own scripts may remove each of the remaining causes while it runs.
        if self.has_game_scripts() || !is_active(graph, node) {
            return;
        }

        if let Some((enemy, name)) = rule_out(&|enemy| !is(enemy, Ineligible::Cloaked)) {
            let problem =
                format!("Targetable is not ticked on \"{name}\", which hides it. Tick it.");
            self.blame_target(
                node,
                enemy.node,
                problem,
                ("Tick Targetable", |target| *target.targetable = true),
            );
            return;
        }
        if let Some((enemy, name)) = rule_out(&|enemy| enemy.target().max_chasers != Some(0)) {
            let problem = format!(
                "Max Chasers is 0 on \"{name}\", so no rocket may go for it. Raise or untick it."
            );
            self.blame_target(
                node,
                enemy.node,
                problem,
                ("Untick Max Chasers", |target| *target.max_chasers = None),
            );
            return;
        }

        let can_affect = |enemy: &Actor| {
            let pivot = model.rest_pose().pivot();
            let mut armed = model.weapons.iter().filter(|weapon| weapon.can_fire()).peekable();
            armed.peek().is_none()
                || armed.any(|weapon| {
                    !weapon
                        .station()
                        .forecast(battlefield, enemy, side, model.space, pivot)
                        .is_futile
                })
        };
        if let Some((_, name)) = rule_out(&can_affect) {
            let problem = format!(
                "the Armour or Shield of \"{name}\" stops all that it deals, so it holds its fire. Raise its \
                 damage or change its Damage Type, or weaken that protection."
            );
            self.report(Code::NoEnemy, ("Turret", node), problem);
            return;
        }

        let moves = |enemy: &Actor| {
            enemy.motion.velocity.norm() > 0.0
                || ancestors(graph, enemy.node).any(|(_, ancestor)| ancestor.has_script::<Patrol>())
        };
        let range = model.turret.modified_range();
        let min_range = *model.turret.min_range;
        let in_range = model.ask(battlefield, |selector| {
            selector.enemies_in_range(pivot).map(|enemy| enemy.node).collect()
        });
        let in_range: Vec<_> = in_range.unwrap_or_default();
        if let Some((enemy, name)) =
            rule_out(&|enemy| moves(enemy) || in_range.contains(&enemy.node) || min_range >= range)
        {
            let needed = model.base_range_for(1.1 * distance(enemy)).ceil();
            let problem = format!("its nearest enemy, \"{name}\", is {:.1} m away, but Range is {range} m. Raise Range, or move one of them.", distance(enemy));
            self.report_with_fix(
                Code::NoEnemy,
                place,
                problem,
                (format!("Set Range to {needed}"), |turret: &mut Turret| *turret.range = needed),
            );
            return;
        }

        let pose = model.rest_pose();
        let angles = |enemy: &Actor| {
            pose.angles_towards(pose.pivot() + model.space.flatten(enemy.motion.position) - pivot)
        };
        let traverse = TraverseSpec::from(&model.turret.traverse);
        let is_in_arc = |enemy: &Actor| traverse.allows(angles(enemy), pose.rig.can_pitch());
        if let Some((enemy, name)) = rule_out(&|enemy| moves(enemy) || is_in_arc(enemy)) {
            let angles = angles(enemy);
            let ((axis, angle), [min, max]) = match traverse.allows(angles, false) {
                true => (("Pitch", angles.pitch), traverse.pitch_limits()),
                false => (("Yaw", angles.yaw), traverse.yaw_limits()),
            };
            let problem = format!(
                "\"{name}\" is at {angle:.0}°, outside Traverse > {axis} Min and {axis} Max ({min}° to {max}°). Turn the turret, or widen that arc."
            );
            self.report(Code::NoEnemy, ("Turret", node), problem);
            return;
        }

        let verdicts = model.verdicts(battlefield);
        let wall_before = |enemy: &Actor| {
            let obstacle = verdicts.iter().find(|verdict| verdict.target == enemy.node)?.obstacle;
            battlefield.colliders.get(obstacle).filter(|wall| !wall.is_movable)
        };
        if let Some((enemy, name)) = rule_out(&|enemy| moves(enemy) || wall_before(enemy).is_none())
        {
            let wall = wall_before(enemy).map_or("", |wall| name_of(graph, wall.body));
            if !self.has_reported(node, &[Code::BuriedMuzzle]) {
                let problem = format!("\"{wall}\" hides \"{name}\" from it, and it has no other enemy to fire at. Move one of the three.");
                self.report(Code::NoEnemy, ("Turret", node), problem);
            }
        }
    }

    fn blame_target(
        &mut self,
        turret: NodeHandle,
        enemy: NodeHandle,
        problem: String,
        (label, mend): (&str, fn(&mut Target)),
    ) {
        let mut target = resolved::<Target>(self.graph, enemy).unwrap_or_default();
        mend(&mut target);
        let edit = Edit::put(enemy, self.place_of::<Target>(enemy).slot, target);
        self.report(Code::NoEnemy, ("Turret", turret), problem).offer(label, edit);
    }
}

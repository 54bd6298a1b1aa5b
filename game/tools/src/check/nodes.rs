//! What can be wrong with one node by itself.

use super::{audit::Audit, finding::Code, prefabs::script_name};
use crate::edit::Edit;
use fyrox::{graph::SceneGraph, scene::collider::ColliderShape, script::Script};
use fyrox_homing::{
    internal::{
        ancestors, as_weapon, dead_handles, find_launcher, for_each_script, physics_space,
        problems, resolved, script_inheritance, slots_of, subtree, turret_above, Body,
        ColliderNode, ForEachScript, HomingScript, NodeHandle, ShapeRef, ABILITY_NAMES,
    },
    Armour, Aura, Critical, Dispenser, Falloff, Guidance, Health, HitBox, LaserSight, Launcher,
    LockOn, Patrol, Regeneration, Rocket, Shield, StatusEffect, Target, Turret, Upgrades,
};

/// Finds a node's settings that are out of bounds, or that name a node that is gone.
struct ValueChecker<'a, 'b> {
    audit: &'a mut Audit<'b>,
    node: NodeHandle,
}

impl ForEachScript for ValueChecker<'_, '_> {
    fn visit<T: HomingScript>(&mut self) {
        let graph = self.audit.graph;
        let node = self.node;
        for (slot, script) in slots_of::<T>(&graph[node]).zip(graph[node].try_get_scripts::<T>()) {
            let mut script = script.clone();
            let mut faults = Vec::new();
            script_inheritance::restore(graph, node, slot, &mut script);
            script.repair("", &mut |fault| faults.push(fault));
            for fault in faults {
                let edit = Edit::put(node, slot, script.clone());
                self.audit
                    .report(Code::OutOfBounds, (T::NAME, node), fault)
                    .offer("Use that value", edit);
            }
            // A patrol's route has a rule of its own.
            if T::NAME == Patrol::NAME {
                continue;
            }
            for field in dead_handles(&script, graph) {
                let mut mended = script.clone();
                mended.clear_handles(&|node| !graph.is_valid_handle(node));
                self.audit
                    .report(Code::DeadHandle, (T::NAME, node), problems::dead_handle(&field))
                    .offer("Clear it", Edit::put(node, slot, mended));
            }
        }
    }
}

impl Audit<'_> {
    pub(super) fn node(&mut self, node: NodeHandle) {
        if self.graph[node].script_count() > 0 {
            for_each_script(&mut ValueChecker { audit: self, node });
            self.stray_parts(node);
            self.rocket(node);
        }
        self.target(node);
        let body = self.graph.try_get_node(self.graph[node].parent()).ok().and_then(Body::of);
        let is_on_target = ancestors(self.graph, node)
            .any(|(ancestor, _)| self.battlefield.actors.target(ancestor).is_some());
        if body.is_none()
            && ColliderNode::of(&self.graph[node]).is_some()
            && !is_on_target
            && node != self.root
        {
            let problem = "its parent is not a rigid body, so shots pass through it. Put it under a Rigid Body, which for a wall is Static.";
            self.report(Code::NoCollider, ("Collider", node), problem);
        }
        if ColliderNode::of(&self.graph[node])
            .zip(body)
            .is_some_and(|(collider, body)| collider.shape.space() != body.space)
        {
            let problem = "this collider and its body mix 2D with 3D physics, so nothing touches \
                it. Replace it with a collider of the body's kind.";
            self.report(Code::MixedPhysics, ("Node", node), problem);
        }
    }

    fn stray_parts(&mut self, node: NodeHandle) {
        let holder = &self.graph[node];
        let is_rocket = holder.has_script::<Rocket>();
        let is_other_weapon =
            |script: &Script| as_weapon(script).is_some() && script.cast::<Launcher>().is_none();
        let strikes = holder.has_script::<Aura>() || holder.scripts().any(is_other_weapon);
        let can_be_hurt =
            self.battlefield.actors.get(node).is_some() || holder.has_script::<Health>();
        let can_be_upgraded = holder.has_script::<Turret>()
            || holder.has_script::<Aura>()
            || holder.scripts().any(|script| as_weapon(script).is_some())
                && turret_above(self.graph, node).is_none();
        for name in holder.scripts().map(script_name) {
            let problem = match name {
                StatusEffect::NAME | Critical::NAME | Falloff::NAME if is_rocket || strikes => continue,
                StatusEffect::NAME | Critical::NAME | Falloff::NAME => {
                    "it does nothing here. Move it to the node that has the Rocket, Beam or Aura script."
                }
                _ if ABILITY_NAMES.contains(&name) && !is_rocket => {
                    "it does nothing here. Move it to the node that has the Rocket script."
                }
                Armour::NAME if !can_be_hurt => {
                    "it protects nothing. Move it to the node that has the Target or Health script."
                }
                Regeneration::NAME if is_rocket || !holder.has_script::<Health>() => problems::NOTHING_TO_HEAL,
                Upgrades::NAME if !can_be_upgraded => {
                    "its modifiers reach nothing. Move it to the node that has the Turret script, or to a \
                     weapon that no turret works."
                }
                _ => continue,
            };
            self.report(Code::StrayPart, (name, node), problem);
        }
        if resolved::<LockOn>(self.graph, node)
            .is_some_and(|lock_on| find_launcher(&lock_on, self.graph, node).is_none())
        {
            self.report(Code::NoLauncher, (LockOn::NAME, node), problems::LOCK_ON_WITHOUT_LAUNCHER);
        }
        for (part, is_there) in
            [("Hit Box", holder.has_script::<HitBox>()), ("Shield", holder.has_script::<Shield>())]
        {
            if is_there && ColliderNode::of(holder).is_none() {
                self.report(Code::StrayPart, (part, node), problems::NOT_ON_A_COLLIDER);
            }
        }
        if holder.has_script::<Turret>() && holder.has_script::<Rocket>() {
            let problem = "it is on a turret, which will fly away. Remove it, and tune the prefab in the Launcher's Rocket field.";
            self.report(Code::StrayPart, ("Rocket", node), problem);
        }
        if slots_of::<Turret>(holder).count() > 1 {
            let problem =
                "the node has two Turret scripts, which fight over its hinges. Remove one.";
            self.report(Code::StrayPart, ("Turret", node), problem);
        }
        if holder.has_script::<LaserSight>() && node != self.root {
            match turret_above(self.graph, node)
                .and_then(|turret| resolved::<Turret>(self.graph, turret))
            {
                None => {
                    self.report(
                        Code::StrayPart,
                        (LaserSight::NAME, node),
                        problems::SIGHT_WITHOUT_TURRET,
                    );
                }
                Some(turret)
                    if *turret.targeting.lock_time == 0.0
                        && resolved::<LaserSight>(self.graph, node)
                            .is_some_and(|sight| !*sight.stays_on) =>
                {
                    let problem = "it never shows, because its turret's Targeting > Lock Time is 0. Raise that, or tick Stays On.";
                    self.report(Code::StrayPart, (LaserSight::NAME, node), problem);
                }
                Some(_) => {}
            }
        }
        let is_carried = ancestors(self.graph, node)
            .any(|(ancestor, _)| self.battlefield.actors.get(ancestor).is_some());
        // A prefab's root is exempt, because the game places it on its owner later.
        if holder.has_script::<Dispenser>() && !is_carried && node != self.root {
            let problem =
                "nothing warns it of rockets. Put it on or under a node that has a Target script.";
            self.report(Code::StrayPart, ("Dispenser", node), problem);
        }
    }

    fn rocket(&mut self, node: NodeHandle) {
        let Some(rocket) = resolved::<Rocket>(self.graph, node) else {
            return;
        };
        let place = self.place_of::<Rocket>(node);
        if *rocket.steering.guidance == Guidance::Custom
            && rocket.steering.custom_law.trim().is_empty()
        {
            let problem = "Steering > Guidance is Custom but Custom Law is empty, so Lead is used. Name a law that the game adds, or choose Lead.";
            self.report_with_fix(
                Code::IgnoredField,
                place,
                problem,
                ("Choose Lead", |rocket: &mut Rocket| *rocket.steering.guidance = Guidance::Lead),
            );
        }
        let mut shapes =
            subtree(self.graph, node).filter_map(|(_, part)| Some(ColliderNode::of(part)?.shape));
        if shapes.any(|shape| matches!(shape, ShapeRef::ThreeD(ColliderShape::Polyhedron(_)))) {
            let problem =
                "its collider is a Polyhedron, which the engine rebuilds at every launch, \
                stalling the game. Change the shape to a Ball or a Capsule.";
            self.report(Code::PolyhedronRocket, ("Rocket", node), problem);
        }
        if rocket
            .shape
            .dimension
            .chosen()
            .zip(physics_space(&self.graph[node]))
            .is_some_and(|(a, b)| a != b)
        {
            let problem = "Shape > Dimension and its rigid body mix 2D with 3D physics. Set Dimension to Auto.";
            self.report(Code::MixedPhysics, ("Rocket", node), problem);
        }
    }

    fn target(&mut self, node: NodeHandle) {
        let Some(target) =
            self.battlefield.actors.target(node).filter(|target| target.info.decoy.is_none())
        else {
            return;
        };
        let is_ball =
            self.battlefield.colliders.get(node).is_some_and(|collider| collider.is_stand_in());
        if is_ball && !target.info.is_rocket {
            let what = if self.graph[node].has_script::<Target>() { "Target" } else { "Enemy" };
            let radius = target.target().hit_radius;
            let has_sensor = subtree(self.graph, node)
                .any(|(_, part)| ColliderNode::of(part).is_some_and(|collider| collider.is_sensor));
            let remedy = if has_sensor {
                "Untick Is Sensor on its collider, or give that a Hit Box script."
            } else {
                "Give it a rigid body with a collider under it."
            };
            let problem = format!(
                "it has no solid collider, so rockets hit it as a ball of radius {radius}, whatever its \
                 shape. {remedy}"
            );
            self.report(Code::NoCollider, (what, node), problem);
        }
    }
}

//! What can be wrong with one node by itself.

use super::{audit::Audit, finding::Code};
use crate::{edit::Edit, turret_model::turret_above};
use fyrox::{graph::SceneGraph, scene::collider::ColliderShape};
use fyrox_homing::{
    internal::{
        scene::{
            physics::{physics_space, Body, ColliderNode, ShapeRef},
            pose::{ancestors, subtree},
        },
        scripts::{
            problems,
            registry::{for_each_script, ForEachScript},
            script::{resolved, HomingScript},
        },
        sim::{battlefield::actors::ShooterSide, node_map::NodeHandle},
        workarounds::script_inheritance::{self, slots_of},
    },
    Avoidance, Bounce, Cluster, Converge, Dispenser, LaserSight, Launcher, Pierce, Rocket, Target,
    Turret,
};

struct Bounds<'a, 'b>(&'a mut Audit<'b>, NodeHandle);

impl ForEachScript for Bounds<'_, '_> {
    fn visit<T: HomingScript>(&mut self) {
        let (graph, node) = (self.0.graph, self.1);
        for (slot, script) in slots_of::<T>(&graph[node]).zip(graph[node].try_get_scripts::<T>()) {
            let (mut script, mut faults) = (script.clone(), Vec::new());
            script_inheritance::restore(graph, node, slot, &mut script);
            script.repair("", &mut |fault| faults.push(fault));
            for fault in faults {
                let edit = Edit::put(node, slot, script.clone());
                self.0
                    .report(Code::OutOfBounds, (T::NAME, node), fault)
                    .offer("Use that value", edit);
            }
        }
    }
}

impl Audit<'_> {
    pub(super) fn node(&mut self, node: NodeHandle) {
        if self.graph[node].script_count() > 0 {
            for_each_script(&mut Bounds(self, node));
            self.stray_parts(node);
            self.rocket(node);
        }
        self.target(node);
        let body = self.graph.try_get_node(self.graph[node].parent()).ok().and_then(Body::of);
        if ColliderNode::of(&self.graph[node])
            .zip(body)
            .is_some_and(|(it, body)| it.shape.space() != body.space)
        {
            let problem = "this collider and its body mix 2D with 3D physics, so nothing touches \
                it. Replace it with a collider of the body's kind.";
            self.report(Code::MixedPhysics, ("Node", node), problem);
        }
    }

    fn stray_parts(&mut self, node: NodeHandle) {
        let holder = &self.graph[node];
        for (part, is_there) in [
            ("Avoidance", holder.has_script::<Avoidance>()),
            ("Cluster", holder.has_script::<Cluster>()),
            ("Pierce", holder.has_script::<Pierce>()),
            ("Bounce", holder.has_script::<Bounce>()),
            ("Converge", holder.has_script::<Converge>()),
        ] {
            if is_there && !holder.has_script::<Rocket>() {
                let problem =
                    "it does nothing here. Move it to the node that has the Rocket script.";
                self.report(Code::StrayPart, (part, node), problem);
            }
        }
        if holder.has_script::<LaserSight>() && node != self.root {
            match turret_above(self.graph, node).and_then(|it| resolved::<Turret>(self.graph, it)) {
                None => {
                    _ = self.report(
                        Code::StrayPart,
                        (LaserSight::NAME, node),
                        problems::SIGHT_WITHOUT_TURRET,
                    )
                }
                Some(turret)
                    if *turret.targeting.lock_time == 0.0
                        && resolved::<LaserSight>(self.graph, node)
                            .is_some_and(|it| !*it.stays_on) =>
                {
                    let problem = "it never shows, because its turret's Targeting > Lock Time is 0. Raise that, or tick Stays On.";
                    self.report(Code::StrayPart, (LaserSight::NAME, node), problem);
                }
                Some(_) => {}
            }
        }
        let is_carried =
            ancestors(self.graph, node).any(|(it, _)| self.field.actors.get(it).is_some());
        // A prefab's root is placed on something later.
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
        let mut shapes =
            subtree(self.graph, node).filter_map(|(_, it)| Some(ColliderNode::of(it)?.shape));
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
        let Some(target) = self.field.actors.target(node).filter(|it| it.info.decoy.is_none())
        else {
            return;
        };
        let is_ball = self.field.colliders.get(node).is_some_and(|it| it.is_stand_in());
        if is_ball && !target.info.is_rocket {
            let what = if self.graph[node].has_script::<Target>() { "Target" } else { "Enemy" };
            let radius = target.target().hit_radius;
            let problem = format!(
                "it has no solid collider, so rockets hit it as a ball of radius {radius}, whatever its \
                 shape. Give it a rigid body with a collider under it."
            );
            self.report(Code::NoCollider, (what, node), problem);
        }
    }

    /// Names the first shooter of each team that has nothing to shoot at.
    pub(super) fn enemies(&mut self) {
        let (graph, mut teams) = (self.graph, Vec::new());
        // A prefab's root meets its enemies later.
        for (node, holder) in subtree(graph, self.root).skip(1) {
            let is_worked = || turret_above(graph, node).is_some();
            let turret = holder.try_get_script::<Turret>().map(|it| ("Turret", &it.side));
            let launcher = holder.try_get_script::<Launcher>().filter(|_| !is_worked());
            let Some((what, side)) = turret.or(launcher.map(|it| ("Launcher", &it.side))) else {
                continue;
            };
            if !teams.contains(&*side.team) {
                teams.push(*side.team);
                if !self.has_enemy(ShooterSide::of(side)) {
                    let problem = format!(
                        "nothing in the scene is an enemy of team {}. Unless the game spawns enemies, give \
                         one a Target script of another team, or the Tag \"{}\".",
                        *side.team, *side.enemy_tag
                    );
                    self.report(Code::NoEnemy, (what, node), problem);
                }
            }
        }
    }
}

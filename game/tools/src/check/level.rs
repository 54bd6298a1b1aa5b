//! What makes a level with turrets in it play otherwise than it looks.

use super::{audit::Audit, finding::Code};
use crate::{survey::scenery_along, turret_model::TurretModel};
use fyrox::{
    core::math::aabb::AxisAlignedBoundingBox,
    scene::{
        collider::ColliderShape,
        dim2,
        mesh::{Mesh, RenderPath},
        node::{Node, NodeTrait},
        rigidbody::RigidBody,
    },
};
use fyrox_homing::{
    internal::{
        ancestors, is_active, is_under, muzzle_nodes, name_of, point_through, subtree,
        turret_above, vector_through, world_matrix, world_position, Body, Collider, ColliderNode,
        Layer, NodeHandle, ShapeRef, Space, Sweep, Vec3,
    },
    Spawner, Turret,
};

/// A mesh looks like a floor if it is this wide both ways. It looks like a wall if it is this high, and this long and
/// twice as long as it is thick, or else this big. A tree or a tower is taken for decoration.
const FLOOR_WIDTH: f32 = 6.0;
const WALL_HEIGHT: f32 = 2.0;
const WALL_LENGTH: f32 = 4.0;
const BLOCK_LENGTH: f32 = 10.0;
/// Turrets that are nearer to each other than this are in one spot.
const SAME_SPOT: f32 = 0.01;

impl Audit<'_> {
    pub(super) fn level(&mut self) {
        let (graph, root) = (self.graph, self.root);
        let nodes = || subtree(graph, root).filter(|(node, _)| is_active(graph, *node));
        let turrets = nodes().filter(|(_, node)| node.has_script::<Turret>());
        let mut turrets: Vec<_> = turrets
            .filter_map(|(node, _)| TurretModel::read(graph, self.battlefield, node))
            .collect();
        turrets.sort_by_key(|model| model.node.index());
        let meshes: Vec<_> =
            nodes().filter_map(|(node, holder)| Some((node, holder.cast::<Mesh>()?))).collect();
        for (place, model) in turrets.iter().enumerate() {
            self.unused_muzzles(model);
            self.same_spot(model, &turrets[..place]);
        }
        if turrets.iter().all(|model| model.node == self.root) {
            return;
        }
        self.camera(turrets[0].node);
        for (node, mesh) in meshes {
            self.hollow_mesh(node, mesh, &turrets);
        }
        let scenery = self
            .battlefield
            .colliders
            .all()
            .filter(|it| it.owner.is_none() && is_under(graph, it.node, root));
        for collider in scenery {
            self.falling(collider);
            self.scaled(collider);
        }
    }

    fn unused_muzzles(&mut self, model: &TurretModel) {
        let graph = self.graph;
        let used = model.weapons.iter().flat_map(|weapon| {
            muzzle_nodes(graph, &weapon.held.mounting(), weapon.place.node).collect::<Vec<_>>()
        });
        let used: Vec<_> = used.collect();
        for (node, holder) in subtree(graph, model.node) {
            let is_marker = holder.is_pivot()
                && holder.children().is_empty()
                && holder.script_count() == 0
                && holder.is_enabled();
            let is_used = used.iter().any(|muzzle| {
                *muzzle == node || *muzzle != model.node && holder.parent() == *muzzle
            });
            let is_named = holder.name().to_lowercase().contains("muzzle");
            if is_marker
                && is_named
                && !is_used
                && !used.is_empty()
                && turret_above(graph, node) == Some(model.node)
                && !self.has_game_scripts()
            {
                let problem = "it is named as a muzzle, but no weapon fires from it. Add it to its Launcher's Muzzles, or rename it.";
                self.report(Code::UnusedMuzzle, ("Node", node), problem);
            }
        }
    }

    fn same_spot(&mut self, model: &TurretModel, earlier: &[TurretModel]) {
        let graph = self.graph;
        let is_there = |other: &&TurretModel| {
            let gap = world_position(graph, other.node) - world_position(graph, model.node);
            let is_placed = |node: NodeHandle| graph[node].is_resource_instance_root();
            gap.norm() < SAME_SPOT
                && is_placed(other.node)
                && is_placed(model.node)
                && !is_under(graph, model.node, other.node)
        };
        if let Some(other) = earlier.iter().find(is_there) {
            let problem = format!("it stands just where \"{}\" does, so they look like one. Move or delete one of them.", name_of(graph, other.node));
            self.report(Code::SameSpot, ("Turret", model.node), problem);
        }
    }

    fn camera(&mut self, turret: NodeHandle) {
        let has = |test: &dyn Fn(&Node) -> bool| {
            subtree(self.graph, self.root).any(|(_, node)| test(node))
        };
        let is_drawn_scenery = |node: &Node| {
            let is_drawn = node
                .children()
                .iter()
                .any(|child| self.graph[*child].is_mesh() || self.graph[*child].is_rectangle());
            is_drawn && node.script_count() == 0 && Body::of(node).is_some()
        };
        let is_level = has(&|node| node.has_script::<Spawner>()) || has(&is_drawn_scenery);
        if is_level && !has(&Node::is_camera) && !self.has_game_scripts() {
            let problem = "its level has no camera, so the game will show nothing. Add one from the Create page.";
            self.report(Code::NoCamera, ("Turret", turret), problem);
        }
    }

    /// A mesh that looks solid, and that no collider stands for.
    fn hollow_mesh(&mut self, node: NodeHandle, mesh: &Mesh, turrets: &[TurretModel]) {
        let (graph, battlefield) = (self.graph, self.battlefield);
        let is_part = ancestors(graph, node)
            .take_while(|(above, _)| *above != self.root)
            .any(|(_, it)| it.script_count() > 0 || !it.visibility());
        let (matrix, own) = (world_matrix(graph, node), mesh.local_bounding_box());
        if is_part || mesh.render_path() != RenderPath::Deferred || own.half_extents().min() < 0.0 {
            return;
        }
        let bounds: AxisAlignedBoundingBox = own.transform(&matrix);
        let size = bounds.max - bounds.min;
        let axes = [0, 1, 2]
            .map(|axis| vector_through(&matrix, Vec3::ith(axis, 2.0 * own.half_extents()[axis])));
        let thickness = axes.iter().map(|axis| axis.norm()).fold(f32::MAX, f32::min);
        let length = size.xz().max();
        let is_wall = size.y >= WALL_HEIGHT
            && (length >= WALL_LENGTH && length >= 2.0 * thickness || length >= BLOCK_LENGTH);
        let middle = point_through(&matrix, own.center());
        let is_hollow = || {
            let around = AxisAlignedBoundingBox::from_min_max(
                bounds.min + 0.1 * size,
                bounds.max - 0.1 * size,
            );
            let holds_collider = battlefield
                .colliders
                .all()
                .any(|it| it.owner.is_none() && around.is_contains_point(it.motion.position));
            let is_crossed = |axis: &Vec3| {
                let reach = axis
                    .try_normalize(1e-9)
                    .map_or(Vec3::zeros(), |way| way * (0.5 * axis.norm() + 0.3));
                way_is_level(*axis)
                    && scenery_along(battlefield, middle - reach, middle + reach).is_some()
            };
            !holds_collider && !axes.iter().any(is_crossed)
        };

        for model in turrets.iter().filter(|model| model.space == Space::ThreeD) {
            let foot = world_position(graph, model.node);
            let gap = foot - foot.sup(&bounds.min).inf(&bounds.max);
            let is_floor = size.xz().min() >= FLOOR_WIDTH
                && gap.xz().norm() == 0.0
                && (foot.y - bounds.max.y).abs() < 1.0;
            let name = name_of(graph, model.node);
            let place = if is_floor
                && scenery_along(battlefield, foot + Vec3::y(), foot - 3.0 * Vec3::y()).is_none()
            {
                format!("is the floor under \"{name}\"")
            } else if is_wall
                && !is_floor
                && (1e-6..model.turret.modified_range()).contains(&gap.norm())
                && is_hollow()
            {
                format!("stands within the range of \"{name}\"")
            } else {
                continue;
            };
            let problem = format!("it {place}, but has no collider, so shots pass through it. Put it under a Static Rigid Body with a Collider.");
            self.report(Code::NoCollider, ("Mesh", node), problem);
            return;
        }
    }

    fn falling(&mut self, collider: &Collider) {
        let graph = self.graph;
        let (Some(space), true) = (collider.space, collider.is_dynamic) else {
            return;
        };
        let body = &graph[collider.body];
        let gravity = match (body.cast::<RigidBody>(), body.cast::<dim2::rigidbody::RigidBody>()) {
            (Some(body), _) => *graph.physics.gravity * body.gravity_scale(),
            (_, Some(body)) => (*graph.physics2d.gravity * body.gravity_scale()).push(0.0),
            _ => return,
        };
        let Some(down) = gravity.try_normalize(1e-9) else {
            return;
        };
        let radius = collider.shape.compute_local_aabb().half_extents().x;
        let fall = Sweep::line(
            space,
            collider.motion.position,
            collider.motion.position + down * 1e4,
            radius,
        );
        let is_held = self
            .battlefield
            .colliders
            .first_hit(&Layer::SOLID, &fall, |other| !other.is_dynamic && other.owner.is_none())
            .is_some()
            || subtree(graph, self.root)
                .any(|(_, node)| node.is_joint() || node.cast::<dim2::joint::Joint>().is_some());
        let is_driven = ancestors(graph, collider.body).any(|(_, node)| node.script_count() > 0);
        if !is_held && !is_driven && !self.has_reported(collider.body, &[Code::FallingScenery]) {
            let problem = "its Body Type is Dynamic and nothing is under it, so it will fall out of the level. Make it Static.";
            self.report(Code::FallingScenery, ("Rigid Body", collider.body), problem);
        }
    }

    fn scaled(&mut self, collider: &Collider) {
        let follows_scale = match ColliderNode::of(&self.graph[collider.node]).map(|it| it.shape) {
            Some(ShapeRef::ThreeD(shape)) => matches!(
                shape,
                ColliderShape::Trimesh(_)
                    | ColliderShape::Polyhedron(_)
                    | ColliderShape::Heightfield(_)
            ),
            Some(ShapeRef::TwoD(shape)) => {
                matches!(shape, dim2::collider::ColliderShape::TileMap(_))
            }
            None => true,
        };
        let matrix = world_matrix(self.graph, collider.node);
        let axes = if collider.space == Some(Space::TwoD) { 2 } else { 3 };
        // A scale that is the same on every axis is as often an imported model's unit, with the shape sized to suit.
        let scales: Vec<_> =
            (0..axes).map(|axis| vector_through(&matrix, Vec3::ith(axis, 1.0)).norm()).collect();
        let is_stretched = scales.iter().any(|scale| (scale / scales[0] - 1.0).abs() > 0.05)
            || (1.05..50.0).contains(&scales[0]);
        if is_stretched && !follows_scale {
            let problem = "it or a parent has a Scale, which the engine ignores for this shape, so it blocks another area than it seems to. Size it in Shape, and scale only its model.";
            self.report(Code::ScaledCollider, ("Collider", collider.node), problem);
        }
    }
}

fn way_is_level(way: Vec3) -> bool {
    way.y.abs() < 0.5 * way.norm()
}

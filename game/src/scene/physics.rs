//! The one place that tells 2D physics nodes from 3D ones. Its two arms only convert types.

use crate::sim::geometry::{angle_between, Space, Vec3};
use fyrox::scene::{
    collider::{self, BitMask, InteractionGroups},
    dim2,
    graph::Graph,
    node::Node,
    rigidbody::{self, RigidBodyType},
};

/// Runs the same code on a 3D or a 2D node of one kind.
macro_rules! on_either {
    ($node:expr, $cast:ident::<$module:ident::$kind:ident>, |$it:ident| $code:expr) => {
        if let Some($it) = $node.$cast::<$module::$kind>() {
            Some($code)
        } else {
            $node.$cast::<dim2::$module::$kind>().map(|$it| $code)
        }
    };
}

#[derive(Debug, Clone, Copy)]
pub struct Body {
    pub space: Space,
    pub kind: RigidBodyType,
    pub velocity: Vec3,
}

impl Body {
    #[inline]
    pub fn of(node: &Node) -> Option<Self> {
        if let Some(body) = node.cast::<rigidbody::RigidBody>() {
            return Some(Self {
                space: Space::ThreeD,
                kind: body.body_type(),
                velocity: body.lin_vel(),
            });
        }
        node.cast::<dim2::rigidbody::RigidBody>().map(|body| Self {
            space: Space::TwoD,
            kind: body.body_type(),
            velocity: body.lin_vel().push(0.0),
        })
    }

    /// Whether the physics step moves the body by its velocity.
    pub fn is_simulated(&self) -> bool {
        matches!(self.kind, RigidBodyType::Dynamic | RigidBodyType::KinematicVelocityBased)
    }
}

#[derive(Debug, Clone, Copy)]
pub enum ShapeRef<'a> {
    ThreeD(&'a collider::ColliderShape),
    TwoD(&'a dim2::collider::ColliderShape),
}

/// A kept copy of a collider's shape, for noticing that the shape has changed.
#[derive(Debug)]
pub enum ShapeCopy {
    ThreeD(collider::ColliderShape),
    TwoD(dim2::collider::ColliderShape),
}

impl ShapeRef<'_> {
    pub fn space(self) -> Space {
        match self {
            Self::ThreeD(_) => Space::ThreeD,
            Self::TwoD(_) => Space::TwoD,
        }
    }

    pub fn copy(self) -> ShapeCopy {
        match self {
            Self::ThreeD(shape) => ShapeCopy::ThreeD(shape.clone()),
            Self::TwoD(shape) => ShapeCopy::TwoD(shape.clone()),
        }
    }

    pub fn matches(self, copy: &ShapeCopy) -> bool {
        match (self, copy) {
            (Self::ThreeD(now), ShapeCopy::ThreeD(then)) => now == then,
            (Self::TwoD(now), ShapeCopy::TwoD(then)) => now == then,
            _ => false,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct ColliderNode<'a> {
    pub shape: ShapeRef<'a>,
    pub is_sensor: bool,
    pub groups: u32,
}

impl<'a> ColliderNode<'a> {
    #[inline]
    pub fn of(node: &'a Node) -> Option<Self> {
        let shape = match node.cast::<collider::Collider>() {
            Some(collider) => ShapeRef::ThreeD(collider.shape()),
            None => ShapeRef::TwoD(node.cast::<dim2::collider::Collider>()?.shape()),
        };
        on_either!(node, cast::<collider::Collider>, |collider| Self {
            shape,
            is_sensor: collider.is_sensor(),
            groups: collider.collision_groups().memberships.0,
        })
    }
}

/// The angular velocity at which the physics step turns a node, in radians a second.
pub fn spin_of(node: &Node) -> Vec3 {
    if !Body::of(node).is_some_and(|body| body.is_simulated()) {
        return Vec3::zeros();
    }
    let flat = || Some(Vec3::z() * node.cast::<dim2::rigidbody::RigidBody>()?.ang_vel());
    node.cast::<rigidbody::RigidBody>().map(|body| body.ang_vel()).or_else(flat).unwrap_or_default()
}

/// The space of a body or collider.
pub fn physics_space(node: &Node) -> Option<Space> {
    Body::of(node).map(|body| body.space).or_else(|| Some(ColliderNode::of(node)?.shape.space()))
}

/// Stops physics from bending a rocket's path, and the rocket from pushing anything.
pub fn make_self_propelled(node: &mut Node) {
    on_either!(node, cast_mut::<rigidbody::RigidBody>, |body| {
        body.set_gravity_scale(0.0);
        body.set_lin_damping(0.0);
        body.set_ang_damping(0.0);
        body.enable_ccd(false);
        body.set_can_sleep(false);
    });
    on_either!(node, cast_mut::<collider::Collider>, |collider| {
        collider.set_solver_groups(InteractionGroups::new(BitMask(0), BitMask(0)));
    });
}

/// Does nothing to a node that is not a body.
#[inline]
pub fn set_velocity(node: &mut Node, linear: Vec3, angular: Vec3) {
    if let Some(body) = node.cast_mut::<rigidbody::RigidBody>() {
        body.set_lin_vel(linear);
        if body.ang_vel() != angular {
            body.set_ang_vel(angular);
        }
    } else if let Some(body) = node.cast_mut::<dim2::rigidbody::RigidBody>() {
        body.set_lin_vel(linear.xy());
        if body.ang_vel() != angular.z {
            body.set_ang_vel(angular.z);
        }
    }
}

pub fn apply_impulse(node: &mut Node, impulse: Vec3) {
    if let Some(body) = node.cast_mut::<rigidbody::RigidBody>() {
        body.apply_impulse(impulse);
    } else if let Some(body) = node.cast_mut::<dim2::rigidbody::RigidBody>() {
        body.apply_impulse(impulse.xy());
    }
    // An impulse alone does not wake a body.
    on_either!(node, cast_mut::<rigidbody::RigidBody>, |body| body.wake_up());
}

/// The length of the physics step in a tick of `real_dt`. A scene may have fixed another.
#[inline]
pub fn physics_seconds(graph: &Graph, space: Space, real_dt: f32) -> f32 {
    let fixed = match space {
        Space::ThreeD => graph.physics.integration_parameters.dt,
        Space::TwoD => graph.physics2d.integration_parameters.dt,
    };
    fixed.unwrap_or(real_dt)
}

/// Whether a body that is `offset` from where it should be has only coasted there, as it does while
/// the engine holds scripts back and lets physics run.
pub fn has_coasted(offset: Vec3, velocity: Vec3) -> bool {
    velocity != Vec3::zeros() && angle_between(offset, velocity) < 0.05
}

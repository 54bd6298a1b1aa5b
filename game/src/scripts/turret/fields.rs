//! The Turret script's fields and its public methods.

use crate::{
    api::commands::TurretCommand,
    scene::hinges::Hinges,
    scripts::{modifiers::modifier_methods, prelude::*},
    settings::{
        axes::{Axis, Dimension},
        modifier::{Modifier, Stat},
        side::{Kinds, Side},
        targeting::{Targeting, Traverse},
    },
    sim::{
        geometry::Space,
        modifiers::ModifierStack,
        rig::Rig,
        tracking::Tracker,
        turret::state::{TurretState, TurretStatus},
    },
};

settings! {
    /// Chooses a target, swings its hinges, and fires the weapons on or under its node.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40c")]
    #[visit(pre_visit_method = "read_old_layout")]
    pub struct Turret {
        /// It attacks targets whose surface is within this distance.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m")]
        pub range: f32 = 50.0,
        /// It leaves alone targets whose surface is nearer than this. It also leaves those that its
        /// rockets would reach before they are armed.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m")]
        pub min_range: f32 = 0.0,
        /// The node that turns left and right. With no hinges, this node turns and tilts.
        pub yaw_hinge: Handle<Node> = Handle::NONE,
        /// The node under the Yaw Hinge that tilts. With only a Yaw Hinge it does not tilt.
        pub pitch_hinge: Handle<Node> = Handle::NONE,
        /// The way it points in the editor, in this node's axes. Auto is +Z in 3D and +X in 2D.
        pub forward: Axis = Axis::Auto,
        /// 3D or 2D. Auto goes by the nodes around it, else by its rocket prefab or its scene.
        pub dimension: Dimension = Dimension::Auto,
        /// Changes to its numbers, its weapons' and their shots', after those of any Upgrades.
        pub modifiers: Vec<Modifier> = Vec::new(),
        /// Draws its status and its aim in the running game, to see why it does not fire.
        pub show_status: bool = false,
    }
    groups {
        /// How it chooses and when it fires.
        pub targeting: Targeting,
        /// How fast and how far it swings.
        pub traverse: Traverse,
        /// The kinds of target that it attacks.
        pub kinds: Kinds,
        /// Who its enemies are.
        pub side: Side,
    }
    state {
        pub(crate) state: TurretState,
        pub(crate) hinges: Hinges,
        /// Follows the yaw hinge's place.
        pub(crate) mount_tracker: Tracker,
        /// The node that the script last ran on. The engine does not point hidden handles at a copy, so
        /// in a copy this is the original.
        pub(crate) home: NodeHandle,
        #[visit(skip)]
        pub(super) cache: TurretCache,
    }
}

/// What is worked out again after loading, and from time to time.
#[derive(Debug, Default, Clone)]
pub(super) struct TurretCache {
    pub space: Option<Space>,
    pub shooter: NodeHandle,
    pub rig: Option<Rig>,
    /// The Forward, the space and the yaw hinge's scale that the rig was built for.
    pub rig_key: (Axis, Space, Vec3),
    /// All that reach it, as of its last step.
    pub modifiers: ModifierStack,
    pub is_stunned: bool,
    /// The range at the last review.
    pub reviewed_range: Option<f32>,
}

modifier_methods!(Turret);

impl Turret {
    /// Its Range with its modifiers, upgrades and auras, as of its last tick.
    pub fn modified_range(&self) -> f32 {
        self.cache.modifiers.apply(Stat::Range, *self.range)
    }

    /// What it is doing, or why it is not firing.
    pub fn status(&self) -> TurretStatus {
        self.state.status
    }

    /// The node that it is aiming at, if any.
    pub fn target(&self) -> Option<Handle<Node>> {
        Some(self.state.target.node).filter(|node| node.is_some())
    }

    /// How much of its Lock Time it has held its target for, from 0 to 1. 0 with no target.
    pub fn lock_progress(&self) -> f32 {
        let held = if self.state.target.is_set() { self.state.time_on_target } else { 0.0 };
        (held / self.targeting.lock_time.max(1e-6)).min(1.0)
    }

    /// Attacks a node, whatever its team, until that is gone or cloaked.
    pub fn attack(&mut self, node: Handle<Node>) {
        self.state.attack(node);
    }

    /// Aims and fires at a point until released, or if it is manned only aims. Call it on every tick for a
    /// point that moves, which is not led.
    pub fn aim_at(&mut self, point: Vector3<f32>) {
        self.state.aim_at(point, Vector3::zeros());
    }

    /// As [`aim_at`](Self::aim_at), and leads a point that moves on at a velocity.
    pub fn aim_at_moving(&mut self, point: Vector3<f32>, velocity: Vector3<f32>) {
        self.state.aim_at(point, velocity);
    }

    /// Hands it to a player until [`release`](Self::release). It chooses no targets, keeps its turn rates
    /// and arcs, and fires only on the trigger, at any range.
    ///
    /// ```
    /// # let mut turret = fyrox_homing::Turret::default();
    /// # let (crosshair, is_pressed) = (Default::default(), true);
    /// turret.take_control();
    /// turret.aim_at(crosshair);
    /// turret.set_trigger(is_pressed);
    /// ```
    pub fn take_control(&mut self) {
        self.state.take_control();
    }

    /// Whether a player has control.
    pub fn is_manned(&self) -> bool {
        self.state.gunner.is_some()
    }

    /// Takes control, and points the barrel along a direction in the world.
    pub fn aim_along(&mut self, direction: Vector3<f32>) {
        self.state.take_control().aim_along(direction);
    }

    /// Takes control, and keeps turning at these shares of its rates, from -1 to 1, as a stick gives them.
    /// In 2D, right is clockwise.
    pub fn swing(&mut self, right: f32, up: f32) {
        self.state.take_control().swing(right, up);
    }

    /// Fires every weapon for as long as `held` stays true, wherever the barrel points. True takes control.
    pub fn set_trigger(&mut self, held: bool) {
        if held || self.is_manned() {
            self.state.take_control().set_trigger(held);
        }
    }

    /// Ends an order or a player's control, and lets it choose its own targets again.
    pub fn release(&mut self) {
        self.state.release();
    }

    /// Keeps it aiming but not firing, or with `false` lets it fire again.
    pub fn hold_fire(&mut self, hold: bool) {
        self.state.is_holding_fire = hold;
    }

    pub(crate) fn obey(&mut self, command: TurretCommand) {
        match command {
            TurretCommand::Attack(node) => self.attack(node),
            TurretCommand::AimAt(point) => self.aim_at(point),
            TurretCommand::Release => self.release(),
            TurretCommand::AimAtMoving { point, velocity } => self.aim_at_moving(point, velocity),
            TurretCommand::TakeControl => self.take_control(),
            TurretCommand::AimAlong(direction) => self.aim_along(direction),
            TurretCommand::Swing { right, up } => self.swing(right, up),
            TurretCommand::Trigger(held) => self.set_trigger(held),
            TurretCommand::HoldFire(hold) => self.hold_fire(hold),
        }
    }
}

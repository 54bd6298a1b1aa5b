mod gunnery;
mod lookout;
mod rig;

pub(crate) use lookout::Lookout;
pub use lookout::{Preference, Targeting};
pub(crate) use rig::{Rest, Rig, Stance};

use super::{
    launcher::Launcher,
    prelude::*,
    side::{Kinds, Side},
    watch::Watch,
};
use crate::{
    messages::TurretCommand,
    sim::{
        aim::{Angles, Traverse},
        geometry::{Axis, Dimension, Space},
    },
    world::{
        index::Index, inherit::slots_of, physics::space_around, pose::is_under,
        tracking::MountTracker,
    },
};

/// What a turret is doing, or why it is not firing.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Visit, strum_macros::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum TurretStatus {
    /// No enemy is in range.
    #[default]
    NoTarget,
    /// It fired in this tick.
    Firing,
    /// It is swinging onto its target.
    Turning,
    /// It is waiting out its Lock Time.
    Locking,
    /// It is lined up, and waiting for its next shot, for a reload, or for room under the cap on
    /// rockets.
    Reloading,
    /// Its magazines are empty, and wait for the game to reload them.
    OutOfAmmo,
    /// It was ordered to hold fire.
    HoldingFire,
    /// What it was ordered to attack is beyond its range.
    OutOfRange,
    /// Its hinges cannot swing far enough.
    OutOfArc,
    /// Scenery is in the way.
    NoLineOfSight,
    /// A target of its own team is in the way.
    FriendInTheWay,
    /// The vehicle that carries it is in the way.
    HullInTheWay,
    /// Enough rockets are already on their way to every enemy that it could take.
    AllCovered,
    /// It has no launcher with a usable rocket prefab.
    Unarmed,
}

settings! {
    /// Chooses a target, swings its hinges, and fires the Launchers on or under its node.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40c")]
    pub struct Turret {
        /// It attacks targets that are within this distance.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
        pub range: f32 = 50.0,
        /// The node that turns left and right. With no hinges, this node turns and tilts.
        pub yaw_hinge: Handle<Node> = Handle::NONE,
        /// The node under the Yaw Hinge that tilts. With only a Yaw Hinge it does not tilt.
        pub pitch_hinge: Handle<Node> = Handle::NONE,
        /// The way it points in the editor, in this node's axes. Auto is +Z in 3D and +X in 2D.
        pub forward: Axis = Axis::Auto,
        /// 3D or 2D. Auto goes by the nodes around it, else by its rocket prefab or its scene.
        pub dimension: Dimension = Dimension::Auto,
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
        watch: Watch,
        /// The game chose what it watches.
        is_ordered: bool,
        is_holding_fire: bool,
        angles: Angles,
        rests: [Rest; 2],
        status: TurretStatus,
        /// Why the last search found nothing.
        idle_reason: TurretStatus,
        until_search: f32,
        /// Seconds for which it has had its target in its sights.
        locked: f32,
        idle: f32,
        choices: Vec<NodeHandle>,
        #[visit(skip)]
        cache: Cache,
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Hinge {
    Yaw,
    Pitch,
}

/// What is worked out again after loading, and from time to time.
#[derive(Debug, Default, Clone)]
struct Cache {
    /// Each with its slot among its node's scripts.
    launchers: Vec<(NodeHandle, usize)>,
    rig: Option<Rig>,
    /// What the rig was built from.
    rig_key: (Axis, Space, Vec3),
    space: Space,
    shooter: NodeHandle,
    until_review: f32,
    mount: MountTracker,
    ranking: Vec<(lookout::Score, NodeHandle)>,
}

impl Turret {
    /// What it is doing, or why it is not firing.
    pub fn status(&self) -> TurretStatus {
        self.status
    }

    /// The node that it is aiming at, if any.
    pub fn target(&self) -> Option<Handle<Node>> {
        Some(self.watch.node).filter(|node| node.is_some())
    }

    /// Attacks a node, whatever its team, until that is gone.
    pub fn attack(&mut self, node: Handle<Node>) {
        self.take(node);
        self.is_ordered = node.is_some();
    }

    /// Aims and fires at a point until released. Call it on every tick for a point that moves.
    pub fn aim_at(&mut self, point: Vector3<f32>) {
        self.watch.move_to(point);
        self.is_ordered |= self.watch.point.is_some();
    }

    /// Lets it choose its own targets again.
    pub fn release(&mut self) {
        if self.is_ordered {
            self.take(Handle::NONE);
        }
    }

    /// Keeps it aiming but not firing, or with `false` lets it fire again.
    pub fn hold_fire(&mut self, hold: bool) {
        self.is_holding_fire = hold;
    }

    pub(crate) fn working_space(&self) -> Space {
        self.cache.space
    }

    fn take(&mut self, target: NodeHandle) {
        if target != self.watch.node || self.watch.point.is_some() {
            (self.watch, self.locked) = (Watch::of_node(target), 0.0);
            if target.is_none() {
                (self.until_search, self.idle_reason) = (0.0, TurretStatus::NoTarget);
            }
        }
        self.is_ordered = false;
    }

    /// Adds the launchers on or under `node` to `found`, but not those of another turret.
    pub(crate) fn find_launchers(
        graph: &Graph,
        node: NodeHandle,
        found: &mut Vec<(NodeHandle, usize)>,
    ) {
        found.extend(slots_of::<Launcher>(&graph[node]).map(|slot| (node, slot)));
        for child in graph[node].children().iter().filter(|it| !graph[**it].has_script::<Self>()) {
            Self::find_launchers(graph, *child, found);
        }
    }

    /// The nodes that yaw and pitch. They are the same if one node does both.
    pub(crate) fn hinges(&self, graph: &Graph, own: NodeHandle) -> [NodeHandle; 2] {
        let alive = |hinge: NodeHandle| Some(hinge).filter(|it| graph.is_valid_handle(*it));
        match (alive(*self.yaw_hinge), alive(*self.pitch_hinge)) {
            (None, None) => [own; 2],
            (yaw, pitch) => [yaw.unwrap_or(own), pitch.unwrap_or_default()],
        }
    }

    /// What is wrong with the hinges, each with its remedy.
    pub(crate) fn hinge_faults(
        &self,
        graph: &Graph,
        own: NodeHandle,
    ) -> impl Iterator<Item = (Hinge, String)> {
        let is_dead = |hinge: NodeHandle| hinge.is_some() && !graph.is_valid_handle(hinge);
        let [yaw, pitch] = self.hinges(graph, own);
        let dead = |hinge, field| (hinge, problems::dead_handle(field));
        let astray =
            "Pitch Hinge is not under the Yaw Hinge, so it does not tilt. Move it there in the \
            World Viewer.";
        let faults = [
            is_dead(*self.yaw_hinge).then(|| dead(Hinge::Yaw, "Yaw Hinge")),
            is_dead(*self.pitch_hinge).then(|| dead(Hinge::Pitch, "Pitch Hinge")),
            (pitch.is_some() && !is_under(graph, pitch, yaw))
                .then(|| (Hinge::Pitch, astray.to_owned())),
        ];
        faults.into_iter().flatten()
    }

    pub(crate) fn space(
        &self,
        graph: &Graph,
        index: &Index,
        own: NodeHandle,
        of_ammo: Option<Space>,
    ) -> Space {
        let nearby = || space_around(graph, own).or(of_ammo).or(index.solids.usual_space());
        self.dimension.chosen().or_else(nearby).unwrap_or_default()
    }
}

impl Inherit for Turret {
    fn visit_handles(&mut self, visit: &mut dyn FnMut(&mut NodeHandle)) {
        visit(self.yaw_hinge.get_value_mut_silent());
        visit(self.pitch_hinge.get_value_mut_silent());
    }
}

impl ScriptTrait for Turret {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<TurretCommand>(ctx.handle);
        if let Some(stage) = stage::start(self, ctx) {
            self.side.enlist(&mut stage.world.index);
            // A copy of a running turret must not keep the original's launchers.
            self.cache = Cache::default();
            Self::find_launchers(&stage.scene.graph, stage.node, &mut self.cache.launchers);
            for place in &self.cache.launchers {
                gunnery::launcher_mut(&mut stage.scene.graph, *place).map(Launcher::hand_over);
            }
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(mut stage) = stage::survey(self, ctx) {
            stage.look_ahead();
            self.status = self.work(&mut stage);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref::<TurretCommand>() {
            Some(TurretCommand::Attack(node)) => self.attack(*node),
            Some(TurretCommand::AimAt(point)) => self.aim_at(*point),
            Some(TurretCommand::Release) => self.release(),
            Some(TurretCommand::HoldFire(hold)) => self.hold_fire(*hold),
            None => {}
        }
        Ok(())
    }
}

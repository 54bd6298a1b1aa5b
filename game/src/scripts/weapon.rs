//! What a script must offer for a turret to work it, in the game and in the editor's tools.
//!
//! To add a kind of weapon, follow the Beam, which is the smaller of the two:
//!
//! 1. Write its rules as a `step` in a new module of `sim`, as `sim/beam.rs` is written. Each
//!    [`Shot`] either launches a rocket prefab or strikes at once.
//! 2. Declare its script with `settings!` and a new UUID, as `beam/fields.rs` does, and implement
//!    `HomingScript` and `Inherit` for it there.
//! 3. Implement [`Weapon`] and [`WeaponScript`] as `beam/weapon.rs` does, and `ScriptTrait` as
//!    `beam/tick.rs` does. Its `on_start` must call [`WeaponScript::start`].
//! 4. List the script in `weapon_list.rs` and `registry.rs`, export it from `lib.rs`, list any new
//!    group or enum of settings in `inspector.rs`, and run the tests with `UPDATE_DOCS=1`.
//!
//! The turret, the preview and the coverage map then work it. Checks of its own fields go in
//! `game/tools/src/check`. The player's lock-on fires only a Launcher.

use super::{
    context::SceneContext,
    problems::WeaponProblem,
    rocket::prefab::{LaunchSettings, RocketPrefabInfo},
};
use crate::{
    scene::{
        hinges::MuzzleReader,
        physics::Body,
        pose::{ancestors, carried_velocity, world_matrix},
        space::{space_of, SpaceHints},
    },
    settings::{axes::Axis, side::Side},
    sim::{
        battlefield::Battlefield,
        geometry::{origin, Matrix, Space},
        node_map::NodeHandle,
        rig::MountedMuzzle,
        tracking::{MountMotion, MountTracker},
        weapon::{FireOrder, Shot, Weapon},
    },
};
use fyrox::{
    asset::manager::ResourceManager,
    graph::SceneGraph,
    scene::{graph::Graph, rigidbody::RigidBodyType},
};

/// Where a weapon's script is.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct WeaponSlot {
    /// The node that holds the script.
    pub node: NodeHandle,
    /// The script's index among that node's scripts.
    pub slot: usize,
}

/// The scene-facing half of a weapon. [`Weapon`] is the half that a turret's rules see.
pub trait WeaponScript: Weapon {
    /// What messages call the script.
    fn name(&self) -> &'static str;

    /// Gives the weapon its place and its seed, before its first tick.
    fn start(&mut self, place: WeaponSlot, node_seed: u64);

    /// Tells the weapon that a turret works it in this tick, so that it does not step itself.
    fn hand_over(&mut self);

    /// Repairs the settings and loads what the weapon fires. Returns any problems to log.
    fn prepare(&mut self, resources: Option<&ResourceManager>) -> Vec<WeaponProblem>;

    /// Whether the weapon has something to fire. A turret ignores one that has not.
    fn is_armed(&self) -> bool;

    /// Whether the game has told the weapon to fire, whatever a turret says.
    fn is_triggered(&self) -> bool;

    /// What the weapon's settings and ammunition say about 2D or 3D.
    fn space_hints(&self) -> SpaceHints;

    /// The node that the designer has named for shots to pass through, if any.
    fn chosen_shooter(&self) -> NodeHandle;

    /// Reads where the muzzles are. `forward` is the turret's. Returns any problem to log.
    fn read_muzzles(
        &mut self,
        reader: &MuzzleReader,
        forward: Axis,
        space: Space,
    ) -> Option<&'static str>;

    /// The muzzles as they were last read.
    fn muzzles(&self) -> &[MountedMuzzle];

    /// Runs the weapon's step in `sim`.
    fn step(&mut self, order: &FireOrder, field: &Battlefield, dt: f32) -> Vec<Shot>;

    /// The prefab that the shots of an order launch, if any, and what they pass on to it.
    fn ammunition<'a>(
        &'a self,
        _order: &FireOrder<'a>,
    ) -> Option<(&'a RocketPrefabInfo, LaunchSettings<'a>)> {
        None
    }

    /// Carries out shots in a running game: launches, damage, flashes and recoil.
    fn apply(&mut self, context: &mut SceneContext, order: &FireOrder, shots: &[Shot]);
}

/// The node that a weapon's shots pass through: the designer's choice, or else the highest moving
/// body or target that carries `mount`, which is the turret's node or the weapon's own.
pub fn find_shooter(
    graph: &Graph,
    field: &Battlefield,
    chosen: NodeHandle,
    mount: NodeHandle,
) -> NodeHandle {
    if graph.is_valid_handle(chosen) {
        return chosen;
    }
    let carriers = ancestors(graph, mount).filter(|(handle, node)| {
        let is_moving_body = Body::of(node).is_some_and(|body| body.kind != RigidBodyType::Static);
        is_moving_body || field.actors.get(*handle).is_some()
    });
    carriers.last().map_or(mount, |(handle, _)| handle)
}

/// How the running node is moving. A weapon with no turret calls this once a tick.
pub fn follow_mount(tracker: &mut MountTracker, context: &SceneContext) -> MountMotion {
    let (graph, node) = (context.graph(), context.node);
    let (latest, drawn) = (world_matrix(graph, node), graph[node].global_transform());
    tracker.follow(&latest, &drawn, carried_velocity(graph, node), context.field().clock)
}

/// Steps the weapon on the running node, which no turret works, and carries out its shots.
pub fn fire_alone(
    weapon: &mut dyn WeaponScript,
    context: &mut SceneContext,
    side: &Side,
    mount: MountMotion,
) {
    let (graph, field, node) = (context.graph(), context.field(), context.node);
    let order = FireOrder {
        shooter: find_shooter(graph, field, weapon.chosen_shooter(), node),
        side,
        space: space_of(graph, node, weapon.space_hints(), &field.colliders),
        mount_velocity: mount.velocity,
        pivot: origin(&mount.predict(world_matrix(graph, node))),
        turret: None,
    };
    let reader =
        MuzzleReader { graph, hinges: None, from_world: mount.predict(Matrix::identity()) };
    if let Some(problem) = weapon.read_muzzles(&reader, Axis::Auto, order.space) {
        context.warn(weapon.name(), node, problem);
    }
    let shots = weapon.step(&order, context.field(), context.dt);
    weapon.apply(context, &order, &shots);
}

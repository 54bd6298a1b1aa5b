//! What a script must offer for a turret to work it, in the game and in the editor's tools.
//!
//! To add a kind of weapon that launches rocket prefabs, such as a mortar or a mine layer:
//!
//! 1. Write its rules as a `step` in a new module of `sim`, as `sim/launcher/step.rs` is written.
//! 2. Declare its script with `settings!` and a new UUID, as `launcher/fields.rs` does, and implement
//!    `HomingScript` and `Inherit` for it there.
//! 3. Implement [`Weapon`] and [`WeaponScript`] as `launcher/weapon.rs` does, and `ScriptTrait` as
//!    `launcher/tick.rs` does. Its `on_start` must call [`WeaponScript::start`].
//! 4. List the script in `weapon_list.rs` and `registry.rs`, export it from `lib.rs`, list any new
//!    group or enum of settings in `inspector.rs`, and run the tests with `UPDATE_DOCS=1`.
//!
//! The turret, the preview and the coverage map then work it. The player's lock-on, the checks of
//! reach, muzzles and ammunition, and the gizmos of a weapon with no turret know only the Launcher:
//! search `lock_on.rs` and `game/tools` for that name.
//!
//! A weapon that hits at once, such as a beam, needs more, because every [`Shot`] is a launch, counts
//! towards the cap on rockets, and deals its damage through `rocket/aftermath.rs`.

use super::{
    context::SceneContext,
    problems::WeaponProblem,
    rocket::prefab::{LaunchSettings, RocketPrefabInfo},
};
use crate::{
    scene::{hinges::MuzzleReader, physics::Body, pose::ancestors, space::SpaceHints},
    settings::axes::Axis,
    sim::{
        battlefield::Battlefield,
        geometry::Space,
        node_map::NodeHandle,
        rig::MountedMuzzle,
        weapon::{FireOrder, Shot, Weapon},
    },
};
use fyrox::{
    asset::manager::ResourceManager,
    graph::SceneGraph,
    scene::{graph::Graph, rigidbody::RigidBodyType},
};

/// Where a weapon's script is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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

    /// The prefab that the shots of an order launch, and what they pass on to it.
    fn ammunition<'a>(
        &'a self,
        order: &FireOrder<'a>,
    ) -> Option<(&'a RocketPrefabInfo, LaunchSettings<'a>)>;

    /// Carries out shots in a running game: launches, flashes and recoil.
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

//! A scene in a real engine, with shorthand that reads the same in 2D and 3D.

use crate::*;
use fyrox::{
    asset::manager::ResourceManager,
    core::{futures::executor::block_on, log::Log},
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{graph::Graph, Scene},
    script::{ScriptMessagePayload, ScriptTrait},
};
use fyrox_homing::internal::{read_battle, SceneBattle};
use fyrox_homing_cli::headless::Headless;
use fyrox_homing_demo::{DemoPlugin, DemoScripts};
use std::path::PathBuf;

type Id = Handle<Node>;

/// How a world's rockets fly.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Way {
    Body,
    Bodiless,
    Batched,
}

impl Way {
    pub const ALL: [Self; 3] = [Self::Body, Self::Bodiless, Self::Batched];
}

fn each_of(ways: &[Way], test: impl Fn(&mut World)) {
    for space in [Space::ThreeD, Space::TwoD] {
        for way in ways {
            println!("in {space:?}, {way:?}");
            test(&mut World::new(space, *way));
        }
    }
}

/// Runs a test in 3D and 2D, with each kind of rocket.
pub fn each_way(test: impl Fn(&mut World)) {
    each_of(&Way::ALL, test);
}

/// Runs a test of a rocket's node in 3D and 2D, with and without a rigid body.
pub fn each_way_with_nodes(test: impl Fn(&mut World)) {
    each_of(&[Way::Body, Way::Bodiless], test);
}

/// Runs a test in 3D and 2D.
pub fn each_space(test: impl Fn(&mut World)) {
    for space in [Space::ThreeD, Space::TwoD] {
        println!("in {space:?}");
        test(&mut World::new(space, Way::Body));
    }
}

/// A batched rocket has no node in its events. Tests are given its handle as a target in that place,
/// so that one test serves every kind of rocket.
fn with_handles(mut event: EventKind) -> EventKind {
    let (node, id) = match &mut event {
        EventKind::Launched(it) => {
            it.carrier = it.carrier_id.unwrap_or_default().as_target();
            (&mut it.rocket, it.rocket_id)
        }
        EventKind::Locked { rocket, rocket_id, .. } => (rocket, *rocket_id),
        EventKind::Ended(it) => (&mut it.rocket, it.rocket_id),
        EventKind::Damaged(it) => (&mut it.rocket, it.rocket_id),
        _ => return event,
    };
    assert_eq!(*node, id.node());
    *node = id.as_target();
    event
}

pub struct World {
    pub headless: Headless,
    pub scene: Handle<Scene>,
    pub space: Space,
    pub way: Way,
    pub dt: f32,
    pub time: f64,
    /// Each with its time.
    pub events: Vec<(f32, EventKind)>,
    reader: EventReader,
    is_fresh: bool,
    pub(crate) log: LogLines,
    /// Last, so that it is dropped after the engine.
    _assets: LoadedAssets,
}

/// An engine's resource manager holds itself, and so never frees what it has loaded. Each prefab has a
/// skybox of some megabytes.
struct LoadedAssets(ResourceManager);

impl Drop for LoadedAssets {
    fn drop(&mut self) {
        let mut state = self.0.state();
        let mut count = usize::MAX;
        while state.len() < count {
            count = state.len();
            state.destroy_unused_resources();
        }
    }
}

impl World {
    pub fn new(space: Space, way: Way) -> Self {
        Self::with(space, way, None, HomingPlugin::default())
    }

    pub fn with(space: Space, way: Way, root: Option<PathBuf>, plugin: HomingPlugin) -> Self {
        Log::set_log_info(false);
        Log::enable_writing_to_stdout(false);
        let mut headless = Headless::new(root, plugin);
        headless.engine.add_plugin(DemoScripts);
        headless.engine.add_plugin(DemoPlugin::default());
        let scene = headless.start(Scene::new());
        let (events, reader) = Default::default();
        Self {
            _assets: LoadedAssets(headless.engine.resource_manager.clone()),
            headless,
            scene,
            space,
            way,
            dt: 1.0 / 60.0,
            time: 0.0,
            events,
            reader,
            is_fresh: true,
            log: LogLines::from_now(),
        }
    }

    pub fn has_body(&self) -> bool {
        self.way == Way::Body
    }

    /// An empty world of the same kind.
    pub fn another(&self) -> Self {
        Self::new(self.space, self.way)
    }

    /// An empty world of the same kind that can load the project's own assets.
    pub fn with_assets(&self) -> Self {
        Self::with(self.space, self.way, Some(project_root()), HomingPlugin::default())
    }

    /// Runs a scene of the project.
    pub fn open(path: &str) -> Self {
        let mut world = Self::new(Space::ThreeD, Way::Body).with_assets();
        let scene = world.headless.load(&project_root().join(path)).unwrap();
        world.switch_to(scene);
        world
    }

    pub fn switch_to(&mut self, scene: Scene) {
        self.headless.engine.scenes.remove(self.scene);
        self.scene = self.headless.start(scene);
    }

    pub fn request(&self, path: &str) -> ModelResource {
        let prefab = self.headless.resources().request::<Model>(path);
        let _ = block_on(prefab.clone());
        prefab
    }

    /// A starter prefab for this world's space, such as "turret".
    pub fn starter(&self, name: &str) -> ModelResource {
        let suffix = if self.space == Space::TwoD { "2d" } else { "3d" };
        self.request(&format!("data/homing/{name}_{suffix}.rgs"))
    }

    pub fn place(&mut self, prefab: &ModelResource, at: Vec3) -> Id {
        prefab.instantiate_at(
            &mut self.headless.engine.scenes[self.scene],
            at,
            Rotation::identity(),
        )
    }

    pub fn launch(&mut self, prefab: &ModelResource, how: &RocketLaunch) -> RocketId {
        launch(&mut self.headless.engine.scenes[self.scene], prefab, how).unwrap()
    }

    pub fn plugin_mut(&mut self) -> &mut HomingPlugin {
        self.headless.engine.plugins_mut().iter_mut().find_map(|it| it.cast_mut()).unwrap()
    }

    /// Does what the plugin does before a frame is rendered.
    pub fn prepare_frame(&mut self) {
        let mut plugin = std::mem::take(self.plugin_mut());
        plugin.prepare_frame(&mut self.headless.engine.scenes);
        *self.plugin_mut() = plugin;
    }

    /// What the next frame would show.
    pub fn frame(&mut self) -> internal::Frame {
        self.prepare_frame();
        let canvas = self.graph().linear_iter().find_map(|node| node.cast::<internal::Canvas>());
        canvas.map(|canvas| canvas.frame.clone()).unwrap_or_default()
    }

    pub fn set_time_scale(&mut self, scale: f32) {
        let scene = self.scene;
        self.plugin_mut().set_time_scale(scene, scale);
    }

    pub fn graph(&self) -> &Graph {
        &self.headless.engine.scenes[self.scene].graph
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.headless.engine.scenes[self.scene].graph
    }

    /// Leaves out the node that holds the scene's battle, and the meshes under it.
    pub fn node_count(&self) -> u32 {
        let is_kept =
            |node: &Node| ["Homing Upkeep", "Homing Copies", "Homing Voice"].contains(&node.name());
        self.graph().linear_iter().filter(|node| !is_kept(node)).count() as u32
    }

    /// Reads what the library keeps for the scene. The default if that is nothing yet.
    pub fn battle<R: Default>(&self, read: impl FnOnce(&SceneBattle) -> R) -> R {
        read_battle(self.graph(), read).unwrap_or_default()
    }

    /// The points of the trails of every kind of rocket.
    pub fn smoke(&self) -> impl Iterator<Item = Vec3> {
        self.battle(|battle| {
            battle
                .node_trails
                .points()
                .chain(battle.batch.visuals.trail_points())
                .collect::<Vec<_>>()
        })
        .into_iter()
    }

    pub fn find(&self, name: &str) -> Id {
        self.graph()
            .find_by_name_from_root(name)
            .unwrap_or_else(|| panic!("no node is named {name}"))
            .0
    }

    pub fn nodes_with<T: ScriptTrait>(&self) -> Vec<Id> {
        let holders = self.graph().pair_iter().filter(|(_, node)| node.has_script::<T>());
        holders.map(|(handle, _)| handle).collect()
    }

    pub fn script<T: ScriptTrait>(&mut self, node: Id) -> &mut T {
        self.graph_mut()[node].try_get_script_mut().unwrap()
    }

    pub fn attach(&mut self, node: Id, script: impl ScriptTrait) {
        self.graph_mut()[node].add_script(script);
    }

    /// Gives a rocket of any kind an order, by a message if it has a node.
    pub fn command(&mut self, rocket: Id, command: RocketCommand) {
        match RocketId::from(rocket) {
            id if id.is_batched() => _ = id.command(self.graph_mut(), command),
            _ => self.send(rocket, command),
        }
    }

    /// Gives a rocket of any kind an order before the next tick.
    pub fn order(&mut self, rocket: Id, command: RocketCommand) {
        assert!(RocketId::from(rocket).command(self.graph_mut(), command));
    }

    pub fn snapshot(&self, rocket: Id) -> RocketSnapshot {
        RocketId::from(rocket).snapshot(self.graph()).expect("the rocket is flying")
    }

    pub fn velocity(&self, rocket: Id) -> Vec3 {
        let now = self.snapshot(rocket);
        now.direction * now.speed + now.drift
    }

    pub fn send(&self, node: Id, message: impl ScriptMessagePayload) {
        let scenes = &self.headless.engine.script_processor.scripted_scenes;
        scenes
            .iter()
            .find(|it| it.handle == self.scene)
            .unwrap()
            .message_sender
            .send_to_target(node, message);
    }

    /// A level point. Ahead is the default forward, and aside is a quarter turn anticlockwise.
    pub fn at(&self, ahead: f32, aside: f32) -> Vec3 {
        match self.space {
            Space::ThreeD => Vec3::new(aside, 0.0, ahead),
            Space::TwoD => Vec3::new(ahead, aside, 0.0),
        }
    }

    pub fn toward(&self, degrees: f32) -> Vec3 {
        self.at(degrees.to_radians().cos(), degrees.to_radians().sin())
    }

    pub fn yaw(&self, degrees: f32) -> Rotation {
        Rotation::from_scaled_axis(
            self.at(1.0, 0.0).cross(&self.at(0.0, 1.0)) * degrees.to_radians(),
        )
    }

    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.headless.engine.scenes[self.scene]
    }

    pub fn step(&mut self) {
        if std::mem::take(&mut self.is_fresh) {
            self.graph_mut().update_hierarchical_data();
        }
        self.headless.step(self.dt);
        let events =
            self.headless.plugin().events(&mut self.reader).filter(|it| it.scene == self.scene);
        self.events
            .extend(events.map(|event| (self.time as f32 + event.delay, with_handles(event.kind))));
        self.time += f64::from(self.dt);
    }

    pub fn run(&mut self, seconds: f32) {
        self.run_watching(seconds, |_| {});
    }

    pub fn run_watching(&mut self, seconds: f32, mut after_each_tick: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / self.dt).round() as u32 {
            self.step();
            after_each_tick(self);
        }
    }

    /// Where a rocket is drawn and the way it points, on each tick until it ends or time is up.
    pub fn trace(&mut self, rocket: Id, seconds: f32) -> Vec<[Vec3; 2]> {
        let mut rows = Vec::new();
        for _ in 0..(seconds / self.dt).round() as u32 {
            self.step();
            match tools::inspect::drawn_rocket(self.graph(), rocket.into()) {
                Some(row) => rows.push(row),
                None => break,
            }
        }
        rows
    }

    pub fn drawn(&self, node: Id) -> Vec3 {
        self.drawn_if_batched(node)
            .map_or_else(|| self.graph()[node].global_position(), |[at, _]| at)
    }

    fn drawn_if_batched(&self, rocket: Id) -> Option<[Vec3; 2]> {
        let id = Some(RocketId::from(rocket)).filter(|it| it.is_batched())?;
        tools::inspect::drawn_rocket(self.graph(), id)
    }

    /// The way a node is drawn pointing.
    pub fn pointing(&self, node: Id) -> Vec3 {
        if let Some([_, heading]) = self.drawn_if_batched(node) {
            return heading;
        }
        self.graph()[node].global_transform().transform_vector(&self.at(1.0, 0.0)).normalize()
    }
}

//! The real engine with no window, stepped by hand.

use crate::{assets::ReadOnlyAssets, error::BadInput, unknown_scripts::register_stand_ins};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        futures::FutureExt,
        pool::Handle,
        reflect::ResolvePath,
        task::TaskPool,
        visitor::{Visit, Visitor},
    },
    engine::{ApplicationLoopController, Engine, EngineInitParams, SerializationContext},
    graph::SceneGraph,
    scene::{
        base::{Base, ScriptRecord},
        graph::Graph,
        Scene, SceneLoader,
    },
};
use fyrox_homing::HomingPlugin;
use std::{
    any::Any,
    cell::Cell,
    fs,
    io::Read,
    panic::{catch_unwind, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
    time::{Duration, Instant},
};

const MAX_SCENE_BYTES: u64 = 1 << 30;
/// Two prefabs that hold each other never finish loading.
const LOAD_TIMEOUT: Duration = Duration::from_secs(30);

/// Adds a game's own plugins to a new engine.
pub type AddPlugins<'a> = &'a dyn Fn(&mut Engine);

/// An engine that has no window and never writes to the project.
pub struct Headless {
    /// The engine.
    pub engine: Engine,
}

impl Headless {
    /// An engine with the library's scripts, which reads assets from `root`'s data folder.
    pub fn new(root: Option<PathBuf>, plugin: HomingPlugin) -> Self {
        let mut headless = Self::without_plugins(root);
        headless.engine.add_plugin(plugin);
        headless
    }

    /// An engine with a game's scripts and the library's. A game that adds a `HomingPlugin` of its
    /// own keeps that plugin's settings and guidance laws.
    pub fn for_game(root: Option<PathBuf>, add_plugins: AddPlugins) -> Self {
        let mut headless = Self::without_plugins(root);
        add_plugins(&mut headless.engine);
        if headless.find_plugin().is_none() {
            headless.engine.add_plugin(HomingPlugin::default());
        }
        headless
    }

    /// An engine that knows no scripts.
    pub fn without_plugins(root: Option<PathBuf>) -> Self {
        static TASKS: LazyLock<Arc<TaskPool>> = LazyLock::new(|| Arc::new(TaskPool::new()));
        let serialization_context = Arc::new(SerializationContext::new());
        let assets = ReadOnlyAssets { root, serialization_context: serialization_context.clone() };
        let engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context,
            widget_constructors: Default::default(),
            dyn_type_constructors: Default::default(),
            resource_manager: ResourceManager::new(Arc::new(assets), TASKS.clone()),
            task_pool: TASKS.clone(),
        });
        Self { engine: engine.expect("an engine with no window has nothing that can fail") }
    }

    /// The library's plugin.
    pub fn plugin(&self) -> &HomingPlugin {
        self.find_plugin().expect("the engine was made with a HomingPlugin")
    }

    fn find_plugin(&self) -> Option<&HomingPlugin> {
        self.engine.plugins().iter().find_map(|plugin| (&**plugin as &dyn Any).downcast_ref())
    }

    /// The library's plugin, to change.
    pub fn plugin_mut(&mut self) -> &mut HomingPlugin {
        let mut plugins = self.engine.plugins_mut().iter_mut();
        plugins
            .find_map(|plugin| (&mut **plugin as &mut dyn Any).downcast_mut())
            .expect("the engine was made with a HomingPlugin")
    }

    /// The resource manager, with the data folder scanned.
    pub fn resources(&self) -> &ResourceManager {
        let resources = &self.engine.resource_manager;
        if !resources.registry_is_loaded() {
            resources.update_or_load_registry();
        }
        resources
    }

    /// Reads a scene or prefab, with everything that it uses.
    pub fn load(&self, file: &Path) -> Result<Scene, BadInput> {
        self.load_bytes(&read_scene_file(file)?).map_err(|problem| BadInput::new(file, problem))
    }

    /// Reads a scene from the bytes of its file.
    pub fn load_bytes(&self, bytes: &[u8]) -> Result<Scene, String> {
        let damaged = |cause: &str| {
            format!("it is cut short, damaged or not a scene ({cause}). Restore it, or save it again from the editor.")
        };
        let load = || {
            register_stand_ins(bytes, &self.engine.serialization_context);
            let mut visitor =
                Visitor::load_from_memory(bytes).map_err(|error| damaged(&error.to_string()))?;
            let loader = SceneLoader::load(
                "Scene",
                self.engine.serialization_context.clone(),
                self.engine.dyn_type_constructors.clone(),
                self.resources().clone(),
                &mut visitor,
                None,
            );
            let loader = loader.map_err(|error| damaged(&error.to_string()))?;
            // `finish` would never return if the nodes formed a loop, and the loader hides its
            // scene until then. So the graph is read a second time, to be checked first.
            let mut unresolved = Graph::default();
            let read = visitor
                .enter_region("Scene")
                .and_then(|mut region| unresolved.visit("Graph", &mut region));
            let fits = read.is_ok() && is_a_tree(&unresolved);
            unresolved.linear_iter_mut().for_each(|node| drop_scripts(node));
            if !fits {
                return Err(damaged("its nodes do not fit together"));
            }
            let mut loading = Box::pin(loader.finish());
            let started = Instant::now();
            while started.elapsed() < LOAD_TIMEOUT {
                match loading.as_mut().now_or_never() {
                    Some(scene) => return Ok(scene),
                    None => std::thread::sleep(Duration::from_millis(1)),
                }
            }
            Err("its prefabs never finished loading. Look for two that hold each other, or a damaged one.".to_owned())
        };
        // The engine panics on some kinds of damage.
        catch_unwind(AssertUnwindSafe(load))
            .unwrap_or_else(|_| Err(damaged("its nodes do not fit together")))
    }

    /// Adds a scene, whose scripts start on the next step.
    pub fn start(&mut self, mut scene: Scene) -> Handle<Scene> {
        scene.graph.update_hierarchical_data();
        let handle = self.engine.scenes.add(scene);
        // The engine holds scripts back, but not physics, for as long as anything is loading.
        let started = Instant::now();
        while self.engine.resource_manager.state().count_pending_resources() > 0
            && started.elapsed() < LOAD_TIMEOUT
        {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.engine.register_scripted_scene(handle);
        handle
    }

    /// Runs one tick.
    pub fn step(&mut self, dt: f32) {
        // The engine calls no plugin's `update` unless the executor runs it.
        if self.find_plugin().is_some() {
            let mut plugin = std::mem::take(self.plugin_mut());
            plugin.prepare_tick(&mut self.engine.scenes);
            *self.plugin_mut() = plugin;
        }
        let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
        self.engine.update(dt, controller, &mut 0.0, Default::default());
    }
}

/// The engine warns of each script that is dropped with a node which has never been in a running graph.
fn drop_scripts(node: &mut Base) {
    node.get_resolve_path_mut::<Vec<ScriptRecord>>("scripts", &mut |scripts| {
        scripts.into_iter().for_each(Vec::clear)
    });
}

/// Whether there is a root, each child knows its parent, and no node is its own ancestor.
fn is_a_tree(graph: &Graph) -> bool {
    let parent = |node: &Handle<_>| Some(graph.try_get_node(*node).ok()?.parent());
    let max = graph.node_count() as usize;
    graph.is_valid_handle(graph.get_root())
        && graph.pair_iter().all(|(handle, node)| {
            node.children().iter().all(|child| parent(child) == Some(handle))
                && std::iter::successors(Some(handle), parent).nth(max + 1).is_none()
        })
}

/// The bytes of a file that starts as a scene does.
fn read_scene_file(file: &Path) -> Result<Vec<u8>, BadInput> {
    let bad = |problem: &str| BadInput::new(file, problem);
    let unreadable = |error: std::io::Error| bad(&format!("it cannot be read: {error}."));
    let mut opened = fs::File::open(file).map_err(unreadable)?;
    if opened.metadata().map_err(unreadable)?.len() > MAX_SCENE_BYTES {
        return Err(bad(
            "it is larger than 1 GB, the most that is allowed. Split it into prefabs.",
        ));
    }

    let mut bytes = Vec::new();
    opened.by_ref().take(4).read_to_end(&mut bytes).map_err(unreadable)?;
    match bytes.as_slice() {
        [] => Err(bad("it is empty. Restore it, or save it again from the editor.")),
        b"FTAX" | b"FBAF" => opened.take(MAX_SCENE_BYTES).read_to_end(&mut bytes).map(|_| bytes).map_err(unreadable),
        [0xef, 0xbb, 0xbf, ..] => Err(bad(
            "it starts with a byte-order mark, which Fyrox cannot read. Save it as UTF-8 without one.",
        )),
        _ => Err(bad("it is not a Fyrox scene. Give a .rgs file that the editor saved.")),
    }
}

//! Under hot reload the game's library has its own copy of this crate. A script or a closure that the
//! game's code makes points into that library, and the engine unloads it after rebuilding only the
//! scripts that the game itself has registered.
//!
//! So the game's plugin is wrapped. Just before a reload, the wrapper drops the game's closures and
//! lists this crate's scripts as the game's, which makes the engine save and rebuild them too.
//!
//! The engine also misses the scripts of a node that is removed late in a tick, which wait in a queue
//! for the next one. So the wrapper holds a reload back until a [`Lull`].

use fyrox::{
    core::parking_lot::Mutex,
    engine::SerializationContext,
    graph::SceneGraph,
    plugin::{DynamicPlugin, Plugin, PluginContainer},
    scene::graph::{event::GraphEvent, Graph},
    script::constructor::ScriptConstructorContainer,
};
use std::{
    fmt,
    sync::{
        mpsc::{channel, Receiver, Sender},
        Arc,
    },
};

/// A game that removes nodes late in every tick must still be able to reload.
const MAX_TICKS_WAITED: u32 = 120;

/// A tick in which no node is removed after the scripts have been updated.
#[derive(Default)]
pub struct Lull(Mutex<Option<Wait>>);

struct Wait {
    ticks: u32,
    sender: Sender<GraphEvent>,
    late_events: Receiver<GraphEvent>,
}

impl Lull {
    /// Whether a reload waits. Battles pause meanwhile, so that no rocket ends.
    pub fn is_awaited(&self) -> bool {
        self.0.lock().is_some()
    }

    /// Call at the end of a scene's tick. While a reload waits, no node's Lifetime runs out.
    pub fn watch(&self, graph: &mut Graph, dt: f32) {
        let Some(wait) = &*self.0.lock() else {
            return;
        };
        graph.event_broadcaster.subscribe(wait.sender.clone());
        for node in graph.linear_iter_mut() {
            if node.lifetime().is_some_and(|seconds| seconds <= dt) {
                node.set_lifetime(Some(2.0 * dt));
            }
        }
    }

    /// Call after each tick while a reload waits.
    fn has_come(&self) -> bool {
        let mut wait = self.0.lock();
        let mut ticks = 0;
        if let Some(last) = wait.take() {
            let is_removal = |event| matches!(event, GraphEvent::Removed(_));
            if !last.late_events.try_iter().any(is_removal) || last.ticks >= MAX_TICKS_WAITED {
                return true;
            }
            ticks = last.ticks + 1;
        }
        let (sender, late_events) = channel();
        *wait = Some(Wait { ticks, sender, late_events });
        false
    }
}

/// What to do around a reload. All of it must be the executor's code.
#[derive(Clone)]
pub struct ReloadGuard {
    pub context: Arc<SerializationContext>,
    pub lull: Arc<Lull>,
    pub drop_closures: Arc<dyn Fn() + Send + Sync>,
    pub register_scripts: fn(&ScriptConstructorContainer),
    /// [`wrap`], whose result has the vtable of whichever library runs it.
    pub wrap: fn(Box<dyn DynamicPlugin>, ReloadGuard) -> Box<dyn DynamicPlugin>,
}

impl fmt::Debug for ReloadGuard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("ReloadGuard")
    }
}

struct GuardedPlugin {
    plugin: Box<dyn DynamicPlugin>,
    guard: ReloadGuard,
}

pub fn wrap(plugin: Box<dyn DynamicPlugin>, guard: ReloadGuard) -> Box<dyn DynamicPlugin> {
    Box::new(GuardedPlugin { plugin, guard })
}

impl ReloadGuard {
    /// Wraps each plugin that can be reloaded. `stand_in` holds a plugin's place meanwhile.
    pub fn install(&self, plugins: &mut [PluginContainer], stand_in: fn() -> Box<dyn Plugin>) {
        for container in plugins {
            if matches!(container, PluginContainer::Static(_)) {
                continue;
            }
            if let PluginContainer::Dynamic(plugin) =
                std::mem::replace(container, PluginContainer::Static(stand_in()))
            {
                *container = PluginContainer::Dynamic((self.wrap)(plugin, self.clone()));
            }
        }
    }
}

impl DynamicPlugin for GuardedPlugin {
    fn prepare_to_reload(&mut self) {
        self.plugin.prepare_to_reload();
        (self.guard.drop_closures)();
        // The engine drops these constructors before it unloads the library that holds the name.
        let game = self.plugin.as_loaded_ref().assembly_name();
        for constructor in self.guard.context.script_constructors.map().values_mut() {
            if constructor.assembly_name == env!("CARGO_PKG_NAME") {
                constructor.assembly_name = game;
            }
        }
    }

    fn reload(
        &mut self,
        fill_and_register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        (self.guard.register_scripts)(&self.guard.context.script_constructors);
        self.plugin.reload(fill_and_register)
    }

    fn display_name(&self) -> String {
        self.plugin.display_name()
    }

    fn is_reload_needed_now(&self) -> bool {
        self.plugin.is_reload_needed_now() && self.guard.lull.has_come()
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        self.plugin.as_loaded_ref()
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        self.plugin.as_loaded_mut()
    }

    fn is_loaded(&self) -> bool {
        self.plugin.is_loaded()
    }
}

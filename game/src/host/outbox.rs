//! What a battle has to tell the game. It waits here until a script's hook, which alone can send
//! messages and reach the plugin, delivers it.

use crate::{
    api::{
        commands::RocketCommand,
        events::{Event, EventKind, EventLog},
        launch::LaunchRecord,
        messages::{Damage, Died, RocketEvent, Threat},
    },
    scripts::script::is_ours,
    sim::node_map::NodeHandle,
    workarounds::downward_message_panic::receivers,
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, Scene},
    script::{ScriptMessagePayload, ScriptMessageSender},
};

pub enum Notice {
    /// For the plugin's readers, and for the scripts of any launcher or rocket that it is about.
    Event {
        delay: f32,
        kind: EventKind,
    },
    Damage(NodeHandle, Damage),
    Died(NodeHandle, Died),
    Threat(NodeHandle, Threat),
    Ignited(NodeHandle),
    /// Removes a rocket's nodes once their scripts have heard all that comes before this.
    RemoveRocket(NodeHandle),
}

#[derive(Default)]
pub struct Outbox {
    pub notices: Vec<Notice>,
    pub warnings: Vec<String>,
    /// None unless the game records launches.
    pub launches: Option<Vec<LaunchRecord>>,
    /// For each kind of rocket, whether its cap has held back a shot.
    pub has_been_full: [bool; 2],
    /// How many `Damage` messages each node has yet to receive that only tell of damage already taken.
    pub echoes: FxHashMap<NodeHandle, u32>,
}

/// Whether a node has a script of the game's. A script that is running is out of its slot.
pub fn has_listeners(graph: &Graph, node: NodeHandle) -> bool {
    graph.try_get_node(node).is_ok_and(|node| {
        node.scripts().filter(|script| is_ours(script)).count() < node.script_count()
    })
}

struct Dispatcher<'a> {
    graph: &'a Graph,
    sender: &'a ScriptMessageSender,
}

impl Dispatcher<'_> {
    /// False if nothing there could hear it.
    fn send(&self, node: NodeHandle, message: impl ScriptMessagePayload) -> bool {
        let is_heard = has_listeners(self.graph, node);
        if is_heard {
            self.sender.send_to_target(node, message);
        }
        is_heard
    }

    fn send_down(&self, root: NodeHandle, message: impl ScriptMessagePayload + Copy) {
        // Walking a subtree allocates, and a rocket is often one node.
        match self.graph.try_get_node(root) {
            Ok(node) if node.children().is_empty() => {
                self.send(root, message);
            }
            Ok(_) => {
                for node in receivers(self.graph, root) {
                    self.send(node, message);
                }
            }
            Err(_) => {}
        }
    }

    fn send_news_of(&self, kind: EventKind) {
        match kind {
            EventKind::Locked { rocket, target, .. } => {
                self.send_down(rocket, RocketEvent::Locked(target))
            }
            EventKind::Ended(outcome) => {
                self.send_down(outcome.rocket, RocketEvent::Ended(outcome));
                self.send(outcome.launcher, outcome);
            }
            EventKind::OrderRefused { launcher, order } => {
                self.send(launcher, order);
            }
            _ => {}
        }
    }
}

impl Outbox {
    /// Sends the notices as script messages, and adds their events to the plugin's.
    pub fn deliver(
        &mut self,
        graph: &Graph,
        scene: Handle<Scene>,
        sender: &ScriptMessageSender,
        events: &mut EventLog,
    ) {
        let dispatcher = Dispatcher { graph, sender };
        for notice in self.notices.drain(..) {
            match notice {
                Notice::Event { delay, kind } => {
                    events.push(Event { scene, delay, kind });
                    dispatcher.send_news_of(kind);
                }
                Notice::Damage(node, damage) => {
                    if dispatcher.send(node, damage) {
                        *self.echoes.entry(node).or_default() += 1;
                    }
                }
                Notice::Died(node, died) => {
                    dispatcher.send(node, died);
                }
                Notice::Threat(target, threat) => dispatcher.send_down(target, threat),
                Notice::Ignited(rocket) => dispatcher.send_down(rocket, RocketEvent::Ignited),
                Notice::RemoveRocket(rocket) => {
                    sender.send_to_target(rocket, RocketCommand::Remove)
                }
            }
        }
    }

    /// Whether a message that a node has received is the library's own news of damage. A game may also
    /// pass such a message on, which then hurts.
    pub fn take_echo(&mut self, node: NodeHandle, damage: &Damage) -> bool {
        let waiting = self.echoes.get_mut(&node).filter(|count| damage.is_dealt && **count > 0);
        waiting.map(|count| *count -= 1).is_some()
    }
}

//! Stand-ins for scripts that no plugin has registered.
//!
//! On loading, the engine silently drops an unknown script and every later script on the same node.
//! A stand-in takes the unknown script's slot and does nothing, so the later scripts survive.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, uuid::Uuid, visitor::prelude::*},
    engine::SerializationContext,
    graph::SceneGraph,
    scene::graph::Graph,
    script::{constructor::ScriptConstructor, Script, ScriptTrait},
};
use fyrox_homing::internal::scripts_in_file;
use fyrox_homing_tools::check::{Code, Finding};

#[derive(Debug, Clone, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b2a7c9d4-5e18-4f63-8a0b-6c3d9e1f7a02")]
struct StandIn {
    /// The type of the script that this replaces.
    #[reflect(hidden)]
    script_id: Uuid,
}

impl Visit for StandIn {
    /// Skips the unknown script's data, whatever its shape.
    fn visit(&mut self, _: &str, _: &mut Visitor) -> VisitResult {
        Ok(())
    }
}

impl ScriptTrait for StandIn {}

/// Registers a stand-in for each unknown script in a scene's file. Call this before loading the file.
pub fn register_stand_ins(file: &[u8], context: &SerializationContext) {
    for script_id in scripts_in_file(file).into_iter().map(|script| script.id) {
        context.script_constructors.map().entry(script_id).or_insert_with(|| ScriptConstructor {
            constructor: Box::new(move || Script::new(StandIn { script_id })),
            name: "Unknown script".to_owned(),
            source_path: StandIn::source_path(),
            assembly_name: StandIn::type_assembly_name(),
        });
    }
}

/// What is said about an unknown script.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum UnknownScripts {
    /// An error, whose remedy names `--ignore-unknown-scripts`.
    #[default]
    Report,
    /// A note, because that flag was given.
    Ignore,
    /// A warning that the game about to be played drops the script. Playing has no such flag.
    WarnPlayer,
}

impl UnknownScripts {
    /// Whether `finding` is only a note, and so counts as neither an error nor advice.
    pub fn is_note(self, finding: &Finding) -> bool {
        self == Self::Ignore && finding.code == Code::UnregisteredScript
    }

    /// A finding for each stand-in in a scene.
    pub(crate) fn findings(self, graph: &Graph) -> Vec<Finding> {
        let consequence = match self {
            Self::Report => {
                "so it does not run here, and a game that lacks it drops it and any script after \
                 it. If it is your game's own, run this command from your game's executor, or \
                 pass --ignore-unknown-scripts. Otherwise remove it."
            }
            Self::Ignore => "so it does not run here.",
            Self::WarnPlayer => {
                "so the engine drops it and any after it. Add the plugin that registers it."
            }
        };
        let mut findings = Vec::new();
        for (handle, node) in graph.pair_iter() {
            for StandIn { script_id } in node.try_get_scripts::<StandIn>() {
                let name = node.name();
                findings.push(Finding {
                    code: Code::UnregisteredScript,
                    node: handle,
                    node_name: name.to_owned(),
                    message: format!(
                        "Node \"{name}\": its script {script_id} is not registered, {consequence}"
                    ),
                    fix: None,
                    other_fix: None,
                });
            }
        }
        findings
    }
}

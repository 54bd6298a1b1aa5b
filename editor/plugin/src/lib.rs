//! Fyrox editor tools for `fyrox-homing`: an inspector for its scripts, gizmos, a flight preview, a
//! coverage map, a tuner, a checker and ready-made turrets. The panel is at **Utils > Homing**.
//!
//! ```no_run
//! let mut editor = fyroxed_base::Editor::new(None);
//! fyrox_homing_editor::add_to(&mut editor);
//! ```

mod action;
mod analysis;
mod backup;
mod commands;
mod dummy;
mod frame_clock;
mod handle_drag;
mod inspector;
mod live_view;
mod open_scene;
mod own_prefab;
mod panel;
mod plugin;
mod starter;
mod tuner;
mod viewport;
mod widgets;
mod workarounds;

pub use starter::{install_starter_prefabs, Installed};

/// For tests, which drive the tools with no window.
#[doc(hidden)]
pub mod driver {
    pub use crate::{
        action::{Action, CoverageScope, GoalKind, Number, Page},
        analysis::{SceneAnalysis, ToolOptions},
        plugin::HomingTools,
    };
}

/// Adds the scripts, their inspectors and the tools. A second call does nothing.
pub fn add_to(editor: &mut fyroxed_base::Editor) {
    if editor.plugins.try_get::<plugin::HomingTools>().is_none() {
        editor.add_game_plugin(fyrox_homing::HomingPlugin::default());
        let tools = plugin::HomingTools::new(editor);
        editor.add_editor_plugin(tools);
    }
}

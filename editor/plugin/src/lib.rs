//! Fyrox editor tools for `fyrox-homing`: an inspector for its scripts, gizmos, a flight preview, a
//! coverage map, a tuner, a checker, a play test with a flight recorder, and ready-made turrets. The panel is at **Utils > Homing**.
//!
//! ```no_run
//! let mut editor = fyroxed_base::Editor::new(None);
//! fyrox_homing_editor::add_to(&mut editor);
//! ```

mod action;
mod analysis;
mod backup;
mod commands;
mod create;
mod dummy;
mod frame_clock;
mod handle_drag;
mod inspector;
mod live_view;
mod open_scene;
mod own_prefab;
mod panel;
mod play_test;
mod plugin;
mod route_edit;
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

/// Gives the Play page the game's plugins, for scripts that reach theirs or a `HomingPlugin` with settings. As under
/// `simulate`, their `init` and `update` are not called.
///
/// ```no_run
/// # use fyrox_homing::HomingPlugin as Game;
/// # let mut editor = fyroxed_base::Editor::new(None);
/// fyrox_homing_editor::play_with(&mut editor, |engine| engine.add_plugin(Game::default()));
/// ```
pub fn play_with(
    editor: &mut fyroxed_base::Editor,
    add_plugins: impl Fn(&mut fyrox::engine::Engine) + Send + Sync + 'static,
) {
    add_to(editor);
    editor.plugins.get_mut::<plugin::HomingTools>().add_plugins =
        Some(std::sync::Arc::new(add_plugins));
}

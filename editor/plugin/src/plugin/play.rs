//! Does what the designer asks for on the Play page.

use super::HomingTools;
use crate::action::Action;
use fyrox::core::visitor::Visitor;
use fyrox_homing::internal::recording::{Recording, RECORDING_VARIABLE};
use fyrox_homing_tools::replay::MarkKind;
use fyroxed_base::{scene::GameScene, Editor};
use std::{env, path::Path};

/// In the project's folder, outside `data`, so that it is never packaged.
const GAME_RECORDING: &str = "homing.recording";

impl HomingTools {
    pub(super) fn perform_play(
        &mut self,
        action: Action,
        editor: &mut Editor,
    ) -> Result<String, String> {
        let test = &mut self.play_test;
        match action {
            Action::RunLevel => {
                let controller = &editor.scenes.current_scene_entry_ref().controller;
                let scene = controller
                    .downcast_ref::<GameScene>()
                    .ok_or("Open or create a scene first.")?;
                let mut visitor = Visitor::new();
                let saved =
                    scene.make_purified_scene(&mut editor.engine).save("Scene", &mut visitor);
                let bytes = saved.and_then(|()| visitor.save_binary_to_vec());
                let bytes =
                    bytes.map_err(|error| format!("The level cannot be copied: {error}"))?;
                test.start(
                    bytes,
                    editor.engine.serialization_context.clone(),
                    self.add_plugins.clone(),
                );
            }
            Action::CancelRun => test.cancel(),
            Action::PlayRecording => {
                let [start, end] = test.replay.as_ref().ok_or("Run the level first.")?.span();
                test.is_playing = !test.is_playing;
                if test.time >= end {
                    test.time = start;
                }
            }
            Action::Explain(id) => test.picked = id,
            // The game that the editor starts has the editor's environment.
            Action::RecordGame if env::var_os(RECORDING_VARIABLE).is_some() => {
                env::remove_var(RECORDING_VARIABLE)
            }
            Action::RecordGame => {
                env::set_var(
                    RECORDING_VARIABLE,
                    std::path::absolute(GAME_RECORDING).map_err(|error| error.to_string())?,
                );
                return Ok(
                    "Start the game from the editor. Then press Last game to see its last minute."
                        .into(),
                );
            }
            Action::OpenGameRecording => {
                let file = env::var_os(RECORDING_VARIABLE).unwrap_or(GAME_RECORDING.into());
                self.open_recording(file.as_ref());
            }
            Action::ChooseRecording => {
                self.panel.play.ask_for_file(editor.engine.user_interfaces.first())
            }
            _ => {}
        }
        Ok(String::new())
    }

    /// Shows a recording's file on the Play page, or else what is wrong with it.
    pub fn open_recording(&mut self, file: &Path) {
        match Recording::load(file) {
            Ok(recording) => {
                self.play_test.report = None;
                self.play_test.show(recording);
            }
            Err(problem) => self.play_test.problem = problem,
        }
        self.replay_shown = None;
    }

    /// Picks the recorded turret that stands where the selected one does.
    pub(super) fn explain_selected_turret(&mut self) {
        let Some(turret) = self.analysis.turret else {
            return;
        };
        let mut marks =
            self.analysis.replay.marks.iter().filter(|mark| mark.kind == MarkKind::Turret);
        if let Some(mark) = marks.find(|mark| (mark.position - turret.position).norm() < 0.01) {
            self.play_test.picked = mark.id;
        }
    }

    /// Returns whether what is drawn of the recording has changed.
    pub(super) fn update_play_test(
        &mut self,
        seconds: f32,
        is_new: bool,
        is_in_view: bool,
    ) -> bool {
        let test = &mut self.play_test;
        test.update(seconds);
        let replay = test.replay.as_ref().filter(|_| is_in_view);
        let wanted = replay.map(|_| (test.time, test.picked));
        if std::mem::replace(&mut self.replay_shown, wanted) == wanted && !is_new {
            return false;
        }
        self.analysis.replay =
            replay.map(|replay| replay.view(test.time, test.picked)).unwrap_or_default();
        true
    }
}

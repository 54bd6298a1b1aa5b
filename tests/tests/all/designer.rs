//! Works the real editor with no window, a step at a time.

use fyrox::engine::ApplicationLoopController;
use fyrox_homing_editor::driver::{Action, HomingTools};
use fyroxed_base::{plugin::EditorPlugin, scene::GameScene, Editor, Message, StartupData};
use std::process::Command;
use tests::{tools::check::Code, *};

pub type Step = fn(&mut Editor);

/// Runs each step once the editor has settled after the one before.
struct Designer {
    steps: std::iter::Enumerate<std::slice::Iter<'static, Step>>,
    wait: u32,
}

impl EditorPlugin for Designer {
    fn on_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        let is_settled = editor.loading_scenes.lock().is_empty() && !tools(editor).is_busy();
        self.wait = if is_settled { self.wait + 1 } else { 0 };
        if self.wait >= 14 {
            self.wait = 0;
            match self.steps.next() {
                Some((number, step)) => {
                    println!("\nstep {number}");
                    step(editor)
                }
                None => controller.exit(),
            }
        }
    }
}

pub fn tools(editor: &mut Editor) -> &mut HomingTools {
    editor.plugins.get_mut()
}

pub fn act(editor: &mut Editor, action: Action) {
    tools(editor).actions.push(action);
}

pub fn view(editor: &Editor) -> &GameScene {
    editor.scenes.current_scene_controller_ref().downcast_ref().unwrap()
}

pub fn node<'a>(editor: &'a mut Editor, name: &str) -> Option<&'a mut Node> {
    let scene = view(editor).scene;
    editor.engine.scenes[scene].graph.linear_iter_mut().find(|it| it.name() == name)
}

pub fn codes(editor: &mut Editor) -> Vec<Code> {
    tools(editor).analysis.findings.iter().map(|it| it.code).collect()
}

pub fn undo(editor: &mut Editor) {
    editor.message_sender.send(Message::UndoCurrentSceneCommand);
}

pub fn save(editor: &mut Editor) {
    editor.message_sender.send(Message::SaveScene {
        id: editor.scenes.current_scene_entry_ref().id,
        path: "data/level.rgs".into(),
    });
}

pub fn space() -> Space {
    if std::env::var(IN_EDITOR).unwrap() == "TwoD" {
        Space::TwoD
    } else {
        Space::ThreeD
    }
}

const IN_EDITOR: &str = "HOMING_TEST_EDITOR_SPACE";

/// The editor works in the process's own folder, so a test runs itself again in a project. This
/// returns true in that second process, once it has taken its steps.
pub fn has_run_in_editor(steps: &'static [Step]) -> bool {
    if std::env::var_os(IN_EDITOR).is_none() {
        return false;
    }
    let startup = StartupData {
        working_directory: ".".into(),
        scenes: vec!["data/level.rgs".into()],
        named_objects: false,
    };
    let mut editor = Editor::new(Some(startup));
    fyrox_homing_editor::add_to(&mut editor);
    fyrox_homing_editor::add_to(&mut editor);
    editor.add_editor_plugin(Designer { steps: steps.iter().enumerate(), wait: 0 });
    editor.run_headless();
    true
}

/// Starts that second process on data/level.rgs, and checks that it took all its steps.
pub fn run_again_in_editor(project: &Project, space: Space, steps: &[Step]) {
    let test = std::thread::current().name().unwrap().to_owned();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args([&test, "--exact", "--nocapture"])
        .env(IN_EDITOR, format!("{space:?}"))
        .current_dir(project.root());
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let said: Vec<_> = said.lines().filter(|it| !it.starts_with("[INFO]")).collect();
    assert!(
        output.status.success() && said.contains(&format!("step {}", steps.len() - 1).as_str()),
        "{}",
        said.join("\n")
    );
}

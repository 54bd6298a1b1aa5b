//! The inspector and the tools, in the real editor with no window.

use fyrox::{
    engine::ApplicationLoopController,
    gui::{
        inspector::{InspectorContext, InspectorContextArgs},
        text::Text,
        UserInterface,
    },
    plugin::Plugin,
    script::Script,
};
use fyrox_homing_editor::driver::{Action, CoverageScope, HomingTools};
use fyroxed_base::{
    plugin::EditorPlugin,
    plugins::inspector::{editors::make_property_editors_container, EditorEnvironment},
    scene::{commands::make_delete_selection_command, GameScene},
    Editor, Message, StartupData,
};
use std::{process::Command, sync::Arc};
use strum::VariantNames;
use tests::{fields::*, tools::check::Code, *};

/// What the inspector says in place of a property editor.
fn complaints(script: &Script, has_our_editors: bool) -> Vec<String> {
    let engine = World::new(Space::ThreeD, Way::Body).headless.engine;
    let editors = Arc::new(make_property_editors_container(
        Default::default(),
        engine.resource_manager.clone(),
    ));
    for _ in 0..if has_our_editors { 2 } else { 0 } {
        HomingPlugin::default().register_property_editors(editors.clone());
    }
    let (icon_request_sender, _requests) = std::sync::mpsc::channel();
    let (sender, _messages) = std::sync::mpsc::channel();
    let environment = EditorEnvironment {
        resource_manager: engine.resource_manager.clone(),
        serialization_context: engine.serialization_context.clone(),
        dyn_type_constructors: engine.dyn_type_constructors.clone(),
        available_animations: Vec::new(),
        sender: fyroxed_base::message::MessageSender(sender),
        icon_request_sender,
        style: None,
    };
    let mut ui = UserInterface::new([800.0, 600.0].into());
    InspectorContext::from_object(InspectorContextArgs {
        object: script,
        ctx: &mut ui.build_ctx(),
        definition_container: editors,
        environment: Some(Arc::new(environment)),
        layer_index: 0,
        generate_property_string_values: false,
        filter: Default::default(),
        name_column_width: 150.0,
        base_path: String::new(),
        has_parent_object: false,
    });
    let texts = ui.nodes().iter().filter_map(|node| node.cast::<Text>()).map(Text::text);
    texts.filter(|text| text.contains("Is Missing") || text.contains("Unable to create")).collect()
}

#[test]
fn every_field_has_a_property_editor() {
    for (name, mut script) in scripts() {
        assert_eq!(complaints(&script, true), [""; 0], "{name}");
        for variant in 0..Preference::VARIANTS.len() {
            each_setting(&mut script, &mut |_, _, setting| {
                macro_rules! choose {
                    ($choice:ident) => {
                        assert!($choice::VARIANTS.len() <= Preference::VARIANTS.len());
                        set(
                            setting,
                            $choice::VARIANTS[variant % $choice::VARIANTS.len()]
                                .parse::<$choice>()
                                .unwrap(),
                        );
                    };
                }
                each_choice!(choose);
                set(setting, vec![Handle::<Node>::NONE; 2]);
                set_number(setting, 1.0);
            });
            assert_eq!(complaints(&script, true), [""; 0], "{name}");
        }
    }
    assert!(
        !complaints(&Script::new(Turret::default()), false).is_empty(),
        "the test cannot see a missing editor"
    );
}

type Step = fn(&mut Editor);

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
                    println!("step {number}");
                    step(editor)
                }
                None => controller.exit(),
            }
        }
    }
}

fn tools(editor: &mut Editor) -> &mut HomingTools {
    editor.plugins.get_mut()
}

fn act(editor: &mut Editor, action: Action) {
    tools(editor).actions.push(action);
}

fn view(editor: &Editor) -> &GameScene {
    editor.scenes.current_scene_controller_ref().downcast_ref().unwrap()
}

fn node<'a>(editor: &'a mut Editor, name: &str) -> Option<&'a mut Node> {
    let scene = view(editor).scene;
    editor.engine.scenes[scene].graph.linear_iter_mut().find(|it| it.name() == name)
}

fn codes(editor: &mut Editor) -> Vec<Code> {
    tools(editor).analysis.findings.iter().map(|it| it.code).collect()
}

fn undo(editor: &mut Editor) {
    editor.message_sender.send(Message::UndoCurrentSceneCommand);
}

fn save(editor: &mut Editor) {
    editor.message_sender.send(Message::SaveScene {
        id: editor.scenes.current_scene_entry_ref().id,
        path: "data/level.rgs".into(),
    });
}

fn space() -> Space {
    if std::env::var(IN_EDITOR).unwrap() == "TwoD" {
        Space::TwoD
    } else {
        Space::ThreeD
    }
}

const IN_EDITOR: &str = "HOMING_TEST_EDITOR_SPACE";

const STEPS: &[Step] = &[
    |e| {
        assert_eq!(codes(e), [Code::UnregisteredScript, Code::NoLauncher, Code::NoEnemy]);
        act(e, Action::Fix(1));
    },
    |e| {
        assert_eq!(codes(e)[1], Code::NoPrefab);
        undo(e);
    },
    |e| {
        assert_eq!((codes(e)[1], node(e, "Bare").unwrap().script_count()), (Code::NoLauncher, 1));
        act(e, Action::Select(1));
    },
    |e| act(e, Action::Rig),
    |e| {
        assert_eq!(codes(e), [Code::UnregisteredScript, Code::NoEnemy]);
        act(e, Action::CreateIn(space()));
        act(e, Action::Create("enemy"));
    },
    |e| {
        node(e, "Enemy").unwrap().set_position(Vec3::x() * 9.0);
        act(e, Action::Create("turret"));
    },
    undo,
    |e| {
        assert!(node(e, "Turret").is_none() && node(e, "Enemy").is_some());
        e.message_sender.send(Message::RedoCurrentSceneCommand);
    },
    |e| {
        node(e, "Turret").unwrap().set_position(Vec3::x() * 2.0);
        act(e, Action::MoveDummy(Vec3::x() * 500.0));
        act(e, Action::Map(CoverageScope::All));
    },
    |e| {
        let analysis = &tools(e).analysis;
        let summaries: Vec<_> = analysis.forecasts.iter().map(|it| &it.summary[..6]).collect();
        assert!(
            summaries == ["out of", "hit in"]
                && !analysis.coverage.as_ref().unwrap().cells.is_empty(),
            "{summaries:?}"
        );
        save(e);
        e.message_sender.send(Message::NewScene);
    },
    |e| {
        assert!(tools(e).analysis.forecasts.is_empty());
        e.message_sender.send(Message::CloseScene(e.scenes.current_scene_entry_ref().id));
    },
    |e| {
        assert_eq!(tools(e).analysis.forecasts.len(), 1);
        let selection = &e.scenes.current_scene_entry_ref().selection;
        e.message_sender.send_command(make_delete_selection_command(selection, view(e), &e.engine));
    },
    |e| {
        assert!(node(e, "Turret").is_none() && tools(e).analysis.lines.is_empty());
        undo(e);
    },
    |e| {
        assert_eq!(tools(e).analysis.forecasts.len(), 1);
        e.message_sender.send(Message::CloseScene(e.scenes.current_scene_entry_ref().id));
    },
    |e| act(e, Action::Create("turret")),
];

/// The editor works in the process's own folder, so the test runs itself again in a project.
#[test]
fn a_designer_fixes_creates_previews_deletes_undoes_and_switches_scenes() {
    if std::env::var_os(IN_EDITOR).is_some() {
        let startup = StartupData {
            working_directory: ".".into(),
            scenes: vec!["data/level.rgs".into()],
            named_objects: false,
        };
        let mut editor = Editor::new(Some(startup));
        fyrox_homing_editor::add_to(&mut editor);
        fyrox_homing_editor::add_to(&mut editor);
        editor.add_editor_plugin(Designer { steps: STEPS.iter().enumerate(), wait: 0 });
        return editor.run_headless();
    }
    each_space(|w| {
        let (project, mut turret) = (Project::empty(), Turret::default());
        (*turret.range, *turret.dimension) = (3.0, w.space.into());
        let bare = w.add(
            Handle::NONE,
            parts::pivot(parts::named("Bare", -Vec3::x() * 30.0).with_script(turret)),
        );
        w.attach(bare, Inbox::default());
        if w.space == Space::TwoD {
            w.wall(Vec3::y() * 50.0, 1.0, 1.0);
        }
        let before = w.graph().node_count();
        project.save("data/level.rgs", &mut w.headless.engine.scenes[w.scene]);
        let original = project.read("data/level.rgs");

        let mut test = Command::new(std::env::current_exe().unwrap());
        test.args(["editor::a_designer", "--nocapture"])
            .env(IN_EDITOR, format!("{:?}", w.space))
            .current_dir(project.root());
        let output = test.output().unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(
            output.status.success() && said.contains(&format!("step {}", STEPS.len() - 1)),
            "{said}"
        );

        assert_eq!(project.read("data/level.rgs.1.bak"), original);
        let w = &mut project.open("data/level.rgs", w);
        let placed: usize = ["Turret", "Enemy"]
            .map(|it| w.graph().traverse_handle_iter(w.find(it)).count())
            .iter()
            .sum();
        assert_eq!(w.graph().node_count(), before + placed as u32, "the preview was saved");
        w.run(3.0);
        assert_eq!(w.kills().len(), 1);
    });
}

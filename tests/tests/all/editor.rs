//! Creating, fixing and undoing, in the real editor with no window.

use crate::designer::*;
use fyrox::{
    gui::{
        inspector::{InspectorContext, InspectorContextArgs},
        text::Text,
        UserInterface,
    },
    plugin::Plugin,
    script::Script,
};
use fyrox_homing_editor::driver::{Action, CoverageScope};
use fyroxed_base::{
    plugins::inspector::{editors::make_property_editors_container, EditorEnvironment},
    scene::commands::make_delete_selection_command,
    Message,
};
use std::sync::Arc;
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
        for variant in 0..Stat::VARIANTS.len() {
            each_setting(&mut script, &mut |_, _, setting| {
                macro_rules! choose {
                    ($choice:ident) => {
                        assert!($choice::VARIANTS.len() <= Stat::VARIANTS.len());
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
                let mut level = UpgradeLevel::default();
                level.modifiers.push(Modifier::default().lasting(1.0));
                level.show.push(Handle::NONE);
                set(setting, level.modifiers.clone());
                set(setting, vec![level]);
                set(setting, vec![Resistance::default()]);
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

#[test]
fn a_designer_fixes_creates_previews_deletes_undoes_and_switches_scenes() {
    if has_run_in_editor(STEPS) {
        return;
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

        run_again_in_editor(&project, w.space, STEPS);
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

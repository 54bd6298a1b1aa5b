//! From an empty scene to a balanced level, in the real editor with no window.

use crate::designer::*;
use fyrox::resource::model::ModelResourceExtension;
use fyrox_homing_editor::driver::{Action, Number, Page};
use fyroxed_base::{
    scene::{commands::ChangeSelectionCommand, Selection},
    world::selection::GraphSelection,
    Editor, Message,
};
use tests::{
    tools::{handles::Dragged, replay::MarkKind},
    *,
};

const TURRETS: [&str; 3] = ["Turret", "Turret 2", "Turret 3"];

fn select(editor: &mut Editor, names: &[&str]) {
    let nodes = names.iter().map(|name| node(editor, name).unwrap().handle()).collect();
    editor
        .message_sender
        .do_command(ChangeSelectionCommand::new(Selection::new(GraphSelection::from_list(nodes))));
}

fn drag_to(editor: &mut Editor, point: Vec3) {
    let up = if space() == Space::TwoD { -Vec3::z() } else { Vec3::y() };
    act(editor, Action::DragHandle { from: point + up * 5.0, along: -up * 9.0 });
    act(editor, Action::DropHandle);
}

fn route(editor: &mut Editor) -> Vec<Vec3> {
    tools(editor).analysis.route.clone().unwrap().points
}

fn leaked(editor: &mut Editor) -> usize {
    tools(editor).play_test.report.as_ref().unwrap().summary.leaked
}

const STEPS: &[Step] = &[
    |e| {
        act(e, Action::CreateIn(space()));
        act(e, Action::Create("floor"));
    },
    |e| act(e, Action::Create("waves")),
    |e| {
        let points = route(e);
        assert_eq!(points.len(), 4);
        act(e, Action::InsertPoint(1));
        drag_to(e, points[0] - Vec3::x());
    },
    |e| {
        let points = route(e);
        assert!(
            points.len() == 5 && (points[0] - Vec3::x() - points[1]).norm() < 0.02,
            "{points:?}"
        );
        assert_near(
            (points[4].x - points[0].x).abs(),
            if space() == Space::TwoD { 16.8 } else { 48.0 },
            0.01,
        );
        act(e, Action::RemovePoint(0));
    },
    |e| {
        assert_eq!(route(e).len(), 4);
        undo(e);
        undo(e);
        select(e, &["Waves"]);
    },
    |e| {
        assert!(route(e).len() == 4 && node(e, "Point 5").is_none());
        act(e, Action::Create("turret"));
    },
    |e| {
        assert_eq!(codes(e), [tools::check::Code::NoCamera]);
        act(e, Action::Create("camera"));
    },
    |e| {
        assert_eq!(codes(e), []);
        act(e, Action::Open);
        act(e, Action::ShowPage(Page::Play));
        act(e, Action::RunLevel);
        act(e, Action::CancelRun);
    },
    |e| {
        assert!(tools(e).play_test.report.is_none());
        act(e, Action::RunLevel);
    },
    |e| {
        assert!(leaked(e) > 0 && node(e, "Enemy").is_none());
        let marks = tools(e).analysis.replay.marks.clone();
        let count = |kind| marks.iter().filter(|mark| mark.kind == kind).count();
        assert_eq!((count(MarkKind::Leak), count(MarkKind::Death)), (leaked(e), 36 - leaked(e)));
        act(
            e,
            Action::Explain(marks.iter().find(|mark| mark.kind == MarkKind::Turret).unwrap().id),
        );
        act(e, Action::Set(Number::Moment, 3.0));
    },
    |e| {
        assert!(tools(e).analysis.replay.story[0].starts_with("Turret "));
        act(e, Action::ShowPage(Page::Create));
        act(e, Action::Create("turret"));
    },
    |e| act(e, Action::Create("turret")),
    |e| {
        assert_eq!(codes(e), [], "no two stand in one spot");
        assert!(tools(e).play_test.summary().starts_with("The scene has changed"));
        select(e, &TURRETS);
    },
    |e| {
        let pivot = tools(e).analysis.turret.unwrap().position;
        act(e, Action::GrabHandle(Dragged::Range));
        drag_to(e, pivot + Vec3::x() * 30.0);
    },
    |e| {
        assert_eq!(
            TURRETS.map(|name| *node(e, name).unwrap().try_get_script::<Turret>().unwrap().range),
            [30.0; 3]
        );
        e.message_sender.send(Message::NewScene);
    },
    |e| {
        assert!(tools(e).play_test.report.is_none(), "each scene has its own run");
        e.message_sender.send(Message::CloseScene(e.scenes.current_scene_entry_ref().id));
    },
    |e| act(e, Action::RunLevel),
    |e| {
        let summary = tools(e).play_test.summary();
        assert!(
            summary.starts_with("The defence held") && summary.contains("before, 0 now"),
            "{summary}"
        );
        tools(e).open_recording("data/level.rgs".as_ref());
        assert!(tools(e).play_test.problem.contains("level.rgs: it is not a recording"));
        save(e);
    },
    |_| {},
];

#[test]
fn a_designer_builds_plays_and_balances_a_level() {
    if has_run_in_editor(STEPS) {
        return;
    }
    each_space(|like| {
        let project = Project::empty();
        project.save("data/level.rgs", &mut fyrox::scene::Scene::new());
        run_again_in_editor(&project, like.space, STEPS);
        let w = &mut project.open("data/level.rgs", like);
        w.run(70.0);
        assert_eq!((w.kills().len(), w.warnings()), (36, vec![]));
    });
}

#[test]
fn selecting_the_root_of_a_saved_prefab_or_its_variant_selects_its_turret() {
    const STEPS: &[Step] = &[
        |e| select(e, &["Placed"]),
        |e| assert_eq!(tools(e).analysis.turret.unwrap().node, node(e, "Gun").unwrap().handle()),
    ];
    if has_run_in_editor(STEPS) {
        return;
    }
    each_space(|like| {
        let project = Project::with("data/homing");
        let files = ["data/tower.rgs", "data/variant.rgs", "data/level.rgs"];
        files.iter().for_each(|file| _ = project.save(file, &mut fyrox::scene::Scene::new()));
        let w = &mut project.world(like);
        let mut prefab = w.starter("turret");
        for (file, name) in files.into_iter().zip(["Gun", "Tower", "Placed"]) {
            let mut scene = fyrox::scene::Scene::new();
            let instance = prefab.instantiate(&mut scene);
            scene.graph[instance].set_name(name);
            project.save(file, &mut scene);
            prefab = w.request(file);
        }
        run_again_in_editor(&project, like.space, STEPS);
    });
}

//! The inspector, the handles and the tuner, in the real editor with no window.

use crate::designer::*;
use fyrox::gui::{
    button::{Button, ButtonMessage},
    check_box::{CheckBox, CheckBoxMessage},
    dropdown_list::{DropdownList, DropdownListMessage},
    numeric::{NumericUpDown, NumericUpDownMessage},
    text::Text,
    UiNode, UserInterface,
};
use fyrox_homing_editor::driver::{Action, GoalKind, Number, Page};
use fyroxed_base::{
    plugins::inspector::InspectorPlugin,
    scene::{commands::ChangeSelectionCommand, Selection},
    world::selection::GraphSelection,
    Editor, Message,
};
use tests::{
    tools::{check::Code, handles::Dragged},
    *,
};

type Widget = Handle<UiNode>;

fn ui(editor: &Editor) -> &UserInterface {
    editor.engine.user_interfaces.first()
}

fn select(editor: &mut Editor, name: &str) {
    let selection = GraphSelection::single_or_empty(node(editor, name).unwrap().handle());
    editor.message_sender.do_command(ChangeSelectionCommand::new(Selection::new(selection)));
}

fn script<T: fyrox::script::ScriptTrait>(editor: &mut Editor) -> &mut T {
    node(editor, "Turret").unwrap().try_get_script_mut().unwrap()
}

/// The texts under a widget, from the top down. `skips` leaves out a widget and all under it.
fn texts(ui: &UserInterface, top: Widget, skips: fn(&UiNode) -> bool) -> Vec<(String, Widget)> {
    let own = ui[top].cast::<Text>().map(|it| (it.text(), top));
    let below = ui[top]
        .children()
        .iter()
        .filter(|it| !skips(&ui[**it]))
        .flat_map(|it| texts(ui, *it, skips));
    own.into_iter().chain(below).collect()
}

fn inspector(editor: &Editor) -> Widget {
    editor.plugins.get::<InspectorPlugin>().inspector.to_base()
}

/// What the inspector shows, without what is folded away.
fn shown(editor: &Editor) -> Vec<String> {
    texts(ui(editor), inspector(editor), |it| !it.visibility()).into_iter().map(|it| it.0).collect()
}

/// The row of the last field with a label, whether or not it is folded away.
fn row(editor: &Editor, label: &str) -> Widget {
    let found =
        texts(ui(editor), inspector(editor), |_| false).into_iter().rfind(|it| it.0 == label);
    ui(editor)[found.unwrap_or_else(|| panic!("no row is labelled {label}")).1].parent()
}

fn words_in(editor: &Editor, label: &str) -> Vec<String> {
    texts(ui(editor), row(editor, label), |it| !it.visibility())
        .into_iter()
        .skip(1)
        .map(|it| it.0)
        .collect()
}

fn part<T: fyrox::gui::Control>(editor: &Editor, label: &str) -> Widget {
    ui(editor).find_handle(row(editor, label), &mut |it| it.cast::<T>().is_some())
}

fn tick(editor: &Editor, label: &str, is_ticked: bool) {
    ui(editor).send(part::<CheckBox>(editor, label), CheckBoxMessage::Check(Some(is_ticked)));
}

fn rocket_speed() -> f32 {
    if space() == Space::TwoD {
        8.75
    } else {
        25.0
    }
}

fn drag_to(editor: &mut Editor, distance: f32) {
    let pivot = tools(editor).analysis.turret.unwrap().position;
    let up = if space() == Space::TwoD { -Vec3::z() } else { Vec3::y() };
    act(
        editor,
        Action::DragHandle { from: pivot + Vec3::x() * distance + up * 5.0, along: -up * 9.0 },
    );
}

const STEPS: &[Step] = &[
    |e| select(e, "Turret"),
    |e| {
        let shown = shown(e);
        let place = |label: &str| shown.iter().position(|it| it == label);
        assert!(
            place("Range (m)") < place("Salvo")
                && place("Salvo") < place("Name")
                && place("Range (m)").is_some(),
            "{shown:?}"
        );
        assert_eq!(place("Yaw Rate (°/s)"), None, "sections start folded");
        assert_eq!(words_in(e, "Override Speed (m/s)"), ["The rocket's own"]);
        assert_eq!(words_in(e, "Team"), ["The turret's Team is used"]);
        assert_eq!(words_in(e, "Shooter"), ["Automatic"]);
        for hidden in ["Reload Time (s)", "Forward"] {
            assert!(!ui(e)[row(e, hidden)].visibility(), "{hidden}");
        }
        tick(e, "Override Speed (m/s)", true);
    },
    |e| {
        assert_eq!(*script::<Launcher>(e).overrides.speed, Some(rocket_speed()));
        ui(e).send(
            part::<NumericUpDown<f64>>(e, "Override Speed (m/s)"),
            NumericUpDownMessage::Value(40.0),
        );
    },
    |e| {
        assert_eq!(*script::<Launcher>(e).overrides.speed, Some(40.0));
        undo(e);
        undo(e);
    },
    |e| {
        assert_eq!(*script::<Launcher>(e).overrides.speed, None);
        assert_eq!(words_in(e, "Override Speed (m/s)"), ["The rocket's own"]);
        tick(e, "Magazine", true);
        ui(e).send(part::<DropdownList>(e, "Sharing"), DropdownListMessage::Selection(Some(1)));
    },
    |e| {
        let launcher = script::<Launcher>(e);
        assert_eq!(
            (*launcher.firing.magazine, *launcher.formation.sharing),
            (Some(6), Sharing::Spread)
        );
        assert!(ui(e)[row(e, "Reload Time (s)")].visibility());
        assert_eq!(words_in(e, "Sharing"), ["Share Out"]);
        undo(e);
        undo(e);
    },
    |e| {
        let launcher = script::<Launcher>(e);
        assert_eq!(
            (*launcher.firing.magazine, *launcher.formation.sharing),
            (None, Sharing::Concentrate)
        );
        act(e, Action::GrabHandle(Dragged::Range));
        drag_to(e, 20.0);
    },
    |e| {
        assert_eq!(*script::<Turret>(e).range, 20.0);
        drag_to(e, 11.0);
        act(e, Action::DropHandle);
    },
    |e| {
        assert_eq!(*script::<Turret>(e).range, 11.0);
        undo(e);
    },
    |e| {
        let range = &script::<Turret>(e).range;
        assert!(
            **range > 11.0 && **range != 20.0 && !range.is_modified(),
            "one undo takes back the whole drag: {range:?}"
        );
        act(e, Action::ShowPage(Page::Tune));
        act(e, Action::ChooseGoal(GoalKind::Kills));
        act(e, Action::Set(Number::Health, 900.0));
    },
    |e| {
        assert!(tools(e).tuner.metrics().unwrap().time_to_kill.unwrap() > 8.0);
        act(e, Action::Tune);
    },
    |e| act(e, Action::ApplyTuning),
    |e| {
        assert!(tools(e).tuner.metrics().unwrap().time_to_kill.unwrap() <= 4.0);
        undo(e);
    },
    |e| {
        assert_eq!(*script::<Launcher>(e).overrides.damage, None);
        let labels = texts(ui(e), inspector(e), |_| false).into_iter();
        let mut labels = labels.skip_while(|it| it.0 != "Rocket");
        let (_, label) = labels.find(|it| it.0 == "Edit its own copy").unwrap();
        let button = ui(e).find_handle_up(label, &mut |it| it.cast::<Button>().is_some());
        ui(e).post(button, ButtonMessage::Click);
    },
    |e| {
        let entry = e.scenes.current_scene_entry_ref();
        assert_eq!(entry.path.as_deref(), Some("data/turret_rocket.rgs".as_ref()));
        ui(e).send(part::<NumericUpDown<f32>>(e, "Damage"), NumericUpDownMessage::Value(7f32));
    },
    |e| {
        let id = e.scenes.current_scene_entry_ref().id;
        e.message_sender.send(Message::SaveScene { id, path: "data/turret_rocket.rgs".into() });
        e.message_sender.send(Message::LoadScene("data/level.rgs".into()));
    },
    |e| select(e, "Other"),
    |e| {
        assert_eq!(codes(e), [Code::MixedPhysics]);
        act(e, Action::Fix(0));
    },
    |e| {
        assert_eq!(codes(e), []);
        save(e);
    },
    |_| {},
];

#[test]
fn a_designer_ticks_drags_tunes_and_edits_a_copy_of_the_rocket() {
    if has_run_in_editor(STEPS) {
        return;
    }
    each_space(|like| {
        let project = Project::with("data/homing");
        let w = &mut project.world(like);
        let [_, other, _] =
            [("turret", 0.0), ("turret", -60.0), ("enemy", 7.0)].map(|(name, ahead)| {
                let (node, position) = (w.place(&w.starter(name), Vec3::zeros()), w.at(ahead, 0.0));
                w.graph_mut()[node].set_position(position);
                node
            });
        w.graph_mut()[other].set_name("Other");
        let wrong = if w.space == Space::TwoD { "3d" } else { "2d" };
        *w.script::<Launcher>(other).rocket =
            Some(w.request(&format!("data/homing/rocket_{wrong}.rgs")));
        let (far, spare) = (w.at(-66.0, 0.0), w.place(&w.starter("enemy"), Vec3::zeros()));
        w.graph_mut()[spare].set_position(far);
        project.save("data/level.rgs", &mut w.headless.engine.scenes[w.scene]);
        run_again_in_editor(&project, w.space, STEPS);

        let w = &mut project.open("data/level.rgs", like);
        w.run(2.5);
        let mut amounts: Vec<_> = w.damage().iter().map(|it| it.amount).collect();
        amounts.sort_by(f32::total_cmp);
        amounts.dedup();
        assert_eq!(amounts, [7.0, 100.0], "only one turret fires the copy");
    });
}

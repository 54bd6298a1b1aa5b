//! Does what the designer asks for.

use super::HomingTools;
use crate::{
    action::{Action, Number},
    commands,
    create::create,
    dummy::DRAG_MODE,
    handle_drag::HandleDrag,
    own_prefab, starter,
};
use fyrox::{
    core::{math::ray::Ray, type_traits::TypeUuidProvider},
    graph::SceneGraph,
    gui::widget::WidgetMessage,
};
use fyrox_homing_tools::{rigging, Edit};
use fyroxed_base::{interaction::move_mode::MoveInteractionMode, Editor, Message};

impl HomingTools {
    /// Returns what to tell the designer.
    pub(super) fn perform(
        &mut self,
        action: Action,
        editor: &mut Editor,
    ) -> Result<String, String> {
        let is_dragging_dummy =
            editor.scenes.current_scene_entry_ref().current_interaction_mode == Some(DRAG_MODE);
        let leave_dummy_mode = || {
            editor
                .message_sender
                .send(Message::SetInteractionMode(MoveInteractionMode::type_uuid()))
        };
        match action {
            Action::Open => self.panel.open(editor),
            Action::ShowPage(page) => self.page = page,
            Action::Set(number, value) => self.set(number, value),
            Action::DragDummy if is_dragging_dummy => leave_dummy_mode(),
            Action::DragDummy => {
                self.analysis.turret.ok_or("Select a turret first.")?;
                editor.message_sender.send(Message::SetInteractionMode(DRAG_MODE));
                return Ok(
                    "Click or drag in the scene. Press the button again when you are done.".into()
                );
            }
            Action::RemoveDummy => {
                self.options.dummy = None;
                if is_dragging_dummy {
                    leave_dummy_mode();
                }
            }
            Action::MoveDummy(position) => {
                self.options.dummy.get_or_insert_default().position = position
            }
            Action::SetDummyVelocity(velocity) => {
                self.options.dummy.get_or_insert_default().velocity = velocity
            }
            Action::PlayShot => {
                self.is_playing = !self.is_playing;
                if self.time >= self.analysis.shot_seconds() {
                    self.time = 0.0;
                }
            }
            Action::Map(coverage_scope) => self.options.coverage_scope = coverage_scope,
            Action::View(map_view) => self.options.map_view = map_view,
            Action::ChooseGoal(kind) => self.tuner.choose(kind),
            Action::Toggle(knob) => self.tuner.toggle(knob),
            Action::Tune => self.tuner.search()?,
            Action::CreateIn(space) => self.create_in = Some(space),
            Action::Install => {
                let installed = starter::install(&editor.engine.resource_manager)
                    .map_err(|error| error.to_string())?;
                let written = installed.written.len();
                let kept = installed.kept;
                return Ok(format!(
                    "Wrote {written} files to data/homing, and left {kept} as they were."
                ));
            }
            Action::RunLevel
            | Action::CancelRun
            | Action::PlayRecording
            | Action::Explain(_)
            | Action::RecordGame
            | Action::OpenGameRecording
            | Action::ChooseRecording => return self.perform_play(action, editor),
            _ => {
                let notice = self.perform_on_scene(action, editor)?;
                self.is_own_edit = !notice.is_empty();
                // A button that has just been hidden would keep the keyboard, and Ctrl+Z would reach nothing.
                editor
                    .engine
                    .user_interfaces
                    .first()
                    .send(editor.scene_viewer.frame(), WidgetMessage::Focus);
                return Ok(notice);
            }
        }
        Ok(String::new())
    }

    fn set(&mut self, number: Number, value: f32) {
        let conditions = self.tuner.conditions;
        match number {
            Number::Time => {
                self.time = value;
                self.is_playing = false;
            }
            Number::Moment => (self.play_test.time, self.play_test.is_playing) = (value, false),
            Number::Height => self.options.height = value,
            Number::WalkerSpeed => self.options.walker_speed = value,
            Number::Distance => self.tuner.conditions.distance = value,
            Number::Health => self.tuner.conditions.health = value,
            Number::Reaction => self.tuner.conditions.reaction = value,
            Number::DodgeSpeed => self.tuner.dodge_speed = value,
            Number::KillSeconds => self.tuner.kill_seconds = value,
        }
        self.tuner.forget_tuning();
        if conditions != self.tuner.conditions {
            self.tuner.forget_outcome();
        }
    }

    fn perform_on_scene(&mut self, action: Action, editor: &mut Editor) -> Result<String, String> {
        let open_scene = self.open_scene.ok_or("Open or create a scene first.")?;
        let resources = &editor.engine.resource_manager;
        let sender = &editor.message_sender;
        let scene = &mut editor.engine.scenes[open_scene.scene];
        let space = self.space_to_create_in(&scene.graph);
        let selected = self.options.selection.first().copied().unwrap_or_default();
        let finding =
            |index: usize| self.analysis.findings.get(index).ok_or("That finding is gone.");
        let apply = |name: &str, edits, graph: &mut _| {
            commands::apply(name, edits, graph, resources).map(|command| sender.do_command(command))
        };
        let graph = &mut scene.graph;
        match action {
            Action::GrabHandle(dragged) if self.drag.is_none() => {
                self.drag = self.analysis.handles.clone().and_then(|handles| {
                    HandleDrag::begin(graph, handles, dragged, &self.options.selection)
                });
            }
            Action::DragHandle { from, along } => {
                if let Some(drag) = &mut self.drag {
                    drag.follow(graph, &Ray::new(from, along));
                    self.analysis.mark_dragged();
                } else if let Some(route) = &mut self.analysis.route {
                    route.follow(&Ray::new(from, along), space);
                }
            }
            Action::DropHandle => {
                if let Some(drag) = self.drag.take() {
                    let name = format!("Drag {}", <&str>::from(drag.dragged));
                    let edits = drag.end(graph);
                    if !edits.is_empty() {
                        apply(&name, edits, graph)?;
                    }
                } else if let Some(route) =
                    self.analysis.route.as_mut().filter(|route| route.held.is_some())
                {
                    route.held = None;
                    let command = route.command(graph)?;
                    if !command.is_empty() {
                        sender.do_command(command);
                    }
                }
            }
            Action::GrabPoint(place) | Action::InsertPoint(place) => {
                let route = self.analysis.route.as_mut().ok_or("Select a route first.")?;
                if let (Action::InsertPoint(_), Some(point)) = (action, route.gap(place)) {
                    route.points.insert(place, point);
                }
                route.held = Some(place);
            }
            Action::RemovePoint(place) => {
                let mut route = self
                    .analysis
                    .route
                    .clone()
                    .filter(|route| place < route.points.len())
                    .ok_or("That point is gone.")?;
                route.points.remove(place);
                sender.do_command(route.command(graph)?);
            }
            Action::ApplyTuning => {
                let (bench, tuning) = self
                    .tuner
                    .bench
                    .as_ref()
                    .zip(self.tuner.tuning())
                    .ok_or("Find settings first.")?;
                apply("Tune", bench.edits(graph, &tuning.changes), graph)?;
                let changes: Vec<_> =
                    tuning.changes.iter().map(|change| change.to_string()).collect();
                return Ok(format!("Changed {}.", changes.join(", and ")));
            }
            Action::Select(index) if graph.is_valid_handle(finding(index)?.node) => {
                sender.do_command(commands::select(finding(index)?.node))
            }
            Action::Fix(index) | Action::OtherFix(index) => {
                let finding = finding(index)?;
                let fix =
                    if action == Action::Fix(index) { &finding.fix } else { &finding.other_fix };
                let (label, edit) = fix.clone().ok_or("That has no fix.")?;
                apply(&label, vec![edit], graph)?;
            }
            Action::Create(name) => {
                let position = open_scene.placement_point(graph, &self.analysis.survey, space);
                sender.do_command(create(
                    name,
                    space,
                    scene,
                    open_scene.root,
                    position,
                    resources,
                )?);
            }
            Action::Rig => {
                let rigging = rigging::rig(graph, selected)
                    .ok_or("Select the top node of the model first.")?;
                apply("Make Turret", rigging.edits, graph)?;
                return Ok(rigging.summary);
            }
            Action::OpenPrefab(place) => {
                let (_, file) = own_prefab::file_of(graph, selected, place, resources)?;
                sender.send(Message::LoadScene(file));
                self.awaits_prefab = true;
            }
            Action::CopyPrefab(place) => {
                let (shown, original) = own_prefab::file_of(graph, selected, place, resources)?;
                let file =
                    own_prefab::copy(&original, graph[selected].name(), &shown.label, resources)?;
                let edit = Edit::Load {
                    node: selected,
                    slot: place.slot,
                    field: shown.path,
                    file: file.clone(),
                };
                apply("Copy Prefab", vec![edit], graph)?;
                sender.send(Message::LoadScene(file.clone()));
                self.awaits_prefab = true;
                return Ok(format!(
                    "{} is now {}. Save that after you change it.",
                    shown.label,
                    file.display()
                ));
            }
            _ => {}
        }
        Ok(String::new())
    }
}

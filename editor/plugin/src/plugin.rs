//! Connects the panel and the workbench to the editor.

use crate::{
    commands,
    dummy::{point_under, DragMode, DRAG_MODE},
    labels::{Label, Labels},
    panel::{Action, Panel, CHECK_PAGE},
    starter,
    workbench::{color_of, Choices, Workbench},
};
use fyrox::{
    asset::event::ResourceEvent,
    core::{algebra::Vector2, log::Log, math::ray::Ray, pool::Handle, uuid::Uuid},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::message::UiMessage,
    resource::model::Model,
    scene::{camera::Camera, node::Node, Scene},
};
use fyrox_homing::tools::{check::unregistered_scripts, rigging, Space, Vec3};
use fyroxed_base::{plugin::EditorPlugin, scene::GameScene, Editor, Message};
use std::{
    cell::Cell,
    path::Path,
    rc::Rc,
    sync::mpsc::{channel, Receiver},
};

/// The open scene, as the editor holds it.
#[derive(Clone, Copy, PartialEq)]
struct View {
    id: Uuid,
    scene: Handle<Scene>,
    root: Handle<Node>,
    camera: Handle<Camera>,
}

impl View {
    fn of(editor: &Editor) -> Option<Self> {
        let entry = editor.scenes.current_scene_entry_ref();
        let it = entry.controller.downcast_ref::<GameScene>()?;
        Some(Self {
            id: entry.id,
            scene: it.scene,
            root: it.scene_content_root,
            camera: it.camera_controller.camera,
        })
    }
}

/// The editor plugin.
pub struct HomingTools {
    /// What is known of the open scene.
    pub bench: Workbench,
    /// Carried out on the next frame.
    pub actions: Vec<Action>,
    panel: Panel,
    labels: Labels,
    choices: Choices,
    view: Option<View>,
    pointer: Rc<Cell<Option<Ray>>>,
    resource_events: Receiver<ResourceEvent>,
    /// The panel opens by itself only once.
    has_opened: bool,
    /// The editor sleeps between inputs, and the panel needs a few frames to show a result.
    frames_awake: u32,
}

impl HomingTools {
    pub(crate) fn new(editor: &mut Editor) -> Self {
        let (sender, resource_events) = channel();
        editor.engine.resource_manager.state().event_broadcaster.add(sender);
        let (bench, actions, labels, choices, pointer) = Default::default();
        let panel = Panel::new(editor);
        Self {
            bench,
            actions,
            panel,
            labels,
            choices,
            view: None,
            pointer,
            resource_events,
            has_opened: false,
            frames_awake: 0,
        }
    }

    fn switch_to(&mut self, view: Option<View>, editor: &mut Editor) {
        let old = std::mem::replace(&mut self.view, view);
        if let Some(scene) = old.and_then(|it| editor.engine.scenes.try_get_mut(it.scene).ok()) {
            self.bench.remove_map(&mut scene.graph);
        }
        (self.bench, self.choices.dummy) = Default::default();
        let (Some(view), entry) = (view, editor.scenes.current_scene_entry_mut()) else {
            return;
        };
        if entry.interaction_modes.get(&DRAG_MODE).is_none() {
            entry
                .interaction_modes
                .add(DragMode { pointer: self.pointer.clone(), is_dragging: false });
        }
        let file =
            entry.path.as_ref().and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
        let known = &editor.engine.serialization_context.script_constructors;
        self.bench = Workbench::new(unregistered_scripts(
            &file,
            known,
            &editor.engine.scenes[view.scene].graph,
        ));
        if self.bench.file_findings > 0 {
            self.actions.extend([Action::Open, Action::ShowPage(CHECK_PAGE)]);
        }
    }

    /// Where the middle of the viewport meets the ground.
    fn spot_in_view(&self, editor: &Editor, view: View, space: Space) -> Vec3 {
        let camera = &editor.engine.scenes[view.scene].graph[view.camera];
        let (eye, look) = (camera.global_position(), camera.look_vector());
        let found =
            point_under(&Ray::new(eye, look * 200.0), &self.bench.survey, space, Vec3::zeros());
        let ahead = || {
            let from = eye + look * 10.0;
            point_under(
                &Ray::new(from, Vec3::y() * -200.0),
                &self.bench.survey,
                space,
                Vec3::zeros(),
            )
            .unwrap_or(from)
        };
        space.flatten(found.unwrap_or_else(ahead))
    }

    /// Returns what to tell the designer.
    fn act(&mut self, action: Action, editor: &mut Editor) -> Result<String, String> {
        let (resources, sender) =
            (editor.engine.resource_manager.clone(), editor.message_sender.clone());
        let view = self.view.ok_or("Open or create a scene first.");
        let finding = |index: usize| self.bench.findings.get(index).ok_or("That finding is gone.");
        match action {
            Action::Open => self.panel.open(editor),
            Action::ShowPage(page) => {
                self.panel.show_page(editor.engine.user_interfaces.first(), page)
            }
            Action::DragDummy => {
                self.bench.turret.ok_or("Select a turret first.")?;
                sender.send(Message::SetInteractionMode(DRAG_MODE));
                return Ok("Click or drag in the scene. The toolbar has the other tools.".into());
            }
            Action::RemoveDummy => self.choices.dummy = None,
            Action::MoveDummy(position) => {
                self.choices.dummy.get_or_insert_default().position = position
            }
            Action::SetDummyVelocity(velocity) => {
                self.choices.dummy.get_or_insert_default().velocity = velocity
            }
            Action::Map(mapped) => self.choices.mapped = mapped,
            Action::SetHeight(height) => self.choices.height = height,
            Action::Select(index) => {
                let node = finding(index)?.node;
                if editor.engine.scenes[view?.scene].graph.is_valid_handle(node) {
                    sender.do_command(commands::select(node));
                }
            }
            Action::Fix(index) => {
                let (label, edit) = finding(index)?.fix.clone().ok_or("That has no fix.")?;
                let graph = &editor.engine.scenes[view?.scene].graph;
                sender.do_command(commands::apply(&label, vec![edit], graph, &resources)?);
            }
            Action::Create(name, space) => {
                let (view, position) = (view?, self.spot_in_view(editor, view?, space));
                let scene = &mut editor.engine.scenes[view.scene];
                sender.do_command(commands::create(
                    (name, space),
                    scene,
                    view.root,
                    position,
                    &resources,
                )?);
            }
            Action::Rig => {
                let graph = &editor.engine.scenes[view?.scene].graph;
                let rigging =
                    self.choices.selection.first().and_then(|model| rigging::rig(graph, *model));
                let rigging = rigging.ok_or("Select the top node of the model first.")?;
                sender.do_command(commands::apply(
                    "Make Turret",
                    rigging.edits,
                    graph,
                    &resources,
                )?);
                return Ok(rigging.summary);
            }
            Action::Install => {
                let installed = starter::install(&resources).map_err(|error| error.to_string())?;
                let (written, kept) = (installed.written.len(), installed.kept);
                return Ok(format!(
                    "Wrote {written} files to data/homing, and left {kept} as they were."
                ));
            }
        }
        Ok(String::new())
    }

    fn follow_pointer(&mut self) -> Option<()> {
        let (ray, (_, place, space)) = (self.pointer.take()?, self.bench.turret?);
        let lift =
            if space == Space::ThreeD { Vec3::y() * self.choices.height } else { Vec3::zeros() };
        let position = point_under(&ray, &self.bench.survey, space, place)? + lift;
        self.choices.dummy.get_or_insert_default().position = position;
        Some(())
    }

    fn show(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let size = editor.scene_viewer.frame_bounds(ui).size;
        let (mut labels, mut lines) = (Vec::new(), Vec::new());
        for (view, forecast) in
            self.view.iter().flat_map(|view| self.bench.forecasts.iter().map(move |it| (view, it)))
        {
            let (graph, path) = (&editor.engine.scenes[view.scene].graph, forecast.telling());
            let name = graph.try_get_node(forecast.target).map_or("Dummy", |it| it.name());
            lines.push(format!("{name}: {}", forecast.summary));
            let clip = graph[view.camera].view_projection_matrix() * path.end().push(1.0);
            let at = Vector2::new(clip.w + clip.x, clip.w - clip.y).component_mul(&size)
                / (2.0 * clip.w);
            if clip.w > 0.0 && at.min() >= 0.0 && at.x < size.x && at.y < size.y {
                labels.push(Label {
                    at: at.map(f32::round),
                    text: forecast.summary.clone(),
                    color: color_of(path.fate),
                });
            }
        }
        let forecast = match self.bench.turret {
            None => "Select a turret to see its shots.".to_owned(),
            Some(_) if lines.is_empty() => {
                "No enemy is in range. Drag a dummy to try it.".to_owned()
            }
            Some(_) => lines.join("\n"),
        };
        let mapping = self.bench.coverage.as_ref().filter(|it| !it.is_done());
        self.panel.progress.show(
            ui,
            mapping
                .map_or_else(String::new, |it| format!("Mapping: {:.0}%", 100.0 * it.progress())),
        );
        self.panel.forecast.show(ui, forecast);
        self.panel.show_dummy(ui, self.choices.dummy.unwrap_or_default());
        self.panel.show_findings(ui, &self.bench.findings);
        self.labels.show(ui, editor.scene_viewer.frame().to_base(), labels);
    }
}

/// Saving would lose the scripts that the engine dropped on loading, so the file is copied first.
fn back_up_if_lossy(path: &Path, editor: &Editor) {
    let (file, known) = (
        std::fs::read(path).unwrap_or_default(),
        &editor.engine.serialization_context.script_constructors,
    );
    if !unregistered_scripts(&file, known, &Default::default()).is_empty() {
        let copies = (1..).map(|number| path.with_extension(format!("rgs.{number}.bak")));
        let copy = copies.into_iter().find(|it| !it.exists()).expect("the numbers do not run out");
        Log::warn(match std::fs::write(&copy, file) {
            Ok(()) => format!(
                "{} had scripts that are not registered. They are kept in {}.",
                path.display(),
                copy.display()
            ),
            Err(error) => format!(
                "{} loses scripts that are not registered, and cannot be copied: {error}.",
                path.display()
            ),
        });
    }
}

impl EditorPlugin for HomingTools {
    fn on_ui_message(&mut self, message: &mut UiMessage, _: &mut Editor) {
        self.actions.extend(self.panel.action(message));
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        match message {
            Message::DoCommand(command) if !command.is_significant() => {}
            Message::DoCommand(_)
            | Message::UndoCurrentSceneCommand
            | Message::RedoCurrentSceneCommand
            | Message::ForceSync => self.bench.note_edit(),
            Message::SaveScene { path, .. } => back_up_if_lossy(path, editor),
            _ => {}
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.frames_awake > 0
    }

    // The editor clears debug lines after `on_update`.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if View::of(editor) != self.view {
            self.switch_to(View::of(editor), editor);
        }
        for event in self.resource_events.try_iter() {
            if matches!(event, ResourceEvent::Loaded(it) | ResourceEvent::Reloaded(it) if it.try_cast::<Model>().is_some())
            {
                self.bench.note_edit();
            }
        }
        let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
        self.choices.selection = selection.map(|it| it.nodes.clone()).unwrap_or_default();
        self.follow_pointer();
        let mut is_active = self.bench.is_busy() || !self.actions.is_empty();
        for action in std::mem::take(&mut self.actions) {
            let (Ok(notice) | Err(notice)) = self.act(action, editor);
            self.panel.notice.show(editor.engine.user_interfaces.first(), notice);
        }
        if let Some(view) = self.view {
            let scene = &mut editor.engine.scenes[view.scene];
            is_active |= self.bench.update(
                &mut scene.graph,
                view.root,
                &self.choices,
                &editor.engine.resource_manager,
            );
            scene.drawing_context.lines.extend_from_slice(&self.bench.lines);
        }
        if self.bench.turret.is_some() && !std::mem::replace(&mut self.has_opened, true) {
            self.panel.open(editor);
        }
        self.frames_awake = if is_active { 3 } else { self.frames_awake.saturating_sub(1) };
        self.show(editor);
    }
}

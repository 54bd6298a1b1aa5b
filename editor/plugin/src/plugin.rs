//! Connects the panel and the scene analysis to the editor.

use crate::{
    analysis::{color_of, SceneAnalysis, ToolOptions},
    commands,
    dummy::{point_under, DragMode, DRAG_MODE},
    labels::{Label, Labels},
    panel::{Action, Panel, CHECK_PAGE},
    starter,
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
use fyrox_homing_tools::{check::unregistered_scripts, rigging, Space, Vec3};
use fyroxed_base::{plugin::EditorPlugin, scene::GameScene, Editor, Message};
use std::{
    cell::Cell,
    path::Path,
    rc::Rc,
    sync::mpsc::{channel, Receiver},
};

/// The open scene, as the editor holds it.
#[derive(Clone, Copy, PartialEq)]
struct OpenScene {
    id: Uuid,
    scene: Handle<Scene>,
    root: Handle<Node>,
    camera: Handle<Camera>,
}

impl OpenScene {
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
    pub analysis: SceneAnalysis,
    /// The actions to perform on the next frame.
    pub actions: Vec<Action>,
    panel: Panel,
    labels: Labels,
    options: ToolOptions,
    open_scene: Option<OpenScene>,
    pointer: Rc<Cell<Option<Ray>>>,
    resource_events: Receiver<ResourceEvent>,
    /// The panel opens by itself only once.
    has_opened: bool,
    /// The editor sleeps between inputs, and the panel needs a few frames to show a result.
    frames_to_stay_awake: u32,
}

impl HomingTools {
    pub(crate) fn new(editor: &mut Editor) -> Self {
        let (sender, resource_events) = channel();
        editor.engine.resource_manager.state().event_broadcaster.add(sender);
        Self {
            analysis: SceneAnalysis::default(),
            actions: Vec::new(),
            panel: Panel::new(editor),
            labels: Labels::default(),
            options: ToolOptions::default(),
            pointer: Rc::default(),
            open_scene: None,
            resource_events,
            has_opened: false,
            frames_to_stay_awake: 0,
        }
    }

    fn switch_to(&mut self, open_scene: Option<OpenScene>, editor: &mut Editor) {
        let old = std::mem::replace(&mut self.open_scene, open_scene);
        if let Some(scene) = old.and_then(|it| editor.engine.scenes.try_get_mut(it.scene).ok()) {
            self.analysis.remove_map(&mut scene.graph);
        }
        self.analysis = SceneAnalysis::default();
        self.options.dummy = None;
        let (Some(open_scene), entry) = (open_scene, editor.scenes.current_scene_entry_mut())
        else {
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
        self.analysis = SceneAnalysis::new(unregistered_scripts(
            &file,
            known,
            &editor.engine.scenes[open_scene.scene].graph,
        ));
        for plugin in editor.engine.plugins() {
            if let Some(plugin) = (&**plugin as &dyn std::any::Any).downcast_ref() {
                self.analysis.survey.add_laws_of(plugin);
            }
        }
        if self.analysis.file_finding_count > 0 {
            self.actions.extend([Action::Open, Action::ShowPage(CHECK_PAGE)]);
        }
    }

    /// Where the middle of the viewport meets the ground.
    fn placement_point(&self, editor: &Editor, open_scene: OpenScene, space: Space) -> Vec3 {
        let camera = &editor.engine.scenes[open_scene.scene].graph[open_scene.camera];
        let (eye, look) = (camera.global_position(), camera.look_vector());
        let found =
            point_under(&Ray::new(eye, look * 200.0), &self.analysis.survey, space, Vec3::zeros());
        let ahead = || {
            let from = eye + look * 10.0;
            point_under(
                &Ray::new(from, Vec3::y() * -200.0),
                &self.analysis.survey,
                space,
                Vec3::zeros(),
            )
            .unwrap_or(from)
        };
        space.flatten(found.unwrap_or_else(ahead))
    }

    /// Returns what to tell the designer.
    fn perform(&mut self, action: Action, editor: &mut Editor) -> Result<String, String> {
        let (resources, sender) =
            (editor.engine.resource_manager.clone(), editor.message_sender.clone());
        let open_scene = self.open_scene.ok_or("Open or create a scene first.");
        let finding =
            |index: usize| self.analysis.findings.get(index).ok_or("That finding is gone.");
        match action {
            Action::Open => self.panel.open(editor),
            Action::ShowPage(page) => {
                self.panel.show_page(editor.engine.user_interfaces.first(), page)
            }
            Action::DragDummy => {
                self.analysis.turret.ok_or("Select a turret first.")?;
                sender.send(Message::SetInteractionMode(DRAG_MODE));
                return Ok("Click or drag in the scene. The toolbar has the other tools.".into());
            }
            Action::RemoveDummy => self.options.dummy = None,
            Action::MoveDummy(position) => {
                self.options.dummy.get_or_insert_default().position = position
            }
            Action::SetDummyVelocity(velocity) => {
                self.options.dummy.get_or_insert_default().velocity = velocity
            }
            Action::Map(coverage_scope) => self.options.coverage_scope = coverage_scope,
            Action::SetHeight(height) => self.options.height = height,
            Action::Select(index) => {
                let node = finding(index)?.node;
                if editor.engine.scenes[open_scene?.scene].graph.is_valid_handle(node) {
                    sender.do_command(commands::select(node));
                }
            }
            Action::Fix(index) => {
                let (label, edit) = finding(index)?.fix.clone().ok_or("That has no fix.")?;
                let graph = &editor.engine.scenes[open_scene?.scene].graph;
                sender.do_command(commands::apply(&label, vec![edit], graph, &resources)?);
            }
            Action::Create(name, space) => {
                let (open_scene, position) =
                    (open_scene?, self.placement_point(editor, open_scene?, space));
                let scene = &mut editor.engine.scenes[open_scene.scene];
                sender.do_command(commands::create(
                    (name, space),
                    scene,
                    open_scene.root,
                    position,
                    &resources,
                )?);
            }
            Action::Rig => {
                let graph = &editor.engine.scenes[open_scene?.scene].graph;
                let rigging =
                    self.options.selection.first().and_then(|model| rigging::rig(graph, *model));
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

    /// Moves the dummy to where the designer is dragging.
    fn follow_pointer(&mut self) {
        let (Some(ray), Some(turret)) = (self.pointer.take(), self.analysis.turret) else {
            return;
        };
        let survey = &self.analysis.survey;
        let Some(mut position) = point_under(&ray, survey, turret.space, turret.position) else {
            return;
        };
        if turret.space == Space::ThreeD {
            position.y += self.options.height;
        }
        self.options.dummy.get_or_insert_default().position = position;
    }

    fn show(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let size = editor.scene_viewer.frame_bounds(ui).size;
        let mut labels = Vec::new();
        let mut lines = Vec::new();
        if let Some(open_scene) = self.open_scene {
            let graph = &editor.engine.scenes[open_scene.scene].graph;
            for forecast in &self.analysis.forecasts {
                let name = graph.try_get_node(forecast.target).map_or("Dummy", |node| node.name());
                lines.push(format!("{name}: {}", forecast.summary));

                let path = forecast.main_path();
                if let Some(at) = to_viewport(&graph[open_scene.camera], path.end(), size) {
                    let text = forecast.summary.clone();
                    labels.push(Label { at, text, color: color_of(path.fate) });
                }
            }
        }

        let forecast = match self.analysis.turret {
            None => "Select a turret to see its shots.".to_owned(),
            Some(_) if lines.is_empty() => {
                "No enemy is in range. Drag a dummy to try it.".to_owned()
            }
            Some(_) => lines.join("\n"),
        };
        let mapping = self.analysis.coverage.as_ref().filter(|it| !it.is_done());
        self.panel.progress.show(
            ui,
            mapping
                .map_or_else(String::new, |it| format!("Mapping: {:.0}%", 100.0 * it.progress())),
        );
        self.panel.forecast.show(ui, forecast);
        self.panel.show_dummy(ui, self.options.dummy.unwrap_or_default());
        self.panel.show_findings(ui, &self.analysis.findings);
        self.labels.show(ui, editor.scene_viewer.frame().to_base(), labels);
    }
}

/// The pixel at which a point is drawn, or None if the point is out of view.
fn to_viewport(camera: &Camera, point: Vec3, size: Vector2<f32>) -> Option<Vector2<f32>> {
    let clip = camera.view_projection_matrix() * point.push(1.0);
    let at = Vector2::new(clip.w + clip.x, clip.w - clip.y).component_mul(&size) / (2.0 * clip.w);
    let is_in_view = clip.w > 0.0 && at.min() >= 0.0 && at.x < size.x && at.y < size.y;
    is_in_view.then(|| at.map(f32::round))
}

/// Saving would lose the scripts that the engine dropped on loading, so the file is copied first.
fn back_up_if_scripts_would_be_lost(path: &Path, editor: &Editor) {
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
            | Message::ForceSync => self.analysis.mark_edited(),
            Message::SaveScene { path, .. } => back_up_if_scripts_would_be_lost(path, editor),
            _ => {}
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.frames_to_stay_awake > 0
    }

    // The editor clears debug lines after `on_update`.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if OpenScene::of(editor) != self.open_scene {
            self.switch_to(OpenScene::of(editor), editor);
        }
        for event in self.resource_events.try_iter() {
            if matches!(event, ResourceEvent::Loaded(it) | ResourceEvent::Reloaded(it) if it.try_cast::<Model>().is_some())
            {
                self.analysis.mark_edited();
            }
        }
        let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
        self.options.selection = selection.map(|it| it.nodes.clone()).unwrap_or_default();
        self.follow_pointer();
        let mut is_active = self.analysis.is_busy() || !self.actions.is_empty();
        for action in std::mem::take(&mut self.actions) {
            let (Ok(notice) | Err(notice)) = self.perform(action, editor);
            self.panel.notice.show(editor.engine.user_interfaces.first(), notice);
        }
        if let Some(open_scene) = self.open_scene {
            let scene = &mut editor.engine.scenes[open_scene.scene];
            is_active |= self.analysis.update(
                &mut scene.graph,
                open_scene.root,
                &self.options,
                &editor.engine.resource_manager,
            );
            scene.drawing_context.lines.extend_from_slice(&self.analysis.lines);
        }
        if self.analysis.turret.is_some() && !self.has_opened {
            self.has_opened = true;
            self.panel.open(editor);
        }
        self.frames_to_stay_awake =
            if is_active { 3 } else { self.frames_to_stay_awake.saturating_sub(1) };
        self.show(editor);
    }
}

//! Connects the panel, the viewport and the scene analysis to the editor.

mod perform;
mod play;

use crate::{
    action::{Action, Page},
    analysis::{SceneAnalysis, ToolOptions},
    backup::back_up_if_scripts_would_be_lost,
    commands,
    dummy::{point_under, DragMode, DRAG_MODE},
    frame_clock::FrameClock,
    handle_drag::HandleDrag,
    inspector::ScriptInspector,
    live_view::LiveView,
    open_scene::{inside_prefab_root, OpenScene},
    panel::{Panel, PanelState},
    play_test::{AddPlugins, PlayTest},
    tuner::Tuner,
    viewport::{Extras, Viewport},
    workarounds::script_list,
};
use fyrox::{
    asset::event::ResourceEvent,
    core::{math::ray::Ray, Uuid},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::message::UiMessage,
    resource::model::Model,
    scene::graph::Graph,
};
use fyrox_homing::{
    internal::recording::{Id, RECORDING_VARIABLE},
    Burst, Rocket,
};
use fyrox_homing_tools::{
    check::unregistered_scripts,
    fields::{script_name, FieldContext},
    gizmos::{self, Pen},
    tune::Bench,
    Space,
};
use fyroxed_base::{plugin::EditorPlugin, Editor, Message};
use std::{
    cell::Cell,
    collections::HashMap,
    rc::Rc,
    sync::mpsc::{channel, Receiver},
};

/// The editor plugin.
pub struct HomingTools {
    /// What is known of the open scene.
    pub analysis: SceneAnalysis,
    /// The actions to perform on the next frame.
    pub actions: Vec<Action>,
    /// What the Tune page shows.
    pub tuner: Tuner,
    /// The effects and rockets that play in the scene view.
    pub live_view: LiveView,
    /// What the Play page shows.
    pub play_test: PlayTest,
    /// Those of the other open scenes, so that a run can be compared with one from before a prefab was edited.
    other_play_tests: HashMap<Uuid, PlayTest>,
    pub(crate) add_plugins: Option<AddPlugins>,
    /// The time and the choice that `analysis.replay` was made for.
    replay_shown: Option<(f32, Id)>,
    /// The last action has changed the scene, and its notice must outlast that change.
    is_own_edit: bool,
    panel: Panel,
    viewport: Viewport,
    inspector: ScriptInspector,
    options: ToolOptions,
    page: Page,
    /// None follows the scene.
    create_in: Option<Space>,
    /// Seconds into the previewed shot.
    time: f32,
    is_playing: bool,
    clock: FrameClock,
    drag: Option<HandleDrag>,
    open_scene: Option<OpenScene>,
    /// Stands in for the open scene's graph while there is none.
    no_graph: Graph,
    pointer: Rc<Cell<Option<Ray>>>,
    resource_events: Receiver<ResourceEvent>,
    /// Whether the next scene to open is a script's prefab, whose rocket or effect is then selected.
    awaits_prefab: bool,
    /// The panel opens by itself only once.
    has_opened: bool,
    /// Whether the next ForceSync is ours, which says nothing of the scene.
    has_asked_for_sync: bool,
    /// The editor sleeps between inputs, and the panel needs a few frames to show a result.
    frames_to_stay_awake: u32,
}

impl HomingTools {
    pub(crate) fn new(editor: &mut Editor) -> Self {
        let (sender, resource_events) = channel();
        editor.engine.resource_manager.state().event_broadcaster.add(sender);
        let frame = editor.scene_viewer.frame().to_base();
        Self {
            analysis: SceneAnalysis::default(),
            actions: Vec::new(),
            tuner: Tuner::default(),
            live_view: LiveView::default(),
            play_test: PlayTest::default(),
            other_play_tests: HashMap::new(),
            add_plugins: None,
            replay_shown: None,
            is_own_edit: false,
            panel: Panel::new(editor),
            viewport: Viewport::new(editor.engine.user_interfaces.first_mut(), frame),
            inspector: ScriptInspector::install(editor),
            options: ToolOptions::default(),
            page: Page::default(),
            create_in: None,
            time: 0.0,
            is_playing: false,
            clock: FrameClock::new(editor.engine.user_interfaces.first()),
            drag: None,
            open_scene: None,
            no_graph: Graph::new(),
            pointer: Rc::default(),
            resource_events,
            awaits_prefab: false,
            has_opened: false,
            has_asked_for_sync: false,
            frames_to_stay_awake: 0,
        }
    }

    /// Whether a check, a map or a tuning is still being worked out.
    pub fn is_busy(&self) -> bool {
        self.analysis.is_busy()
            || self.tuner.progress().iter().any(Option::is_some)
            || self.play_test.progress().is_some()
    }

    /// With no colliders to go by, a scene that is viewed flat is 2D.
    fn space_to_create_in(&self, graph: &Graph) -> Space {
        let is_flat =
            self.open_scene.is_some_and(|open| graph[open.camera].projection().is_orthographic());
        self.create_in.or(self.analysis.survey.space()).unwrap_or(if is_flat {
            Space::TwoD
        } else {
            Space::ThreeD
        })
    }

    /// A turret must not be saved or edited with a value that is only being dragged.
    fn cancel_drag(&mut self, editor: &mut Editor) {
        if let Some((drag, graph)) =
            self.drag.take().zip(self.open_scene.and_then(|open| open.graph(editor)))
        {
            drag.end(graph);
            self.analysis.mark_edited();
        }
    }

    fn switch_to(&mut self, open_scene: Option<OpenScene>, editor: &mut Editor) {
        self.cancel_drag(editor);
        let left = std::mem::replace(&mut self.open_scene, open_scene);
        if let Some(graph) = left.and_then(|left| left.graph(editor)) {
            self.analysis.remove_map(graph);
            self.live_view.remove(graph);
        }
        self.live_view = LiveView::default();
        let resumed = open_scene.and_then(|open| self.other_play_tests.remove(&open.id));
        let play_test = std::mem::replace(&mut self.play_test, resumed.unwrap_or_default());
        self.other_play_tests.extend(left.map(|left| (left.id, play_test)));
        self.other_play_tests.retain(|id, _| editor.scenes.entry_by_scene_id(*id).is_some());
        self.analysis = SceneAnalysis::default();
        self.options.dummy = None;
        self.create_in = None;
        self.tuner.set_bench(None);
        let Some(open_scene) = open_scene else {
            return;
        };
        let entry = editor.scenes.current_scene_entry_mut();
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
        let mut nodes = editor.engine.scenes[open_scene.scene].graph.traverse_iter(open_scene.root);
        if std::mem::take(&mut self.awaits_prefab) {
            if let Some((rocket, _)) =
                nodes.find(|(_, node)| node.has_script::<Rocket>() || node.has_script::<Burst>())
            {
                editor.message_sender.do_command(commands::select(rocket));
            }
        }
        if self.analysis.file_finding_count > 0 {
            self.actions.extend([Action::Open, Action::ShowPage(Page::Check)]);
        }
    }

    /// Returns whether any prefab has been loaded, or loaded again.
    fn note_new_prefabs(&mut self) -> bool {
        let mut has_new = false;
        for event in self.resource_events.try_iter() {
            let (ResourceEvent::Loaded(resource) | ResourceEvent::Reloaded(resource)) = &event
            else {
                continue;
            };
            if resource.try_cast::<Model>().is_none() {
                continue;
            }
            has_new = true;
            self.analysis.mark_edited();
            if matches!(event, ResourceEvent::Reloaded(_)) {
                self.play_test.mark_edited();
                self.other_play_tests.values_mut().for_each(PlayTest::mark_edited);
            }
        }
        has_new
    }

    /// Moves the dummy to where the designer is dragging.
    fn follow_pointer(&mut self) {
        let (Some(ray), Some(turret)) = (self.pointer.take(), self.analysis.turret) else {
            return;
        };
        let Some(mut position) =
            point_under(&ray, &self.analysis.survey, turret.space, turret.position)
        else {
            return;
        };
        if turret.space == Space::ThreeD {
            position.y += self.options.height;
        }
        self.options.dummy.get_or_insert_default().position = position;
    }

    /// Returns whether anything has changed.
    fn analyse(
        &mut self,
        open_scene: OpenScene,
        editor: &mut Editor,
        page_before: Page,
        is_inspector_stale: bool,
    ) -> bool {
        let graph = &mut editor.engine.scenes[open_scene.scene].graph;
        let changes = self.analysis.update(
            graph,
            open_scene.root,
            &self.options,
            &editor.engine.resource_manager,
        );
        let survey = &self.analysis.survey;
        let selected = self.options.selection.first().copied().unwrap_or_default();
        let is_new = changes.scene || changes.options;
        if is_new {
            self.live_view.restart(graph, open_scene.root, selected, &self.analysis);
            if let Some((position, radius)) =
                self.live_view.showcase.as_ref().and_then(|it| it.dummy)
            {
                let mut pen = Pen { lines: Vec::new(), space: survey.space().unwrap_or_default() };
                pen.sphere(position, radius, gizmos::DUMMY);
                self.analysis.lines.append(&mut pen.lines);
            }
        }
        if is_new || page_before != self.page {
            let mut tuned = self.options.selection.iter().filter(|_| self.page == Page::Tune);
            let mut bench = tuned.find_map(|node| Bench::read(graph, survey, *node));
            if let Some(bench) = &mut bench {
                bench.aim_at_enemy(graph, self.analysis.selected_enemy(graph));
            }
            self.tuner.set_bench(bench);
        }
        self.tuner.update();
        // A tick box starts from a value in the rocket's prefab.
        if is_new && self.inspector.set_field_context(FieldContext::of(graph, survey, selected))
            || is_inspector_stale
        {
            self.has_asked_for_sync = true;
            editor.message_sender.send(Message::ForceSync);
        }
        let is_ours = graph
            .try_get_node(selected)
            .is_ok_and(|node| node.scripts().any(|script| script_name(script).is_some()));
        self.inspector.put_scripts_first(editor.engine.user_interfaces.first(), is_ours);
        is_new
    }

    /// The lines come back when the shot has been played, or its page or its turret is left.
    fn play_shot(&mut self, seconds: f32, is_in_view: bool) {
        let end = self.analysis.shot_seconds();
        if self.is_playing {
            self.time += seconds;
        }
        if !is_in_view || self.is_playing && self.time >= end {
            self.time = 0.0;
            self.is_playing = false;
        }
        self.time = self.time.min(end);
    }

    fn show(&mut self, editor: &mut Editor, is_new: bool) {
        let ui = editor.engine.user_interfaces.first_mut();
        let graph =
            self.open_scene.map_or(&self.no_graph, |open| &editor.engine.scenes[open.scene].graph);
        let create_in = self.space_to_create_in(graph);
        let analysis = &self.analysis;
        let options = &self.options;
        let tuner = &self.tuner;
        let page = self.page;
        let time = self.time;
        let is_playing = self.is_playing;
        let is_dragging_dummy =
            editor.scenes.current_scene_entry_ref().current_interaction_mode == Some(DRAG_MODE);
        let extras = Extras {
            time,
            map_view: options.map_view,
            drag: self.drag.as_ref().map(|drag| (drag.dragged, drag.value)),
        };
        self.viewport.show(
            ui,
            self.open_scene.map(|open| &graph[open.camera]),
            analysis,
            is_new,
            extras,
        );
        self.panel.show(
            ui,
            &PanelState {
                graph,
                analysis,
                options,
                tuner,
                play_test: &self.play_test,
                records_games: std::env::var_os(RECORDING_VARIABLE).is_some(),
                page,
                create_in,
                time,
                is_playing,
                is_dragging_dummy,
            },
        );
    }
}

impl EditorPlugin for HomingTools {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        self.inspector.calm_empty_handle(ui, message);
        self.inspector.remember_sections(ui, message);
        script_list::tidy(ui, message, &editor.engine.serialization_context);
        self.actions
            .extend(self.panel.action(message).or_else(|| self.inspector.action(ui, message)));
        let camera = self.open_scene.and_then(|open| open.camera_in(&editor.engine.scenes));
        self.actions.extend(
            camera.and_then(|camera| self.viewport.action(ui, camera, &self.analysis, message)),
        );
        if let Some(file) = self.panel.play.chosen_file(message) {
            self.open_recording(&file);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        match message {
            Message::DoCommand(command) if !command.is_significant() => {}
            Message::ForceSync if std::mem::take(&mut self.has_asked_for_sync) => {}
            Message::ForceSync => self.analysis.mark_edited(),
            Message::DoCommand(_)
            | Message::UndoCurrentSceneCommand
            | Message::RedoCurrentSceneCommand => {
                self.cancel_drag(editor);
                self.analysis.mark_edited();
                self.play_test.mark_edited();
                if !std::mem::take(&mut self.is_own_edit) {
                    self.panel.notice.show(editor.engine.user_interfaces.first(), String::new());
                }
            }
            Message::SaveScene { path, .. } => {
                self.cancel_drag(editor);
                back_up_if_scripts_would_be_lost(path, editor);
            }
            _ => {}
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.frames_to_stay_awake > 0
    }

    /// The interface is drawn before `on_post_update`, so lines that were placed only there would
    /// trail a moving camera by a frame.
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(camera) = self.open_scene.and_then(|open| open.camera_in(&editor.engine.scenes))
        {
            let ui = editor.engine.user_interfaces.first_mut();
            self.viewport.follow_camera(ui, camera, &self.analysis);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let has_switched = OpenScene::of(editor) != self.open_scene;
        if has_switched {
            self.switch_to(OpenScene::of(editor), editor);
        }
        let has_new_prefab = self.note_new_prefabs();
        let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
        let mut selection = selection.map(|selection| selection.nodes.clone()).unwrap_or_default();
        if let Some(graph) = self.open_scene.and_then(|open| open.graph(editor)) {
            selection.iter_mut().for_each(|node| *node = inside_prefab_root(graph, *node));
        }
        let has_new_selection =
            std::mem::replace(&mut self.options.selection, selection) != self.options.selection;
        if has_new_selection || has_switched {
            self.panel.notice.show(editor.engine.user_interfaces.first(), String::new());
        }
        self.follow_pointer();
        let mut is_new = has_switched || self.is_busy() || !self.actions.is_empty();
        let page_before = self.page;
        for action in std::mem::take(&mut self.actions) {
            let (Ok(notice) | Err(notice)) = self.perform(action, editor);
            self.panel.notice.show(editor.engine.user_interfaces.first(), notice);
        }
        if let Some(open_scene) = self.open_scene {
            // The inspector was filled before the scene's scripts had inherited their prefabs' changes.
            let is_inspector_stale = has_new_prefab || has_switched;
            is_new |= self.analyse(open_scene, editor, page_before, is_inspector_stale);
        }
        if self.analysis.turret.is_some() && !self.has_opened {
            self.has_opened = true;
            self.panel.open(editor);
        }
        let seconds = self.clock.tick(editor.engine.user_interfaces.first_mut());
        let page_in_view =
            self.panel.is_open(editor.engine.user_interfaces.first()).then_some(self.page);
        self.play_shot(seconds, page_in_view == Some(Page::Preview) && !has_new_selection);
        if has_new_selection {
            self.explain_selected_turret();
        }
        is_new |= self.update_play_test(seconds, is_new, page_in_view == Some(Page::Play));
        if let Some(graph) = self.open_scene.and_then(|open| open.graph(editor)) {
            self.live_view.show(graph, &self.analysis, seconds, self.time);
        }
        let is_active = is_new || self.is_playing || self.live_view.showcase.is_some();
        self.frames_to_stay_awake =
            if is_active { 3 } else { self.frames_to_stay_awake.saturating_sub(1) };
        self.show(editor, is_new);
    }
}

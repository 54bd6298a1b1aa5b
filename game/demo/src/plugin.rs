//! The plugin that loads the games, pauses them and shows their HUD.

use crate::{
    action::Action,
    games::{Game, GAMES},
    input::Input,
    overlay::OverlayUi,
    player_io::{Hud, PlayerIo},
    ui::{self, GameUi, UiState},
};
use fyrox::{
    core::{
        algebra::Vector2, instant::Instant, log::Log, pool::Handle, reflect::prelude::*,
        task::AsyncTask, visitor::prelude::*,
    },
    engine::GraphicsContext,
    event::Event,
    graph::SceneGraph,
    gui::UserInterface,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::{
        camera::{Camera, Projection},
        node::Node,
        Scene, SceneLoader,
    },
};
use std::path::PathBuf;

/// The scenes are framed for this shape of window.
const DESIGN_ASPECT: f32 = 16.0 / 9.0;

#[derive(Debug, Default)]
struct AppState {
    /// None is the menu, with the arena behind it.
    game: Option<PathBuf>,
    scene: Handle<Scene>,
    camera: Option<(Handle<Node>, Projection)>,
    is_paused: bool,
    /// Kept in memory, since a browser has no files.
    saved_game: Option<(PathBuf, Vec<u8>)>,
    loads_started: u64,
    /// Why the last scene could not be opened.
    load_error: String,
    input: Input,
    game_ui: GameUi,
    overlay_ui: OverlayUi,
    tick_started: Option<Instant>,
}

/// The menu, input and HUD. The games also need `DemoScripts`.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct DemoPlugin {
    #[visit(skip)]
    #[reflect(hidden)]
    pub player_io: PlayerIo,
    #[visit(skip)]
    #[reflect(hidden)]
    state: AppState,
}

impl DemoPlugin {
    /// Starts in a scene, or with None in the menu.
    pub fn starting_in(game: Option<PathBuf>) -> Self {
        Self { state: AppState { game, ..AppState::default() }, ..Self::default() }
    }

    /// Loads in the background, since a browser cannot wait for a file. `PluginContext::load_scene`
    /// would panic on a scene outside the data folder.
    fn open(&mut self, game: Option<PathBuf>, ctx: &mut PluginContext) {
        let path = game.clone().unwrap_or_else(|| GAMES[0].path.into());
        let resources = ctx.resource_manager.clone();
        let (scripts, types) =
            (ctx.serialization_context.clone(), ctx.dyn_type_constructors.clone());
        let load = async move {
            let io = resources.resource_io();
            match SceneLoader::from_file(&path, &*io, scripts, types, resources).await {
                Ok((loader, _)) => Ok(loader.finish().await),
                Err(error) => Err(format!(
                    "{} cannot be loaded ({error}). Restore the data folder.",
                    path.display()
                )),
            }
        };

        self.enter_when_loaded(game, load, ctx);
    }

    fn save(&mut self, game: PathBuf, ctx: &mut PluginContext) -> VisitResult {
        let scene = &mut ctx.scenes[self.state.scene];
        // The view is widened again for whatever window the game is loaded in.
        if let Some((node, authored)) = &self.state.camera {
            if let Ok(camera) = scene.graph.try_get_mut_of_type::<Camera>(*node) {
                camera.set_projection(authored.clone());
            }
        }
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor)?;
        self.state.saved_game = Some((game, visitor.save_binary_to_vec()?));
        Ok(())
    }

    fn load(&mut self, ctx: &mut PluginContext) -> VisitResult {
        let Some((game, bytes)) = &self.state.saved_game else {
            return Ok(());
        };
        let loader = SceneLoader::load(
            "Scene",
            ctx.serialization_context.clone(),
            ctx.dyn_type_constructors.clone(),
            ctx.resource_manager.clone(),
            &mut Visitor::load_from_memory(bytes)?,
            None,
        )?;
        self.enter_when_loaded(Some(game.clone()), async { Ok(loader.finish().await) }, ctx);
        Ok(())
    }

    fn enter_when_loaded(
        &mut self,
        game: Option<PathBuf>,
        load: impl AsyncTask<Result<Scene, String>>,
        ctx: &mut PluginContext,
    ) {
        self.state.loads_started += 1;
        let number = self.state.loads_started;
        ctx.task_pool.spawn_plugin_task(load, move |loaded, plugin: &mut Self, ctx| {
            match loaded {
                // The player has chosen another game since.
                _ if number != plugin.state.loads_started => {}
                Ok(scene) => plugin.enter(game, scene, ctx),
                Err(error) => {
                    Log::err(&error);
                    plugin.state.load_error = error;
                }
            }
            Ok(())
        });
    }

    fn enter(&mut self, game: Option<PathBuf>, mut scene: Scene, ctx: &mut PluginContext) {
        scene.graph.update_hierarchical_data();
        let camera = scene
            .graph
            .pair_iter()
            .find_map(|(handle, node)| Some((handle, node.cast::<Camera>()?.projection_value())));

        if ctx.scenes.is_valid_handle(self.state.scene) {
            ctx.scenes.remove(self.state.scene);
        }
        self.state.game = game;
        self.state.scene = ctx.scenes.add(scene);
        self.state.camera = camera;
        self.state.is_paused = false;
        self.state.load_error.clear();
        self.player_io = PlayerIo::default();
    }

    fn perform(&mut self, action: Action, ctx: &mut PluginContext) {
        match (action, self.state.game.clone()) {
            (Action::Quit, _) => ctx.loop_controller.exit(),
            (Action::Press(index), None) if index < GAMES.len() => {
                self.open(Some(GAMES[index].path.into()), ctx)
            }
            (_, None) => {}
            (Action::Press(index), _) => self.player_io.controls.pressed = Some(index),
            (Action::Order(order), _) => self.player_io.controls.order = Some(order),
            (Action::Bomb, _) => self.player_io.controls.bombed = !self.state.is_paused,
            (Action::Menu, _) => self.open(None, ctx),
            (Action::Save, Some(game)) => Log::verify(self.save(game, ctx)),
            (Action::Load, _) => Log::verify(self.load(ctx)),
            (Action::Restart, game) => self.open(game, ctx),
            (Action::Pause, _) => self.state.is_paused = !self.state.is_paused,
        }
    }

    fn respond_in_pause(&mut self, ctx: &mut PluginContext) {
        if let (true, Ok(scene)) = (self.state.is_paused, ctx.scenes.try_get_mut(self.state.scene))
        {
            self.update_camera(scene, ctx.user_interfaces.first().screen_size());
            self.player_io.respond_in_pause(scene);
        }
    }

    /// Widens the view in a narrow window, and finds what the pointer is on.
    fn update_camera(&mut self, scene: &mut Scene, size: Vector2<f32>) -> Option<()> {
        let (node, authored) = self.state.camera.as_ref()?;
        let camera = scene.graph.try_get_mut_of_type::<Camera>(*node).ok()?;
        let mut projection = authored.clone();
        let zoom = (DESIGN_ASPECT * size.y / size.x.max(1.0)).max(1.0);
        match &mut projection {
            Projection::Perspective(it) => it.fov = 2.0 * ((0.5 * it.fov).tan() * zoom).atan(),
            Projection::Orthographic(it) => it.vertical_size *= zoom,
        }
        camera.set_projection(projection);
        // A paused scene does not update its camera's matrices.
        camera.calculate_matrices(size);
        // The arena behind the menu is not played.
        let cursor = self.state.input.cursor.filter(|_| self.state.game.is_some())?;
        self.player_io.controls.pointer = Some(camera.make_ray(cursor, size));
        Some(())
    }
}

impl Plugin for DemoPlugin {
    fn init(&mut self, _: Option<&str>, mut ctx: PluginContext) -> GameResult {
        ctx.user_interfaces.add(UserInterface::new(Vector2::new(1280.0, 720.0)));
        let picture = |game: &Game| ctx.resource_manager.request(game.picture());
        self.state.game_ui.pictures = GAMES.iter().map(picture).collect();
        self.open(self.state.game.clone(), &mut ctx);
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, ctx: PluginContext) -> GameResult {
        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context {
            // Flat colours gain nothing from these effects, which are slow on weak graphics cards.
            let mut quality = graphics.renderer.get_quality_settings();
            quality.use_ssao = false;
            quality.light_scatter_enabled = false;
            quality.use_occlusion_culling = false;
            quality.hdr_settings.use_hdr = false;
            quality.hdr_settings.bloom_settings.use_bloom = false;
            Log::verify(graphics.renderer.set_quality_settings(&quality));
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.respond_in_pause(ctx);
        let is_scripted =
            ctx.script_processor.scripted_scenes.iter().any(|it| it.handle == self.state.scene);
        let ui = ctx.user_interfaces.first_mut();
        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context {
            ui::fit(ui, graphics.window.scale_factor() as f32);
        }
        if let Ok(scene) = ctx.scenes.try_get_mut(self.state.scene) {
            self.update_camera(scene, ui.screen_size());
            // Physics must not run ahead of the scripts. A disabled scene is not drawn either, so
            // `post_update` enables it again.
            *scene.enabled = is_scripted && !self.state.is_paused;
        }
        let state = &mut self.state;
        let camera = state.camera.as_ref().and_then(|(node, _)| {
            ctx.scenes.try_get(state.scene).ok()?.graph.try_get_of_type::<Camera>(*node).ok()
        });
        state.overlay_ui.show(ui, &self.player_io.overlay, camera);
        let hud = match state.game {
            Some(_) => self.player_io.hud.clone(),
            None => Hud { banner: state.load_error.clone(), ..Hud::default() },
        };
        let shown = UiState {
            is_menu: state.game.is_none(),
            is_paused: state.is_paused,
            has_saved_game: state.saved_game.is_some(),
            is_narrow: ui::is_narrow(ui),
            warning: self.player_io.overlay.warning.clone(),
            hud,
        };
        state.game_ui.show(ui, shown);
        state.tick_started = (!state.is_paused).then(Instant::now);
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if let Ok(scene) = ctx.scenes.try_get_mut(self.state.scene) {
            *scene.enabled = true;
        }
        if let Some(started) = self.state.tick_started {
            let smoothed = &mut self.player_io.tick_milliseconds;
            *smoothed += 0.05 * (1e3 * started.elapsed().as_secs_f32() - *smoothed);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut ctx: PluginContext) -> GameResult {
        if let Event::WindowEvent { event, .. } = event {
            let AppState { input, game_ui, .. } = &mut self.state;
            let spot_at = |point| game_ui.spot_at(ctx.user_interfaces.first(), point);
            if let Some(action) = input.read(event, spot_at, &mut self.player_io.controls) {
                self.perform(action, &mut ctx);
            }
            // Several choices can be made between two frames.
            let controls = &self.player_io.controls;
            if controls.clicked || controls.pressed.is_some() || controls.order.is_some() {
                self.respond_in_pause(&mut ctx);
            }
        }
        Ok(())
    }
}

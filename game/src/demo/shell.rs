//! The plugin that loads the games, pauses them and shows their HUD.

use super::{
    input::Input,
    prelude::*,
    screen::{Action, Screen, View},
    *,
};
use fyrox::{
    core::{algebra::Vector2, futures::executor::block_on, instant::Instant, log::Log},
    engine::GraphicsContext,
    event::Event,
    gui::{message::UiMessage, UserInterface},
    plugin::{Plugin, PluginContext, PluginRegistrationContext},
    scene::{
        camera::{Camera, Projection},
        Scene, SceneLoader,
    },
};
use std::path::{Path, PathBuf};

pub struct Game {
    pub title: &'static str,
    pub about: &'static str,
    pub path: &'static str,
    pub is_flat: bool,
}

pub const GAMES: [Game; 6] = [
    Game {
        title: "Arena",
        about: "Turrets, walls and endless enemies",
        path: "data/demo/arena.rgs",
        is_flat: false,
    },
    Game {
        title: "Tower defence",
        about: "Build turrets and hold the road",
        path: "data/demo/tower_defence.rgs",
        is_flat: false,
    },
    Game {
        title: "Space shooter",
        about: "Five homing missiles at a time, in 2D",
        path: "data/demo/shooter.rgs",
        is_flat: true,
    },
    Game {
        title: "Cursor chase",
        about: "Feel each guidance law",
        path: "data/demo/chase.rgs",
        is_flat: true,
    },
    Game {
        title: "Tactics",
        about: "Flares, point defence and avoidance",
        path: "data/demo/tactics.rgs",
        is_flat: false,
    },
    Game {
        title: "Swarm",
        about: "A thousand rockets with no rigid bodies",
        path: "data/demo/swarm.rgs",
        is_flat: false,
    },
];

/// The scenes are framed for this shape of window.
const ASPECT: f32 = 16.0 / 9.0;

#[derive(Debug, Default)]
struct Shell {
    /// None is the menu, with the arena behind it.
    game: Option<PathBuf>,
    scene: Handle<Scene>,
    camera: Option<(Handle<Node>, Projection)>,
    is_paused: bool,
    /// Why the last scene could not be opened.
    problem: String,
    input: Input,
    screen: Screen,
    tick_started: Option<Instant>,
}

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct DemoPlugin {
    #[visit(skip)]
    #[reflect(hidden)]
    pub console: Console,
    #[visit(skip)]
    #[reflect(hidden)]
    shell: Shell,
}

impl DemoPlugin {
    /// Starts in a scene, or with None in the menu.
    pub fn starting_in(game: Option<PathBuf>) -> Self {
        Self { shell: Shell { game, ..Shell::default() }, ..Self::default() }
    }

    fn open(&mut self, game: Option<PathBuf>, ctx: &mut PluginContext) {
        let path = game.as_deref().unwrap_or(Path::new(GAMES[0].path));
        let resources = ctx.resource_manager;
        let (scripts, types) =
            (ctx.serialization_context.clone(), ctx.dyn_type_constructors.clone());
        let loaded = block_on(SceneLoader::from_file(
            path,
            &*resources.resource_io(),
            scripts,
            types,
            resources.clone(),
        ));
        let mut scene = match loaded {
            Ok((loader, _)) => block_on(loader.finish()),
            Err(error) => {
                self.shell.problem = format!(
                    "{} cannot be loaded ({error}). Restore the data folder.",
                    path.display()
                );
                return Log::err(&self.shell.problem);
            }
        };
        scene.graph.update_hierarchical_data();
        let mut cameras =
            scene.graph.pair_iter().filter_map(|(node, it)| Some((node, it.cast::<Camera>()?)));
        let camera = cameras.next().map(|(node, camera)| (node, camera.projection_value()));
        if ctx.scenes.is_valid_handle(self.shell.scene) {
            ctx.scenes.remove(self.shell.scene);
        }
        drop(cameras);
        let shell = &mut self.shell;
        (shell.game, shell.scene, shell.camera) = (game, ctx.scenes.add(scene), camera);
        (shell.is_paused, shell.problem, self.console) = Default::default();
    }

    fn act(&mut self, action: Action, ctx: &mut PluginContext) {
        match (action, self.shell.game.clone()) {
            (Action::Quit, _) => ctx.loop_controller.exit(),
            (Action::Press(index), None) if index < GAMES.len() => {
                self.open(Some(GAMES[index].path.into()), ctx)
            }
            (_, None) => {}
            (Action::Press(index), _) => self.console.controls.pressed = Some(index),
            (Action::Menu, _) => self.open(None, ctx),
            (Action::Restart, game) => self.open(game, ctx),
            (Action::Pause, _) => self.shell.is_paused ^= true,
        }
    }

    /// Widens the view in a narrow window, and finds what the pointer is on.
    fn look(&mut self, scene: &mut Scene, size: Vector2<f32>) -> Option<()> {
        let (node, framed) = self.shell.camera.as_ref()?;
        let camera = scene.graph.try_get_mut_of_type::<Camera>(*node).ok()?;
        let (mut projection, zoom) = (framed.clone(), (ASPECT * size.y / size.x.max(1.0)).max(1.0));
        match &mut projection {
            Projection::Perspective(it) => it.fov = 2.0 * ((0.5 * it.fov).tan() * zoom).atan(),
            Projection::Orthographic(it) => it.vertical_size *= zoom,
        }
        camera.set_projection(projection);
        // A paused scene does not do this itself.
        camera.calculate_matrices(size);
        self.console.controls.pointer = Some(camera.make_ray(self.shell.input.cursor?, size));
        Some(())
    }
}

impl Plugin for DemoPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<Chase>("Demo Chase");
        scripts.add::<Offer>("Demo Offer");
        scripts.add::<Scoreboard>("Demo Scoreboard");
        scripts.add::<Shooter>("Demo Shooter");
        scripts.add::<Spawner>("Demo Spawner");
        scripts.add::<Spin>("Demo Spin");
        scripts.add::<TowerDefence>("Demo Tower Defence");
        scripts.add::<Walker>("Demo Walker");
        scripts.add::<Waves>("Demo Waves");
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, mut ctx: PluginContext) -> GameResult {
        ctx.user_interfaces.add(UserInterface::new(Vector2::new(1280.0, 720.0)));
        self.open(self.shell.game.clone(), &mut ctx);
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, ctx: PluginContext) -> GameResult {
        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context {
            // Flat colours gain nothing from these, and weak graphics cards pay dearly for them.
            let mut quality = graphics.renderer.get_quality_settings();
            (quality.use_ssao, quality.light_scatter_enabled, quality.use_occlusion_culling) =
                (false, false, false);
            (quality.hdr_settings.use_hdr, quality.hdr_settings.bloom_settings.use_bloom) =
                (false, false);
            Log::verify(graphics.renderer.set_quality_settings(&quality));
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let is_scripted =
            ctx.script_processor.scripted_scenes.iter().any(|it| it.handle == self.shell.scene);
        let ui = ctx.user_interfaces.first_mut();
        if let Ok(scene) = ctx.scenes.try_get_mut(self.shell.scene) {
            self.look(scene, ui.screen_size());
            // Physics must not run ahead of the scripts. A disabled scene is not drawn either, so
            // `post_update` enables it again.
            *scene.enabled = is_scripted && !self.shell.is_paused;
        }
        let shell = &mut self.shell;
        self.console.controls.clicked &= !shell.is_paused;
        let hud = match shell.game {
            Some(_) => self.console.hud.clone(),
            None => Hud { banner: shell.problem.clone(), ..Hud::default() },
        };
        shell
            .screen
            .show(ui, View { is_menu: shell.game.is_none(), is_paused: shell.is_paused, hud });
        shell.tick_started = (!shell.is_paused).then(Instant::now);
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if let Ok(scene) = ctx.scenes.try_get_mut(self.shell.scene) {
            *scene.enabled = true;
        }
        if let Some(started) = self.shell.tick_started {
            let smoothed = &mut self.console.tick_milliseconds;
            *smoothed += 0.05 * (1e3 * started.elapsed().as_secs_f32() - *smoothed);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut ctx: PluginContext) -> GameResult {
        if let Event::WindowEvent { event, .. } = event {
            let Shell { input, screen, .. } = &mut self.shell;
            let is_over_button = input
                .cursor
                .is_some_and(|it| screen.is_over_button(ctx.user_interfaces.first(), it));
            if let Some(action) = input.read(event, is_over_button, &mut self.console.controls) {
                self.act(action, &mut ctx);
            }
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        ctx: &mut PluginContext,
        message: &UiMessage,
        _: Handle<UserInterface>,
    ) -> GameResult {
        if let Some(action) = self.shell.screen.action(message) {
            self.act(action, ctx);
        }
        Ok(())
    }
}

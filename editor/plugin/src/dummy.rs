//! The viewport tool that drags the preview's dummy target. The dummy is no node, so it can never
//! be saved.

use fyrox::{
    core::{
        algebra::Vector2,
        math::ray::Ray,
        pool::Handle,
        uuid::{uuid, Uuid},
    },
    engine::Engine,
    gui::{button::Button, BuildContext},
};
use fyrox_homing_tools::{Space, Survey, Vec3};
use fyroxed_base::{
    interaction::{make_interaction_mode_button, InteractionMode},
    scene::{controller::SceneController, GameScene, Selection},
    settings::Settings,
};
use std::{cell::Cell, rc::Rc};

pub const DRAG_MODE: Uuid = uuid!("b6a1f3d4-58c2-4e07-9a1b-7c3e2d90f411");

pub struct DragMode {
    /// The latest line from the camera through the dragging pointer, until it is taken.
    pub pointer: Rc<Cell<Option<Ray>>>,
    pub is_dragging: bool,
}

/// The scenery that a ray meets, or else its place at the height or layer of `level`.
pub fn point_under(ray: &Ray, survey: &Survey, space: Space, level: Vec3) -> Option<Vec3> {
    let axis = if space == Space::TwoD { 2 } else { 1 };
    let fraction = Some((level[axis] - ray.origin[axis]) / ray.dir[axis])
        .filter(|fraction| fraction.is_finite());
    match space {
        Space::TwoD => Some(ray.get_point(fraction?)),
        Space::ThreeD => (survey.scenery_along(ray.origin, ray.get_point(1.0))).or_else(|| {
            Some(ray.get_point(fraction.filter(|fraction| (0.0..1.0).contains(fraction))?))
        }),
    }
}

impl DragMode {
    fn follow(
        &self,
        controller: &dyn SceneController,
        engine: &Engine,
        at: Vector2<f32>,
        size: Vector2<f32>,
    ) {
        if !self.is_dragging {
            return;
        }
        if let Some(game_scene) = controller.downcast_ref::<GameScene>() {
            let camera =
                &engine.scenes[game_scene.scene].graph[game_scene.camera_controller.camera];
            self.pointer.set(Some(camera.make_ray(at, size)));
        }
    }
}

impl InteractionMode for DragMode {
    fn on_left_mouse_button_down(
        &mut self,
        _: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        at: Vector2<f32>,
        size: Vector2<f32>,
        _: &Settings,
    ) {
        self.is_dragging = true;
        self.follow(controller, engine, at, size);
    }

    fn on_left_mouse_button_up(
        &mut self,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Vector2<f32>,
        _: Vector2<f32>,
        _: &Settings,
    ) {
        self.is_dragging = false;
    }

    fn on_mouse_move(
        &mut self,
        _: Vector2<f32>,
        at: Vector2<f32>,
        _: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        size: Vector2<f32>,
        _: &Settings,
    ) {
        self.follow(controller, engine, at, size);
    }

    fn make_button(&mut self, ctx: &mut BuildContext, selected: bool) -> Handle<Button> {
        let tooltip = "Drag the dummy target of the selected turret's flight preview";
        make_interaction_mode_button(ctx, include_bytes!("dummy.png"), tooltip, selected)
    }

    fn uuid(&self) -> Uuid {
        DRAG_MODE
    }
}

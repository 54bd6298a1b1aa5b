//! What the tools draw over the scene, and the handles that can be dragged there.

mod overlay;
mod picture;
mod projection;

use crate::{action::Action, analysis::SceneAnalysis, widgets::Widget};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        canvas::CanvasBuilder,
        message::{CursorIcon, MouseButton, UiMessage},
        utils::make_simple_tooltip,
        widget::{WidgetBuilder, WidgetMessage},
        Thickness, UserInterface,
    },
    scene::camera::Camera,
};
use fyrox_homing_tools::{coverage::MapView, handles::Dragged};
use overlay::{Overlay, Pixel};
use picture::Picture;
use projection::Projection;
use strum::IntoEnumIterator;

/// The width of the square in which a handle can be grabbed, in pixels.
const GRIP: f32 = 20.0;

/// What is drawn besides the analysis's lines.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Extras {
    /// Seconds into the previewed shot.
    pub time: f32,
    pub map_view: MapView,
    /// The handle that is being dragged, with its field's value.
    pub drag: Option<(Dragged, f32)>,
}

pub struct Viewport {
    overlay: Handle<Overlay>,
    grips: Vec<(Dragged, Widget)>,
    /// Where the pointer holds a handle.
    held_at: Option<Pixel>,
    shown: (Projection, Extras),
}

impl Viewport {
    pub fn new(ui: &mut UserInterface, frame: Widget) -> Self {
        let ctx = &mut ui.build_ctx();
        let widget = WidgetBuilder::new().with_hit_test_visibility(false).build(ctx);
        let overlay = ctx.add(Overlay { widget, figures: Vec::new() });
        ctx.link(overlay, frame);
        let grip = |dragged: Dragged| {
            let tooltip =
                make_simple_tooltip(ctx, &format!("Drag to change {}", <&str>::from(dragged)));
            let widget =
                WidgetBuilder::new().with_width(GRIP).with_height(GRIP).with_visibility(false);
            let widget = widget.with_cursor(Some(CursorIcon::Grab)).with_tooltip(tooltip);
            (
                dragged,
                BorderBuilder::new(widget.with_background(Brush::Solid(Color::TRANSPARENT).into()))
                    .with_stroke_thickness(Thickness::zero().into())
                    .build(ctx)
                    .to_base(),
            )
        };
        let grips: Vec<_> = Dragged::iter().map(grip).collect();
        // A canvas draws nothing, so clicks between the grips reach the scene.
        let canvas = CanvasBuilder::new(
            WidgetBuilder::new().with_children(grips.iter().map(|&(_, grip)| grip)),
        )
        .build(ctx);
        ctx.link(canvas, frame);
        Self { overlay, grips, held_at: None, shown: Default::default() }
    }

    /// `is_new` says that the analysis has changed. With no camera, nothing is drawn.
    pub fn show(
        &mut self,
        ui: &mut UserInterface,
        camera: Option<&Camera>,
        analysis: &SceneAnalysis,
        is_new: bool,
        extras: Extras,
    ) {
        let size = ui[self.overlay].actual_local_size();
        let projection = camera
            .map(|camera| Projection { matrix: camera.view_projection_matrix(), size })
            .unwrap_or_default();
        if std::mem::replace(&mut self.shown, (projection, extras)) == (projection, extras)
            && !is_new
        {
            return;
        }
        let mut picture = Picture::new(projection, ui.default_font.clone());
        picture.add_lines(analysis);
        let places = analysis.handles.as_ref().map(|handles| handles.places()).unwrap_or_default();
        for (dragged, grip) in &self.grips {
            let points = places
                .iter()
                .filter(|(handle, _)| handle == dragged)
                .flat_map(|(_, points)| points);
            let is_clear = |at: &Pixel| at.min() > GRIP && (size - at).min() > GRIP;
            let usual = points.filter_map(|point| projection.point(*point)).find(is_clear);
            let is_held = extras.drag.is_some_and(|(held, _)| held == *dragged);
            let at = if is_held { self.held_at.or(usual) } else { usual };
            ui.send(*grip, WidgetMessage::Visibility(at.is_some()));
            if let Some(at) = at {
                ui.send(*grip, WidgetMessage::DesiredPosition(at.add_scalar(-0.5 * GRIP)));
                picture.add_dot(at, 7.5, Color::WHITE);
                picture.add_dot(at, 3.5, dragged.ink().color);
            }
        }
        picture.add_legend(
            analysis
                .coverage
                .as_ref()
                .filter(|coverage| !coverage.cells.is_empty())
                .map(|coverage| extras.map_view.legend(&coverage.cells))
                .unwrap_or_default(),
        );
        if let Some((at, (dragged, value))) = self.held_at.zip(extras.drag) {
            picture.add_label(at, &format!("{} {value}", <&str>::from(dragged)), Color::WHITE);
        }
        picture.add_forecast_labels(analysis);
        if extras.time > 0.0 {
            picture.add_moment(analysis, extras.time);
        }
        ui[self.overlay].figures = picture.figures;
        ui[self.overlay].invalidate_visual();
    }

    pub fn follow_camera(
        &mut self,
        ui: &mut UserInterface,
        camera: &Camera,
        analysis: &SceneAnalysis,
    ) {
        self.show(ui, Some(camera), analysis, false, self.shown.1);
    }

    pub fn action(
        &mut self,
        ui: &mut UserInterface,
        camera: &Camera,
        message: &UiMessage,
    ) -> Option<Action> {
        let (dragged, grip) =
            *self.grips.iter().find(|(_, grip)| *grip == message.destination())?;
        let frame = ui[self.overlay].screen_bounds();
        let to_local = |pos: &Pixel| {
            (pos - frame.position).component_mul(&self.shown.0.size).component_div(&frame.size)
        };
        match message.data()? {
            WidgetMessage::MouseDown { pos, button: MouseButton::Left } => {
                self.held_at = Some(to_local(pos));
                ui.capture_mouse(grip);
                Some(Action::GrabHandle(dragged))
            }
            WidgetMessage::MouseMove { pos, .. } => {
                *self.held_at.as_mut()? = to_local(pos);
                let ray = camera.make_ray(pos - frame.position, frame.size);
                Some(Action::DragHandle { from: ray.origin, along: ray.dir })
            }
            WidgetMessage::MouseUp { button: MouseButton::Left, .. } => {
                self.held_at.take()?;
                ui.release_mouse_capture();
                Some(Action::DropHandle)
            }
            _ => None,
        }
    }
}

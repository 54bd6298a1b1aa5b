//! What the tools draw over the scene, and the handles that can be dragged there.

mod grips;
mod overlay;
mod picture;
mod projection;

use crate::{action::Action, analysis::SceneAnalysis, route_edit::RouteEdit, widgets::Widget};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        message::{MouseButton, UiMessage},
        widget::{WidgetBuilder, WidgetMessage},
        UserInterface,
    },
    scene::camera::Camera,
};
use fyrox_homing_tools::{
    coverage::MapView,
    gizmos::{self, Stroke},
    handles::{Dragged, Handles},
    replay::MarkKind,
};
use grips::{Grips, GRIP};
use overlay::{Overlay, Pixel};
use picture::Picture;
use projection::Projection;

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
    frame: Widget,
    grips: Grips,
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
        Self {
            overlay,
            frame,
            grips: Grips::new(ui, frame),
            held_at: None,
            shown: Default::default(),
        }
    }

    fn turret_grips(&self, handles: &Handles, picture: &mut Picture) -> Vec<(Action, Pixel)> {
        let (projection, extras) = self.shown;
        let is_clear = |at: &Pixel| at.min() > GRIP && (projection.size - at).min() > GRIP;
        let grip = |(dragged, points): (Dragged, Vec<_>)| {
            let usual =
                points.into_iter().filter_map(|point| projection.point(point)).find(is_clear);
            let is_held = extras.drag.is_some_and(|(held, _)| held == dragged);
            let at = if is_held { self.held_at.or(usual) } else { usual }?;
            picture.add_dot(at, 7.5, Color::WHITE);
            picture.add_dot(at, 3.5, dragged.ink().color);
            Some((Action::GrabHandle(dragged), at))
        };
        handles.places().into_iter().filter_map(grip).collect()
    }

    fn route_grips(&self, route: &RouteEdit, picture: &mut Picture) -> Vec<(Action, Pixel)> {
        if route.held.is_some() {
            picture.add_lines(&[Stroke { points: route.points.clone(), ink: gizmos::NEW_ROUTE }]);
        }
        let points = route
            .points
            .iter()
            .enumerate()
            .map(|(place, point)| (Action::GrabPoint(place), *point, 7.5, Color::WHITE));
        let gaps = (1..=route.points.len()).filter(|_| route.held.is_none());
        let gaps = gaps.filter_map(|place| {
            Some((Action::InsertPoint(place), route.gap(place)?, 4.5, gizmos::NEW_ROUTE.color))
        });
        let grip = |(grab, point, radius, color)| {
            let at = self.shown.0.point(point)?;
            picture.add_dot(at, radius, color);
            Some((grab, at))
        };
        gaps.chain(points).filter_map(grip).collect()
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
        let mut grips = Vec::new();
        if !analysis.replay.marks.is_empty() {
            picture.add_replay(&analysis.replay);
        } else if extras.time > 0.0 {
            // Lines and labels would cover the rockets, their trails and their explosions.
            picture.add_targets(analysis, extras.time);
        } else {
            picture.add_lines(&analysis.lines);
            grips.extend(
                analysis
                    .handles
                    .iter()
                    .flat_map(|handles| self.turret_grips(handles, &mut picture)),
            );
            grips.extend(
                analysis.route.iter().flat_map(|route| self.route_grips(route, &mut picture)),
            );
            let coverage = analysis.coverage.as_ref().filter(|coverage| !coverage.cells.is_empty());
            picture.add_legend(
                coverage
                    .map(|coverage| extras.map_view.legend(&coverage.cells))
                    .unwrap_or_default(),
            );
            if let Some((at, (dragged, value))) = self.held_at.zip(extras.drag) {
                picture.add_label(at, &format!("{} {value}", <&str>::from(dragged)), Color::WHITE);
            }
            picture.add_forecast_labels(analysis);
        }
        self.grips.show(ui, &grips);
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
        analysis: &SceneAnalysis,
        message: &UiMessage,
    ) -> Option<Action> {
        let frame = ui[self.overlay].screen_bounds();
        let to_local = |pos: &Pixel| {
            (pos - frame.position).component_mul(&self.shown.0.size).component_div(&frame.size)
        };
        let grip = message.destination();
        if let (true, WidgetMessage::MouseDown { pos, button: MouseButton::Left }) =
            (grip == self.frame, message.data()?)
        {
            let marks = analysis
                .replay
                .marks
                .iter()
                .filter(|mark| matches!(mark.kind, MarkKind::Turret | MarkKind::Rocket));
            let gaps = marks.filter_map(|mark| {
                Some(((self.shown.0.point(mark.position)? - to_local(pos)).norm(), mark.id))
            });
            let (gap, id) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
            return (gap < GRIP).then_some(Action::Explain(id));
        }
        let grab = self.grips.grab_of(grip)?;
        match message.data()? {
            WidgetMessage::MouseDown { button: MouseButton::Right, .. } => match grab {
                Action::GrabPoint(place) if self.held_at.is_none() => {
                    Some(Action::RemovePoint(place))
                }
                _ => None,
            },
            WidgetMessage::MouseDown { pos, button: MouseButton::Left } => {
                self.held_at = Some(to_local(pos));
                ui.capture_mouse(grip);
                Some(grab)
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

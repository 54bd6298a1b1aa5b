//! Reticles and health bars. They move on every frame, so their widgets are kept and reused.

use crate::player_io::{Marker, Overlay};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::Rect,
        pool::Handle,
    },
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        widget::{WidgetBuilder, WidgetMessage},
        Thickness, UiNode, UserInterface,
    },
    scene::camera::Camera,
};

const BAR_HEIGHT: f32 = 4.0;
const BAR_BACK: Color = Color::from_rgba(16, 22, 40, 230);
/// From empty to full.
const BAR_COLORS: [Color; 3] =
    [Color::opaque(255, 80, 64), Color::opaque(255, 204, 64), Color::opaque(130, 240, 130)];
/// A bar that would cover others moves up by this many rows at most.
const MAX_BAR_ROWS: usize = 6;

#[derive(Debug, Default)]
pub struct OverlayUi {
    frames: Vec<Handle<UiNode>>,
    /// The back and the filled part of each bar.
    bars: Vec<[Handle<UiNode>; 2]>,
}

/// The window's size in the interface's own units, which `ui::fit` scales.
fn scaled_size(ui: &UserInterface) -> Vector2<f32> {
    ui.screen_size() / ui.node(ui.root()).render_transform().m11
}

/// Where a point is in the window. `Camera::project` leaves out the nearer half of what a 2D camera sees.
fn project(camera: &Camera, point: Vector3<f32>, screen: Vector2<f32>) -> Option<Vector2<f32>> {
    let clip = camera.view_projection_matrix() * point.push(1.0);
    let share = Vector2::new(clip.x, -clip.y) / (2.0 * clip.w);
    (clip.w > 0.0).then(|| share.add_scalar(0.5).component_mul(&screen))
}

fn untouchable() -> WidgetBuilder {
    WidgetBuilder::new().with_hit_test_visibility(false)
}

fn place(ui: &UserInterface, frame: Handle<UiNode>, marker: &Marker, middle: Vector2<f32>) {
    let corner = middle - Vector2::repeat(0.5 * marker.size);
    ui.send(frame, WidgetMessage::DesiredPosition(corner));
    ui.send(frame, WidgetMessage::Width(marker.size));
    ui.send(frame, WidgetMessage::Height(marker.size));
    ui.send(frame, WidgetMessage::Foreground(Brush::Solid(marker.color).into()));
    ui.send(frame, WidgetMessage::Visibility(true));
}

impl OverlayUi {
    pub fn show(&mut self, ui: &mut UserInterface, overlay: &Overlay, camera: Option<&Camera>) {
        let screen = scaled_size(ui);
        let on_screen = overlay
            .markers
            .iter()
            .filter_map(|it| Some((it, project(camera?, it.position, screen)?)));
        let mut used = 0;
        for (marker, middle) in on_screen {
            if used == self.frames.len() {
                let widget = untouchable().with_background(Brush::Solid(Color::TRANSPARENT).into());
                let frame = BorderBuilder::new(widget)
                    .with_stroke_thickness(Thickness::uniform(2.0).into());
                self.frames.push(frame.build(&mut ui.build_ctx()).to_base());
            }
            place(ui, self.frames[used], marker, middle);
            used += 1;
        }
        for frame in &self.frames[used..] {
            ui.send(*frame, WidgetMessage::Visibility(false));
        }
        self.show_bars(ui, overlay, camera);
    }

    fn show_bars(&mut self, ui: &mut UserInterface, overlay: &Overlay, camera: Option<&Camera>) {
        let screen = scaled_size(ui);
        let on_screen =
            overlay.bars.iter().filter_map(|it| Some((it, project(camera?, it.position, screen)?)));
        let mut taken: Vec<Rect<f32>> = Vec::new();
        for (used, (bar, middle)) in on_screen.enumerate() {
            if used == self.bars.len() {
                self.bars.push([BAR_BACK, Color::WHITE].map(|color| {
                    let widget = untouchable().with_background(Brush::Solid(color).into());
                    let part =
                        BorderBuilder::new(widget).with_stroke_thickness(Thickness::zero().into());
                    part.build(&mut ui.build_ctx()).to_base()
                }));
            }
            let whole = Vector2::new(bar.width, BAR_HEIGHT);
            let in_row = |row: usize| {
                let corner =
                    middle - 0.5 * whole - Vector2::y() * (row as f32 * (BAR_HEIGHT + 3.0));
                Rect::new(corner.x, corner.y, whole.x + 2.0, whole.y + 2.0)
            };
            let is_free = |place: &Rect<f32>| !taken.iter().any(|other| other.intersects(*place));
            let place = (0..MAX_BAR_ROWS).map(in_row).find(is_free).unwrap_or(in_row(0));
            taken.push(place);
            let corner = place.position;
            let color = BAR_COLORS[((3.0 * bar.share) as usize).min(2)];
            ui.send(self.bars[used][1], WidgetMessage::Background(Brush::Solid(color).into()));
            let back = (corner.add_scalar(-1.0), whole.add_scalar(2.0));
            let filled = (corner, Vector2::new(whole.x * bar.share, whole.y));
            for (part, (corner, size)) in self.bars[used].into_iter().zip([back, filled]) {
                ui.send(part, WidgetMessage::DesiredPosition(corner));
                ui.send(part, WidgetMessage::Width(size.x));
                ui.send(part, WidgetMessage::Height(size.y));
                ui.send(part, WidgetMessage::Visibility(true));
            }
        }
        for part in self.bars[taken.len()..].iter().flatten() {
            ui.send(*part, WidgetMessage::Visibility(false));
        }
    }
}

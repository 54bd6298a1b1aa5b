//! Reticles, health bars and the warning. They move on every frame, so their widgets are kept and reused.

use crate::player_io::{Marker, Overlay};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
    scene::camera::Camera,
};

const WARNING_COLOR: Color = Color::from_rgba(200, 36, 36, 230);
const WARNING_SIZE: Vector2<f32> = Vector2::new(400.0, 44.0);
const BAR_HEIGHT: f32 = 5.0;
const BAR_COLORS: [Color; 2] = [Color::from_rgba(16, 22, 40, 230), Color::opaque(240, 242, 248)];
/// How far the warning is from the top of the window, which clears the HUD's panels.
const WARNING_TOP: f32 = 110.0;

#[derive(Debug, Default)]
pub struct OverlayUi {
    frames: Vec<Handle<UiNode>>,
    /// The back and the filled part of each bar.
    bars: Vec<[Handle<UiNode>; 2]>,
    warning: Option<(Handle<UiNode>, Handle<Text>)>,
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
        self.show_warning(ui, &overlay.warning);
    }

    fn show_bars(&mut self, ui: &mut UserInterface, overlay: &Overlay, camera: Option<&Camera>) {
        let screen = scaled_size(ui);
        let on_screen =
            overlay.bars.iter().filter_map(|it| Some((it, project(camera?, it.position, screen)?)));
        let mut used = 0;
        for (bar, middle) in on_screen {
            if used == self.bars.len() {
                self.bars.push(BAR_COLORS.map(|color| {
                    let widget = untouchable().with_background(Brush::Solid(color).into());
                    let part =
                        BorderBuilder::new(widget).with_stroke_thickness(Thickness::zero().into());
                    part.build(&mut ui.build_ctx()).to_base()
                }));
            }
            let whole = Vector2::new(bar.width, BAR_HEIGHT);
            let corner = middle - 0.5 * whole;
            let back = (corner.add_scalar(-1.0), whole.add_scalar(2.0));
            let filled = (corner, Vector2::new(whole.x * bar.share, whole.y));
            for (part, (corner, size)) in self.bars[used].into_iter().zip([back, filled]) {
                ui.send(part, WidgetMessage::DesiredPosition(corner));
                ui.send(part, WidgetMessage::Width(size.x));
                ui.send(part, WidgetMessage::Height(size.y));
                ui.send(part, WidgetMessage::Visibility(true));
            }
            used += 1;
        }
        for part in self.bars[used..].iter().flatten() {
            ui.send(*part, WidgetMessage::Visibility(false));
        }
    }

    fn show_warning(&mut self, ui: &mut UserInterface, warning: &str) {
        let (panel, words) = *self.warning.get_or_insert_with(|| {
            let ctx = &mut ui.build_ctx();
            let words =
                TextBuilder::new(untouchable().with_foreground(Brush::Solid(Color::WHITE).into()))
                    .with_font_size(22.0.into())
                    .with_horizontal_text_alignment(HorizontalAlignment::Center)
                    .with_vertical_text_alignment(VerticalAlignment::Center)
                    .build(ctx);
            let widget = untouchable()
                .with_width(WARNING_SIZE.x)
                .with_height(WARNING_SIZE.y)
                .with_background(Brush::Solid(WARNING_COLOR).into())
                .with_child(words);
            let panel = BorderBuilder::new(widget)
                .with_corner_radius(7.0.into())
                .with_stroke_thickness(Thickness::zero().into());
            (panel.build(ctx).to_base(), words)
        });
        let corner = Vector2::new(0.5 * (scaled_size(ui).x - WARNING_SIZE.x), WARNING_TOP);
        ui.send(panel, WidgetMessage::DesiredPosition(corner));
        ui.send(panel, WidgetMessage::Visibility(!warning.is_empty()));
        ui.send(words, TextMessage::Text(warning.to_owned()));
    }
}

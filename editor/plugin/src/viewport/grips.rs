//! The widgets by which handles in the scene view are grabbed.

use super::overlay::Pixel;
use crate::{action::Action, widgets::Widget};
use fyrox::{
    core::color::Color,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        canvas::CanvasBuilder,
        message::CursorIcon,
        utils::make_simple_tooltip,
        widget::{WidgetBuilder, WidgetMessage},
        Thickness, UserInterface,
    },
};

/// The width of the square in which a handle can be grabbed, in pixels.
pub const GRIP: f32 = 20.0;

pub struct Grips {
    canvas: Widget,
    /// Each with the action of grabbing it.
    made: Vec<(Action, Widget)>,
}

impl Grips {
    pub fn new(ui: &mut UserInterface, frame: Widget) -> Self {
        let ctx = &mut ui.build_ctx();
        // A canvas draws nothing, so clicks between the grips reach the scene.
        let canvas = CanvasBuilder::new(WidgetBuilder::new()).build(ctx).to_base();
        ctx.link(canvas, frame);
        Self { canvas, made: Vec::new() }
    }

    fn make(&mut self, ui: &mut UserInterface, grab: Action) {
        let ctx = &mut ui.build_ctx();
        let help = match grab {
            Action::GrabHandle(dragged) => format!("Drag to change {}", <&str>::from(dragged)),
            Action::GrabPoint(_) => "Drag to move this point. Right-click to remove it".to_owned(),
            _ => "Drag to add a point".to_owned(),
        };
        let widget = WidgetBuilder::new()
            .with_width(GRIP)
            .with_height(GRIP)
            .with_cursor(Some(CursorIcon::Grab));
        let widget = widget
            .with_tooltip(make_simple_tooltip(ctx, &help))
            .with_background(Brush::Solid(Color::TRANSPARENT).into());
        let grip = BorderBuilder::new(widget)
            .with_stroke_thickness(Thickness::zero().into())
            .build(ctx)
            .to_base();
        ui.send(grip, WidgetMessage::LinkWith(self.canvas));
        self.made.push((grab, grip));
    }

    /// Shows these grips and hides the rest, but for the one that the pointer holds.
    pub fn show(&mut self, ui: &mut UserInterface, shown: &[(Action, Pixel)]) {
        for (grab, _) in shown {
            if self.made.iter().all(|(made, _)| made != grab) {
                self.make(ui, *grab);
            }
        }
        for (grab, grip) in &self.made {
            let at = shown.iter().find(|(other, _)| other == grab).map(|(_, at)| at);
            ui.send(*grip, WidgetMessage::Visibility(at.is_some() || ui.captured_node() == *grip));
            if let Some(at) = at {
                ui.send(*grip, WidgetMessage::DesiredPosition(at.add_scalar(-0.5 * GRIP)));
            }
        }
    }

    pub fn grab_of(&self, widget: Widget) -> Option<Action> {
        self.made.iter().find(|(_, grip)| *grip == widget).map(|(grab, _)| *grab)
    }
}

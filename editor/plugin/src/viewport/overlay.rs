//! A widget over the scene that draws lines of any width, and words. The engine's debug lines are
//! one pixel wide.

use fyrox::{
    core::{
        algebra::Vector2, color::Color, math::Rect, reflect::prelude::*, type_traits::prelude::*,
        uuid_provider, visitor::prelude::*,
    },
    gui::{
        brush::Brush,
        define_widget_deref,
        draw::{CommandTexture, Draw, DrawingContext},
        formatted_text::FormattedText,
        message::UiMessage,
        widget::Widget,
        Control, UiNode, UserInterface,
    },
};
use fyrox_homing_tools::gizmos::Ink;

pub type Pixel = Vector2<f32>;

/// Each line has a dark edge of this many pixels, so that it shows on a pale background too.
const EDGE: f32 = 1.25;
const EDGE_COLOR: Color = Color::opaque(10, 10, 20);
const PLATE_COLOR: Color = Color::from_rgba(15, 15, 15, 225);

#[derive(Debug, Clone)]
pub enum Figure {
    Lines(Vec<[Pixel; 2]>, Ink),
    Dot {
        at: Pixel,
        radius: f32,
        color: Color,
    },
    /// A dark ground for words.
    Plate(Rect<f32>),
    Swatch(Rect<f32>, Color),
    Words(Pixel, Box<FormattedText>),
}

#[derive(Debug, Clone, Visit, Reflect, ComponentProvider)]
#[reflect(derived_type = "UiNode")]
pub struct Overlay {
    pub widget: Widget,
    /// The first is at the back.
    #[visit(skip)]
    #[reflect(hidden)]
    pub figures: Vec<Figure>,
}

define_widget_deref!(Overlay);
uuid_provider!(Overlay = "b6a1f3d4-58c2-4e07-9a1b-7c3e2d90f412");

impl Control for Overlay {
    fn draw(&self, canvas: &mut DrawingContext) {
        let clip = self.clip_bounds();
        let fill = |canvas: &mut DrawingContext, color| {
            canvas.commit(clip, Brush::Solid(color), CommandTexture::None, &self.material, None)
        };
        for figure in &self.figures {
            match figure {
                Figure::Lines(lines, ink) => {
                    for (width, color) in
                        [(ink.width + 2.0 * EDGE, EDGE_COLOR), (ink.width, ink.color)]
                    {
                        for [from, to] in lines.iter() {
                            canvas.push_line(*from, *to, width);
                        }
                        fill(canvas, color);
                    }
                }
                Figure::Dot { at, radius, color } => {
                    for (radius, color) in [(radius + 1.5 * EDGE, EDGE_COLOR), (*radius, *color)] {
                        canvas.push_circle_filled(*at, radius, 20, Color::WHITE);
                        fill(canvas, color);
                    }
                }
                Figure::Plate(area) => {
                    canvas.push_rect_filled(area, None);
                    fill(canvas, PLATE_COLOR);
                }
                Figure::Swatch(area, color) => {
                    canvas.push_rect_filled(&area.inflate(1.0, 1.0), None);
                    fill(canvas, Color::opaque(130, 130, 130));
                    canvas.push_rect_filled(area, None);
                    fill(canvas, color.to_opaque());
                }
                Figure::Words(at, words) => canvas.draw_text(clip, *at, &self.material, words),
            }
        }
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

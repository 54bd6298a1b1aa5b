//! Words over the viewport, at the ends of the preview's paths.

use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        stack_panel::{StackPanel, StackPanelBuilder},
        text::TextBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
};

const LINE_HEIGHT: f32 = 19.0;
const BACKGROUND: Color = Color::from_rgba(15, 15, 15, 215);

#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub at: Vector2<f32>,
    pub text: String,
    pub color: Color,
}

#[derive(Default)]
pub struct Labels {
    shown: Vec<Label>,
    widgets: Vec<Handle<StackPanel>>,
}

impl Labels {
    pub fn show(&mut self, ui: &mut UserInterface, viewport: Handle<UiNode>, labels: Vec<Label>) {
        if labels == self.shown {
            return;
        }
        self.widgets.drain(..).for_each(|widget| ui.send(widget, WidgetMessage::Remove));
        let mut taken: Vec<Vector2<f32>> = Vec::new();
        for Label { mut at, text, color } in labels.iter().cloned() {
            while taken
                .iter()
                .any(|it| (it.x - at.x).abs() < 120.0 && (it.y - at.y).abs() < LINE_HEIGHT)
            {
                at.y += LINE_HEIGHT;
            }
            taken.push(at);
            let ctx = &mut ui.build_ctx();
            let words = WidgetBuilder::new()
                .with_foreground(Brush::Solid(color).into())
                .with_margin(Thickness::uniform(2.0));
            let words = TextBuilder::new(words).with_text(text).build(ctx);
            let background = WidgetBuilder::new()
                .with_background(Brush::Solid(BACKGROUND).into())
                .with_child(words);
            let background = BorderBuilder::new(background)
                .with_stroke_thickness(Thickness::zero().into())
                .build(ctx);
            // A text widget fills all the width on offer, except inside a horizontal stack.
            let row = WidgetBuilder::new()
                .with_child(background)
                .with_height(LINE_HEIGHT)
                .with_hit_test_visibility(false)
                .with_horizontal_alignment(HorizontalAlignment::Left)
                .with_vertical_alignment(VerticalAlignment::Top)
                .with_margin(Thickness { left: at.x + 10.0, top: at.y, right: 0.0, bottom: 0.0 });
            let widget =
                StackPanelBuilder::new(row).with_orientation(Orientation::Horizontal).build(ctx);
            ui.send(widget, WidgetMessage::LinkWith(viewport));
            self.widgets.push(widget);
        }
        self.shown = labels;
    }
}

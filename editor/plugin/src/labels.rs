//! Words over the viewport, at the ends of the preview's paths.

use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        brush::Brush,
        text::{Text, TextBuilder},
        widget::{WidgetBuilder, WidgetMessage},
        HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
};

const LINE_HEIGHT: f32 = 15.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub at: Vector2<f32>,
    pub text: String,
    pub color: Color,
}

#[derive(Default)]
pub struct Labels {
    shown: Vec<Label>,
    widgets: Vec<Handle<Text>>,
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
            let widget = WidgetBuilder::new()
                .with_hit_test_visibility(false)
                .with_foreground(Brush::Solid(color).into())
                .with_horizontal_alignment(HorizontalAlignment::Left)
                .with_vertical_alignment(VerticalAlignment::Top)
                .with_margin(Thickness { left: at.x + 8.0, top: at.y, right: 0.0, bottom: 0.0 });
            let widget = TextBuilder::new(widget)
                .with_text(text)
                .with_shadow(true)
                .build(&mut ui.build_ctx());
            ui.send(widget, WidgetMessage::LinkWith(viewport));
            self.widgets.push(widget);
        }
        self.shown = labels;
    }
}

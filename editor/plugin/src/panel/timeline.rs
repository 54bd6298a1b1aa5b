//! A Play button, a slider and a clock.

use super::controls::{set_visible, Controls, StatusText};
use crate::{
    action::Action,
    widgets::{padded, table_row, Widget},
};
use fyrox::gui::{
    grid::Column,
    message::UiMessage,
    scroll_bar::{ScrollBarBuilder, ScrollBarMessage},
    BuildContext, UserInterface,
};

#[derive(Default)]
pub struct Timeline {
    row: Widget,
    slider: Widget,
    clock: StatusText,
    /// Where the slider stands, and the times at its two ends.
    share: f32,
    span: [f32; 2],
}

impl Timeline {
    pub fn build(
        &mut self,
        ctx: &mut BuildContext,
        controls: &mut Controls,
        label: &str,
        play: Action,
    ) -> Widget {
        let slider =
            ScrollBarBuilder::new(padded().with_height(20.0)).with_max(1.0).with_step(0.01);
        self.slider = slider.build(ctx).to_base();
        let cells = vec![
            (controls.button(ctx, label, play), Column::strict(58.0)),
            (self.slider, Column::stretch()),
            (self.clock.build(ctx, None), Column::strict(60.0)),
        ];
        self.row = table_row(ctx, cells);
        self.row
    }

    /// It is hidden while its span is empty.
    pub fn show(&mut self, ui: &UserInterface, time: f32, span @ [start, end]: [f32; 2]) {
        self.span = span;
        set_visible(ui, self.row, end > start);
        self.clock.show(ui, format!("{time:.2} s"));
        let share = (time - start) / (end - start).max(1e-6);
        if (share - self.share).abs() > 1e-4 {
            self.share = share;
            ui.send_sync(self.slider, ScrollBarMessage::Value(share));
        }
    }

    /// The time that a message drags the slider to.
    pub fn dragged_to(&mut self, message: &UiMessage) -> Option<f32> {
        let ScrollBarMessage::Value(share) = message.data_from(self.slider)? else {
            return None;
        };
        let [start, end] = self.span;
        (std::mem::replace(&mut self.share, *share) != *share)
            .then_some(start + share * (end - start))
    }
}

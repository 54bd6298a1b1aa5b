//! The panel's buttons, numbers and texts: what each asks for, and what it shows.

use crate::{
    action::{Action, Number},
    widgets::{button, labelled, padded, row, text, Widget},
};
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    gui::{
        button::{Button, ButtonMessage},
        decorator::DecoratorMessage,
        message::UiMessage,
        numeric::{NumericUpDownBuilder, NumericUpDownMessage},
        text::TextMessage,
        widget::WidgetMessage,
        BuildContext, UserInterface,
    },
};
use std::ops::RangeInclusive;

/// A text widget that is sent its text only on a change. It takes no room while it is empty.
#[derive(Default)]
pub struct StatusText {
    pub widget: Widget,
    text: String,
}

impl StatusText {
    pub fn build(&mut self, ctx: &mut BuildContext, color: Option<Color>) -> Widget {
        self.widget = text(ctx, "", color);
        ctx[self.widget].set_visibility(false);
        self.widget
    }

    pub fn show(&mut self, ui: &UserInterface, text: String) {
        if self.text != text {
            set_visible(ui, self.widget, !text.is_empty());
            ui.send(self.widget, TextMessage::Text(text.clone()));
            self.text = text;
        }
    }
}

pub fn set_visible(ui: &UserInterface, widget: Widget, is_visible: bool) {
    if ui[widget].visibility() != is_visible {
        ui.send(widget, WidgetMessage::Visibility(is_visible));
    }
}

struct ActionButton {
    widget: Widget,
    action: Action,
    is_lit: bool,
}

struct NumberField {
    widget: Widget,
    number: Number,
    shown: f32,
}

#[derive(Default)]
pub struct Controls {
    buttons: Vec<ActionButton>,
    numbers: Vec<NumberField>,
}

impl Controls {
    pub fn add(&mut self, widget: Widget, action: Action) -> Widget {
        self.buttons.push(ActionButton { widget, action, is_lit: false });
        widget
    }

    pub fn button(&mut self, ctx: &mut BuildContext, label: &str, action: Action) -> Widget {
        self.add(button(ctx, label), action)
    }

    pub fn buttons<'a>(
        &mut self,
        ctx: &mut BuildContext,
        buttons: impl IntoIterator<Item = (&'a str, Action)>,
    ) -> Widget {
        let buttons: Vec<_> =
            buttons.into_iter().map(|(label, action)| self.button(ctx, label, action)).collect();
        row(ctx, buttons)
    }

    pub fn number(
        &mut self,
        ctx: &mut BuildContext,
        label: &str,
        number: Number,
        limits: RangeInclusive<f32>,
    ) -> Widget {
        let (min, max) = limits.into_inner();
        let field = NumericUpDownBuilder::new(padded().with_height(22.0))
            .with_min_value(min)
            .with_max_value(max);
        let field =
            field.with_value(min).with_step(if max > 100.0 { 1.0 } else { 0.1 }).with_precision(2);
        let widget = field.build(ctx).to_base();
        self.numbers.push(NumberField { widget, number, shown: min });
        labelled(ctx, label, widget)
    }

    /// Lights the buttons whose choice is in force, and brings the numbers up to date.
    pub fn show(
        &mut self,
        ui: &UserInterface,
        is_active: impl Fn(Action) -> bool,
        value_of: impl Fn(Number) -> f32,
    ) {
        self.buttons.retain(|button| ui.is_valid_handle(button.widget));
        for button in
            self.buttons.iter_mut().filter(|button| button.is_lit != is_active(button.action))
        {
            button.is_lit = !button.is_lit;
            if let Some(widget) = ui[button.widget].cast::<Button>() {
                ui.send(*widget.decorator, DecoratorMessage::Select(button.is_lit));
            }
        }
        for field in self.numbers.iter_mut().filter(|field| field.shown != value_of(field.number)) {
            field.shown = value_of(field.number);
            ui.send_sync(field.widget, NumericUpDownMessage::Value(field.shown));
        }
    }

    pub fn action(&self, message: &UiMessage) -> Option<Action> {
        if let Some(ButtonMessage::Click) = message.data() {
            return self
                .buttons
                .iter()
                .find(|button| button.widget == message.destination())
                .map(|button| button.action);
        }
        self.numbers.iter().find_map(|field| match message.data_from(field.widget)? {
            NumericUpDownMessage::<f32>::Value(value)
                if *value != field.shown && value.is_finite() =>
            {
                Some(Action::Set(field.number, *value))
            }
            _ => None,
        })
    }
}

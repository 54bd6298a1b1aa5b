//! A list of the checker's findings, each with its Fix.

use super::controls::Controls;
use crate::{
    action::Action,
    widgets::{column, padded, text, Widget},
};
use fyrox::{
    core::color::Color,
    gui::{button::ButtonBuilder, widget::WidgetMessage, BuildContext, UserInterface},
};
use fyrox_homing_tools::check::{Finding, Severity};

/// More rows than this would slow the editor.
const MAX_FINDINGS: usize = 100;

#[derive(PartialEq)]
struct Row {
    index: usize,
    severity: Severity,
    message: String,
    fixes: Vec<(String, Action)>,
}

#[derive(Default)]
pub struct FindingList {
    holder: Widget,
    rows: Vec<Row>,
}

impl FindingList {
    pub fn build(&mut self, ctx: &mut BuildContext) -> Widget {
        self.holder = column(ctx, Vec::new());
        self.holder
    }

    /// Each finding comes with its place among all of the scene's.
    pub fn show<'a>(
        &mut self,
        ui: &mut UserInterface,
        controls: &mut Controls,
        findings: impl Iterator<Item = (usize, &'a Finding)>,
    ) {
        let rows = findings.take(MAX_FINDINGS).map(|(index, finding)| Row {
            index,
            severity: finding.code.severity(),
            message: finding.message.clone(),
            fixes: [
                (&finding.fix, Action::Fix(index)),
                (&finding.other_fix, Action::OtherFix(index)),
            ]
            .into_iter()
            .filter_map(|(fix, action)| Some((fix.as_ref()?.0.clone(), action)))
            .collect(),
        });
        let rows: Vec<_> = rows.collect();
        if self.rows == rows {
            return;
        }
        for child in ui[self.holder].children().iter() {
            ui.send(*child, WidgetMessage::Remove);
        }
        let ctx = &mut ui.build_ctx();
        for Row { index, severity, message, fixes } in &rows {
            let (word, color) = match severity {
                Severity::Error => ("Error", Color::opaque(255, 150, 140)),
                Severity::Advice => ("Advice", Color::opaque(240, 215, 130)),
            };
            let words = text(ctx, &format!("{word}. {message}"), Some(color));
            let entry = ButtonBuilder::new(padded()).with_content(words).build(ctx).to_base();
            ctx.link(controls.add(entry, Action::Select(*index)), self.holder);
            for (label, action) in fixes {
                let button = controls.button(ctx, &format!("Fix: {label}"), *action);
                ctx.link(button, self.holder);
            }
        }
        ui[self.holder].invalidate_layout();
        self.rows = rows;
    }
}

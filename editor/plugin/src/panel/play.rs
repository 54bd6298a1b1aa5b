//! The Play page.

use super::{
    controls::{set_visible, Controls, StatusText},
    timeline::Timeline,
};
use crate::{
    action::{Action, Number},
    play_test::PlayTest,
    widgets::{two_columns, Widget},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        file_browser::{FileSelector, FileSelectorBuilder, FileSelectorMessage},
        message::UiMessage,
        widget::WidgetBuilder,
        window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        BuildContext, UserInterface,
    },
};
use std::path::PathBuf;

#[derive(Default)]
pub struct PlayPage {
    cancel: Widget,
    progress: StatusText,
    problem: StatusText,
    timeline: Timeline,
    story: StatusText,
    report: StatusText,
    selector: Handle<FileSelector>,
}

impl PlayPage {
    pub fn build(&mut self, ctx: &mut BuildContext, controls: &mut Controls) -> Widget {
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(320.0).with_height(420.0));
        self.selector = FileSelectorBuilder::new(
            window.with_title(WindowTitle::text("Open a recording")).open(false),
        )
        .build(ctx);
        self.cancel = controls.button(ctx, "Cancel", Action::CancelRun);
        let buttons = [
            ("Run the level", Action::RunLevel),
            ("Record games", Action::RecordGame),
            ("Last game", Action::OpenGameRecording),
            ("Open file", Action::ChooseRecording),
        ];
        let rows = vec![
            controls.buttons(ctx, buttons),
            self.progress.build(ctx, None),
            self.cancel,
            self.problem.build(ctx, Some(Color::opaque(255, 150, 140))),
            self.timeline.build(ctx, controls, "Replay", Action::PlayRecording),
            self.story.build(ctx, None),
        ];
        let report = self.report.build(ctx, None);
        two_columns(ctx, rows, vec![report])
    }

    /// `story` is that of the turret or rocket that has been clicked.
    pub fn show(&mut self, ui: &UserInterface, test: &PlayTest, story: &[String]) {
        let progress = test.progress();
        set_visible(ui, self.cancel, progress.is_some());
        self.progress.show(
            ui,
            progress.map(|share| format!("Running: {:.0}%", 100.0 * share)).unwrap_or_default(),
        );
        self.problem.show(ui, test.problem.clone());
        self.timeline.show(
            ui,
            test.time,
            test.replay.as_ref().map(|replay| replay.span()).unwrap_or_default(),
        );
        let words = match (&test.replay, story) {
            (None, _) => "Run the level to see whether the defence holds. That changes nothing in the scene.".to_owned(),
            (_, []) => "Drag the slider, and click the dot of a turret or a rocket in the scene to ask why.".to_owned(),
            _ => story.join("\n"),
        };
        self.story.show(ui, words);
        self.report.show(ui, test.summary());
    }

    pub fn ask_for_file(&self, ui: &UserInterface) {
        ui.send(self.selector, FileSelectorMessage::Root(std::env::current_dir().ok()));
        ui.send(
            self.selector,
            WindowMessage::Open {
                alignment: WindowAlignment::Center,
                modal: true,
                focus_content: true,
            },
        );
    }

    pub fn chosen_file(&self, message: &UiMessage) -> Option<PathBuf> {
        match message.data()? {
            FileSelectorMessage::Commit(path) if message.destination() == self.selector => {
                Some(path.clone())
            }
            _ => None,
        }
    }

    pub fn action(&mut self, message: &UiMessage) -> Option<Action> {
        Some(Action::Set(Number::Moment, self.timeline.dragged_to(message)?))
    }
}

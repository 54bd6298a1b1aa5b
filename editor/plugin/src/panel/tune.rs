//! The Tune page.

use super::controls::{set_visible, Controls, StatusText};
use crate::{
    action::{Action, GoalKind, Number},
    tuner::Tuner,
    widgets::{column, table_row, text, two_columns, Widget},
};
use fyrox::{
    core::color::Color,
    gui::{grid::Column, BuildContext, UserInterface},
};
use fyrox_homing_tools::tune::Knob;
use strum::IntoEnumIterator;

#[derive(Default)]
pub struct TunePage {
    now: StatusText,
    verdict: StatusText,
    form: Widget,
    dodge_speed: Widget,
    kill_seconds: Widget,
    search: Widget,
    apply: Widget,
}

impl TunePage {
    pub fn build(&mut self, ctx: &mut BuildContext, controls: &mut Controls) -> Widget {
        self.dodge_speed =
            controls.number(ctx, "By a player at (m/s)", Number::DodgeSpeed, 0.1..=40.0);
        self.kill_seconds = controls.number(ctx, "Within (s)", Number::KillSeconds, 0.1..=60.0);
        self.search = controls.button(ctx, "Find settings", Action::Tune);
        self.apply = controls.button(ctx, "Apply", Action::ApplyTuning);
        let goals = [("Just dodgeable", GoalKind::Dodgeable), ("Kills in time", GoalKind::Kills)];
        let goals =
            controls.buttons(ctx, goals.map(|(label, goal)| (label, Action::ChooseGoal(goal))));
        let knobs =
            controls.buttons(ctx, Knob::iter().map(|knob| (knob.label(), Action::Toggle(knob))));
        let [goals, knobs] = [("Goal", goals), ("May change", knobs)].map(|(label, buttons)| {
            let label = text(ctx, label, None);
            table_row(ctx, vec![(label, Column::strict(84.0)), (buttons, Column::stretch())])
        });
        let rows = vec![
            controls.number(ctx, "Target distance (m)", Number::Distance, 0.1..=2000.0),
            controls.number(ctx, "Target health", Number::Health, 1.0..=1e6),
            controls.number(ctx, "Time to react (s)", Number::Reaction, 0.0..=10.0),
            goals,
            self.dodge_speed,
            self.kill_seconds,
            knobs,
            self.search,
            self.apply,
        ];
        self.form = column(ctx, rows);
        let results = vec![
            self.verdict.build(ctx, Some(Color::opaque(240, 215, 130))),
            self.now.build(ctx, None),
        ];
        two_columns(ctx, vec![self.form], results)
    }

    pub fn show(&mut self, ui: &UserInterface, tuner: &Tuner) {
        let [measuring, searching] = tuner.progress();
        let tuning = tuner.tuning();
        let percent = |verb: &str, share: f32| format!("{verb}: {:.0}%", 100.0 * share);
        let change = tuning.filter(|tuning| !tuning.changes.is_empty());
        let now = match (&tuner.bench, tuner.metrics()) {
            (None, _) => "Select a turret, or open a rocket prefab and select its root.".to_owned(),
            (Some(bench), Some(metrics)) => {
                let lines = change
                    .map_or_else(|| metrics.lines(), |tuning| metrics.compared_with(&tuning.after));
                format!("{}\n{}", bench.name, lines.join("\n"))
            }
            (Some(_), None) => percent("Measuring", measuring.unwrap_or_default()),
        };
        self.now.show(ui, now);
        let verdict = searching
            .map(|progress| percent("Searching", progress))
            .or(tuning.map(|tuning| tuning.verdict()));
        self.verdict.show(ui, verdict.unwrap_or_default());
        for (widget, is_visible) in [
            (self.form, tuner.bench.is_some()),
            (self.dodge_speed, tuner.goal_kind == GoalKind::Dodgeable),
            (self.kill_seconds, tuner.goal_kind == GoalKind::Kills),
            (self.search, change.is_none()),
            (self.apply, change.is_some()),
        ] {
            set_visible(ui, widget, is_visible);
        }
    }
}

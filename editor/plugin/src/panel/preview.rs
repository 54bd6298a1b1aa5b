//! The Preview page.

use super::{
    controls::{set_visible, Controls, StatusText},
    findings::FindingList,
    timeline::Timeline,
};
use crate::{
    action::{Action, Number},
    analysis::{SceneAnalysis, ToolOptions},
    widgets::{column, padded, table_row, text, two_columns, Widget},
};
use fyrox::{
    graph::SceneGraph,
    gui::{
        grid::Column,
        message::UiMessage,
        vec::{Vec3EditorBuilder, Vec3EditorMessage},
        BuildContext, UserInterface,
    },
    scene::graph::Graph,
};
use fyrox_homing::internal::is_under;
use fyrox_homing_tools::preview::Dummy;

#[derive(Default)]
pub struct PreviewPage {
    forecast: StatusText,
    findings: FindingList,
    timeline: Timeline,
    dummy_fields: Widget,
    position: Widget,
    velocity: Widget,
    dummy: Dummy,
}

impl PreviewPage {
    pub fn build(&mut self, ctx: &mut BuildContext, controls: &mut Controls) -> Widget {
        let mut vector_row = |label| {
            let field = Vec3EditorBuilder::<f32>::new(padded().with_height(22.0));
            let field = field.with_precision(1).build(ctx).to_base();
            let label = text(ctx, label, None);
            (field, table_row(ctx, vec![(label, Column::strict(96.0)), (field, Column::stretch())]))
        };
        let position = vector_row("Position (m)");
        let velocity = vector_row("Velocity (m/s)");
        self.position = position.0;
        self.velocity = velocity.0;
        self.dummy_fields = column(ctx, vec![position.1, velocity.1]);

        let timeline = self.timeline.build(ctx, controls, "Play", Action::PlayShot);
        let rows = vec![
            controls.buttons(
                ctx,
                [
                    ("Drag a dummy target", Action::DragDummy),
                    ("Remove the dummy", Action::RemoveDummy),
                ],
            ),
            self.dummy_fields,
            timeline,
        ];
        let results = vec![self.findings.build(ctx), self.forecast.build(ctx, None)];
        two_columns(ctx, rows, results)
    }

    pub fn show(
        &mut self,
        ui: &mut UserInterface,
        controls: &mut Controls,
        graph: &Graph,
        analysis: &SceneAnalysis,
        options: &ToolOptions,
        time: f32,
    ) {
        let subject =
            analysis.turret.map(|turret| turret.node).or(options.selection.first().copied());
        let findings = analysis.findings.iter().enumerate();
        let findings = findings.filter(|(_, finding)| {
            subject.is_some_and(|subject| is_under(graph, finding.node, subject))
        });
        let lines = analysis.forecasts.iter().map(|forecast| {
            let name = graph.try_get_node(forecast.target).map_or("Dummy", |node| node.name());
            format!("{name}: {}", forecast.summary)
        });
        let words = match analysis.turret {
            None => "Select a turret to see its shots.".to_owned(),
            Some(_) if analysis.forecasts.is_empty() && findings.clone().next().is_none() => {
                "No enemy is in range. Drag a dummy to try it.".to_owned()
            }
            Some(_) => lines.collect::<Vec<_>>().join("\n"),
        };
        self.forecast.show(ui, words);
        self.findings.show(ui, controls, findings);

        set_visible(ui, self.dummy_fields, options.dummy.is_some());
        if let Some(dummy) = options.dummy.filter(|dummy| *dummy != self.dummy) {
            self.dummy = dummy;
            ui.send_sync(self.position, Vec3EditorMessage::Value(dummy.position));
            ui.send_sync(self.velocity, Vec3EditorMessage::Value(dummy.velocity));
        }

        self.timeline.show(ui, time, [0.0, analysis.shot_seconds()]);
    }

    pub fn action(&mut self, message: &UiMessage) -> Option<Action> {
        if let Some(time) = self.timeline.dragged_to(message) {
            return Some(Action::Set(Number::Time, time));
        }
        let vector =
            |field| message.data_from(field).map(|Vec3EditorMessage::<f32>::Value(value)| *value);
        let moved = vector(self.position).filter(|position| *position != self.dummy.position);
        let pushed = vector(self.velocity).filter(|velocity| *velocity != self.dummy.velocity);
        moved.map(Action::MoveDummy).or(pushed.map(Action::SetDummyVelocity))
    }
}

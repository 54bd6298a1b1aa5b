//! The menu and the HUD. Everything is anchored to an edge or the middle, so it survives a resize.

use crate::{action::Action, games::GAMES, player_io::Hud};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        button::{ButtonBuilder, ButtonMessage},
        decorator::DecoratorBuilder,
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        screen::ScreenBuilder,
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
        BuildContext, HorizontalAlignment as Across, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment as Down,
    },
};

const INK: Color = Color::opaque(240, 242, 248);
const FAINT: Color = Color::opaque(176, 190, 212);
const PANEL: Color = Color::from_rgba(16, 22, 40, 215);
const BUTTON: Color = Color::opaque(44, 60, 94);
const HOVER: Color = Color::opaque(66, 90, 138);
const LIT: Color = Color::opaque(22, 140, 140);

/// What is on show.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct View {
    pub is_menu: bool,
    pub is_paused: bool,
    pub hud: Hud,
}

#[derive(Debug, Default)]
pub struct GameUi {
    root: Handle<UiNode>,
    status: Handle<Text>,
    actions: Vec<(Handle<UiNode>, Action)>,
    shown: Option<View>,
}

fn text(words: &str, size: f32, color: Color) -> TextBuilder {
    let widget = WidgetBuilder::new().with_foreground(Brush::Solid(color).into());
    TextBuilder::new(widget.with_margin(Thickness::uniform(3.0)).with_hit_test_visibility(false))
        .with_text(words)
        .with_font_size(size.into())
}

fn rounded(widget: WidgetBuilder) -> BorderBuilder {
    BorderBuilder::new(widget)
        .with_corner_radius(7.0.into())
        .with_stroke_thickness(Thickness::zero().into())
}

fn anchored(across: Across, down: Down) -> WidgetBuilder {
    let widget = WidgetBuilder::new().with_margin(Thickness::uniform(10.0));
    widget.with_horizontal_alignment(across).with_vertical_alignment(down)
}

fn column(ctx: &mut BuildContext, rows: Vec<Handle<UiNode>>) -> Handle<UiNode> {
    let widget = WidgetBuilder::new().with_margin(Thickness::uniform(3.0)).with_children(rows);
    StackPanelBuilder::new(widget).build(ctx).to_base()
}

fn panel(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    rows: Vec<Handle<UiNode>>,
) -> Handle<UiNode> {
    let widget = widget.with_background(Brush::Solid(PANEL).into()).with_child(column(ctx, rows));
    rounded(widget).build(ctx).to_base()
}

/// Text takes all the width that it is offered, unless a row offers it no limit.
fn snug_panel(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    words: Handle<Text>,
) -> Handle<UiNode> {
    ctx[words].formatted_text.borrow_mut().set_line_space(6.0);
    let panel = panel(ctx, WidgetBuilder::new(), vec![words.to_base()]);
    StackPanelBuilder::new(widget.with_child(panel))
        .with_orientation(Orientation::Horizontal)
        .build(ctx)
        .to_base()
}

impl GameUi {
    pub fn action(&self, message: &UiMessage) -> Option<Action> {
        let clicked = self.actions.iter().find(|(button, _)| *button == message.destination());
        clicked.filter(|_| matches!(message.data(), Some(ButtonMessage::Click))).map(|it| it.1)
    }

    pub fn is_over_button(&self, ui: &UserInterface, cursor: Vector2<f32>) -> bool {
        self.actions.iter().any(|(button, _)| ui.node(*button).screen_bounds().contains(cursor))
    }

    pub fn show(&mut self, ui: &mut UserInterface, view: View) {
        if let Some(shown) = &mut self.shown {
            // The status changes all the time, and rebuilding for it would lose clicks.
            if shown.hud.status != view.hud.status && self.status.is_some() {
                ui.send(self.status, TextMessage::Text(view.hud.status.clone()));
                shown.hud.status.clone_from(&view.hud.status);
            }
            if *shown == view {
                return;
            }
            ui.send(self.root, WidgetMessage::Remove);
        }
        (self.actions, self.status) = Default::default();
        let ctx = &mut ui.build_ctx();
        let parts = if view.is_menu {
            vec![self.menu(ctx, &view.hud.banner)]
        } else {
            self.hud(ctx, &view)
        };
        let grid = GridBuilder::new(WidgetBuilder::new().with_children(parts));
        let grid = grid.add_row(Row::stretch()).add_column(Column::stretch()).build(ctx);
        self.root = ScreenBuilder::new(WidgetBuilder::new().with_child(grid)).build(ctx).to_base();
        self.shown = Some(view);
    }

    fn button(
        &mut self,
        ctx: &mut BuildContext,
        lines: &[&str],
        is_lit: bool,
        action: Action,
    ) -> Handle<UiNode> {
        let styled = lines.iter().zip([(18.0, INK), (14.0, FAINT)]);
        let lines = styled
            .map(|(line, (size, color))| text(line, size, color).build(ctx).to_base())
            .collect();
        let back = DecoratorBuilder::new(rounded(WidgetBuilder::new()))
            .with_normal_brush(Brush::Solid(if is_lit { LIT } else { BUTTON }).into())
            .with_hover_brush(Brush::Solid(if is_lit { LIT } else { HOVER }).into())
            .with_pressed_brush(Brush::Solid(LIT).into())
            .build(ctx);
        // A focused button would be pressed by the space bar, which fires.
        let widget = WidgetBuilder::new().with_margin(Thickness::uniform(3.0));
        let button =
            ButtonBuilder::new(widget).with_back(back).with_content(column(ctx, lines)).build(ctx);
        ctx[button].accepts_input = false;
        self.actions.push((button.to_base(), action));
        button.to_base()
    }

    fn menu(&mut self, ctx: &mut BuildContext, problem: &str) -> Handle<UiNode> {
        let mut rows = vec![
            text("fyrox-homing", 40.0, INK).build(ctx).to_base(),
            text("Homing rockets and turrets for Fyrox", 16.0, FAINT).build(ctx).to_base(),
        ];
        for (index, game) in GAMES.iter().enumerate() {
            let title = format!("{}  {}", index + 1, game.title);
            rows.push(self.button(ctx, &[&title, game.about], false, Action::Press(index)));
        }
        rows.push(self.button(ctx, &["Quit"], false, Action::Quit));
        if !problem.is_empty() {
            rows.push(
                text(problem, 14.0, Color::ORANGE).with_wrap(WrapMode::Word).build(ctx).to_base(),
            );
        }
        panel(ctx, anchored(Across::Left, Down::Center).with_width(380.0), rows)
    }

    fn hud(&mut self, ctx: &mut BuildContext, view: &View) -> Vec<Handle<UiNode>> {
        let Hud { status, help, banner, buttons } = &view.hud;
        self.status = text(status, 18.0, INK).build(ctx);
        let corner = anchored(Across::Left, Down::Top).with_visibility(!status.is_empty());
        let mut parts = vec![snug_panel(ctx, corner, self.status)];

        let pause = if view.is_paused { "Resume (P)" } else { "Pause (P)" };
        let system = [
            (pause, Action::Pause),
            ("Restart (R)", Action::Restart),
            ("Menu (Esc)", Action::Menu),
        ];
        let system = system.map(|(label, action)| self.button(ctx, &[label], false, action));
        let corner =
            StackPanelBuilder::new(anchored(Across::Right, Down::Top).with_children(system));
        parts.push(corner.with_orientation(Orientation::Horizontal).build(ctx).to_base());

        let own: Vec<_> = (buttons.iter().enumerate())
            .map(|(index, (label, is_lit))| {
                self.button(
                    ctx,
                    &[&format!("{}  {label}", index + 1)],
                    *is_lit,
                    Action::Press(index),
                )
            })
            .collect();
        let row = WidgetBuilder::new().with_horizontal_alignment(Across::Center).with_children(own);
        let row = WrapPanelBuilder::new(row).with_orientation(Orientation::Horizontal).build(ctx);
        let centred = text(help, 15.0, FAINT).with_horizontal_text_alignment(Across::Center);
        let rows = vec![row.to_base(), centred.with_wrap(WrapMode::Word).build(ctx).to_base()];
        let bottom = anchored(Across::Center, Down::Bottom).with_visibility(!help.is_empty());
        parts.push(panel(ctx, bottom, rows));

        let banner = if view.is_paused { "Paused" } else { banner };
        if !banner.is_empty() {
            let words =
                text(banner, 36.0, INK).with_horizontal_text_alignment(Across::Center).build(ctx);
            parts.push(snug_panel(ctx, anchored(Across::Center, Down::Center), words));
        }
        parts
    }
}

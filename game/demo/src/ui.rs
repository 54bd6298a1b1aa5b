//! The menu and the HUD. Each panel is anchored to an edge or the middle, to survive a resize.

use crate::{
    action::Action,
    games::GAMES,
    player_io::{Hud, TurretOrder},
};
use fyrox::{
    core::{
        algebra::{Matrix3, Vector2},
        color::Color,
        pool::Handle,
    },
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
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
    },
};

const TEXT_COLOR: Color = Color::opaque(240, 242, 248);
const DIM_TEXT_COLOR: Color = Color::opaque(176, 190, 212);
const PANEL_COLOR: Color = Color::from_rgba(16, 22, 40, 215);
const BUTTON_COLOR: Color = Color::opaque(44, 60, 94);
const HOVER_COLOR: Color = Color::opaque(66, 90, 138);
const SELECTED_COLOR: Color = Color::opaque(22, 140, 140);

/// Where the row under the corner's buttons starts.
const SECOND_ROW_TOP: f32 = 50.0;
/// The least room in which the menu and every HUD fit at their own size.
const MIN_SIZE: Vector2<f32> = Vector2::new(760.0, 680.0);

/// Enlarges the interface on a dense screen, and shrinks it in a small window.
pub fn fit(ui: &mut UserInterface, pixel_ratio: f32) {
    let scale = ui.screen_size().component_div(&MIN_SIZE).min().min(pixel_ratio).max(0.25);
    let root = ui.root();
    // The root keeps the window's size, so shrunk it would cut off the rest.
    *ui[root].clip_to_bounds = false;
    ui.send(root, WidgetMessage::RenderTransform(Matrix3::new_scaling(scale)));
}

/// What is on show.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct UiState {
    pub is_menu: bool,
    pub is_paused: bool,
    pub has_saved_game: bool,
    pub hud: Hud,
}

#[derive(Debug, Default)]
pub struct GameUi {
    root: Handle<UiNode>,
    status: Handle<Text>,
    actions: Vec<(Handle<UiNode>, Action)>,
    shown: Option<UiState>,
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

fn anchored(horizontal: HorizontalAlignment, vertical: VerticalAlignment) -> WidgetBuilder {
    let widget = WidgetBuilder::new().with_margin(Thickness::uniform(10.0));
    widget.with_horizontal_alignment(horizontal).with_vertical_alignment(vertical)
}

fn column(ctx: &mut BuildContext, rows: Vec<Handle<UiNode>>) -> Handle<UiNode> {
    let widget = WidgetBuilder::new().with_margin(Thickness::uniform(3.0)).with_children(rows);
    StackPanelBuilder::new(widget).build(ctx).to_base()
}

fn wrapping_row(ctx: &mut BuildContext, buttons: Vec<Handle<UiNode>>) -> Handle<UiNode> {
    let widget = WidgetBuilder::new()
        .with_horizontal_alignment(HorizontalAlignment::Center)
        .with_children(buttons);
    WrapPanelBuilder::new(widget).with_orientation(Orientation::Horizontal).build(ctx).to_base()
}

fn panel(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    rows: Vec<Handle<UiNode>>,
) -> Handle<UiNode> {
    let widget =
        widget.with_background(Brush::Solid(PANEL_COLOR).into()).with_child(column(ctx, rows));
    rounded(widget).build(ctx).to_base()
}

/// A panel as wide as its text. A text widget fills all the width on offer, except inside a
/// horizontal stack.
fn fitted_panel(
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
        let ButtonMessage::Click = message.data()? else {
            return None;
        };
        let (_, action) =
            self.actions.iter().find(|(button, _)| *button == message.destination())?;
        Some(*action)
    }

    pub fn is_over_button(&self, ui: &UserInterface, cursor: Vector2<f32>) -> bool {
        self.actions.iter().any(|(button, _)| ui.node(*button).screen_bounds().contains(cursor))
    }

    pub fn show(&mut self, ui: &mut UserInterface, state: UiState) {
        if let Some(shown) = &mut self.shown {
            // The status changes all the time, and rebuilding for it would lose clicks.
            if shown.hud.status != state.hud.status && self.status.is_some() {
                ui.send(self.status, TextMessage::Text(state.hud.status.clone()));
                shown.hud.status.clone_from(&state.hud.status);
            }
            if *shown == state {
                return;
            }
            ui.send(self.root, WidgetMessage::Remove);
        }
        self.actions.clear();
        self.status = Handle::NONE;
        let ctx = &mut ui.build_ctx();
        let parts = if state.is_menu {
            vec![self.menu(ctx, &state.hud.banner)]
        } else {
            self.hud(ctx, &state)
        };
        let grid = GridBuilder::new(WidgetBuilder::new().with_children(parts));
        let grid = grid.add_row(Row::stretch()).add_column(Column::stretch()).build(ctx);
        self.root = ScreenBuilder::new(WidgetBuilder::new().with_child(grid)).build(ctx).to_base();
        self.shown = Some(state);
    }

    fn button(
        &mut self,
        ctx: &mut BuildContext,
        lines: &[&str],
        is_selected: bool,
        action: Action,
    ) -> Handle<UiNode> {
        let styled = lines.iter().zip([(18.0, TEXT_COLOR), (14.0, DIM_TEXT_COLOR)]);
        let lines = styled
            .map(|(line, (size, color))| text(line, size, color).build(ctx).to_base())
            .collect();
        let back = DecoratorBuilder::new(rounded(WidgetBuilder::new()))
            .with_normal_brush(
                Brush::Solid(if is_selected { SELECTED_COLOR } else { BUTTON_COLOR }).into(),
            )
            .with_hover_brush(
                Brush::Solid(if is_selected { SELECTED_COLOR } else { HOVER_COLOR }).into(),
            )
            .with_pressed_brush(Brush::Solid(SELECTED_COLOR).into())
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
            text("fyrox-homing", 40.0, TEXT_COLOR).build(ctx).to_base(),
            text("Homing rockets and turrets for Fyrox", 16.0, DIM_TEXT_COLOR).build(ctx).to_base(),
        ];
        for (index, game) in GAMES.iter().enumerate() {
            let title = format!("{}  {}", index + 1, game.title);
            rows.push(self.button(ctx, &[&title, game.about], false, Action::Press(index)));
        }
        // A page cannot close itself.
        if cfg!(not(target_family = "wasm")) {
            rows.push(self.button(ctx, &["Quit"], false, Action::Quit));
        }
        if !problem.is_empty() {
            rows.push(
                text(problem, 14.0, Color::ORANGE).with_wrap(WrapMode::Word).build(ctx).to_base(),
            );
        }
        panel(
            ctx,
            anchored(HorizontalAlignment::Left, VerticalAlignment::Center).with_width(380.0),
            rows,
        )
    }

    fn hud(&mut self, ctx: &mut BuildContext, state: &UiState) -> Vec<Handle<UiNode>> {
        let Hud { status, help, banner, buttons, orders, can_save } = &state.hud;
        self.status = text(status, 18.0, TEXT_COLOR).build(ctx);
        let corner = anchored(HorizontalAlignment::Left, VerticalAlignment::Top)
            .with_visibility(!status.is_empty());
        let mut parts = vec![fitted_panel(ctx, corner, self.status)];

        let pause = if state.is_paused { "Resume (P)" } else { "Pause (P)" };
        let system = [
            (pause, Action::Pause),
            ("Restart (R)", Action::Restart),
            ("Menu (Esc)", Action::Menu),
        ];
        let system = system.map(|(label, action)| self.button(ctx, &[label], false, action));
        let corner = StackPanelBuilder::new(
            anchored(HorizontalAlignment::Right, VerticalAlignment::Top).with_children(system),
        );
        parts.push(corner.with_orientation(Orientation::Horizontal).build(ctx).to_base());
        if *can_save {
            let mut buttons = vec![self.button(ctx, &["Save"], false, Action::Save)];
            if state.has_saved_game {
                buttons.insert(0, self.button(ctx, &["Load"], false, Action::Load));
            }
            let second_row = anchored(HorizontalAlignment::Right, VerticalAlignment::Top)
                .with_margin(Thickness { top: SECOND_ROW_TOP, ..Thickness::uniform(10.0) });
            let row = StackPanelBuilder::new(second_row.with_children(buttons));
            parts.push(row.with_orientation(Orientation::Horizontal).build(ctx).to_base());
        }

        let game_buttons: Vec<_> = (buttons.iter().enumerate())
            .map(|(index, (label, is_selected))| {
                self.button(
                    ctx,
                    &[&format!("{}  {label}", index + 1)],
                    *is_selected,
                    Action::Press(index),
                )
            })
            .collect();
        let order_buttons = (orders.iter())
            .map(|(label, order)| {
                let key = match order {
                    TurretOrder::Upgrade => 'U',
                    TurretOrder::Sell => 'X',
                };
                self.button(ctx, &[&format!("{label} ({key})")], true, Action::Order(*order))
            })
            .collect();
        let centred = text(help, 15.0, DIM_TEXT_COLOR)
            .with_horizontal_text_alignment(HorizontalAlignment::Center);
        let rows = vec![
            wrapping_row(ctx, order_buttons),
            wrapping_row(ctx, game_buttons),
            centred.with_wrap(WrapMode::Word).build(ctx).to_base(),
        ];
        let bottom = anchored(HorizontalAlignment::Center, VerticalAlignment::Bottom)
            .with_visibility(!help.is_empty());
        parts.push(panel(ctx, bottom, rows));

        let banner = if state.is_paused { "Paused" } else { banner };
        if !banner.is_empty() {
            let words = text(banner, 36.0, TEXT_COLOR)
                .with_horizontal_text_alignment(HorizontalAlignment::Center)
                .build(ctx);
            parts.push(fitted_panel(
                ctx,
                anchored(HorizontalAlignment::Center, VerticalAlignment::Center),
                words,
            ));
        }
        parts
    }
}

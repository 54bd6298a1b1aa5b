//! The menu and the HUD. Each panel is anchored to an edge or the middle, to survive a resize.

use crate::{
    action::Action,
    games::GAMES,
    input::Spot,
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
        button::ButtonBuilder,
        decorator::DecoratorBuilder,
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        image::ImageBuilder,
        screen::ScreenBuilder,
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
    },
    resource::texture::TextureResource,
};

const TEXT_COLOR: Color = Color::opaque(240, 242, 248);
const DIM_TEXT_COLOR: Color = Color::opaque(176, 190, 212);
const PANEL_COLOR: Color = Color::from_rgba(16, 22, 40, 215);
const BUTTON_COLOR: Color = Color::opaque(44, 60, 94);
const HOVER_COLOR: Color = Color::opaque(66, 90, 138);
const SELECTED_COLOR: Color = Color::opaque(22, 140, 140);
const WARNING_COLOR: Color = Color::opaque(200, 36, 36);

/// Where the row under the corner's buttons starts.
const SECOND_ROW_TOP: f32 = 50.0;
/// The least room in which the menu and every HUD fit at their own size, lying and upright.
const MIN_SIZE: Vector2<f32> = Vector2::new(760.0, 680.0);
const MIN_NARROW_SIZE: Vector2<f32> = Vector2::new(390.0, 680.0);
const PICTURE_SIZE: Vector2<f32> = Vector2::new(88.0, 49.5);

/// An upright window, as on a phone, has its panels one above the other, and names no keys.
pub fn is_narrow(ui: &UserInterface) -> bool {
    ui.screen_size().x < 0.85 * ui.screen_size().y
}

/// Enlarges the interface on a dense screen, and shrinks it in a small window.
pub fn fit(ui: &mut UserInterface, pixel_ratio: f32) {
    let least = if is_narrow(ui) { MIN_NARROW_SIZE } else { MIN_SIZE };
    let scale = ui.screen_size().component_div(&least).min().min(pixel_ratio).max(0.25);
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
    pub is_narrow: bool,
    /// It covers the help, where it hides nothing of the scene.
    pub warning: String,
    pub hud: Hud,
}

impl UiState {
    fn with_key(&self, label: &str, key: impl std::fmt::Display) -> String {
        if self.is_narrow {
            label.to_owned()
        } else {
            format!("{label} ({key})")
        }
    }
}

#[derive(Debug, Default)]
pub struct GameUi {
    /// One for each game.
    pub pictures: Vec<TextureResource>,
    root: Handle<UiNode>,
    status: Handle<Text>,
    help: Handle<Text>,
    warning: (Handle<UiNode>, Handle<Text>),
    /// What a click does not pass through.
    panels: Vec<Handle<UiNode>>,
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
    pub fn spot_at(&self, ui: &UserInterface, point: Vector2<f32>) -> Spot {
        let is_at = |widget: &Handle<UiNode>| {
            ui.node(*widget).is_globally_visible()
                && ui.node(*widget).screen_bounds().contains(point)
        };
        match self.actions.iter().find(|(button, _)| is_at(button)) {
            Some((_, action)) => Spot::Button(*action),
            None if self.panels.iter().any(is_at) => Spot::Panel,
            None => Spot::Scene,
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, state: UiState) {
        if let Some(shown) = &mut self.shown {
            // These texts change all the time. One that comes or goes takes its panel with it.
            for (widget, old, new) in [
                (self.status, &mut shown.hud.status, &state.hud.status),
                (self.help, &mut shown.hud.help, &state.hud.help),
            ] {
                if old != new && !old.is_empty() && !new.is_empty() {
                    ui.send(widget, TextMessage::Text(new.clone()));
                    old.clone_from(new);
                }
            }
            if shown.warning != state.warning && !shown.is_menu {
                ui.send(self.warning.0, WidgetMessage::Visibility(!state.warning.is_empty()));
                ui.send(self.warning.1, TextMessage::Text(state.warning.clone()));
                shown.warning.clone_from(&state.warning);
            }
            if *shown == state {
                return;
            }
            ui.send(self.root, WidgetMessage::Remove);
        }
        self.actions.clear();
        self.panels.clear();
        let ctx = &mut ui.build_ctx();
        let parts =
            if state.is_menu { vec![self.menu(ctx, &state)] } else { self.hud(ctx, &state) };
        let grid = GridBuilder::new(WidgetBuilder::new().with_children(parts));
        let grid = grid.add_row(Row::stretch()).add_column(Column::stretch()).build(ctx);
        self.root = ScreenBuilder::new(WidgetBuilder::new().with_child(grid)).build(ctx).to_base();
        self.shown = Some(state);
    }

    fn button(
        &mut self,
        ctx: &mut BuildContext,
        label: &str,
        is_selected: bool,
        action: Action,
    ) -> Handle<UiNode> {
        let label = text(label, 18.0, TEXT_COLOR).build(ctx).to_base();
        let content = column(ctx, vec![label]);
        self.button_around(ctx, content, is_selected, action)
    }

    fn button_around(
        &mut self,
        ctx: &mut BuildContext,
        content: Handle<UiNode>,
        is_selected: bool,
        action: Action,
    ) -> Handle<UiNode> {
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
        let button = ButtonBuilder::new(widget).with_back(back).with_content(content).build(ctx);
        ctx[button].accepts_input = false;
        self.actions.push((button.to_base(), action));
        button.to_base()
    }

    fn menu(&mut self, ctx: &mut BuildContext, state: &UiState) -> Handle<UiNode> {
        let problem = &state.hud.banner;
        let mut rows = vec![
            text("fyrox-homing", 40.0, TEXT_COLOR).build(ctx).to_base(),
            text("Homing rockets and turrets for Fyrox", 16.0, DIM_TEXT_COLOR).build(ctx).to_base(),
        ];
        for (index, game) in GAMES.iter().enumerate() {
            let size = WidgetBuilder::new().with_width(PICTURE_SIZE.x).with_height(PICTURE_SIZE.y);
            let picture = ImageBuilder::new(size.with_margin(Thickness::uniform(3.0)));
            let picture = picture
                .with_opt_texture(self.pictures.get(index).cloned())
                .with_sync_with_texture_size(false)
                .build(ctx)
                .to_base();
            let lines = [
                text(&state.with_key(game.title, index + 1), 18.0, TEXT_COLOR),
                text(game.about, if state.is_narrow { 12.0 } else { 14.0 }, DIM_TEXT_COLOR),
            ];
            let lines = lines.map(|line| line.build(ctx).to_base()).into();
            let content = WidgetBuilder::new().with_children([picture, column(ctx, lines)]);
            let content = StackPanelBuilder::new(content)
                .with_orientation(Orientation::Horizontal)
                .build(ctx);
            rows.push(self.button_around(ctx, content.to_base(), false, Action::Press(index)));
        }
        // A page cannot close itself.
        if cfg!(not(target_family = "wasm")) {
            rows.push(self.button(ctx, "Quit", false, Action::Quit));
        }
        if !problem.is_empty() {
            rows.push(
                text(problem, 14.0, Color::ORANGE).with_wrap(WrapMode::Word).build(ctx).to_base(),
            );
        }
        let width = if state.is_narrow { MIN_NARROW_SIZE.x - 20.0 } else { 430.0 };
        panel(
            ctx,
            anchored(HorizontalAlignment::Left, VerticalAlignment::Center).with_width(width),
            rows,
        )
    }

    fn button_row(
        &mut self,
        ctx: &mut BuildContext,
        top: f32,
        buttons: Vec<(String, Action)>,
    ) -> Handle<UiNode> {
        let buttons: Vec<_> =
            buttons.iter().map(|(label, action)| self.button(ctx, label, false, *action)).collect();
        let corner = anchored(HorizontalAlignment::Right, VerticalAlignment::Top)
            .with_margin(Thickness { top, ..Thickness::uniform(10.0) });
        let row = StackPanelBuilder::new(corner.with_children(buttons))
            .with_orientation(Orientation::Horizontal)
            .build(ctx)
            .to_base();
        self.panels.push(row);
        row
    }

    fn top_panels(&mut self, ctx: &mut BuildContext, state: &UiState) -> Vec<Handle<UiNode>> {
        let status = &state.hud.status;
        self.status =
            text(status, if state.is_narrow { 16.0 } else { 18.0 }, TEXT_COLOR).build(ctx);
        let top = if state.is_narrow { SECOND_ROW_TOP + 6.0 } else { 10.0 };
        let corner = anchored(HorizontalAlignment::Left, VerticalAlignment::Top)
            .with_margin(Thickness { top, ..Thickness::uniform(10.0) })
            .with_visibility(!status.is_empty());
        let status = fitted_panel(ctx, corner, self.status);
        self.panels.push(status);

        let mut system = vec![
            (state.with_key(if state.is_paused { "Resume" } else { "Pause" }, 'P'), Action::Pause),
            (state.with_key("Restart", 'R'), Action::Restart),
            (state.with_key("Menu", "Esc"), Action::Menu),
        ];
        let saving = [("Load", Action::Load, state.has_saved_game), ("Save", Action::Save, true)];
        let saving = saving.into_iter().filter(|(.., is_shown)| *is_shown && state.hud.can_save);
        let mut saving: Vec<_> =
            saving.map(|(label, action, _)| (label.to_owned(), action)).collect();
        if state.is_narrow {
            system.splice(..0, saving.drain(..));
        }
        vec![
            status,
            self.button_row(ctx, 10.0, system),
            self.button_row(ctx, SECOND_ROW_TOP, saving),
        ]
    }

    fn help_and_warning(&mut self, ctx: &mut BuildContext, state: &UiState) -> Handle<UiNode> {
        let centred = |words: TextBuilder| {
            words
                .with_horizontal_text_alignment(HorizontalAlignment::Center)
                .with_vertical_text_alignment(VerticalAlignment::Center)
        };
        self.help = centred(text(&state.hud.help, 15.0, DIM_TEXT_COLOR))
            .with_wrap(WrapMode::Word)
            .build(ctx);
        let words = centred(text(&state.warning, 18.0, Color::WHITE)).build(ctx);
        let warning = WidgetBuilder::new()
            .with_background(Brush::Solid(WARNING_COLOR).into())
            .with_visibility(!state.warning.is_empty());
        self.warning = (rounded(warning.with_child(words)).build(ctx).to_base(), words);
        let both = WidgetBuilder::new()
            .with_min_size(Vector2::new(0.0, 32.0))
            .with_background(Brush::Solid(Color::TRANSPARENT).into());
        rounded(both.with_child(self.help).with_child(self.warning.0)).build(ctx).to_base()
    }

    fn hud(&mut self, ctx: &mut BuildContext, state: &UiState) -> Vec<Handle<UiNode>> {
        let Hud { help, banner, buttons, orders, .. } = &state.hud;
        let mut parts = self.top_panels(ctx, state);
        let game_buttons: Vec<_> = (buttons.iter().enumerate())
            .map(|(index, (label, is_selected))| {
                self.button(
                    ctx,
                    &state.with_key(label, index + 1),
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
                self.button(ctx, &state.with_key(label, key), true, Action::Order(*order))
            })
            .collect();
        let mut rows = vec![
            wrapping_row(ctx, order_buttons),
            wrapping_row(ctx, game_buttons),
            self.help_and_warning(ctx, state),
        ];
        if state.is_paused {
            let paused = text("Paused", 26.0, TEXT_COLOR)
                .with_horizontal_text_alignment(HorizontalAlignment::Center);
            rows.insert(0, paused.build(ctx).to_base());
        }
        let bottom = anchored(HorizontalAlignment::Center, VerticalAlignment::Bottom)
            .with_visibility(state.is_paused || !help.is_empty());
        let bottom = panel(ctx, bottom, rows);
        self.panels.push(bottom);
        parts.push(bottom);

        if !banner.is_empty() {
            let words = text(banner, if state.is_narrow { 28.0 } else { 36.0 }, TEXT_COLOR)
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

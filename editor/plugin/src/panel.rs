//! The Homing window.

use crate::{
    analysis::{CoverageScope, DEFAULT_HEIGHT},
    widgets::{button, column, labelled, padded, row, text, Widget},
};
use fyrox::{
    core::{color::Color, pool::Handle, uuid::uuid},
    gui::{
        button::{ButtonBuilder, ButtonMessage},
        dock::DockingManagerMessage,
        grid::{Column, GridBuilder, Row},
        menu::MenuItemMessage,
        message::UiMessage,
        numeric::{NumericUpDownBuilder, NumericUpDownMessage},
        scroll_viewer::ScrollViewerBuilder,
        text::TextMessage,
        vec::{Vec3EditorBuilder, Vec3EditorMessage},
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
    },
};
use fyrox_homing_tools::{
    check::{Finding, Severity},
    coverage::Cover,
    preview::Dummy,
    Space, Vec3,
};
use fyroxed_base::{menu::create_menu_item, Editor};

pub const CHECK_PAGE: usize = 2;
/// More rows than this would slow the editor.
const MAX_FINDINGS: usize = 100;

/// What the designer asks for.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum Action {
    Open,
    ShowPage(usize),
    DragDummy,
    RemoveDummy,
    MoveDummy(Vec3),
    SetDummyVelocity(Vec3),
    Map(CoverageScope),
    SetHeight(f32),
    /// A finding, by its place in the list.
    Select(usize),
    Fix(usize),
    Create(&'static str, Space),
    Rig,
    Install,
}

/// A text widget that is sent its text only on a change.
#[derive(Default)]
pub struct StatusText {
    widget: Widget,
    text: String,
}

impl StatusText {
    fn build(&mut self, ctx: &mut BuildContext) -> Widget {
        self.widget = text(ctx, "", None);
        self.widget
    }

    pub fn show(&mut self, ui: &UserInterface, text: String) {
        if self.text != text {
            ui.send(self.widget, TextMessage::Text(text.clone()));
            self.text = text;
        }
    }
}

#[derive(Default)]
pub struct Panel {
    pub forecast: StatusText,
    pub progress: StatusText,
    /// The result of the last action.
    pub notice: StatusText,
    check_tab: StatusText,
    window: Handle<Window>,
    menu_item: Widget,
    pages: Vec<Widget>,
    buttons: Vec<(Widget, Action)>,
    position: Widget,
    velocity: Widget,
    height: Widget,
    dummy: Dummy,
    list: Widget,
    /// The severity, message and fix of each row.
    listed: Option<Vec<(Severity, String, Option<String>)>>,
}

impl Panel {
    pub fn new(editor: &mut Editor) -> Self {
        let (mut panel, ui) = (Self::default(), editor.engine.user_interfaces.first_mut());
        let ctx = &mut ui.build_ctx();
        let tabs = (0..).zip(["Preview", "Coverage", "Check", "Create"]);
        let tabs: Vec<_> =
            tabs.map(|(page, name)| panel.button(ctx, name, Action::ShowPage(page))).collect();
        panel.check_tab.widget = ctx[tabs[CHECK_PAGE]]
            .cast::<fyrox::gui::button::Button>()
            .map(|it| *it.content)
            .unwrap_or_default();
        panel.pages = vec![
            panel.preview_page(ctx),
            panel.coverage_page(ctx),
            column(ctx, Vec::new()),
            panel.create_page(ctx),
        ];
        for page in &panel.pages[1..] {
            ctx[*page].set_visibility(false);
        }
        let body = ScrollViewerBuilder::new(padded().on_row(1))
            .with_content(column(ctx, panel.pages.clone()))
            .build(ctx);
        let (tabs, notice) = (row(ctx, tabs), panel.notice.build(ctx));
        ctx[notice].set_row(2);
        let content =
            GridBuilder::new(WidgetBuilder::new().with_children([tabs, body.to_base(), notice]))
                .add_rows(vec![Row::auto(), Row::stretch(), Row::auto()])
                .add_column(Column::stretch());
        panel.window = WindowBuilder::new(
            WidgetBuilder::new().with_name("Homing").with_width(330.0).with_height(260.0),
        )
        .with_title(WindowTitle::text("Homing"))
        .with_tab_label("Homing")
        .with_content(content.build(ctx))
        .open(false)
        .build(ctx);
        let menu_item = create_menu_item(
            "Homing",
            uuid!("b6a1f3d4-58c2-4e07-9a1b-7c3e2d90f410"),
            Vec::new(),
            ctx,
        );
        ui.send(editor.menu.utils_menu.menu, MenuItemMessage::AddItem(menu_item));
        ui.send(editor.docking_manager, DockingManagerMessage::AddFloatingWindow(panel.window));
        Self { menu_item: menu_item.to_base(), ..panel }
    }

    fn button(&mut self, ctx: &mut BuildContext, label: &str, action: Action) -> Widget {
        let button = button(ctx, label);
        self.buttons.push((button, action));
        button
    }

    fn buttons<const N: usize>(
        &mut self,
        ctx: &mut BuildContext,
        buttons: [(&str, Action); N],
    ) -> Widget {
        let buttons = buttons.map(|(label, action)| self.button(ctx, label, action));
        row(ctx, buttons)
    }

    fn preview_page(&mut self, ctx: &mut BuildContext) -> Widget {
        let mut vector_field = || {
            let field = Vec3EditorBuilder::<f32>::new(padded().with_height(22.0));
            field.with_precision(1).build(ctx).to_base()
        };
        self.position = vector_field();
        self.velocity = vector_field();
        let rows = vec![
            self.buttons(
                ctx,
                [
                    ("Drag a dummy target", Action::DragDummy),
                    ("Remove the dummy", Action::RemoveDummy),
                ],
            ),
            labelled(ctx, "Position", self.position),
            labelled(ctx, "Velocity", self.velocity),
            self.forecast.build(ctx),
        ];
        column(ctx, rows)
    }

    fn coverage_page(&mut self, ctx: &mut BuildContext) -> Widget {
        let height =
            NumericUpDownBuilder::new(padded().with_height(22.0)).with_value(DEFAULT_HEIGHT);
        self.height = height.with_min_value(0.0).with_precision(1).build(ctx).to_base();
        let choices = [
            ("Off", CoverageScope::Nothing),
            ("Selected", CoverageScope::Selected),
            ("All turrets", CoverageScope::All),
        ];
        let mut rows = vec![
            self.buttons(
                ctx,
                choices.map(|(label, coverage_scope)| (label, Action::Map(coverage_scope))),
            ),
            labelled(ctx, "Target height", self.height),
        ];
        let legend = [
            (Cover::Hit, "Green: a still target is hit"),
            (Cover::Hidden, "Red: something is in the way"),
            (Cover::OutOfArc, "Violet: out of arc"),
            (Cover::Missed, "Amber: out of fuel, unarmed or too tight a turn"),
        ];
        rows.extend(legend.map(|(cover, words)| text(ctx, words, Some(cover.color()))));
        rows.push(self.progress.build(ctx));
        column(ctx, rows)
    }

    fn create_page(&mut self, ctx: &mut BuildContext) -> Widget {
        let mut rows =
            Vec::from([("3D", Space::ThreeD), ("2D", Space::TwoD)].map(|(suffix, space)| {
                let things = [("Turret", "turret"), ("Launcher", "launcher"), ("Enemy", "enemy")];
                let buttons = things.map(|(label, name)| {
                    self.button(ctx, &format!("{label} {suffix}"), Action::Create(name, space))
                });
                row(ctx, buttons)
            }));
        rows.push(self.button(ctx, "Make the selected model a turret", Action::Rig));
        rows.push(self.button(ctx, "Install starter prefabs", Action::Install));
        column(ctx, rows)
    }

    pub fn open(&self, editor: &Editor) {
        let alignment = WindowAlignment::Relative {
            relative_to: editor.scene_viewer.frame().to_base(),
            horizontal_alignment: HorizontalAlignment::Right,
            vertical_alignment: VerticalAlignment::Bottom,
            margin: Thickness::uniform(4.0),
        };
        let ui = editor.engine.user_interfaces.first();
        if !ui[self.window].visibility() {
            ui.send(
                self.window,
                WindowMessage::Open { alignment, modal: false, focus_content: false },
            );
        }
    }

    pub fn show_page(&self, ui: &UserInterface, shown: usize) {
        for (index, page) in self.pages.iter().enumerate() {
            ui.send(*page, WidgetMessage::Visibility(index == shown));
        }
    }

    pub fn show_dummy(&mut self, ui: &UserInterface, dummy: Dummy) {
        if self.dummy != dummy {
            self.dummy = dummy;
            ui.send_sync(self.position, Vec3EditorMessage::Value(dummy.position));
            ui.send_sync(self.velocity, Vec3EditorMessage::Value(dummy.velocity));
        }
    }

    pub fn show_findings(&mut self, ui: &mut UserInterface, findings: &[Finding]) {
        let summary = |it: &Finding| {
            (it.code.severity(), it.message.clone(), it.fix.as_ref().map(|it| it.0.clone()))
        };
        let listed: Vec<_> = findings.iter().take(MAX_FINDINGS).map(summary).collect();
        self.check_tab.show(ui, format!("Check ({})", findings.len()));
        if self.listed.as_ref() == Some(&listed) {
            return;
        }
        self.buttons.retain(|(_, action)| !matches!(action, Action::Select(_) | Action::Fix(_)));
        let (ctx, mut rows) = (&mut ui.build_ctx(), Vec::new());
        for (index, (severity, message, fix)) in listed.iter().enumerate() {
            let (word, color) = match severity {
                Severity::Error => ("Error", Color::opaque(255, 150, 140)),
                Severity::Advice => ("Advice", Color::opaque(240, 215, 130)),
            };
            let words = text(ctx, &format!("{word}. {message}"), Some(color));
            let entry = ButtonBuilder::new(padded()).with_content(words).build(ctx).to_base();
            self.buttons.push((entry, Action::Select(index)));
            rows.push(entry);
            if let Some(label) = fix {
                rows.push(self.button(ctx, &format!("Fix: {label}"), Action::Fix(index)));
            }
        }
        if listed.is_empty() {
            rows.push(text(ctx, "Nothing is wrong.", None));
        }
        let old = std::mem::replace(&mut self.list, column(ctx, rows));
        ui.send(self.list, WidgetMessage::LinkWith(self.pages[CHECK_PAGE]));
        if self.listed.replace(listed).is_some() {
            ui.send(old, WidgetMessage::Remove);
        }
    }

    pub fn action(&self, message: &UiMessage) -> Option<Action> {
        let vector =
            |field| message.data_from(field).map(|Vec3EditorMessage::<f32>::Value(it)| *it);
        if let Some(ButtonMessage::Click) = message.data() {
            self.buttons.iter().find(|(button, _)| *button == message.destination()).map(|it| it.1)
        } else if let Some(MenuItemMessage::Click) = message.data() {
            (message.destination() == self.menu_item).then_some(Action::Open)
        } else if let Some(NumericUpDownMessage::<f32>::Value(height)) =
            message.data_from(self.height)
        {
            Some(Action::SetHeight(*height))
        } else {
            let moved = vector(self.position)
                .filter(|it| *it != self.dummy.position)
                .map(Action::MoveDummy);
            moved.or(vector(self.velocity)
                .filter(|it| *it != self.dummy.velocity)
                .map(Action::SetDummyVelocity))
        }
    }
}

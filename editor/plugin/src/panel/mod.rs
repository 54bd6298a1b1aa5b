//! The Homing window.

mod controls;
mod findings;
mod play;
mod preview;
mod timeline;
mod tune;

use crate::{
    action::{Action, CoverageScope, Number, Page},
    analysis::{SceneAnalysis, ToolOptions},
    play_test::PlayTest,
    starter,
    tuner::Tuner,
    widgets::{column, padded, row, two_columns, Widget},
};
use controls::{set_visible, Controls, StatusText};
use findings::FindingList;
use fyrox::{
    core::{algebra::Vector2, pool::Handle, uuid::uuid},
    gui::{
        button::Button,
        dock::DockingManagerMessage,
        grid::{Column, GridBuilder, Row},
        menu::MenuItemMessage,
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        BuildContext, UserInterface,
    },
    scene::graph::Graph,
};
use fyrox_homing_tools::{coverage::MapView, Space};
use fyroxed_base::{menu::create_menu_item, Editor};
use heck::ToTitleCase;
use play::PlayPage;
use preview::PreviewPage;
use strum::IntoEnumIterator;
use tune::TunePage;

const SIZE: Vector2<f32> = Vector2::new(756.0, 260.0);
const MIN_SIZE: Vector2<f32> = Vector2::new(500.0, 180.0);

/// All that the panel shows.
pub struct PanelState<'a> {
    pub graph: &'a Graph,
    pub analysis: &'a SceneAnalysis,
    pub options: &'a ToolOptions,
    pub tuner: &'a Tuner,
    pub play_test: &'a PlayTest,
    pub records_games: bool,
    pub page: Page,
    pub create_in: Space,
    /// Seconds into the previewed shot.
    pub time: f32,
    pub is_playing: bool,
    pub is_dragging_dummy: bool,
}

impl PanelState<'_> {
    fn is_active(&self, action: Action) -> bool {
        match action {
            Action::ShowPage(page) => page == self.page,
            Action::DragDummy => self.is_dragging_dummy,
            Action::PlayShot => self.is_playing,
            Action::PlayRecording => self.play_test.is_playing,
            Action::RecordGame => self.records_games,
            Action::Map(scope) => scope == self.options.coverage_scope,
            Action::View(view) => view == self.options.map_view,
            Action::ChooseGoal(kind) => kind == self.tuner.goal_kind,
            Action::Toggle(knob) => self.tuner.knobs.contains(&knob),
            Action::CreateIn(space) => space == self.create_in,
            _ => false,
        }
    }

    fn value_of(&self, number: Number) -> f32 {
        match number {
            Number::Time => self.time,
            Number::Moment => self.play_test.time,
            Number::Height => self.options.height,
            Number::WalkerSpeed => self.options.walker_speed,
            Number::Distance => self.tuner.conditions.distance,
            Number::Health => self.tuner.conditions.health,
            Number::Reaction => self.tuner.conditions.reaction,
            Number::DodgeSpeed => self.tuner.dodge_speed,
            Number::KillSeconds => self.tuner.kill_seconds,
        }
    }

    fn coverage_report(&self) -> String {
        match &self.analysis.coverage {
            None if self.options.coverage_scope == CoverageScope::Selected => {
                "Select a turret.".to_owned()
            }
            None => String::new(),
            Some(coverage) if !coverage.is_done() => {
                format!("Mapping: {:.0}%", 100.0 * coverage.progress())
            }
            Some(coverage) if coverage.routes.is_empty() => {
                "Add a Route to see what a walker takes on it.".to_owned()
            }
            Some(coverage) => {
                coverage.routes.iter().map(|route| route.to_string()).collect::<Vec<_>>().join("\n")
            }
        }
    }
}

#[derive(Default)]
pub struct Panel {
    /// The result of the last action.
    pub notice: StatusText,
    pub play: PlayPage,
    window: Handle<Window>,
    menu_item: Widget,
    controls: Controls,
    pages: Vec<(Page, Widget)>,
    preview: PreviewPage,
    tune: TunePage,
    coverage_report: StatusText,
    check_tab: StatusText,
    all_clear: StatusText,
    findings: FindingList,
}

impl Panel {
    pub fn new(editor: &mut Editor) -> Self {
        let mut panel = Self::default();
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let tabs: Vec<_> = Page::iter()
            .map(|page| panel.controls.button(ctx, page.into(), Action::ShowPage(page)))
            .collect();
        let check_tab = ctx[tabs[Page::Check as usize]].cast::<Button>();
        panel.check_tab.widget = check_tab.map(|tab| *tab.content).unwrap_or_default();
        panel.pages = Page::iter().map(|page| (page, panel.page(ctx, page))).collect();
        let body = ScrollViewerBuilder::new(padded().on_row(1))
            .with_content(column(ctx, panel.pages.iter().map(|&(_, widget)| widget).collect()))
            .build(ctx);
        let tabs = row(ctx, tabs);
        let notice = panel.notice.build(ctx, None);
        ctx[notice].set_row(2);
        let content =
            GridBuilder::new(WidgetBuilder::new().with_children([tabs, body.to_base(), notice]))
                .add_rows(vec![Row::auto(), Row::stretch(), Row::auto()])
                .add_column(Column::stretch());
        panel.window = WindowBuilder::new(
            WidgetBuilder::new().with_name("Homing").with_width(SIZE.x).with_height(SIZE.y),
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

    fn page(&mut self, ctx: &mut BuildContext, page: Page) -> Widget {
        let controls = &mut self.controls;
        let rows = match page {
            Page::Preview => return self.preview.build(ctx, controls),
            Page::Tune => return self.tune.build(ctx, controls),
            Page::Play => return self.play.build(ctx, controls),
            Page::Coverage => {
                let scopes = [
                    ("Off", CoverageScope::Nothing),
                    ("Selected", CoverageScope::Selected),
                    ("All turrets", CoverageScope::All),
                ];
                let views = [
                    ("Damage", MapView::Damage),
                    ("Turret count", MapView::Turrets),
                    ("Blind spots", MapView::BlindSpots),
                ];
                let rows = vec![
                    controls.buttons(ctx, scopes.map(|(label, scope)| (label, Action::Map(scope)))),
                    controls.buttons(ctx, views.map(|(label, view)| (label, Action::View(view)))),
                    controls.number(ctx, "Target height (m)", Number::Height, 0.0..=1000.0),
                    controls.number(ctx, "Walker speed (m/s)", Number::WalkerSpeed, 0.1..=1000.0),
                ];
                let report = self.coverage_report.build(ctx, None);
                return two_columns(ctx, rows, vec![report]);
            }
            Page::Check => vec![self.all_clear.build(ctx, None), self.findings.build(ctx)],
            Page::Create => {
                let spaces = [("3D", Space::ThreeD), ("2D", Space::TwoD)];
                let mut rows = vec![controls
                    .buttons(ctx, spaces.map(|(label, space)| (label, Action::CreateIn(space))))];
                for names in starter::placeable().chunks(5) {
                    let labels: Vec<_> = names.iter().map(|name| name.to_title_case()).collect();
                    let buttons = labels
                        .iter()
                        .zip(names)
                        .map(|(label, name)| (label.as_str(), Action::Create(name)));
                    rows.push(controls.buttons(ctx, buttons));
                }
                rows.push(controls.buttons(
                    ctx,
                    [
                        ("Make the selected model a turret", Action::Rig),
                        ("Install starter prefabs", Action::Install),
                    ],
                ));
                rows
            }
        };
        column(ctx, rows)
    }

    pub fn is_open(&self, ui: &UserInterface) -> bool {
        ui[self.window].visibility()
    }

    /// Opens the window over the asset browser, where it hides little of the scene and none of the inspector or the log.
    pub fn open(&self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        if !self.is_open(ui) {
            let browser = &ui[editor.asset_browser.window];
            let (mut corner, mut size) = (
                ui.screen_to_root_canvas_space(browser.screen_position()),
                browser.actual_local_size(),
            );
            if !browser.is_globally_visible() || size.x < MIN_SIZE.x || size.y < MIN_SIZE.y {
                (corner, size) = (Vector2::new(0.0, (ui.screen_size().y - SIZE.y).max(0.0)), SIZE);
            }
            let growth = (SIZE.y - size.y).min(corner.y).max(0.0);
            (corner.y, size.y) = (corner.y - growth, size.y + growth);
            ui.send(self.window, WidgetMessage::Width(size.x));
            ui.send(self.window, WidgetMessage::Height(size.y));
            let alignment = WindowAlignment::Position(corner);
            ui.send(
                self.window,
                WindowMessage::Open { alignment, modal: false, focus_content: false },
            );
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, state: &PanelState) {
        let PanelState { graph, analysis, options, .. } = *state;
        for (page, widget) in &self.pages {
            set_visible(ui, *widget, *page == state.page);
        }
        self.preview.show(ui, &mut self.controls, graph, analysis, options, state.time);
        self.tune.show(ui, state.tuner);
        self.play.show(ui, state.play_test, &analysis.replay.story);
        self.coverage_report.show(ui, state.coverage_report());
        self.check_tab.show(ui, format!("Check ({})", analysis.findings.len()));
        self.all_clear.show(
            ui,
            if analysis.findings.is_empty() { "Nothing is wrong." } else { "" }.to_owned(),
        );
        self.findings.show(ui, &mut self.controls, analysis.findings.iter().enumerate());
        self.controls.show(ui, |action| state.is_active(action), |number| state.value_of(number));
    }

    pub fn action(&mut self, message: &UiMessage) -> Option<Action> {
        if let Some(MenuItemMessage::Click) = message.data() {
            return (message.destination() == self.menu_item).then_some(Action::Open);
        }
        self.controls
            .action(message)
            .or_else(|| self.preview.action(message))
            .or_else(|| self.play.action(message))
    }
}

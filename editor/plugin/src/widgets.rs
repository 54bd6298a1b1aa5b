//! Small pieces of the panel and the inspector.

use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    gui::{
        brush::Brush,
        button::ButtonBuilder,
        decorator::Decorator,
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        stack_panel::StackPanelBuilder,
        text::TextBuilder,
        widget::WidgetBuilder,
        BuildContext, HorizontalAlignment, Thickness, UiNode, VerticalAlignment,
    },
};

pub type Widget = Handle<UiNode>;

pub const FAINT: Color = Color::opaque(165, 165, 165);
const ACTIVE: Color = Color::opaque(35, 100, 175);

pub fn padded() -> WidgetBuilder {
    WidgetBuilder::new().with_margin(Thickness::uniform(2.0))
}

fn words(text: &str, color: Option<Color>) -> TextBuilder {
    let widget = match color {
        Some(color) => padded().with_foreground(Brush::Solid(color.to_opaque()).into()),
        None => padded(),
    };
    TextBuilder::new(widget).with_text(text).with_vertical_text_alignment(VerticalAlignment::Center)
}

pub fn text(ctx: &mut BuildContext, text: &str, color: Option<Color>) -> Widget {
    words(text, color).with_wrap(WrapMode::Word).build(ctx).to_base()
}

pub fn button(ctx: &mut BuildContext, label: &str) -> Widget {
    let label =
        words(label, None).with_horizontal_text_alignment(HorizontalAlignment::Center).build(ctx);
    let button = ButtonBuilder::new(padded().with_height(23.0)).with_content(label).build(ctx);
    let decorator = *ctx[button].decorator;
    if let Ok(decorator) = ctx.inner_mut().try_get_mut_of_type::<Decorator>(decorator) {
        *decorator.selected_brush = Brush::Solid(ACTIVE).into();
    }
    button.to_base()
}

pub fn column(ctx: &mut BuildContext, rows: Vec<Widget>) -> Widget {
    StackPanelBuilder::new(WidgetBuilder::new().with_children(rows)).build(ctx).to_base()
}

/// Cells side by side, each as wide as its column says.
pub fn table_row(ctx: &mut BuildContext, cells: Vec<(Widget, Column)>) -> Widget {
    for (index, (cell, _)) in cells.iter().enumerate() {
        ctx[*cell].set_column(index);
    }
    let (cells, columns): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
    let grid = GridBuilder::new(WidgetBuilder::new().with_children(cells));
    grid.add_row(Row::auto()).add_columns(columns).build(ctx).to_base()
}

pub fn row(ctx: &mut BuildContext, cells: impl IntoIterator<Item = Widget>) -> Widget {
    table_row(ctx, cells.into_iter().map(|cell| (cell, Column::stretch())).collect())
}

pub fn labelled(ctx: &mut BuildContext, label: &str, field: Widget) -> Widget {
    let label = text(ctx, label, None);
    table_row(ctx, vec![(label, Column::strict(150.0)), (field, Column::stretch())])
}

/// A page with its controls on the left, and what comes of them on the right.
pub fn two_columns(ctx: &mut BuildContext, left: Vec<Widget>, right: Vec<Widget>) -> Widget {
    let columns = [left, right].map(|rows| column(ctx, rows));
    ctx[columns[1]].set_margin(Thickness::left(8.0));
    row(ctx, columns)
}

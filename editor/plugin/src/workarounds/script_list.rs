//! The editor's list of scripts has every one that can be loaded, in the order of their ids, and does not scroll. With
//! the library's it is taller than a laptop's screen, and offers those that only a saved game needs.

use fyrox::{
    core::Uuid,
    engine::SerializationContext,
    graph::SceneGraph,
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        message::UiMessage,
        widget::WidgetMessage,
        UserInterface,
    },
};

const MAX_HEIGHT: f32 = 800.0;
const MIN_WIDTH: f32 = 190.0;

/// As such a list opens, sorts it, fits it to the window and hides the scripts whose names end with a remark in
/// brackets.
pub fn tidy(
    ui: &mut UserInterface,
    message: &UiMessage,
    context: &SerializationContext,
) -> Option<()> {
    let DropdownListMessage::Open = message.data()? else {
        return None;
    };
    let list = ui.try_get_of_type::<DropdownList>(message.destination()).ok()?;
    let view = *list.list_view;
    let scripts = context.script_constructors.map();
    let mut rows = Vec::new();
    for item in list.items.iter() {
        let (id, _) = ui[*item].user_data_cloned::<(Uuid, Option<String>)>()?;
        let name = scripts.get(&id).map_or("", |script| &script.name);
        let is_ours = name.starts_with("Homing ");
        if is_ours && name.ends_with(')') {
            ui.send(*item, WidgetMessage::Visibility(false));
        }
        rows.push((is_ours, name, ui[*item].parent()));
    }
    // Only the rows move. The editor knows each item by its first place.
    rows.sort_by_key(|(is_ours, name, _)| (*is_ours, *name));
    for (_, _, row) in rows {
        ui.send(row, WidgetMessage::link_with(*ui[view].panel));
    }
    // A greatest height would only crop the list. It scrolls when its height is fixed.
    ui.send(view, WidgetMessage::Height(MAX_HEIGHT.min(0.7 * ui.screen_size().y)));
    ui.send(view, WidgetMessage::Width(list.actual_local_size().x.max(MIN_WIDTH)));
    // A choice makes the editor fill the list again, which it must not do in sight.
    *ui[message.destination()].cast_mut::<DropdownList>()?.close_on_selection = true;
    Some(())
}

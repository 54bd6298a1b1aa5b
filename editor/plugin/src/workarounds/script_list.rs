//! The editor's list of scripts has every one that can be loaded, in the order of their ids, and does not scroll. With
//! the library's it is taller than a laptop's screen, and offers those that only a saved game needs.

use fyrox::{
    core::{algebra::Vector2, Uuid},
    engine::SerializationContext,
    graph::SceneGraph,
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        message::UiMessage,
        widget::WidgetMessage,
        UserInterface,
    },
};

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
    ui.send(view, WidgetMessage::MaxSize(Vector2::new(f32::INFINITY, 0.7 * ui.screen_size().y)));
    // A choice makes the editor fill the list again, which it must not do in sight.
    *ui[message.destination()].cast_mut::<DropdownList>()?.close_on_selection = true;
    Some(())
}

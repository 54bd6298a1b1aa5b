//! The editor offers a designer every script that can be loaded, and a saved game needs the library's own to be.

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

/// Hides them in a list of scripts as that opens. Their names end with a remark in brackets.
pub fn hide(ui: &UserInterface, message: &UiMessage, context: &SerializationContext) -> Option<()> {
    let DropdownListMessage::Open = message.data()? else {
        return None;
    };
    let list = ui.try_get_of_type::<DropdownList>(message.destination()).ok()?;
    let scripts = context.script_constructors.map();
    for item in list.items.iter() {
        let (id, _) = ui[*item].user_data_cloned::<(Uuid, Option<String>)>()?;
        if scripts
            .get(&id)
            .is_some_and(|script| script.name.starts_with("Homing ") && script.name.ends_with(')'))
        {
            ui.send(*item, WidgetMessage::Visibility(false));
        }
    }
    Some(())
}

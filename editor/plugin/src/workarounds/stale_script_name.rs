//! When another node is selected, the editor shows its script's fields under the last node's script's name.

use fyrox::{
    core::{pool::Handle, Uuid},
    graph::SceneGraph,
    gui::{dropdown_list::DropdownList, UiNode, UserInterface},
    script::Script,
};

/// Call before the editor's own sync, which then draws the list again. The choice is written and not sent,
/// because the editor would take a message for the designer's wish to replace the script.
pub fn correct(
    ui: &mut UserInterface,
    editor: Handle<UiNode>,
    script: Option<&Script>,
) -> Option<()> {
    let (node, list) = ui.find(editor, &mut |node| node.cast::<DropdownList>().is_some())?;
    let list = list.cast::<DropdownList>()?;
    let id = script.map(|script| script.id()).unwrap_or_default();
    let index = list.items.iter().position(|item| {
        ui[*item]
            .user_data_cloned::<(Uuid, Option<String>)>()
            .is_some_and(|(listed, _)| listed == id)
    })?;
    let view = *list.list_view;
    ui[view].selection = vec![index];
    *ui[node].cast_mut::<DropdownList>()?.selection = Some(index);
    Some(())
}

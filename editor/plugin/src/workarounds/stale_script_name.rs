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
    let id_of =
        |item: &Handle<UiNode>| Some(ui[*item].user_data_cloned::<(Uuid, Option<String>)>()?.0);
    let mut lists_scripts = |node: &UiNode| {
        node.cast::<DropdownList>().is_some_and(|list| list.items.first().and_then(id_of).is_some())
    };
    // The list is in the header above the editor, and not inside it.
    let mut above = std::iter::successors(Some(editor), |node| {
        Some(ui[*node].parent()).filter(|it| it.is_some())
    });
    let (node, list) = above.find_map(|root| ui.find(root, &mut lists_scripts))?;
    let list = list.cast::<DropdownList>()?;
    let id = script.map(|script| script.id()).unwrap_or_default();
    let index = list.items.iter().position(|item| id_of(item) == Some(id))?;
    let view = *list.list_view;
    ui[view].selection = vec![index];
    *ui[node].cast_mut::<DropdownList>()?.selection = Some(index);
    Some(())
}

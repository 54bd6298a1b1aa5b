//! How our scripts look in the editor's inspector. Their fields and saved names are not touched.

mod choice;
mod form;
mod number;
mod optional;
mod script_editor;

use crate::{
    action::{Action, PrefabSlot},
    widgets::{Widget, FAINT},
    workarounds::empty_handle_label,
};
use choice::ChoiceEditor;
use form::{FieldRow, PrefabButton, SectionName};
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle},
    graph::SceneGraph,
    gui::{
        brush::Brush,
        button::ButtonMessage,
        expander::ExpanderMessage,
        inspector::{
            editors::{
                inherit::InheritablePropertyEditorDefinition,
                numeric::NumericPropertyEditorDefinition, PropertyEditorDefinitionContainer,
            },
            Inspector,
        },
        message::UiMessage,
        text::TextMessage,
        widget::WidgetMessage,
        UserInterface,
    },
    script::Script,
};
use fyrox_homing::internal::{for_each_choice, Choice, ForEachChoice};
use fyrox_homing_tools::fields::FieldContext;
use fyroxed_base::{
    plugins::inspector::{
        editors::{make_property_editors_container, script::ScriptPropertyEditor},
        InspectorPlugin,
    },
    Editor,
};
use number::NumberEditor;
use optional::OptionalEditor;
use script_editor::ScriptEditor;
use std::{any::TypeId, collections::HashSet, marker::PhantomData, sync::Arc};

struct FieldEditors(PropertyEditorDefinitionContainer);

impl ForEachChoice for FieldEditors {
    fn visit<T: Choice>(&self) {
        self.0.insert(ChoiceEditor::<T>(PhantomData));
        self.0.insert(InheritablePropertyEditorDefinition::<T>::new());
    }
}

pub struct ScriptInspector {
    /// The editor's inspector for the selected node.
    inspector: Handle<Inspector>,
    around: Arc<Mutex<FieldContext>>,
    /// The headings that the designer has unfolded.
    open_sections: Arc<Mutex<HashSet<String>>>,
}

impl ScriptInspector {
    pub fn install(editor: &Editor) -> Self {
        let editors = FieldEditors(make_property_editors_container(
            editor.message_sender.clone(),
            editor.engine.resource_manager.clone(),
        ));
        for_each_choice(&editors);
        fyrox_homing::internal::register_lists(&editors.0);
        editors.0.insert(NumberEditor(NumericPropertyEditorDefinition::<f32>::default()));
        editors.0.insert(NumberEditor(NumericPropertyEditorDefinition::<u32>::default()));
        editors.0.insert(OptionalEditor::<f32>(PhantomData));
        editors.0.insert(OptionalEditor::<u32>(PhantomData));
        let editors = Arc::new(editors.0);
        let around = Arc::<Mutex<_>>::default();
        let open_sections = Arc::<Mutex<_>>::default();
        let original =
            editor.property_editors.definitions_mut().remove(&TypeId::of::<Option<Script>>());
        if let Some(mut entry) = original {
            entry.property_editor = Box::new(ScriptEditor {
                original: entry.property_editor,
                editors,
                around: around.clone(),
                open_sections: open_sections.clone(),
            });
            editor.property_editors.definitions_mut().insert(TypeId::of::<Option<Script>>(), entry);
        }
        Self { inspector: editor.plugins.get::<InspectorPlugin>().inspector, around, open_sections }
    }

    /// Returns whether they differ from before, so that the inspector must be synced.
    pub fn set_field_context(&self, around: FieldContext) -> bool {
        std::mem::replace(&mut *self.around.lock(), around) != around
    }

    /// A node's scripts come after a screen of other fields. This moves them to the top, or back.
    pub fn put_scripts_first(&self, ui: &UserInterface, is_first: bool) {
        let base = ui[self.inspector].context.find_property_editor_widget("base");
        let Ok(base) = ui.try_get_of_type::<Inspector>(base) else {
            return;
        };
        let mut entries: Vec<_> = base.context.entries.iter().collect();
        entries.sort_by_key(|entry| !(is_first && entry.property_name == "scripts"));
        let rows = entries.iter().map(|entry| entry.property_container);
        let panel = base.context.stack_panel;
        if ui
            .try_get(panel)
            .is_ok_and(|panel| !panel.children().ends_with(&rows.clone().collect::<Vec<_>>()))
        {
            for row in rows {
                ui.send(row, WidgetMessage::LinkWith(panel.to_base()));
            }
        }
    }

    /// Keeps a section open when the inspector is built again.
    pub fn remember_sections(&self, ui: &UserInterface, message: &UiMessage) -> Option<bool> {
        let ExpanderMessage::Expand(is_open) = message.data()?;
        let SectionName(name) = ui.try_get_node(message.destination()).ok()?.user_data_cloned()?;
        let mut open = self.open_sections.lock();
        Some(if *is_open { open.insert(name) } else { open.remove(&name) })
    }

    /// Says what an empty handle means, in place of the editor's warning.
    pub fn calm_empty_handle(&self, ui: &UserInterface, message: &UiMessage) {
        let text = message.destination();
        if empty_handle_label::is_set_by(message) {
            let mut above = std::iter::successors(ui.try_get_node(text).ok(), |widget| {
                ui.try_get_node(widget.parent()).ok()
            });
            if let Some(words) =
                above.find_map(|widget| widget.user_data_cloned::<FieldRow>()?.when_empty)
            {
                ui.send(text, TextMessage::Text(words.to_owned()));
                ui.send(text, WidgetMessage::Foreground(Brush::Solid(FAINT).into()));
            }
        }
    }

    pub fn action(&self, ui: &UserInterface, message: &UiMessage) -> Option<Action> {
        let ButtonMessage::Click = message.data()? else {
            return None;
        };
        let button = message.destination();
        let PrefabButton(action, field) = ui.try_get_node(button).ok()?.user_data_cloned()?;
        let slots = script_editors(ui, self.inspector.to_base());
        let slot = slots.into_iter().position(|slot| ui.is_node_child_of(button, slot))?;
        Some(action(PrefabSlot { slot, field }))
    }
}

/// In the order of their slots.
fn script_editors(ui: &UserInterface, top: Widget) -> Vec<Widget> {
    match ui[top].cast::<ScriptPropertyEditor>() {
        Some(_) => vec![top],
        None => ui[top].children().iter().flat_map(|child| script_editors(ui, *child)).collect(),
    }
}

//! The rows of one of our scripts: its main fields, and then the rest in folded sections.

use super::optional::OptionalNumber;
use crate::{
    action::{Action, PrefabSlot},
    own_prefab::PrefabField,
    widgets::{button, column, row, table_row, text, Widget, FAINT},
};
use fyrox::{
    core::{
        parking_lot::Mutex,
        reflect::{FieldMetadata, FieldRef, Reflect, ResolvePath},
    },
    graph::SceneGraph,
    gui::{
        check_box::CheckBoxBuilder,
        expander::ExpanderBuilder,
        grid::Column,
        inspector::{
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinitionContainer,
                PropertyEditorInstance, PropertyEditorMessageContext,
            },
            ContextEntry, InspectorContext, InspectorError,
        },
        message::DeliveryMode,
        text::TextMessage,
        utils::{make_arrow, make_simple_tooltip, ArrowDirection},
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, Thickness, UserInterface, VerticalAlignment,
    },
    script::Script,
};
use fyrox_homing_tools::fields::{
    no_effect, shown_fields, start_value, FieldContext, NoEffect, ShownField,
};
use std::{any::TypeId, collections::HashSet, sync::Arc};

const LABEL_WIDTH: f32 = 165.0;

/// The user data of a field's row.
#[derive(Clone)]
pub struct FieldRow {
    /// What to show for a node that is not assigned. None in a list, where that is a mistake.
    pub when_empty: Option<&'static str>,
    /// Takes the place of the field's editor while the field has no effect.
    explanation: Widget,
    section: Option<Widget>,
}

/// The user data of a folded section.
#[derive(Clone)]
pub struct SectionName(pub String);

/// The user data of a button that acts on a prefab field, which has this place among the shown fields.
#[derive(Clone, Copy)]
pub struct PrefabButton(pub fn(PrefabSlot) -> Action, pub usize);

/// Calls `visit` with a field, labelled as it is shown.
fn with_field(script: &Script, shown: &ShownField, visit: &mut dyn FnMut(&FieldRef)) {
    let (group, name) = shown.path.rsplit_once('.').unwrap_or(("", &shown.path));
    let mut find_in = |holder: &dyn Reflect| {
        holder.fields_ref(&mut |fields| {
            for field in fields.iter().filter(|field| field.name == name) {
                let metadata = &FieldMetadata {
                    display_name: &shown.label,
                    tag: shown.when_empty,
                    ..*field.metadata
                };
                visit(&FieldRef { metadata, value: field.value });
            }
        })
    };
    match group {
        "" => find_in(script),
        _ => script.resolve_path(group, &mut |found| found.into_iter().for_each(&mut find_in)),
    }
}

/// Returns the section and its body, which starts folded.
fn folded_section(ctx: &mut BuildContext, heading: &str, is_open: bool) -> (Widget, Widget) {
    let name = Arc::new(Mutex::new(SectionName(heading.to_owned())));
    let body = column(ctx, Vec::new());
    let heading = text(ctx, heading, None);
    ctx[body].set_margin(Thickness::left(8.0));
    let blank = column(ctx, Vec::new());
    ctx[blank].set_width(12.0).set_height(10.0).set_vertical_alignment(VerticalAlignment::Center);
    let arrow = CheckBoxBuilder::new(WidgetBuilder::new().with_margin(Thickness::left(2.0)))
        .with_background(blank)
        .with_check_mark(make_arrow(ctx, ArrowDirection::Bottom, 8.0))
        .with_uncheck_mark(make_arrow(ctx, ArrowDirection::Right, 8.0))
        .with_content(heading)
        .checked(Some(is_open))
        .build(ctx);
    let section = ExpanderBuilder::new(WidgetBuilder::new().with_user_data(name))
        .with_checkbox(arrow)
        .with_expander_column(Column::strict(LABEL_WIDTH));
    (section.with_expanded(is_open).with_content(body).build(ctx).to_base(), body)
}

fn prefab_buttons(ctx: &mut BuildContext, field: usize) -> Widget {
    let buttons = [
        (
            "Open",
            "Opens this prefab. A change there reaches everything that uses it.",
            PrefabButton(Action::OpenPrefab, field),
        ),
        (
            "Edit its own copy",
            "Copies this prefab to a new one that only this field uses, and opens that.",
            PrefabButton(Action::CopyPrefab, field),
        ),
    ];
    let buttons = buttons.map(|(label, tooltip, data)| {
        let button = button(ctx, label);
        let tooltip = make_simple_tooltip(ctx, tooltip);
        ctx[button].set_tooltip(Some(tooltip)).user_data = Some(Arc::new(Mutex::new(data)));
        button
    });
    row(ctx, buttons)
}

/// Adds a script's rows to an inspector that has none. `path` leads from the node to the script.
pub fn build(
    script: &Script,
    path: &str,
    inspector: &mut InspectorContext,
    editors: &Arc<PropertyEditorDefinitionContainer>,
    open_sections: &HashSet<String>,
    ctx: &mut BuildContext,
) {
    inspector.property_definitions = editors.clone();
    let top: Widget = inspector.stack_panel.to_base();
    ctx[top].set_margin(Thickness::left(8.0));
    let mut sections: Vec<(String, (Widget, Widget))> = Vec::new();
    for (place, shown) in shown_fields(script).into_iter().enumerate() {
        if let Some(heading) = shown
            .section
            .as_ref()
            .filter(|heading| sections.last().is_none_or(|last| last.0 != **heading))
        {
            let section = folded_section(ctx, heading, open_sections.contains(heading));
            ctx.link(section.0, top);
            sections.push((heading.clone(), section));
        }
        let (section, body) = sections.last().map(|section| section.1).unzip();
        let label_width = LABEL_WIDTH - if section.is_some() { 8.0 } else { 0.0 };
        with_field(script, &shown, &mut |field| {
            let type_id = field.value.type_id();
            let property_path = format!("{path}.{}", shown.path);
            let instance = editors.definitions().get(&type_id).and_then(|definition| {
                let context = PropertyEditorBuildContext {
                    build_context: ctx,
                    property_info: field,
                    environment: inspector.environment.clone(),
                    definition_container: editors.clone(),
                    layer_index: 0,
                    generate_property_string_values: true,
                    filter: Default::default(),
                    name_column_width: label_width,
                    base_path: property_path.clone(),
                    has_parent_object: inspector.has_parent_object,
                };
                definition.property_editor.create_instance(context).ok()
            });
            let Some(instance) = instance else {
                return;
            };
            let explanation = text(ctx, "", Some(FAINT));
            let (mut container, when_empty) = match instance {
                PropertyEditorInstance::Custom { container, .. } => {
                    (column(ctx, vec![container, explanation]), None)
                }
                PropertyEditorInstance::Simple { editor } => {
                    let label = text(ctx, &shown.label, None);
                    let tooltip = make_simple_tooltip(ctx, &shown.tooltip);
                    ctx[label].set_tooltip(Some(tooltip));
                    let row = table_row(
                        ctx,
                        vec![(label, Column::strict(label_width)), (editor, Column::stretch())],
                    );
                    ctx[explanation].set_column(1);
                    ctx.link(explanation, row);
                    (row, Some(shown.when_empty))
                }
            };
            if type_id == TypeId::of::<PrefabField>() {
                let buttons = prefab_buttons(ctx, place);
                ctx[buttons].set_margin(Thickness::left(0.5 * label_width));
                container = column(ctx, vec![container, buttons]);
            }
            ctx[container].user_data =
                Some(Arc::new(Mutex::new(FieldRow { when_empty, explanation, section })));
            ctx.link(container, body.unwrap_or(top));
            inspector.entries.push(ContextEntry {
                property_name: shown.path.clone(),
                property_display_name: shown.label.clone(),
                property_tag: String::new(),
                property_value_type_id: type_id,
                property_editor_definition_container: editors.clone(),
                property_editor: instance.editor(),
                property_debug_output: format!("{:?}", field.value.field_value_as_reflect()),
                property_container: container,
                property_path,
            });
        });
    }
}

/// Shows a script's values in its rows.
pub fn sync(
    script: &Script,
    inspector: &InspectorContext,
    ui: &mut UserInterface,
) -> Vec<InspectorError> {
    let editors = &inspector.property_definitions;
    let mut errors = Vec::new();
    for shown in shown_fields(script) {
        let Some(entry) = inspector.find_property_editor(&shown.path) else {
            continue;
        };
        with_field(script, &shown, &mut |field| {
            let context = PropertyEditorMessageContext {
                instance: entry.property_editor,
                ui,
                property_info: field,
                definition_container: editors.clone(),
                layer_index: 0,
                environment: inspector.environment.clone(),
                generate_property_string_values: true,
                filter: Default::default(),
                name_column_width: LABEL_WIDTH,
                base_path: entry.property_path.clone(),
                has_parent_object: inspector.has_parent_object,
            };
            match editors.definitions()[&entry.property_value_type_id]
                .property_editor
                .create_message(context)
            {
                Ok(Some(message)) => {
                    ui.send_message(message.with_delivery_mode(DeliveryMode::SyncOnly))
                }
                Ok(None) => {}
                Err(error) => errors.push(error),
            }
        });
    }
    errors
}

/// Hides the rows that have no effect, and sections with no other. Gives each tick box its start.
pub fn adapt(
    script: &Script,
    around: FieldContext,
    inspector: &InspectorContext,
    ui: &mut UserInterface,
) {
    let mut sections: Vec<(Widget, bool)> = Vec::new();
    for entry in &inspector.entries {
        let Some(row) = ui[entry.property_container].user_data_cloned::<FieldRow>() else {
            continue;
        };
        let path = entry.property_name.as_str();
        let editor = entry.property_editor;
        let no_effect = no_effect(script, path, around);
        let is_shown = no_effect != Some(NoEffect::Hidden);
        ui.send(entry.property_container, WidgetMessage::Visibility(is_shown));
        ui.send(editor, WidgetMessage::Visibility(no_effect.is_none()));
        ui.send(row.explanation, WidgetMessage::Visibility(no_effect.is_some()));
        if let Some(NoEffect::Explained(words)) = no_effect {
            ui.send(row.explanation, TextMessage::Text(words.to_owned()));
        }
        match (sections.last_mut(), row.section) {
            (Some(last), Some(section)) if last.0 == section => last.1 |= is_shown,
            (_, Some(section)) => sections.push((section, is_shown)),
            (_, None) => {}
        }
        let optional =
            ui.find_handle(editor, &mut |widget| widget.cast::<OptionalNumber>().is_some());
        if let Ok(optional) = ui.try_get_mut_of_type::<OptionalNumber>(optional) {
            optional.start = start_value(script, path).into();
        }
    }
    for (section, is_shown) in sections {
        ui.send(section, WidgetMessage::Visibility(is_shown));
    }
}

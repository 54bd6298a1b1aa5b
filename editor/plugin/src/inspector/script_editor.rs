//! Takes the place of the editor's property editor for scripts. It leaves other people's scripts to
//! that one, and gives ours a form.

use super::form;
use crate::workarounds::stale_script_name;
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle},
    gui::{
        inspector::{
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition,
                PropertyEditorDefinitionContainer, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
            },
            Inspector, InspectorContext, InspectorError, InspectorMessage, PropertyChanged,
            PropertyFilter,
        },
        message::UiMessage,
        UiNode, UserInterface,
    },
    script::Script,
};
use fyrox_homing_tools::fields::{script_name, FieldContext};
use std::{any::TypeId, collections::HashSet, sync::Arc};

#[derive(Debug)]
pub struct ScriptEditor {
    pub original: Box<dyn PropertyEditorDefinition>,
    /// For our scripts' fields only, so that the game's own look as they did.
    pub editors: Arc<PropertyEditorDefinitionContainer>,
    /// Those of the selected node.
    pub around: Arc<Mutex<FieldContext>>,
    pub open_sections: Arc<Mutex<HashSet<String>>>,
}

fn ours(script: &Option<Script>) -> Option<&Script> {
    script.as_ref().filter(|script| script_name(script).is_some())
}

/// Makes the original editor build its list of scripts and an inspector with no rows.
fn no_fields() -> PropertyFilter {
    PropertyFilter::new(|_| false)
}

fn inspector_of(
    ui: &UserInterface,
    editor: Handle<UiNode>,
) -> Result<Handle<Inspector>, InspectorError> {
    let found =
        ui[editor].children().iter().find(|child| ui[**child].cast::<Inspector>().is_some());
    found.map(|inspector| inspector.to_variant()).ok_or(InspectorError::OutOfSync)
}

impl ScriptEditor {
    fn fill(
        &self,
        script: &Script,
        path: &str,
        context: &mut InspectorContext,
        ui: &mut UserInterface,
    ) {
        form::build(
            script,
            &format!("{path}.Some@0"),
            context,
            &self.editors,
            &self.open_sections.lock(),
            &mut ui.build_ctx(),
        );
        form::adapt(script, *self.around.lock(), context, ui);
    }
}

impl PropertyEditorDefinition for ScriptEditor {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<Option<Script>>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let Some(script) = ours(ctx.property_info.cast_value()?) else {
            return self.original.create_instance(ctx);
        };
        let build_context = ctx.build_context;
        let path = ctx.base_path.clone();
        let instance = self.original.create_instance(PropertyEditorBuildContext {
            build_context,
            filter: no_fields(),
            ..ctx
        })?;
        let ui = build_context.inner_mut();
        let inspector = inspector_of(ui, instance.editor())?;
        let mut context = ui[inspector].context.clone();
        self.fill(script, &path, &mut context, ui);
        ui[inspector].context = context;
        Ok(instance)
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let value: &Option<Script> = ctx.property_info.cast_value()?;
        stale_script_name::correct(ctx.ui, ctx.instance, value.as_ref());
        let Some(script) = ours(value) else {
            return self.original.create_message(ctx);
        };
        let ui = ctx.ui;
        let path = ctx.base_path.clone();
        let inspector = inspector_of(ui, ctx.instance)?;
        let message = self.original.create_message(PropertyEditorMessageContext {
            ui,
            filter: no_fields(),
            ..ctx
        })?;
        // A slot that now holds another kind of script is sent a new, empty inspector.
        if let Some(InspectorMessage::Context(context)) =
            message.as_ref().and_then(|message| message.data())
        {
            let mut context = context.clone();
            self.fill(script, &path, &mut context, ui);
            return Ok(Some(UiMessage::for_widget(inspector, InspectorMessage::Context(context))));
        }
        let context = ui[inspector].context.clone();
        let errors = form::sync(script, &context, ui);
        form::adapt(script, *self.around.lock(), &context, ui);
        if errors.is_empty() {
            Ok(message)
        } else {
            Err(InspectorError::Group(errors))
        }
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        self.original.translate_message(ctx)
    }
}

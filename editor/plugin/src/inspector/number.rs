//! The property editor for a number, less a fault of the engine's.
//!
//! In Fyrox 1.0.1 an inheritable number reports a value that is only being shown to it as an edit. An
//! undo, or selecting another node, would then add a step to the history and override the prefab.

use fyrox::gui::{
    inspector::{
        editors::{
            numeric::NumericPropertyEditorDefinition, PropertyEditorBuildContext,
            PropertyEditorDefinition, PropertyEditorInstance, PropertyEditorMessageContext,
            PropertyEditorTranslationContext,
        },
        InspectorError, PropertyChanged,
    },
    message::UiMessage,
    numeric::NumericType,
};
use std::any::TypeId;

/// Marks a value that is only being shown. Flags, unlike the delivery mode, survive in its echo.
const SHOWN: u64 = 1 << 40;

#[derive(Debug)]
pub struct NumberEditor<T: NumericType>(pub NumericPropertyEditorDefinition<T>);

impl<T: NumericType> PropertyEditorDefinition for NumberEditor<T> {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        self.0.create_instance(ctx)
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        Ok(self.0.create_message(ctx)?.map(|message| message.with_flags(SHOWN)))
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        if ctx.message.flags == SHOWN {
            return None;
        }
        self.0.translate_message(ctx)
    }
}

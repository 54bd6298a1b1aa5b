//! The property editor for our enums: a plain list, with names that a designer can read.

use fyrox::gui::{
    dropdown_list::{DropdownListBuilder, DropdownListMessage},
    inspector::{
        editors::{
            PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
            PropertyEditorMessageContext, PropertyEditorTranslationContext,
        },
        FieldAction, InspectorError, PropertyChanged,
    },
    message::{MessageDirection, UiMessage},
    utils::make_dropdown_list_option,
    widget::WidgetBuilder,
    Thickness,
};
use fyrox_homing::internal::Choice;
use fyrox_homing_tools::fields::choice_label;
use std::{any::TypeId, marker::PhantomData};

#[derive(Debug)]
pub struct ChoiceEditor<T>(pub PhantomData<fn() -> T>);

fn index_of<T: Choice>(value: &T) -> Option<usize> {
    T::VARIANTS.iter().position(|variant| *variant == value.as_ref())
}

impl<T: Choice> PropertyEditorDefinition for ChoiceEditor<T> {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let items = T::VARIANTS
            .iter()
            .map(|variant| make_dropdown_list_option(ctx.build_context, &choice_label(variant)));
        let list = DropdownListBuilder::new(
            WidgetBuilder::new().with_height(22.0).with_margin(Thickness::top_bottom(1.0)),
        )
        .with_items(items.collect())
        .with_opt_selected(index_of(ctx.property_info.cast_value::<T>()?))
        .with_close_on_selection(true);
        Ok(PropertyEditorInstance::simple(list.build(ctx.build_context)))
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let index = index_of(ctx.property_info.cast_value::<T>()?);
        Ok(Some(UiMessage::for_widget(ctx.instance, DropdownListMessage::Selection(index))))
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        if ctx.message.direction() != MessageDirection::FromWidget {
            return None;
        }
        let DropdownListMessage::Selection(index) = ctx.message.data()? else {
            return None;
        };
        let value: T = T::VARIANTS.get((*index)?)?.parse().ok()?;
        Some(PropertyChanged { name: ctx.name.to_owned(), action: FieldAction::object(value) })
    }
}

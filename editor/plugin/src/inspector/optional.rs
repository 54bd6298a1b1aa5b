//! The property editor for an optional number: a tick box, and beside it the value or what having
//! none means.

use crate::widgets::{table_row, text, Widget as WidgetHandle, FAINT};
use fyrox::{
    core::{
        num_traits::{cast, NumCast},
        reflect::prelude::*,
        type_traits::prelude::*,
        uuid_provider,
        visitor::prelude::*,
    },
    gui::{
        check_box::{CheckBoxBuilder, CheckBoxMessage},
        define_widget_deref,
        grid::Column,
        inspector::{
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
            },
            FieldAction, InspectorError, PropertyChanged,
        },
        message::{DeliveryMode, MessageData, MessageDirection, UiMessage},
        numeric::{NumericType, NumericUpDownBuilder, NumericUpDownMessage},
        widget::{Widget, WidgetBuilder, WidgetMessage},
        Control, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
};
use std::{any::TypeId, marker::PhantomData};

/// Sent to the widget, this sets its value. Sent from it, the designer has.
#[derive(Debug, Clone, PartialEq)]
struct Value(Option<f64>);

impl MessageData for Value {}

#[derive(Debug, Clone, Visit, Reflect, ComponentProvider)]
#[reflect(derived_type = "UiNode")]
pub struct OptionalNumber {
    widget: Widget,
    tick: WidgetHandle,
    number: WidgetHandle,
    when_empty: WidgetHandle,
    /// The value that ticking the box gives.
    pub start: f64,
}

define_widget_deref!(OptionalNumber);
uuid_provider!(OptionalNumber = "b6a1f3d4-58c2-4e07-9a1b-7c3e2d90f413");

impl Control for OptionalNumber {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        if let Some(Value(value)) = message.data_for(self.handle) {
            ui.send_sync(self.tick, CheckBoxMessage::Check(Some(value.is_some())));
            ui.send(self.number, WidgetMessage::Visibility(value.is_some()));
            ui.send(self.when_empty, WidgetMessage::Visibility(value.is_none()));
            if let Some(number) = value {
                ui.send_sync(self.number, NumericUpDownMessage::Value(*number));
            }
        }
        // The tick box and the number also echo a value that is only shown to them, which is no edit.
        if message.delivery_mode == DeliveryMode::SyncOnly {
            return;
        }
        if let Some(CheckBoxMessage::Check(Some(is_ticked))) = message.data_from(self.tick) {
            ui.post(self.handle, Value(is_ticked.then_some(self.start)));
        } else if let Some(NumericUpDownMessage::<f64>::Value(value)) =
            message.data_from(self.number)
        {
            ui.post(self.handle, Value(Some(*value)));
        }
    }
}

/// The field's tag holds the words for having no value.
#[derive(Debug)]
pub struct OptionalEditor<T>(pub PhantomData<T>);

impl<T: NumericType> PropertyEditorDefinition for OptionalEditor<T> {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<Option<T>>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let field = ctx.property_info;
        let ctx = ctx.build_context;
        let value: Option<f64> = field.cast_value::<Option<T>>()?.and_then(cast);
        let tick = WidgetBuilder::new().with_vertical_alignment(VerticalAlignment::Center);
        let tick = CheckBoxBuilder::new(tick).checked(Some(value.is_some())).build(ctx).to_base();
        let is_whole = TypeId::of::<T>() != TypeId::of::<f32>();
        let number = WidgetBuilder::new()
            .with_visibility(value.is_some())
            .with_margin(Thickness::top_bottom(1.0));
        let number = NumericUpDownBuilder::new(number)
            .with_min_value(field.min_value.or(cast(T::min_value())).unwrap_or_default())
            .with_max_value(field.max_value.or(cast(T::max_value())).unwrap_or_default())
            .with_step(field.step.unwrap_or(1.0))
            .with_precision(if is_whole { 0 } else { field.precision.unwrap_or(3) })
            .with_value(value.unwrap_or_default())
            .build(ctx)
            .to_base();
        let when_empty = text(ctx, field.tag, Some(FAINT));
        ctx[when_empty].set_visibility(value.is_none());
        let row = table_row(ctx, vec![(tick, Column::strict(22.0)), (number, Column::stretch())]);
        ctx[when_empty].set_column(1);
        ctx.link(when_empty, row);
        let widget = WidgetBuilder::new().with_child(row).build(ctx);
        Ok(PropertyEditorInstance::simple(ctx.add(OptionalNumber {
            widget,
            tick,
            number,
            when_empty,
            start: 0.0,
        })))
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let value = ctx.property_info.cast_value::<Option<T>>()?.and_then(cast);
        Ok(Some(UiMessage::for_widget(ctx.instance, Value(value))))
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        if ctx.message.direction() != MessageDirection::FromWidget {
            return None;
        }
        let Value(value) = ctx.message.data()?;
        let action = FieldAction::object(value.and_then(<T as NumCast>::from));
        Some(PropertyChanged { name: ctx.name.to_owned(), action })
    }
}

//! Finds the nodes that a setting names. The type of each field is known where these are called, so
//! they compile to nothing for any other field.

use fyrox::{
    core::{pool::Handle, variable::InheritableVariable},
    scene::node::Node,
};
use std::{any::Any, slice};

type OneNode = InheritableVariable<Handle<Node>>;
type ManyNodes = InheritableVariable<Vec<Handle<Node>>>;

/// A single handle that is left empty is not assigned, but an empty item of a list is.
#[inline]
pub fn assigned_in(field: &dyn Any) -> &[Handle<Node>] {
    match field.downcast_ref::<OneNode>() {
        Some(node) if node.is_some() => slice::from_ref(node),
        _ => field.downcast_ref::<ManyNodes>().map_or(&[], |nodes| nodes),
    }
}

#[inline]
pub fn all_in(field: &mut dyn Any) -> &mut [Handle<Node>] {
    if field.is::<ManyNodes>() {
        return field
            .downcast_mut::<ManyNodes>()
            .map_or(&mut [], |nodes| nodes.get_value_mut_silent());
    }
    field
        .downcast_mut::<OneNode>()
        .map_or(&mut [], |node| slice::from_mut(node.get_value_mut_silent()))
}

pub fn clear(field: &mut dyn Any, is_dead: &dyn Fn(Handle<Node>) -> bool) {
    if !assigned_in(field).iter().any(|node| is_dead(*node)) {
        return;
    }
    if let Some(nodes) = field.downcast_mut::<ManyNodes>() {
        nodes.retain(|node| !is_dead(*node));
    } else if let Some(node) = field.downcast_mut::<OneNode>() {
        **node = Handle::NONE;
    }
}

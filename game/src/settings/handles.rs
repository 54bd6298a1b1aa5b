//! Finds the nodes that a setting names. The type of each field is known where these are called, so
//! they compile to nothing for any other field.

use super::modifier::UpgradeLevel;
use fyrox::{
    core::{pool::Handle, variable::InheritableVariable},
    scene::node::Node,
};
use std::{any::Any, slice};

type OneNode = InheritableVariable<Handle<Node>>;
type ManyNodes = InheritableVariable<Vec<Handle<Node>>>;

type Levels = InheritableVariable<Vec<UpgradeLevel>>;

/// A single handle that is left empty is not assigned, but an empty item of a list is.
#[inline]
pub fn visit_assigned(field: &dyn Any, mut visit: impl FnMut(&[Handle<Node>])) {
    if let Some(node) = field.downcast_ref::<OneNode>().filter(|node| node.is_some()) {
        visit(slice::from_ref(node));
    } else if let Some(nodes) = field.downcast_ref::<ManyNodes>() {
        visit(nodes);
    } else if let Some(levels) = field.downcast_ref::<Levels>() {
        let nodes = levels.iter().flat_map(|level| level.show.iter().chain(&level.hide));
        visit(&nodes.copied().collect::<Vec<_>>());
    }
}

/// Does not mark the field as overridden.
#[inline]
pub fn visit_all(field: &mut dyn Any, visit: &mut impl FnMut(&mut Handle<Node>)) {
    if let Some(node) = field.downcast_mut::<OneNode>() {
        visit(node.get_value_mut_silent());
    } else if let Some(nodes) = field.downcast_mut::<ManyNodes>() {
        nodes.get_value_mut_silent().iter_mut().for_each(visit);
    } else if let Some(levels) = field.downcast_mut::<Levels>() {
        let levels = levels.get_value_mut_silent().iter_mut();
        levels.flat_map(|level| level.show.iter_mut().chain(&mut level.hide)).for_each(visit);
    }
}

pub fn clear(field: &mut dyn Any, is_dead: &dyn Fn(Handle<Node>) -> bool) {
    let mut has_dead = false;
    visit_assigned(field, |nodes| has_dead = nodes.iter().any(|node| is_dead(*node)));
    if !has_dead {
        return;
    }
    if let Some(node) = field.downcast_mut::<OneNode>() {
        **node = Handle::NONE;
    } else if let Some(nodes) = field.downcast_mut::<ManyNodes>() {
        nodes.retain(|node| !is_dead(*node));
    } else if let Some(levels) = field.downcast_mut::<Levels>() {
        for level in levels.iter_mut() {
            level.show.retain(|node| !is_dead(*node));
            level.hide.retain(|node| !is_dead(*node));
        }
    }
}

//! The engine does not say when a collider has been given its shape again. Until its physics has built
//! that shape, a private flag shows it, which reflection can read.

use fyrox::{
    core::{reflect::Reflect, variable::VariableFlags},
    scene::{dim2::collider::Collider, node::Node},
};

/// For a 2D collider.
pub fn is_shape_set_again(node: &Node) -> bool {
    let mut is_set = true;
    if let Some(collider) = node.cast::<Collider>() {
        collider.field("shape", &mut |field| {
            let Some(field) = field else {
                return;
            };
            field.as_inheritable_variable(&mut |shape| {
                is_set = shape.is_none_or(|shape| shape.flags().contains(VariableFlags::NEED_SYNC));
            });
        });
    }
    is_set
}

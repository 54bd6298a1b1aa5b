//! The pose that is given to a new prefab instance is not marked as an override, so it is not
//! saved, and a saved game puts the instance back at the prefab's own pose.

use fyrox::{core::variable::mark_inheritable_properties_modified, scene::node::Node};

pub fn keep_pose_in_saves(instance: &mut Node) {
    if !is_pose_saved(instance) {
        mark_inheritable_properties_modified(instance.local_transform_mut(), &[]);
    }
}

pub fn is_pose_saved(node: &Node) -> bool {
    let transform = node.local_transform();
    transform.position().is_modified()
        && transform.rotation().is_modified()
        && transform.scale().is_modified()
}

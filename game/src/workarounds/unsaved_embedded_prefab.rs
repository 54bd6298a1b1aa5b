//! The engine saves a prefab that was built in play as an empty one, since it expects a prefab's
//! nodes to come from a file. So whatever holds such a prefab saves those nodes beside it.

use fyrox::{
    core::{
        log::Log,
        parking_lot::Mutex,
        variable::InheritableVariable,
        visitor::{prelude::*, VisitorFlags},
    },
    fxhash::FxHashSet,
    graph::NodeMapping,
    resource::model::{Model, ModelResource},
    scene::Scene,
};
use std::{any::Any, sync::Arc};

/// The keys of the prefabs that a visitor has written, each of which it writes only once.
#[derive(Default)]
struct WrittenPrefabs(Mutex<FxHashSet<u64>>);

/// Call for each setting, after it has been visited. Only a prefab field that was saved counts.
pub fn visit_if_embedded(field: &dyn Any, name: &str, visitor: &mut Visitor) {
    let Some(field) = field.downcast_ref::<InheritableVariable<Option<ModelResource>>>() else {
        return;
    };
    if field.is_modified()
        || visitor.is_reading()
        || visitor.flags.contains(VisitorFlags::SERIALIZE_EVERYTHING)
    {
        visit_nodes(field, name, visitor);
    }
}

/// Call after visiting `prefab` itself.
pub fn visit_nodes(prefab: &Option<ModelResource>, name: &str, visitor: &mut Visitor) {
    let Some(prefab) = prefab.as_ref().filter(|prefab| prefab.kind().is_embedded()) else {
        return;
    };
    if !visitor.is_reading() {
        Log::verify(write(prefab, name, visitor));
    } else if visitor.has_region(name) {
        Log::verify(read(prefab, name, visitor));
    }
}

fn write(prefab: &ModelResource, name: &str, visitor: &mut Visitor) -> VisitResult {
    if visitor.blackboard.get::<WrittenPrefabs>().is_none() {
        visitor.blackboard.register(Arc::new(WrittenPrefabs::default()));
    }
    let is_new = visitor
        .blackboard
        .get::<WrittenPrefabs>()
        .is_some_and(|written| written.0.lock().insert(prefab.key()));
    if !is_new {
        return Ok(());
    }
    // A copy is saved, because the prefab may hold itself and must not be locked meanwhile.
    let Some((mut scene, _)) =
        prefab.data_ref().as_loaded_ref().map(|model| model.get_scene().clone_one_to_one())
    else {
        return Ok(());
    };
    // Nothing will give these nodes the values that they inherit, so those are saved too.
    let flags = std::mem::replace(&mut visitor.flags, VisitorFlags::SERIALIZE_EVERYTHING);
    let result = scene.graph.visit(name, visitor);
    visitor.flags = flags;
    result
}

fn read(prefab: &ModelResource, name: &str, visitor: &mut Visitor) -> VisitResult {
    let mut scene = Scene::default();
    scene.graph.visit(name, visitor)?;
    scene.set_skybox(None);
    // Reading does not connect the nodes to their graph. Resolving does, but needs any prefab that they
    // come from, which may still be loading. Copying does too, but makes the engine log each script.
    if scene.graph.linear_iter().all(|node| node.resource().is_none()) {
        scene.resolve();
    } else {
        scene = scene.clone_one_to_one().0;
    }
    if let Some(model) = prefab.data_ref().as_loaded_mut() {
        *model = Model::new(NodeMapping::UseHandles, scene);
    }
    Ok(())
}

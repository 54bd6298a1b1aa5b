//! What designers attach to nodes. Each tick a script reads the world, asks `sim`, applies the
//! answer and reports what happened.

pub mod avoidance;
mod ballast;
pub mod cluster;
pub mod decoy;
pub mod dispenser;
pub mod health;
pub mod launcher;
pub mod problems;
pub mod puff;
pub mod rocket;
pub mod side;
pub mod stage;
pub mod target;
pub mod trail;
pub mod turret;
pub mod watch;

use crate::{settings::Settings, world::inherit::Inherit};
use fyrox::{
    core::type_traits::TypeUuidProvider,
    script::{
        constructor::{ScriptConstructor, ScriptConstructorContainer},
        Script, ScriptTrait,
    },
};

/// One of the library's scripts.
pub(crate) trait HomingScript: Inherit + Settings + Default + TypeUuidProvider {
    /// What messages and the manual call it.
    const NAME: &'static str;
}

/// Something to do once for each kind of script.
pub(crate) trait ForEachScript {
    fn visit<T: HomingScript>(&mut self);
}

macro_rules! scripts {
    ($($name:ident),*) => {
        $(impl HomingScript for crate::$name {
            const NAME: &'static str = stringify!($name);
        })*

        pub(crate) fn for_each_script(action: &mut impl ForEachScript) {
            $(action.visit::<crate::$name>();)*
        }
    };
}
scripts!(
    Turret, Launcher, Rocket, Avoidance, Cluster, Trail, Target, Health, Decoy, Dispenser, Puff
);

pub(crate) fn register(constructors: &ScriptConstructorContainer) {
    struct Register<'a>(&'a ScriptConstructorContainer);
    impl ForEachScript for Register<'_> {
        fn visit<T: HomingScript>(&mut self) {
            register_once::<T>(self.0, &format!("Homing {}", T::NAME));
        }
    }
    for_each_script(&mut Register(constructors));
    register_once::<trail::Smoke>(constructors, "Homing Trail Smoke (added by Trail)");
    register_once::<ballast::Ballast>(constructors, "Homing Ballast (added by Rocket)");
}

/// The engine's own `add` panics on a second call.
fn register_once<T>(constructors: &ScriptConstructorContainer, name: &str)
where
    T: ScriptTrait + TypeUuidProvider + Default,
{
    constructors.map().entry(T::type_uuid()).or_insert_with(|| ScriptConstructor {
        constructor: Box::new(|| Script::new(T::default())),
        name: name.to_owned(),
        source_path: T::source_path(),
        assembly_name: T::type_assembly_name(),
    });
}

/// What a file that declares a script needs in scope.
pub(crate) mod prelude {
    pub(crate) use super::{
        problems,
        stage::{self, Stage},
    };
    pub(crate) use crate::{
        settings::prelude::*,
        sim::Vec3,
        world::{inherit::Inherit, NodeHandle},
    };
    pub(crate) use fyrox::{
        core::{algebra::Vector3, pool::Handle},
        graph::SceneGraph,
        plugin::error::GameResult,
        resource::model::ModelResource,
        scene::{graph::Graph, node::Node},
        script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
    };
}

//! The list of the library's scripts.

use super::{
    avoidance::Avoidance,
    batch::store::Batch,
    batched::Batched,
    beam::fields::Beam,
    bounce::Bounce,
    burst::Burst,
    cluster::Cluster,
    converge::Converge,
    decoy::Decoy,
    dispenser::Dispenser,
    flame::Flame,
    health::fields::Health,
    hit_box::HitBox,
    laser_sight::LaserSight,
    launcher::fields::Launcher,
    lock_on::LockOn,
    patrol::Patrol,
    pierce::Pierce,
    puff::Puff,
    rocket::fields::Rocket,
    route::Route,
    script::HomingScript,
    shield::Shield,
    target::Target,
    trail::{Smoke, Trail},
    turret::fields::Turret,
    upkeep::{Ballast, Upkeep},
};
use crate::workarounds::duplicate_registration::register_script;
use fyrox::script::constructor::ScriptConstructorContainer;

/// Something to do once for each kind of script.
pub trait ForEachScript {
    /// Does it for `T`.
    fn visit<T: HomingScript>(&mut self);
}

/// Visits each script that a designer can attach.
pub fn for_each_script(action: &mut impl ForEachScript) {
    action.visit::<Turret>();
    action.visit::<Launcher>();
    action.visit::<Beam>();
    action.visit::<LaserSight>();
    action.visit::<LockOn>();
    action.visit::<Rocket>();
    action.visit::<Avoidance>();
    action.visit::<Cluster>();
    action.visit::<Pierce>();
    action.visit::<Bounce>();
    action.visit::<Converge>();
    action.visit::<Flame>();
    action.visit::<Trail>();
    action.visit::<Batched>();
    action.visit::<Target>();
    action.visit::<Health>();
    action.visit::<HitBox>();
    action.visit::<Shield>();
    action.visit::<Decoy>();
    action.visit::<Dispenser>();
    action.visit::<Puff>();
    action.visit::<Burst>();
    action.visit::<Route>();
    action.visit::<Patrol>();
}

pub(crate) fn register(constructors: &ScriptConstructorContainer) {
    struct Register<'a>(&'a ScriptConstructorContainer);
    impl ForEachScript for Register<'_> {
        fn visit<T: HomingScript>(&mut self) {
            register_script::<T>(self.0, &format!("Homing {}", T::NAME));
        }
    }
    for_each_script(&mut Register(constructors));
    register_script::<Upkeep>(constructors, "Homing Upkeep (added in play)");
    register_script::<Batch>(constructors, "Homing Batch (added by Batched)");
    register_script::<Smoke>(constructors, "Homing Trail Smoke (added by Trail)");
    register_script::<Ballast>(constructors, "Homing Ballast (found in old saved games)");
}

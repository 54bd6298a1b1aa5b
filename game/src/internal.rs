//! What the tools, the editor's plugin, the commands and the tests need beyond the public API. Those pin
//! this crate's exact version, and a game should not depend on anything here.
//!
//! Each name is listed by itself, so that the compiler still finds dead code in the modules behind them.
#![allow(missing_docs)]

// For `provide_weapon!`.
pub use crate::scripts::weapon::WeaponCast;
pub use fyrox::core::ComponentProvider;

pub use crate::batch::rocket::BatchedRocket;
pub use crate::effects::{
    billboards::SHADER as BILLBOARD_SHADER, instanced::can_draw, particles::Particles,
    ribbons::SHADER as RIBBON_SHADER, smoke::fill_mesh, streaks::StreakEnd,
};
pub use crate::host::{
    battle::{Role, SceneBattle},
    discovery::watch_enemy_tags,
    upkeep::read_battle,
};
pub use crate::scene::{
    hinges::MuzzleReader,
    index::{Refresh, SceneIndex},
    observer::Observer,
    physics::{physics_space, set_velocity, Body, ColliderNode, ShapeRef},
    pose::{ancestors, is_active, is_under, name_of, subtree, world_matrix, world_position},
    space::{declared_space, space_of, SpaceHints},
    spawn::{prefab_name, usable, PrefabFault},
};
pub use crate::scripts::{
    describe::describe,
    health::take_damage,
    launcher::weapon::loaded_rocket,
    lock_on::find_launcher,
    patrol::{walk as walk_patrol, Walker},
    registry::{for_each_script, ForEachScript},
    rocket::fields::rocket_nose,
    rocket::prefab::RocketPrefab,
    rocket::spec_cache::SpecCache,
    rocket::spec_reader::DEFAULT_RADIUS,
    script::{dead_handles, resolved, resolved_in_slot, HomingScript},
    turret::layout::TurretMount,
    weapon::{
        as_weapon, muzzle_axis, muzzle_nodes, space_hints, turret_above, weapons_on, weapons_under,
        HeldWeapon, WeaponMount,
    },
};
pub use crate::settings::{
    abilities::ABILITY_NAMES,
    bounds::title_case,
    firing::FiringSpec,
    inspector::{for_each_choice, Choice, ForEachChoice},
    name::NameHash,
    plain::Prefab,
    side::SideSpec,
    targeting::TraverseSpec,
};
pub use crate::sim::{
    action::{Action, BattleView, Host, LaunchOrder},
    battlefield::actors::{Actor, ActorInfo, TargetInfo, TargetKind, DEFAULT_HIT_RADIUS},
    battlefield::colliders::{Collider, Layer, Sweep},
    battlefield::hunter::Ineligible,
    battlefield::incoming::{ExpectedDamage, RocketKind},
    battlefield::routes::RoutePath,
    battlefield::shot_filter::ShotFilter,
    battlefield::Battlefield,
    clock::Clock,
    geometry::{
        about, angle_between, facing, origin, point_through, tilt, unit, vector_through, Matrix,
        Rotation, Space, Vec3,
    },
    gimbal::Angles,
    health::{blows_to_kill, ROUNDING_MARGIN},
    motion::Motion,
    node_map::{batched_handle, NodeHandle, NodeMap},
    rig::{MountedMuzzle, MovedBy, Muzzle, Rig, RigPose},
    rocket::guidance::GuidanceLaws,
    rocket::live::LiveRocket,
    rocket::motor::MotorPhase,
    rocket::prediction::can_steer,
    rocket::spec::RocketSpec,
    tracking::{Sighting, Tracker},
    turret::aim::UNAIMED_TOLERANCE,
    turret::selection::TargetSelector,
    turret::step::{step as step_turret, Mounted},
    weapon::station::Station,
};
pub use crate::workarounds::{
    instanced_shader::instanced as instanced_shader,
    scene_text::{scripts_in_file, ScriptInFile},
    script_inheritance::{have_same_scripts, slots_of},
    unsaved_instance_pose::keep_pose_in_saves,
};

pub mod decoy {
    pub use crate::scripts::decoy::{actor_info, burn, throw};
}

pub mod dispenser {
    pub use crate::scripts::dispenser::{owner, step};
}

pub mod layout {
    pub use crate::scripts::turret::layout::{
        hinge_problem, read_mount, read_surroundings, space, split,
    };
}

pub mod problems {
    pub use crate::scripts::problems::{
        dead_handle, LOCK_ON_WITHOUT_LAUNCHER, NOT_A_DECOY, NOT_ON_A_COLLIDER, NO_LAUNCHER,
        NO_ROUTE, SIGHT_WITHOUT_TURRET,
    };
}

pub mod script_inheritance {
    pub use crate::workarounds::script_inheritance::restore;
}

//! What the tools, the editor's plugin, the commands and the tests need beyond the public API. Those pin
//! this crate's exact version, and a game should not depend on anything here.
//!
//! Each name is listed by itself, so that the compiler still finds dead code in the modules behind them.
#![allow(missing_docs)]

// For `provide_weapon!`.
pub use crate::scripts::weapon::WeaponCast;
pub use fyrox::core::ComponentProvider;

pub use crate::{
    batch::rocket::BatchedRocket,
    effects::{
        canvas::{Canvas, Frame},
        instanced::can_draw,
        particles::Particles,
        shaders::{BILLBOARDS as BILLBOARD_SHADER, TRAILS as TRAIL_SHADER},
        streaks::StreakEnd,
    },
    host::{
        battle::{Role, SceneBattle},
        discovery::watch_enemy_tags,
        stage::Stage,
        upkeep::read_battle,
    },
    scene::{
        hinges::MuzzleReader,
        index::SceneIndex,
        observer::Observer,
        observer::Refresh,
        physics::{physics_space, set_velocity, Body, ColliderNode, ShapeRef},
        pose::{ancestors, is_active, is_under, name_of, subtree, world_matrix, world_position},
        space::{declared_space, space_of, SpaceHints},
        spawn::{prefab_name, usable, PrefabFault},
    },
    scripts::{
        aura::{step_aura, AuraPlace},
        boundary::bounds_of,
        describe::describe,
        health::take_damage,
        launcher::weapon::loaded_rocket,
        lock_on::find_launcher,
        patrol::{patrol_place, walk as walk_patrol, Walker},
        regeneration::regenerate,
        registry::{for_each_script, ForEachScript},
        rocket::{
            fields::rocket_nose, prefab::RocketPrefab, spec_cache::SpecCache,
            spec_reader::DEFAULT_RADIUS,
        },
        script::{dead_handles, resolved, resolved_in_slot, HomingScript},
        tint::tinted_models,
        turret::layout::TurretMount,
        waves::waves_above,
        weapon::{
            as_weapon, muzzle_axis, muzzle_nodes, resolved_hit_extras, space_hints, turret_above,
            weapons_on, weapons_under, HeldWeapon, WeaponMount,
        },
    },
    settings::{
        abilities::ABILITY_NAMES,
        bounds::title_case,
        firing::FiringSpec,
        inspector::{for_each_choice, register_lists, Choice, ForEachChoice},
        name::NameHash,
        plain::Prefab,
        side::SideSpec,
        targeting::TraverseSpec,
    },
    sim::{
        action::{Action, BattleView, Host, LaunchOrder},
        aftermath::Aftermath,
        battlefield::{
            actor::{Actor, ActorInfo, TargetInfo, TargetKind, DEFAULT_HIT_RADIUS},
            colliders::{Collider, Layer, Sweep},
            hunter::Ineligible,
            incoming::{ExpectedDamage, RocketKind},
            routes::RoutePath,
            shot_filter::ShotFilter,
            Battlefield,
        },
        clock::Clock,
        geometry::{
            about, angle_between, facing, origin, point_through, tilt, unit, vector_through,
            Matrix, Pose, Rotation, Space, Vec3,
        },
        gimbal::Angles,
        health::{blows_to_kill, ROUNDING_MARGIN},
        motion::Motion,
        node_map::{batched_handle, NodeHandle, NodeMap},
        rig::{MountedMuzzle, MovedBy, Muzzle, Rig, RigPose},
        rocket::{
            guidance::GuidanceLaws, live::LiveRocket, motor::MotorPhase, prediction::can_steer,
            spec::RocketSpec,
        },
        tracking::{Sighting, Tracker},
        turret::{
            aim::UNAIMED_TOLERANCE,
            selection::TargetSelector,
            step::{step as step_turret, Mounted},
            verdict::{verdicts, Reason, Verdict},
        },
        weapon::station::Station,
    },
    workarounds::{
        instanced_shader::instanced as instanced_shader,
        scene_text::{scripts_in_file, ScriptInFile},
        script_inheritance::{have_same_scripts, slots_of},
        unreported_shape_change::is_shape_set_again,
        unsaved_instance_pose::keep_pose_in_saves,
    },
};

pub mod decoy {
    pub use crate::scripts::decoy::{actor_info, burn, throw};
}

pub mod dispenser {
    pub use crate::scripts::dispenser::{owner, step};
}

pub mod layout {
    pub use crate::scripts::turret::layout::{
        hinge_problem, read_mount, read_surroundings, space, split, take_modifiers,
    };
}

pub mod problems {
    pub use crate::scripts::problems::{
        dead_handle, LOCK_ON_WITHOUT_LAUNCHER, NOTHING_TO_HEAL, NOT_A_DECOY, NOT_ON_A_COLLIDER,
        NO_LAUNCHER, NO_ROUTE, NO_WAVES, SIGHT_WITHOUT_TURRET, SPAWNER_WITHOUT_ROUTE,
    };
}

pub mod script_inheritance {
    pub use crate::workarounds::script_inheritance::restore;
}

pub mod recording {
    pub use crate::recording::{
        file::RECORDING_VARIABLE,
        format::{
            Happening, Id, Moment, NameIndex, Named, Note, PassedOver, Recording, SeenTurret,
        },
        recorder::{FlightRecorder, MAX_RECORDING_BYTES, MOMENTS_PER_VERDICT},
    };
}

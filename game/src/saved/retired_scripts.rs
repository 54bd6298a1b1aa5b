//! Scripts that only the saved games of earlier releases hold. Each hands over what it has, and removes
//! the node that it was on.

use super::{read, rocket::read_state};
use crate::{
    batch::store::{Batch, SavedBatch, SavedRocket, SavedSpec},
    host::upkeep::with_host,
    host::upkeep::OLD_SMOKE_NAME,
    settings::{
        firing::Overrides,
        name::Name,
        side::{Kinds, Side},
    },
    sim::{node_map::NodeHandle, rocket::spec::Loadout},
    workarounds::duplicate_registration::register_script,
};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::ModelResource,
    script::{constructor::ScriptConstructorContainer, ScriptContext, ScriptTrait},
};

pub fn register(constructors: &ScriptConstructorContainer) {
    register_script::<OldBatch>(constructors, "Homing Batch (found in old saved games)");
    register_script::<OldSmoke>(constructors, "Homing Smoke (found in old saved games)");
    register_script::<Ballast>(constructors, "Homing Ballast (found in old saved games)");
}

/// A designer may have attached the script to a node of their own by mistake, and that must not be lost.
fn remove_own_node(ctx: &mut ScriptContext, name: &str) -> GameResult {
    if ctx.scene.graph[ctx.handle].name() == name {
        ctx.scene.graph.remove_node(ctx.handle);
    }
    Ok(())
}

/// Format 1 has this on two idle sensors.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40d")]
struct Ballast {}

impl ScriptTrait for Ballast {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        remove_own_node(ctx, "Homing Ballast")
    }
}

/// Formats 1 to 3 have this on the mesh of a scene's smoke.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e408")]
struct OldSmoke {}

impl ScriptTrait for OldSmoke {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        remove_own_node(ctx, OLD_SMOKE_NAME)
    }
}

/// Format 3 has a scene's batched rockets in a script of their own.
#[derive(Debug, Default, Clone, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e413")]
#[reflect(hide_all)]
struct OldBatch {
    saved: SavedBatch,
}

#[derive(Default, Visit)]
#[visit(optional)]
struct OldRockets {
    profiles: Vec<OldProfile>,
    rockets: Vec<OldRocket>,
}

#[derive(Default, Visit)]
#[visit(optional)]
struct OldProfile {
    prefab: Option<ModelResource>,
    side: Side,
    kinds: Kinds,
    overrides: Overrides,
    avoids_overkill: bool,
}

#[derive(Default)]
struct OldRocket(SavedRocket);

impl Visit for OldRocket {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let mut state = read_state(&mut region);
        state.id = read::<NodeHandle>("Id", &mut region);
        self.0.spec = read("Profile", &mut region);
        let mut own = region.enter_region("Own")?;
        state.team = read("Team", &mut own);
        state.layer = read("Layer", &mut own);
        *state.health_lost_mut() = read("HealthLost", &mut own);
        self.0.state = state;
        Ok(())
    }
}

impl From<OldProfile> for SavedSpec {
    fn from(old: OldProfile) -> Self {
        let loadout = Loadout {
            modifiers: Default::default(),
            enemy_tag: Some(Name::new(&old.side.enemy_tag)),
            kinds: Some((&old.kinds).into()),
            damage: *old.overrides.damage,
            speed: *old.overrides.speed,
            turn_rate: *old.overrides.turn_rate,
            avoids_overkill: old.avoids_overkill,
        };
        Self { prefab: old.prefab, loadout }
    }
}

impl Visit for OldBatch {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        // A game may be saved again before this script has started.
        if !region.is_reading() || region.has_region("Converted") {
            return self.saved.visit("Converted", &mut region);
        }
        let OldRockets { profiles, rockets } = read("Saved", &mut region);
        self.saved = SavedBatch {
            specs: profiles.into_iter().map(SavedSpec::from).collect(),
            rockets: rockets.into_iter().map(|rocket| rocket.0).collect(),
            generation: read("Generation", &mut region),
        };
        Ok(())
    }
}

impl ScriptTrait for OldBatch {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let saved = std::mem::take(&mut self.saved);
        if !saved.rockets.is_empty() {
            with_host(&mut ctx.scene.graph, |host| host.battle.batch = Batch::from_saved(saved));
        }
        remove_own_node(ctx, "Homing Batch")
    }
}

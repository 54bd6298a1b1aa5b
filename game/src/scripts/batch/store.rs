//! The script that holds a scene's batch, and what can be done to a batch outside its tick.

use super::{
    profile::{Profiles, SavedProfile},
    rocket::{BatchedRocket, OwnValues},
    visuals::Visuals,
};
use crate::{
    effects::billboards::Billboards,
    messages::{Ending, RocketCommand},
    scene::spawn::PrefabFault,
    scripts::{
        prelude::*,
        rocket::prefab::{LaunchSettings, RocketPrefabInfo},
    },
    sim::{
        battlefield::Battlefield,
        geometry::Space,
        motion::Motion,
        node_map::{batched_handle, batched_index, NodeMap},
        random::derive_seed,
        rocket::{
            detonation::end_in_the_air,
            launch::{Departure, LaunchRequest},
            orders,
            state::RocketState,
            step::{self, RocketTick},
        },
    },
};
use fyrox::{
    fxhash::FxHashMap,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::ScriptDeinitContext,
};
use std::sync::Arc;

const BATCH_NAME: &str = "Homing Batch";
/// A damaged save must not make a table of gigabytes.
const MAX_SAVED_INDEX: u32 = 1 << 24;

#[derive(Debug, Default, Clone, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e413")]
#[reflect(hide_all)]
pub struct Batch {
    pub rockets: NodeMap<BatchedRocket>,
    pub visuals: Visuals,
    pub(super) profiles: Profiles,
    /// The rockets that have yet to take their first step, oldest first.
    pub(super) new: Vec<NodeHandle>,
    /// The orders that wait for the battlefield.
    pub(super) orders: Vec<(NodeHandle, RocketCommand)>,
    /// The rockets that have ended while the battlefield still holds them as targets.
    pub(super) ended_targets: Vec<NodeHandle>,
    /// For each share of the rockets that a thread takes, the ticks in which something happened, by
    /// place in that share. A rocket with no tick is still to be stepped. Kept only for its memory.
    pub(super) eventful: Vec<Vec<(usize, Option<RocketTick>)>>,
    /// The last tick that the rockets flew in.
    pub(super) flown: Option<u64>,
    /// The indices of ids that are free. Any other index below the count is in use.
    free: Vec<u32>,
    /// Each id has a generation of its own, so that it never comes to mean another rocket.
    generation: u32,
    /// The rockets of a saved game, until their prefabs can be read.
    saved: Option<SavedBatch>,
    /// Saved rockets have been restored, and still lack their trails and the rest of their settings.
    pub(super) needs_resuming: bool,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
struct SavedBatch {
    profiles: Vec<SavedProfile>,
    rockets: Vec<SavedRocket>,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
struct SavedRocket {
    id: NodeHandle,
    profile: u32,
    own: OwnValues,
    state: RocketState,
}

fn node_of(graph: &Graph) -> Option<NodeHandle> {
    // The node is added in play, so it comes after a level's own.
    let mut children = graph[graph.get_root()].children().iter().rev().copied();
    children.find(|it| graph[*it].has_script::<Batch>())
}

pub fn find(graph: &Graph) -> Option<&Batch> {
    graph[node_of(graph)?].try_get_script()
}

pub fn find_mut(graph: &mut Graph) -> Option<&mut Batch> {
    at(graph, node_of(graph)?)
}

#[inline]
pub fn at(graph: &mut Graph, node: NodeHandle) -> Option<&mut Batch> {
    graph.try_get_node_mut(node).ok()?.try_get_script_mut()
}

pub fn find_or_add(graph: &mut Graph) -> (NodeHandle, &mut Batch) {
    let node = node_of(graph).unwrap_or_else(|| {
        let base = BaseBuilder::new().with_name(BATCH_NAME).with_script(Batch::default());
        PivotBuilder::new(base).build(graph).to_base()
    });
    let batch = at(graph, node).expect("the node was found or made by its script");
    if batch.generation == 0 {
        // The game may have removed an earlier batch, whose ids must not be given again.
        batch.generation = derive_seed(node.index().into(), node.generation().into()) as u32;
    }
    (node, batch)
}

/// The batch of a running scene, which is added if there is none.
pub fn of_scene<'a>(context: &'a mut SceneContext) -> (&'a mut Batch, &'a mut Battlefield) {
    let (state, graph) = context.scene_state_mut();
    if at(graph, state.batch).is_none() {
        state.batch = find_or_add(graph).0;
    }
    (at(graph, state.batch).expect("the node has just been checked"), &mut state.field)
}

/// Brings the meshes of the batch on `node` up to date for a frame.
pub fn draw(graph: &mut Graph, node: NodeHandle, flames: &mut Billboards) -> Option<()> {
    let mut batch = std::mem::take(at(graph, node).filter(|it| !it.needs_resuming)?);
    batch.visuals.draw(graph, node, batch.rockets.values(), flames);
    *at(graph, node)? = batch;
    Some(())
}

impl Batch {
    /// Adds a rocket, which takes off later in this tick. With no `space`, the scene decides then.
    pub fn add(
        &mut self,
        prefab: &RocketPrefabInfo,
        request: &LaunchRequest,
        space: Option<Space>,
        from: &LaunchSettings,
    ) -> Option<NodeHandle> {
        self.restore_saved(|_| {});
        let profile = self.profiles.at_launch(prefab, from)?;
        let departure = Departure { space, heading: Some(request.heading), ..request.departure };
        let mut state = RocketState::requested(&LaunchRequest { departure, ..*request });
        state.flight.position = request.position;
        let own = OwnValues { team: *from.side.team, layer: request.position.z, health_lost: 0.0 };

        self.generation = self.generation.checked_add(1).unwrap_or(1);
        let index = self.free.pop().unwrap_or(self.rockets.len() as u32);
        let id = batched_handle(index, self.generation);
        self.rockets.entry(id, || BatchedRocket { state, profile, own, trail: 0 });
        self.new.push(id);
        Some(id)
    }

    /// Takes out a rocket that has ended.
    pub(super) fn remove(&mut self, id: NodeHandle) -> Option<BatchedRocket> {
        let rocket = self.rockets.remove(id)?;
        self.free.push(batched_index(id));
        if rocket.state.is_flying {
            self.visuals.end_trail(&rocket);
        }
        if rocket.profile.target.is_some() {
            self.ended_targets.push(id);
        }
        Some(rocket)
    }

    /// False if the rocket has ended.
    pub fn command(&mut self, id: NodeHandle, command: RocketCommand) -> bool {
        let Some(rocket) = self.rockets.get_mut(id) else {
            return false;
        };
        match command {
            RocketCommand::Chase(node) => rocket.state.chase(node),
            RocketCommand::ChasePoint(point) => rocket.state.chase_point(point),
            RocketCommand::Detonate => rocket.state.is_told_to_detonate = true,
            RocketCommand::JoinTeam(team) => rocket.own.team = team,
            RocketCommand::Parry { by, team } => {
                let forward = rocket.forward();
                rocket.own.team = team;
                orders::parry(&mut rocket.state, forward, by, team);
            }
            RocketCommand::Correct(_) | RocketCommand::End(_) | RocketCommand::Remove => {
                self.orders.push((id, command));
            }
        }
        true
    }

    /// Puts the rockets that are targets where the next tick is to see them.
    pub(super) fn place_targets(&mut self, field: &mut Battlefield) {
        self.ended_targets.drain(..).for_each(|id| field.remove_actor(id));
        if !self.profiles.has_targets() {
            return;
        }
        for (id, rocket) in self.rockets.iter().filter(|(_, it)| it.state.is_flying) {
            if let Some(info) = rocket.actor_info() {
                let motion = Motion::steady(rocket.position(), rocket.velocity());
                field.place_ball(id, info, Some(rocket.state.flight.space), motion);
            }
        }
    }

    /// Makes rockets of those that a saved game holds. `lose` is told why any prefab cannot be used.
    fn restore_saved(&mut self, mut lose: impl FnMut(PrefabFault)) {
        let Some(saved) = self.saved.take() else {
            return;
        };
        self.needs_resuming = true;
        let profile = |saved: &SavedProfile| {
            let prefab = RocketPrefabInfo::read(&saved.prefab, None).map_err(&mut lose).ok()?;
            self.profiles.at_launch(&prefab, &saved.settings())
        };
        let profiles: Vec<_> = saved.profiles.iter().map(profile).collect();

        for SavedRocket { id, profile, own, state } in saved.rockets {
            let profile = profiles.get(profile as usize).cloned().flatten();
            if let Some(profile) = profile.filter(|_| batched_index(id) < MAX_SAVED_INDEX) {
                let id = batched_handle(batched_index(id), id.generation());
                self.rockets.entry(id, || BatchedRocket { state, profile, own, trail: 0 });
            }
        }
        let count = self.rockets.iter().map(|(id, _)| batched_index(id) + 1).max().unwrap_or(0);
        let is_free = |index: &u32| self.rockets.other_in_slot(batched_handle(*index, 0)).is_none();
        self.free = (0..count).filter(is_free).collect();
    }

    /// Takes up the rockets of a saved game, or of a copy of a scene.
    pub(super) fn resume(&mut self, context: &mut SceneContext) {
        let node = context.scene_state_mut().0.batch;
        for mesh in context.graph()[node].children().to_vec() {
            context.graph_mut().remove_node(mesh);
        }
        self.restore_saved(|fault| {
            context.warn(
                "Batch",
                node,
                format_args!("its saved rockets are lost, because their prefab {fault}"),
            );
        });

        (self.visuals, self.flown, self.needs_resuming) = (Visuals::default(), None, false);
        self.new.clear();
        for (id, rocket) in self.rockets.iter_mut() {
            if rocket.state.departure.is_set() {
                self.new.push(id);
            }
            if rocket.state.is_flying {
                let space = rocket.state.flight.space;
                rocket.profile = self.profiles.in_flight(context, &rocket.profile, space);
                self.visuals.start_trail(rocket);
                context.note_rocket_space(space);
                step::report(
                    &rocket.settings(id),
                    &rocket.state,
                    &RocketTick::default(),
                    context.field_mut(),
                );
            }
        }
        self.place_targets(context.field_mut());
    }

    fn to_saved(&self) -> SavedBatch {
        let (mut saved, mut indices) = (SavedBatch::default(), FxHashMap::default());
        for (id, rocket) in self.rockets.iter() {
            let profile = *indices.entry(Arc::as_ptr(&rocket.profile)).or_insert_with(|| {
                saved.profiles.push(SavedProfile::of(&rocket.profile));
                saved.profiles.len() as u32 - 1
            });
            saved.rockets.push(SavedRocket {
                id,
                profile,
                own: rocket.own,
                state: rocket.state.clone(),
            });
        }
        saved
    }
}

impl Visit for Batch {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let mut saved = self.saved.clone().unwrap_or_else(|| self.to_saved());
        saved.visit("Saved", &mut region)?;
        let _ = self.generation.visit("Generation", &mut region);
        if region.is_reading() {
            self.saved = Some(saved);
        }
        Ok(())
    }
}

impl ScriptTrait for Batch {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::without_settings(ctx, |context| {
            let node = context.node;
            let (state, graph) = context.scene_state_mut();
            // A designer may have attached this script by mistake, and their nodes must not be lost.
            if graph[node].name() != BATCH_NAME || state.batch == node {
                return;
            }
            state.batch = node;
            self.resume(context);
        })
    }

    /// A saved Upkeep script must have had its start before another can be added.
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::without_settings(ctx, |context| context.ensure_upkeep())
    }

    /// The rockets of a batch that the game removes expire, with no effect.
    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        // The engine also calls this for a copy of a node that is dropped while the original lives.
        if at(&mut ctx.scene.graph, ctx.node_handle).is_some() {
            return Ok(());
        }
        self.restore_saved(|_| {});
        context::deinit(ctx, |context| {
            self.ended_targets.drain(..).for_each(|id| context.field_mut().remove_actor(id));
            for (id, rocket) in self.rockets.iter_mut().filter(|(_, it)| it.state.is_flying) {
                let (rocket, state) = rocket.split(id);
                let end = end_in_the_air(&rocket, state, context.field(), Ending::Expired, 0.0);
                step::report(&rocket, state, &RocketTick::default(), context.field_mut());
                context.field_mut().remove_actor(id);
                context.announce_outcome(0.0, end.outcome);
            }
        })
    }
}

//! The order of one tick.
//!
//! A tick is one step of the battle, or several if the time scale is above 1. It stops whenever nodes
//! with scripts have been added, so that the engine can start those scripts, and goes on in the next
//! round of the engine's updates. So a new rocket's own scripts have started before it flies.

use super::{
    battle::Role,
    scene_host::SceneHost,
    tick_progress::{Tick, TickPhase},
};
use crate::sim::clock::Clock;
use fyrox::graph::SceneGraph;

/// The engine gives up after 64 rounds of updates in one tick, and a game's own spawning takes some.
const MAX_ROUNDS: u32 = 48;

impl SceneHost<'_> {
    /// Runs the tick as far as it can go. True if it needs another round.
    pub fn run_tick(&mut self, tick: &Tick) -> bool {
        let progress = &self.battle.progress;
        if !progress.is_mid_tick()
            && progress.last_tick.is_some_and(|last| last.stamp == tick.stamp)
        {
            return false;
        }
        loop {
            self.read_graph_events();
            let progress = &mut self.battle.progress;
            if std::mem::take(&mut progress.has_unstarted_scripts) && progress.rounds < MAX_ROUNDS {
                progress.rounds += 1;
                return true;
            }
            let phase = progress.phase;
            let next = match phase {
                TickPhase::Start => self.begin_tick(tick),
                TickPhase::Launching if self.step_new_rockets() => TickPhase::Launching,
                TickPhase::Launching => self.end_step(),
                TickPhase::Showing => self.end_tick(),
            };
            self.battle.progress.phase = next;
            if next == TickPhase::Start {
                self.battle.progress.rounds = 0;
                self.battle.is_fresh = false;
                return false;
            }
        }
    }

    fn begin_tick(&mut self, tick: &Tick) -> TickPhase {
        let battle = &mut *self.battle;
        let follows_gap = battle.progress.follows_gap(tick);
        battle.progress.last_tick = Some(*tick);
        battle.progress.was_stopped = true;
        let clock = &mut battle.battlefield.clock;
        clock.follows_gap = follows_gap;
        clock.real_dt = tick.real_dt;
        clock.substep = 0;
        if !tick.has_scripts && !battle.has_work() && !battle.index.has_news() {
            // Skipping a number tells the trackers that they have missed some time.
            battle.battlefield.clock.tick += 2;
            return TickPhase::Start;
        }

        let has_changed = self.discover(true);
        if !self.battle.has_resumed {
            self.resume();
        }
        let majority = self.battle.battlefield.colliders.majority_space();
        let is_physics_off = self.battle.memory.spaces.is_physics_off(self.graph, majority);
        let is_paused = is_physics_off || tick.time_scale * tick.real_dt <= 0.0;
        self.battle.progress.is_paused = is_paused;
        if is_paused {
            self.hold_battle(has_changed);
            return TickPhase::Showing;
        }

        self.battle.progress.was_stopped = false;
        self.release_sounds();
        self.tend_the_dying();
        let steps = tick.time_scale.ceil();
        let clock = &mut self.battle.battlefield.clock;
        clock.last_extra_steps = std::mem::replace(&mut clock.extra_steps, steps as u32 - 1);
        self.begin_step(tick.real_dt * tick.time_scale / steps)
    }

    /// Takes up a battle that has been loaded or copied, or that has only just been made.
    fn resume(&mut self) {
        self.battle.has_resumed = true;
        self.battle.index.memory.retain_nodes_of(self.graph);
        self.peek();
        self.report_rockets();
        self.battle.battlefield.end_step(0.0);
    }

    /// The part of a step that comes before new rockets fly.
    fn begin_step(&mut self, dt: f32) -> TickPhase {
        self.battle.battlefield.clock.advance(dt);
        self.discover(false);
        self.with_index(self.clock(), |index, refresh| index.read_routes(refresh));
        self.for_each(Role::Spawner, Self::step_spawning);
        self.discover(false);
        self.for_each(Role::Patrol, Self::step_patrol);
        self.pose_target_rockets();
        self.with_index(self.clock(), |index, refresh| index.read_active(refresh));
        if self.clock().substep == 0 {
            let battlefield = &mut self.battle.battlefield;
            battlefield.incoming.uptake.observe(&battlefield.actors);
        }
        self.allow_for_unreported_damage();
        let battle = &mut *self.battle;
        battle.batch.place_targets(&mut battle.battlefield);
        battle.batch.visuals.age(dt);
        battle.battlefield.begin_step();
        self.read_idle_scenery(self.clock(), &self.battle_area());

        self.read_boundaries();
        self.count_waiting_rockets();
        self.step_aftermath();
        self.for_each(Role::LockOn, Self::step_lock_ons);
        self.for_each(Role::Turret, Self::step_turret);
        self.for_each(Role::LoneWeapon, Self::step_lone_weapons);
        self.put_out_beams();
        self.for_each(Role::Dispenser, Self::step_dispensers);
        self.step_flying_rockets();
        TickPhase::Launching
    }

    fn end_step(&mut self) -> TickPhase {
        self.discover(false);
        self.battle.memory.clearings.clear();
        self.for_each(Role::Decoy, Self::step_decoy);
        self.take_damage();
        self.for_each(Role::Regeneration, Self::step_regeneration);
        let Clock { dt, .. } = self.clock();
        self.battle.battlefield.end_step(dt);
        self.announce_threats();
        if self.clock().is_last_step_of_tick() {
            return TickPhase::Showing;
        }

        self.hide_corpses();
        let clock = &mut self.battle.battlefield.clock;
        clock.substep += 1;
        clock.follows_gap = false;
        self.begin_step(dt)
    }

    fn end_tick(&mut self) -> TickPhase {
        let clock = self.clock();
        let seconds = if self.battle.progress.is_paused { 0.0 } else { clock.tick_seconds() };
        self.for_each(Role::Patrol, Self::send_patrol_on);
        self.show_aftermath(seconds);
        self.discover(false);
        self.show(seconds);
        // What was just shown may have a sound, which the engine would start at its full gain.
        self.read_graph_events();
        self.discover(false);
        self.mix_sounds();
        self.reveal_corpses();
        self.battle.hazards = None;
        self.battle.heaps.clear();
        self.battle.progress.unreported_damage.retain(|_, _| false);
        self.battle.memory.effects.retain(|effect| self.graph.is_valid_handle(*effect));
        self.battle.spawner.remove_empty_groups(self.graph);
        self.battle.battlefield.clock.substep = 0;
        TickPhase::Start
    }
}

//! Runs the tuner for the selected turret or rocket, on other threads.
#![allow(missing_docs)]

use crate::action::GoalKind;
use fyrox_homing_tools::tune::{
    Bench, Conditions, Knob, Progress, Tuning, TuningGoal, WeaponMetrics,
};
use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

/// Dropping a job stops it.
pub struct Job<T> {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<T>>,
    result: Option<T>,
}

impl<T: Send + 'static> Job<T> {
    fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = progress.clone();
        Self { progress, thread: Some(thread::spawn(move || work(&shared))), result: None }
    }

    fn poll(&mut self) {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            self.result = thread.join().ok();
        }
    }

    /// From 0 to 1. None once the job has ended.
    pub fn progress(&self) -> Option<f32> {
        self.thread.as_ref().map(|_| self.progress.share())
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

pub struct Tuner {
    pub bench: Option<Bench>,
    pub conditions: Conditions,
    pub goal_kind: GoalKind,
    pub dodge_speed: f32,
    pub kill_seconds: f32,
    pub knobs: Vec<Knob>,
    measuring: Option<Job<WeaponMetrics>>,
    searching: Option<Job<Tuning>>,
}

impl Default for Tuner {
    fn default() -> Self {
        let mut tuner = Self {
            bench: None,
            conditions: Conditions::default(),
            goal_kind: GoalKind::default(),
            dodge_speed: 6.0,
            kill_seconds: 4.0,
            knobs: Vec::new(),
            measuring: None,
            searching: None,
        };
        tuner.choose(GoalKind::default());
        tuner
    }
}

impl Tuner {
    fn goal(&self) -> TuningGoal {
        match self.goal_kind {
            GoalKind::Dodgeable => TuningGoal::Dodgeable { speed: self.dodge_speed },
            GoalKind::Kills => TuningGoal::Kills { seconds: self.kill_seconds },
        }
    }

    pub fn choose(&mut self, goal_kind: GoalKind) {
        self.goal_kind = goal_kind;
        self.knobs = self.goal().usual_knobs().to_vec();
        self.forget_tuning();
    }

    pub fn toggle(&mut self, knob: Knob) {
        match self.knobs.iter().position(|chosen| *chosen == knob) {
            Some(index) => drop(self.knobs.remove(index)),
            None => self.knobs.push(knob),
        }
        self.forget_tuning();
    }

    /// Another turret or rocket starts from its own usual distance.
    pub fn set_bench(&mut self, bench: Option<Bench>) {
        if let Some(new) =
            bench.as_ref().filter(|new| self.bench.as_ref().is_none_or(|old| old.node != new.node))
        {
            self.conditions.distance = new.usual_conditions().distance;
        }
        self.bench = bench;
        self.forget_outcome();
    }

    pub fn forget_tuning(&mut self) {
        self.searching = None;
    }

    pub fn forget_outcome(&mut self) {
        self.measuring = None;
        self.searching = None;
    }

    pub fn search(&mut self) -> Result<(), &'static str> {
        let bench = self.bench.clone().ok_or("Select a turret or a rocket first.")?;
        let conditions = self.conditions;
        let goal = self.goal();
        let knobs = self.knobs.clone();
        self.searching =
            Some(Job::start(move |progress| bench.tune(conditions, goal, &knobs, progress)));
        Ok(())
    }

    /// Measures the bench if that has not been done, and takes in what is finished.
    pub fn update(&mut self) {
        if let (Some(bench), None) = (&self.bench, &self.measuring) {
            let bench = bench.clone();
            let conditions = self.conditions;
            self.measuring = Some(Job::start(move |progress| bench.measure(conditions, progress)));
        }
        if let Some(job) = &mut self.measuring {
            job.poll();
        }
        if let Some(job) = &mut self.searching {
            job.poll();
        }
    }

    pub fn metrics(&self) -> Option<&WeaponMetrics> {
        self.measuring.as_ref()?.result.as_ref()
    }

    pub fn tuning(&self) -> Option<&Tuning> {
        self.searching.as_ref()?.result.as_ref()
    }

    /// How far the measuring and the search have come, for those that are running.
    pub fn progress(&self) -> [Option<f32>; 2] {
        [
            self.measuring.as_ref().and_then(Job::progress),
            self.searching.as_ref().and_then(Job::progress),
        ]
    }
}

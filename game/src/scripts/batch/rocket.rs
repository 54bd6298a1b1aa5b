//! One batched rocket.

use super::profile::Profile;
use crate::{
    scene::spawn::Pose,
    scripts::{
        prelude::*,
        rocket::fields::{forward, shared_settings},
    },
    sim::{
        battlefield::actors::{ActorInfo, TargetInfo},
        health,
        rocket::{
            orders,
            state::{on_layer, RocketSettings, RocketState},
        },
    },
    snapshot::RocketSnapshot,
};
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct BatchedRocket {
    /// Until the rocket takes off, its flight holds only where it starts.
    pub state: RocketState,
    pub profile: Arc<Profile>,
    pub own: OwnValues,
    /// Its slot among the trails of its look.
    pub trail: u32,
}

/// What a rocket on a node keeps in its scripts and its transform.
#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct OwnValues {
    pub team: u32,
    /// The Z that the rocket is drawn at, in 2D.
    pub layer: f32,
    pub health_lost: f32,
}

#[inline]
fn settings<'a>(profile: &'a Profile, own: &OwnValues, id: NodeHandle) -> RocketSettings<'a> {
    let mut settings = shared_settings(profile.script(), id, profile.extras);
    (settings.side.team, settings.layer) = (own.team, own.layer);
    settings
}

impl BatchedRocket {
    #[inline]
    pub fn settings(&self, id: NodeHandle) -> RocketSettings<'_> {
        settings(&self.profile, &self.own, id)
    }

    /// The two arguments of a step.
    #[inline]
    pub fn split(&mut self, id: NodeHandle) -> (RocketSettings<'_>, &mut RocketState) {
        (settings(&self.profile, &self.own, id), &mut self.state)
    }

    /// The nose, in the model's own frame.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        forward(self.profile.script())
    }

    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.state.flight.velocity(self.forward())
    }

    /// Where the rocket's node would be.
    pub fn position(&self) -> Vec3 {
        self.pose_before(0.0).position
    }

    /// The place that the rocket's node would have had `seconds` ago, which are at most a tick. The
    /// rotation is the present one, since keeping the last would make every rocket larger.
    #[inline]
    pub fn pose_before(&self, seconds: f32) -> Pose {
        let flight = &self.state.flight;
        let mut position = flight.position;
        if self.state.is_flying {
            let seconds = if flight.is_parked { 0.0 } else { seconds.min(flight.age) };
            let heading = flight.heading(self.forward());
            position -= heading * (self.profile.prefab.info.nose + flight.speed * seconds);
            position -= flight.drift * seconds;
        }
        Pose {
            position: on_layer(position, flight.space, self.own.layer),
            rotation: flight.rotation,
        }
    }

    pub fn snapshot(&self) -> Option<RocketSnapshot> {
        self.state.is_flying.then(|| orders::snapshot(&self.state, self.forward(), self.own.team))
    }

    /// What the battlefield is to know of a rocket that is a target.
    pub fn actor_info(&self) -> Option<ActorInfo> {
        let target = TargetInfo { team: Some(self.own.team), ..self.profile.target? };
        let health =
            self.profile.health.as_ref().map(|it| health::remaining(*it.max, self.own.health_lost));
        Some(ActorInfo { target: Some(target), health, is_rocket: true, ..ActorInfo::default() })
    }
}

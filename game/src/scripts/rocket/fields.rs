//! The Rocket script's fields and its public methods.

use super::binding::NodeBinding;
use crate::{
    api::{commands::RocketCommand, messages::Outcome, snapshot::RocketSnapshot},
    scripts::prelude::*,
    settings::{
        motor::Motor,
        name::Name,
        plain::Prefab,
        seeker::Seeker,
        shape::Shape,
        side::{Kinds, Side},
        steering::{Deviation, Steering},
        warhead::{Effects, Warhead},
    },
    sim::{
        modifiers::ModifierStack,
        rocket::{
            live::LiveRocket,
            spec::{Loadout, RocketSpec},
        },
    },
};
use std::{borrow::Cow, sync::Arc};

settings! {
    /// Flies along its nose, steers at a target and detonates. Put it on a rigid body, or on any
    /// other node for a much cheaper rocket that behaves the same.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40a")]
    #[visit(pre_visit_method = "read_old_layout")]
    pub struct Rocket {}
    groups {
        /// How fast and how long it flies.
        pub motor: Motor,
        /// How it turns.
        pub steering: Steering,
        /// When it goes off and what it hurts.
        pub warhead: Warhead,
        /// How it finds targets and keeps them.
        pub seeker: Seeker,
        /// Wobble and arc, which fade in time for the hit.
        pub deviation: Deviation,
        /// What is shown where it ends.
        pub effects: Effects,
        /// How its model sits on its path, and what it can touch.
        pub shape: Shape,
        /// Who its enemies are. A launcher replaces this with its own.
        pub side: Side,
        /// The kinds of target that it seeks. A turret replaces this with its own.
        pub kinds: Kinds,
    }
    state {
        pub(crate) live: LiveRocket,
        pub(crate) binding: NodeBinding,
        /// Those that it was launched with. Its fields keep their own values.
        pub(crate) modifiers: ModifierStack,
        /// Its own prefab, if it splits into copies of that. A node does not remember one that was built
        /// in play.
        pub(crate) prefab: Option<Prefab>,
    }
}

impl Rocket {
    /// Chases a node, which need not be a target, until that is gone or cloaked, or a decoy fools
    /// the rocket. `Handle::NONE` lets the seeker choose again.
    pub fn chase(&mut self, node: Handle<Node>) {
        self.obey(RocketCommand::Chase(node));
    }

    /// Flies straight at a point. Call it on every tick for a point that moves.
    pub fn chase_point(&mut self, point: Vector3<f32>) {
        self.obey(RocketCommand::ChasePoint(point));
    }

    /// Leads a point that moves on at a velocity.
    pub fn chase_moving_point(&mut self, point: Vector3<f32>, velocity: Vector3<f32>) {
        self.obey(RocketCommand::ChaseMovingPoint { point, velocity });
    }

    /// Flies straight at a node, as at a laser spot. If the node goes or is disabled, On Lost applies.
    pub fn follow_spot(&mut self, spot: Handle<Node>) {
        self.obey(RocketCommand::FollowSpot(spot));
    }

    /// Keeps to the line that a node looks along, which is its +Z, or in 2D its +X.
    pub fn ride_sight(&mut self, sight: Handle<Node>) {
        self.obey(RocketCommand::RideSight(sight));
    }

    /// Explodes on its next tick.
    pub fn detonate(&mut self) {
        self.obey(RocketCommand::Detonate);
    }

    /// Flies back at its shooter, as a shot of `by` and of `team`. To change sides without
    /// turning round, write Side > Team.
    pub fn parry(&mut self, by: Handle<Node>, team: u32) {
        self.obey(RocketCommand::Parry { by, team });
    }

    /// Sets the number that its damage carries, as [`RocketLaunch::payload`] does.
    ///
    /// [`RocketLaunch::payload`]: crate::RocketLaunch::payload
    pub fn set_payload(&mut self, value: u64) {
        self.live.state.origin.payload = value;
    }

    /// Where it is in its flight. None once it has ended, and until its first tick if it was placed
    /// in the scene and not launched.
    pub fn snapshot(&self) -> Option<RocketSnapshot> {
        self.live_now().snapshot()
    }

    /// Goes on from a server's snapshot on its next tick.
    pub fn correct(&mut self, snapshot: RocketSnapshot) {
        self.obey(RocketCommand::Correct(snapshot));
    }

    /// Ends on its next tick where and how a server says, with that ending's effect and no damage.
    pub fn end_as(&mut self, outcome: Outcome) {
        self.obey(RocketCommand::End(outcome));
    }

    /// The node that it is chasing, if any.
    pub fn target(&self) -> Option<Handle<Node>> {
        Some(self.live.state.lock.target.node).filter(|node| node.is_some())
    }

    /// Its velocity. That of a rocket that was placed in the scene is zero until its first tick.
    pub fn velocity(&self) -> Vector3<f32> {
        self.live_now().velocity()
    }

    /// False if the rocket has ended.
    pub(crate) fn obey(&mut self, command: RocketCommand) -> bool {
        self.with_live(|rocket| rocket.command(command))
    }

    /// Changes the live rocket. Side > Team is the team of a rocket on a node, so this passes it both ways.
    #[inline]
    pub(crate) fn with_live<T>(&mut self, change: impl FnOnce(&mut LiveRocket) -> T) -> T {
        if let Cow::Owned(live) = self.live_now() {
            self.live = live;
        }
        let result = change(&mut self.live);
        if *self.side.team != self.live.state.team {
            *self.side.team = self.live.state.team;
        }
        result
    }

    /// The live rocket, with the script's team. One whose node has yet to be read, as after loading, is
    /// given the script's own values.
    #[inline]
    pub(crate) fn live_now(&self) -> Cow<'_, LiveRocket> {
        let mut live = Cow::Borrowed(&self.live);
        if live.state.team != *self.side.team {
            live.to_mut().state.team = *self.side.team;
        }
        if live.spec.source.script_count == 0 {
            self.write_spec(Arc::make_mut(&mut live.to_mut().spec));
        }
        live
    }

    /// Puts the script's values, and those of its binding, into a spec.
    pub(super) fn write_spec(&self, spec: &mut RocketSpec) {
        spec.motor = (&self.motor).into();
        spec.steering = (&self.steering).into();
        spec.warhead = (&self.warhead).into();
        spec.seeker = (&self.seeker).into();
        spec.deviation = (&self.deviation).into();
        spec.effects = (&self.effects).into();
        spec.shape = (&self.shape).into();
        spec.side = (&self.side).into();
        spec.kinds = (&self.kinds).into();
        spec.damage_type = Name::new(self.warhead.damage_type.trim());
        spec.radius = self.shape.radius.unwrap_or(self.binding.radius);
        spec.nose = *self.shape.nose_offset * self.binding.length_scale;
    }

    /// Whether a spec has all the values that [`write_spec`](Self::write_spec) would give it.
    #[inline]
    pub(super) fn matches(&self, spec: &RocketSpec) -> bool {
        spec.motor == self.motor
            && spec.steering == self.steering
            && spec.warhead == self.warhead
            && spec.seeker == self.seeker
            && spec.deviation == self.deviation
            && spec.effects == self.effects
            && spec.shape == self.shape
            && spec.side.enemy_tag.is(&self.side.enemy_tag)
            && spec.kinds == (&self.kinds).into()
    }

    /// Takes what its shooter changes. The values are written as overrides, so a saved game has them.
    pub(crate) fn take_loadout(&mut self, loadout: &Loadout) {
        let Loadout { enemy_tag, kinds, damage, speed, turn_rate, avoids_overkill, .. } = *loadout;
        self.modifiers.clone_from(&loadout.modifiers);
        if let Some(tag) = enemy_tag {
            tag.as_str().clone_into(&mut self.side.enemy_tag);
        }
        if let Some(kinds) = kinds {
            kinds.write_to(&mut self.kinds);
        }
        if let Some(damage) = damage {
            *self.warhead.damage = damage;
        }
        if let Some(speed) = speed {
            *self.motor.speed = speed;
        }
        if let Some(turn_rate) = turn_rate {
            *self.steering.turn_rate = turn_rate;
        }
        if !avoids_overkill {
            *self.seeker.avoid_overkill = false;
        }
    }

    /// Makes the engine's Lifetime on the rocket's node count as Motor > Lifetime does.
    pub(crate) fn limit_lifetime_to(&mut self, node: &Node) {
        if let Some(lifetime) = node.lifetime().filter(|lifetime| *lifetime < *self.motor.lifetime)
        {
            *self.motor.lifetime = lifetime.max(0.0);
        }
    }
}

/// A flying rocket's nose, in its model's own frame.
pub fn rocket_nose(rocket: &Rocket) -> Vec3 {
    rocket.shape.forward.vector(rocket.live.state.flight.space)
}

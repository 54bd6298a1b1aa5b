//! The host of a scratch battle's shots: it flies rockets, and writes down what every weapon does.

use super::record::{FlightEnding, FlightRecord, RocketSample};
use fyrox::fxhash::FxHashMap;
use fyrox_homing::{
    internal::{
        batched_handle, can_steer, Action, Aftermath, BattleView, Battlefield, ExpectedDamage,
        Host, LaunchOrder, LiveRocket, MotorPhase, NodeHandle, RocketKind, Sighting, SpecCache,
        Vec3,
    },
    BeamStrike, Cause, Damage, Ending, EventKind, Outcome, RocketId,
};

/// The weapon that is firing.
#[derive(Debug, Default, Clone, Copy)]
pub struct FiringWeapon {
    pub weapon: NodeHandle,
    pub slot: usize,
    pub pivot: Vec3,
    /// Whom its turret is aiming at.
    pub target: NodeHandle,
}

#[derive(Default)]
pub struct ScratchHost {
    pub battlefield: Battlefield,
    pub flights: Vec<FlightRecord>,
    /// Seconds into the battle at which this step began.
    pub time: f32,
    pub firing: FiringWeapon,
    /// Lets one rocket stand for a salvo: the one that leaves most nearly along its muzzle, at once.
    pub fires_one_rocket: bool,
    /// The highest index that a handle has had.
    pub last_index: u32,
    /// The damage of this step, which its victims take at the step's end.
    pub damage: Vec<Damage>,
    pub aftermath: Aftermath,
    /// The damage that weapons have promised, each with the time when it lands.
    promised: Vec<(f32, Damage)>,
    /// Oldest first.
    rockets: Vec<LiveRocket>,
    flight_of: FxHashMap<NodeHandle, usize>,
    /// How many salvos each weapon has started.
    salvos: FxHashMap<(NodeHandle, usize), u32>,
    specs: SpecCache,
}

impl BattleView for ScratchHost {
    fn battlefield(&self) -> &Battlefield {
        &self.battlefield
    }

    fn locate(&self, _: NodeHandle) -> Option<Sighting> {
        None
    }
}

impl Host for ScratchHost {
    fn battlefield_mut(&mut self) -> &mut Battlefield {
        &mut self.battlefield
    }

    fn carry_out(&mut self, actions: &mut Vec<Action>) {
        if self.fires_one_rocket {
            keep_straightest_launch(actions);
        }
        // A beam is recorded with its own damage. One that is only for show, beside other damage, is not.
        let mut beam_victims = Vec::new();
        let mut has_damage = false;
        for action in actions.iter() {
            match action {
                Action::Beam { strike: Some(strike), .. } => beam_victims.push(strike.victim),
                Action::Event { kind: EventKind::Damaged(_), .. } => has_damage = true,
                _ => {}
            }
        }
        let mut shows = Vec::new();
        let mut shown_flight = None;
        let flights_before = self.flights.len();
        for action in actions.drain(..) {
            match &action {
                Action::Effect { .. } | Action::Beam { .. } => {
                    shows.push((self.time, action.clone()))
                }
                Action::Event { kind: EventKind::Ended(Outcome { rocket_id, .. }), .. } => {
                    shown_flight = self.flight_of.get(&rocket_id.as_target()).copied()
                }
                Action::Event {
                    kind: EventKind::Pierced(contact) | EventKind::Bounced(contact),
                    ..
                } => shown_flight = self.flight_of.get(&contact.rocket_id.as_target()).copied(),
                _ => {}
            }
            match action {
                Action::Launch(order) => {
                    self.launch(&order);
                }
                Action::Beam { strike: Some(strike), delay, .. }
                    if strike.victim.is_some() || !has_damage =>
                {
                    self.record_beam(strike, delay)
                }
                Action::Afflict { victim, attack } => {
                    self.aftermath.afflict(&mut self.battlefield, victim, &attack);
                }
                Action::LeaveArea(area) => self.aftermath.add_area(*area),
                Action::Promise(expected) => self.promise(expected),
                Action::Event { kind: EventKind::Launched(launch), .. } => {
                    self.flights[self.flight_of[&launch.rocket_id.as_target()]].start =
                        launch.position;
                }
                Action::Event { delay, kind: EventKind::Damaged(damage) } => {
                    self.damage.push(damage);
                    if let Some(&index) = self.flight_of.get(&damage.rocket_id.as_target()) {
                        let flight = &mut self.flights[index];
                        flight.has_hurt_target |=
                            damage.victim == flight.target && damage.amount > 0.0;
                    }
                    if damage.rocket_id == RocketId::default()
                        && !beam_victims.contains(&damage.victim)
                    {
                        self.record_strike(
                            self.firing.pivot,
                            Ending::Hit(damage.victim),
                            damage.point,
                            damage.collider,
                            delay,
                            0.0,
                        );
                    }
                }
                Action::Event {
                    delay,
                    kind: EventKind::Pierced(contact) | EventKind::Bounced(contact),
                } => {
                    let record = &mut self.flights[self.flight_of[&contact.rocket_id.as_target()]];
                    record.pass(contact.position, self.time + delay);
                    if contact.victim.is_some() {
                        record.pierced.push((contact.victim, self.time + delay));
                    }
                }
                Action::Event { delay, kind: EventKind::Ended(outcome) } => {
                    self.record_ending(outcome, delay)
                }
                _ => {}
            }
        }
        if let Some(flight) = self.flights.get_mut(shown_flight.unwrap_or(flights_before)) {
            flight.shows.append(&mut shows);
        }
    }
}

fn keep_straightest_launch(actions: &mut Vec<Action>) {
    let is_shot = |order: &LaunchOrder| order.request.departure.parent.is_none();
    let alignment = |order: &LaunchOrder| {
        let departure = &order.request.departure;
        departure.axis.map_or(1.0, |axis| axis.dot(&departure.heading))
    };
    let mut straightest: Option<Box<LaunchOrder>> = None;
    actions.retain(|action| match action {
        Action::Launch(order) if is_shot(order) => {
            if straightest.as_ref().is_none_or(|best| alignment(order) > alignment(best)) {
                straightest = Some(order.clone());
            }
            false
        }
        _ => true,
    });
    if let Some(mut order) = straightest {
        order.request.departure.delay = 0.0;
        actions.push(Action::Launch(order));
    }
}

impl ScratchHost {
    /// Takes away the rockets and their records.
    pub fn clear(&mut self) {
        for rocket in self.rockets.drain(..) {
            self.battlefield.remove_actor(rocket.state.id);
        }
        self.battlefield.incoming.clear();
        self.flights.clear();
        self.flight_of.clear();
        self.salvos.clear();
        self.damage.clear();
        self.promised.clear();
        self.aftermath = Aftermath::default();
        self.aftermath.publish(&mut self.battlefield);
    }

    /// Carries out what burns, areas and auras do, none of which is a weapon's shot.
    pub fn carry_out_unrecorded(&mut self, actions: &mut Vec<Action>) {
        actions.retain(|action| {
            let Action::Event { kind: EventKind::Damaged(damage), .. } = action else {
                return true;
            };
            self.damage.push(*damage);
            false
        });
        self.carry_out(actions);
    }

    /// A handle that no node of the scene has.
    pub fn new_handle(&mut self) -> NodeHandle {
        self.last_index += 1;
        NodeHandle::new(self.last_index, 1)
    }

    pub fn salvos_of(&self, weapon: NodeHandle, slot: usize) -> u32 {
        self.salvos.get(&(weapon, slot)).copied().unwrap_or_default()
    }

    pub fn flying_now(&self) -> impl Iterator<Item = RocketSample> + '_ {
        self.rockets.iter().filter(|rocket| rocket.is_flying()).map(|rocket| RocketSample {
            tip: tip_of(rocket),
            velocity: rocket.velocity(),
            can_steer: rocket.is_new() || can_steer(&rocket.spec, &rocket.state),
        })
    }

    /// A record of the firing weapon's, which has no points yet.
    fn new_record(&mut self, starts_salvo: bool, start: Vec3, delay: f32) -> FlightRecord {
        let FiringWeapon { weapon, slot, target, .. } = self.firing;
        let salvos = self.salvos.entry((weapon, slot)).or_default();
        *salvos += u32::from(starts_salvo);
        FlightRecord {
            launcher: weapon,
            parent: None,
            target,
            salvo: salvos.saturating_sub(1),
            launched_at: self.time + delay,
            start,
            points: Vec::new(),
            times: Vec::new(),
            pierced: Vec::new(),
            has_hurt_target: false,
            end: None,
            rocket: None,
            shows: Vec::new(),
        }
    }

    fn launch(&mut self, order: &LaunchOrder) -> Option<()> {
        let (spec, _) = self.specs.get(&order.prefab, &order.loadout, None).ok()?;
        self.specs.problems.clear();
        let kind = spec.source.kind;
        if self.battlefield.incoming.room_for(kind) == 0 {
            return None;
        }
        let mut rocket = LiveRocket::launch(spec, &order.request)?;
        let handle = self.new_handle();
        rocket.state.id = if kind == RocketKind::Batched {
            batched_handle(handle.index(), handle.index())
        } else {
            handle
        };
        rocket.report_launch(&mut self.battlefield);

        let departure = &order.request.departure;
        let parent = self.flight_of.get(&departure.parent).copied();
        let starts_salvo = parent.is_none() && departure.salvo.is_none_or(|place| place.index == 0);
        let mut record = self.new_record(starts_salvo, departure.position, departure.delay);
        record.target = order.request.target.node();
        if let Some(FlightRecord { launcher, target, salvo, .. }) =
            parent.map(|index| &self.flights[index])
        {
            record = FlightRecord {
                parent,
                launcher: *launcher,
                target: *target,
                salvo: *salvo,
                ..record
            };
        }
        record.rocket = Some(rocket.spec.clone());
        record.pass(tip_of(&rocket), record.launched_at);
        self.flight_of.insert(rocket.state.id, self.flights.len());
        self.flights.push(record);
        self.rockets.push(rocket);
        Some(())
    }

    fn record_beam(&mut self, strike: BeamStrike, delay: f32) {
        let is_target =
            self.battlefield.actors.target(strike.victim).is_some_and(|victim| victim.is_alive());
        let ending = match (is_target, strike.collider.is_some()) {
            (true, _) => Ending::Hit(strike.victim),
            (false, true) => Ending::Exploded(Cause::Environment),
            (false, false) => Ending::Expired,
        };
        self.record_strike(strike.start, ending, strike.position, strike.collider, delay, 0.0);
    }

    /// A shot of a game's own is taken to land as its weapon expects.
    fn promise(&mut self, expected: ExpectedDamage) {
        let ExpectedDamage { target, damage, time_to_impact: seconds, .. } = expected;
        let Some(motion) = self.battlefield.actors.get(target).map(|actor| actor.motion) else {
            return;
        };
        let mut blow = Damage::new(damage);
        blow.victim = target;
        self.promised.push((self.time + seconds, blow));
        self.record_strike(
            self.firing.pivot,
            Ending::Hit(target),
            motion.position + motion.travel(seconds),
            target,
            0.0,
            seconds,
        );
    }

    /// A shot that is no rocket, and goes straight from `start` to `position` in some `seconds`.
    fn record_strike(
        &mut self,
        start: Vec3,
        ending: Ending,
        position: Vec3,
        collider: NodeHandle,
        delay: f32,
        seconds: f32,
    ) {
        let mut record = self.new_record(true, start, delay);
        let time = record.launched_at + seconds;
        record.pass(start, record.launched_at);
        record.pass(position, time);
        record.end = Some(FlightEnding {
            time,
            ending,
            position,
            collider,
            lock: record.target,
            was_target_alive: true,
            was_out_of_fuel: false,
            had_given_up: false,
            was_at_rest: false,
        });
        self.flights.push(record);
    }

    fn record_ending(&mut self, outcome: Outcome, delay: f32) {
        let id = outcome.rocket_id.as_target();
        let Some(LiveRocket { spec, state }) =
            self.rockets.iter().find(|rocket| rocket.state.id == id)
        else {
            return;
        };
        let record = &mut self.flights[self.flight_of[&id]];
        let time = self.time + delay;
        record.pass(outcome.position, time);
        record.end = Some(FlightEnding {
            time,
            ending: outcome.ending,
            position: outcome.position,
            collider: outcome.collider,
            lock: state.lock.target.node,
            was_target_alive: self
                .battlefield
                .actors
                .get(record.target)
                .is_some_and(|target| target.is_alive()),
            // A shell never had fuel to run out of.
            was_out_of_fuel: spec.steering.can_turn()
                && spec.motor.phase(state.flight.age) == MotorPhase::BurntOut,
            had_given_up: state.pilot.has_given_up(),
            was_at_rest: state.rest().is_some(),
        });
    }

    /// Puts the rockets that are targets into the battlefield, and forgets those that have ended.
    pub fn place_rockets(&mut self) {
        self.rockets.retain(|rocket| {
            rocket.place_as_target(&mut self.battlefield);
            if rocket.has_ended() {
                self.battlefield.remove_actor(rocket.state.id);
            }
            !rocket.has_ended()
        });
    }

    /// Steps every rocket, with those that are released meanwhile.
    pub fn step_rockets(&mut self, actions: &mut Vec<Action>) {
        let end = self.time + self.battlefield.clock.dt;
        let mut index = 0;
        while let Some(rocket) = self.rockets.get_mut(index) {
            let flight = self.flight_of[&rocket.state.id];
            if rocket.is_new() {
                let space = rocket.known_space().unwrap_or_default();
                rocket.take_off(&self.battlefield, space, rocket.launch_pose(space), || 0, actions);
                self.flights[flight].points[0] = tip_of(rocket);
            }
            rocket.step_and_report(&mut self.battlefield, None, actions);
            let tip = rocket.is_flying().then(|| tip_of(rocket));
            self.carry_out(actions);
            if let Some(tip) = tip {
                self.flights[flight].pass(tip, end);
            }
            index += 1;
        }
        self.damage
            .extend(self.promised.extract_if(.., |(time, _)| *time <= end).map(|(_, blow)| blow));
    }

    /// False if the victim is no rocket.
    pub fn hurt_rocket(&mut self, blow: &Damage, actions: &mut Vec<Action>) -> bool {
        let Some(rocket) = self.rockets.iter_mut().find(|rocket| rocket.state.id == blow.victim)
        else {
            return false;
        };
        rocket.hurt(blow, &mut self.battlefield, actions);
        self.carry_out(actions);
        true
    }
}

fn tip_of(rocket: &LiveRocket) -> Vec3 {
    rocket.state.on_layer(rocket.state.flight.position)
}

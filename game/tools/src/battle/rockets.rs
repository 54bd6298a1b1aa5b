//! The rockets of a scratch battle, and the record of their flights.

use fyrox_homing::{
    internal::{
        scene::state::GuidanceLaws,
        scripts::rocket::{
            fields::{split, RocketExtras},
            prefab::{LaunchSettings, RocketPrefabInfo},
        },
        sim::{
            battlefield::{incoming::RocketKind, Battlefield},
            geometry::Vec3,
            node_map::{batched_handle, NodeHandle},
            rocket::{
                detonation::Detonation,
                launch::LaunchRequest,
                motor::Phase,
                prediction::can_steer,
                state::{on_layer, RocketSettings, RocketState},
                step::{self, StartPose},
            },
            weapon::Strike,
        },
    },
    Damage, Outcome, Rocket,
};

/// One rocket's flight, or one strike of a beam.
#[derive(Debug, Clone)]
pub struct FlightRecord {
    pub launcher: NodeHandle,
    /// The index of the flight of the cluster rocket that released this one.
    pub carrier: Option<usize>,
    /// The target that the turret fired at, which for a released rocket is its carrier's.
    pub target: NodeHandle,
    /// Which of its weapon's salvos the rocket belongs to, from 0.
    pub salvo: u32,
    /// Seconds into the battle.
    pub launched_at: f32,
    /// Where the rocket's node started.
    pub start: Vec3,
    /// The path of the tip. Never empty.
    pub points: Vec<Vec3>,
    /// Seconds into the battle, for each point.
    pub times: Vec<f32>,
    /// The enemies that the rocket went through, each with the seconds into the battle.
    pub pierced: Vec<(NodeHandle, f32)>,
    /// None for a rocket that is still flying.
    pub end: Option<FlightEnd>,
}

impl FlightRecord {
    /// When the rocket went through its own target, if it did.
    pub fn pierced_target_at(&self) -> Option<f32> {
        self.pierced.iter().find(|(victim, _)| *victim == self.target).map(|(_, time)| *time)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct FlightEnd {
    /// Seconds into the battle.
    pub time: f32,
    pub outcome: Outcome,
    /// What the rocket was locked on.
    pub lock: NodeHandle,
    pub was_target_alive: bool,
    pub was_out_of_fuel: bool,
    pub had_given_up: bool,
}

/// A rocket in flight.
#[derive(Debug, Clone, Copy)]
pub struct FlyingNow {
    pub tip: Vec3,
    pub velocity: Vec3,
    pub can_steer: bool,
}

/// Who fired a rocket, for its record.
#[derive(Clone, Copy)]
pub struct FiredBy {
    pub carrier: Option<usize>,
    pub target: NodeHandle,
    pub salvo: u32,
}

struct FlyingRocket {
    id: NodeHandle,
    flight: usize,
    script: Rocket,
    extras: RocketExtras,
    can_steer: bool,
    /// What its Cluster releases.
    cluster: Option<Box<RocketPrefabInfo>>,
}

#[derive(Default)]
pub struct Rockets {
    flying: Vec<FlyingRocket>,
    pub flights: Vec<FlightRecord>,
    pub laws: GuidanceLaws,
    /// The damage of this tick, which its victims are given at the tick's end.
    pub undelivered: Vec<Damage>,
    /// The prefabs that clusters release, each read once.
    released: Vec<RocketPrefabInfo>,
}

/// What launching and flying rockets need of their battle.
pub struct BattleContext<'a> {
    pub field: &'a mut Battlefield,
    pub ids: &'a mut Ids,
    /// Seconds into the battle at which this tick began.
    pub time: f32,
}

/// Gives out handles that no node of the scene has.
#[derive(Clone, Copy)]
pub struct Ids(pub u32);

impl Ids {
    pub fn next(&mut self) -> NodeHandle {
        self.0 += 1;
        NodeHandle::new(self.0, 1)
    }

    fn next_rocket(&mut self, kind: RocketKind) -> NodeHandle {
        let id = self.next();
        match kind {
            RocketKind::OnNode => id,
            RocketKind::Batched => batched_handle(id.index(), id.generation()),
        }
    }
}

impl Rockets {
    pub fn clear(&mut self) {
        self.flying.clear();
        self.flights.clear();
        self.undelivered.clear();
    }

    pub fn flying_now(&self) -> impl Iterator<Item = FlyingNow> + '_ {
        self.flying.iter().map(|it| {
            let last = self.flights[it.flight].points.last();
            FlyingNow {
                tip: last.copied().unwrap_or_default(),
                velocity: it.script.velocity(),
                can_steer: it.can_steer,
            }
        })
    }

    pub fn launch(
        &mut self,
        battle: &mut BattleContext,
        prefab: &RocketPrefabInfo,
        request: &LaunchRequest,
        settings: &LaunchSettings,
        fired_by: FiredBy,
    ) {
        let info = &prefab.info;
        let Some((space, pose)) = info.start(request) else {
            return;
        };
        let cluster = self.released_by(prefab);
        let extras = info.extras(cluster.as_ref().map(|it| &it.info), &self.laws);
        let (id, mut script) = (battle.ids.next_rocket(info.kind), info.rocket.clone());
        info.configure(&mut script, request, space, settings);

        let (rocket, state) = split(&mut script, id, extras);
        step::report_launch(&rocket, state, request.position, battle.field);
        let start =
            StartPose { space, position: pose.position, rotation: pose.rotation, nose: info.nose };
        step::take_off(&rocket, state, battle.field, start);
        let tip = on_layer(state.flight.position, space, rocket.layer);

        self.flying.push(FlyingRocket {
            id,
            flight: self.flights.len(),
            script,
            extras,
            can_steer: true,
            cluster,
        });
        self.flights.push(FlightRecord {
            launcher: request.origin.launcher,
            carrier: fired_by.carrier,
            target: fired_by.target,
            salvo: fired_by.salvo,
            launched_at: battle.time + request.departure.delay,
            start: request.position,
            points: vec![tip],
            times: vec![battle.time + request.departure.delay],
            pierced: Vec::new(),
            end: None,
        });
    }

    pub fn strike(
        &mut self,
        battle: &mut BattleContext,
        muzzle: Vec3,
        strike: &Strike,
        salvo: u32,
    ) {
        let &Strike { delay, target, outcome, damage } = strike;
        damage.inspect(|it| battle.field.incoming.count_damage(it));
        self.undelivered.extend(damage);
        let time = battle.time + delay;
        let end = FlightEnd {
            time,
            outcome,
            lock: target,
            was_target_alive: true,
            was_out_of_fuel: false,
            had_given_up: false,
        };
        self.flights.push(FlightRecord {
            launcher: outcome.launcher,
            carrier: None,
            target,
            salvo,
            launched_at: time,
            start: muzzle,
            points: vec![muzzle, outcome.position],
            times: vec![time; 2],
            pierced: Vec::new(),
            end: Some(end),
        });
    }

    fn released_by(&mut self, carrier: &RocketPrefabInfo) -> Option<Box<RocketPrefabInfo>> {
        let prefab = &carrier.info.cluster.as_ref()?.rocket;
        if let Some(known) = self.released.iter().find(|it| Some(&it.prefab) == prefab.as_ref()) {
            return Some(Box::new(known.clone()));
        }
        let read = RocketPrefabInfo::read(prefab, None).ok()?;
        self.released.push(read.clone());
        Some(Box::new(read))
    }

    /// Steps every rocket, with those that are released meanwhile.
    pub fn step(&mut self, battle: &mut BattleContext, dt: f32) {
        let mut index = 0;
        while let Some(flying) = self.flying.get_mut(index) {
            let (rocket, state) = split(&mut flying.script, flying.id, flying.extras);
            let tick = step::step(&rocket, state, battle.field, None, dt);
            step::report(&rocket, state, &tick, battle.field);
            flying.can_steer = can_steer(&rocket, state);

            let record = &mut self.flights[flying.flight];
            for glance in &tick.glances {
                record.points.push(glance.position);
                record.times.push(battle.time + glance.delay);
                record.pierced.extend(
                    glance.victim.is_some().then_some((glance.victim, battle.time + glance.delay)),
                );
                self.undelivered.extend(glance.damage);
            }
            let Some(detonation) = tick.detonation else {
                record.points.push(on_layer(
                    state.flight.position,
                    state.flight.space,
                    rocket.layer,
                ));
                record.times.push(battle.time + dt);
                index += 1;
                continue;
            };
            record.points.push(detonation.outcome.position);
            record.times.push(battle.time + detonation.delay);
            record.end = Some(flight_end(&rocket, state, &detonation, record.target, battle));

            let fired_by = FiredBy {
                carrier: Some(flying.flight),
                target: record.target,
                salvo: record.salvo,
            };
            let ended = self.flying.remove(index);
            if let Some(prefab) = &ended.cluster {
                for request in &detonation.released {
                    self.launch(
                        battle,
                        prefab,
                        request,
                        &LaunchSettings::of_carrier(&ended.script),
                        fired_by,
                    );
                }
            }
            self.undelivered.extend(detonation.damage);
        }
    }
}

fn flight_end(
    rocket: &RocketSettings,
    state: &RocketState,
    detonation: &Detonation,
    target: NodeHandle,
    battle: &BattleContext,
) -> FlightEnd {
    FlightEnd {
        time: battle.time + detonation.delay,
        outcome: detonation.outcome,
        lock: state.lock.target.node,
        was_target_alive: battle.field.actors.get(target).is_some_and(|it| it.is_alive()),
        // A shell never had fuel to run out of.
        was_out_of_fuel: rocket.steering.can_turn()
            && rocket.motor.phase(state.flight.age) == Phase::BurntOut,
        had_given_up: state.flight.gave_up,
    }
}

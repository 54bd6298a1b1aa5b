//! The tick of a scratch battle.

use super::{
    defenders::Defenders,
    rockets::{BattleContext, FiredBy, FlightRecord, FlyingNow, Ids, Rockets},
};
use crate::{survey::Survey, turret_model::TurretModel};
use fyrox::scene::graph::Graph;
use fyrox_homing::{
    internal::{
        scene::state::GuidanceLaws,
        scripts::turret::layout,
        sim::{
            battlefield::{
                actors::{
                    ActorInfo, NameHash, Relation, ShooterSide, TargetInfo, TargetKind,
                    DEFAULT_HIT_RADIUS,
                },
                Battlefield,
            },
            geometry::Vec3,
            motion::Motion,
            node_map::NodeHandle,
            tracking::{Clock, Sighting, Tracker},
            turret::step,
            weapon::{Shot, ShotKind, Weapon},
        },
    },
    Kinds, TurretStatus,
};

/// The length of a tick in a game that keeps up.
pub const TICK: f32 = 1.0 / 60.0;
/// Keeps the editor responsive whatever a designer types. A game has a cap of its own.
const MAX_ROCKETS: usize = 512;

/// A target that exists only in the preview. It is every turret's enemy, and cannot die.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Dummy {
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Dummy {
    pub const RADIUS: f32 = DEFAULT_HIT_RADIUS;
}

/// A dummy whose motion is measured by watching it, as that of a game's own character is.
#[derive(Default)]
struct Runner {
    tracker: Tracker,
    last_position: Vec3,
    position: Vec3,
    velocity: Vec3,
}

impl Runner {
    /// Returns the motion that is seen in this tick, and then moves on as a body would.
    fn follow(&mut self, clock: Clock) -> Motion {
        let seen = Sighting {
            latest: self.position,
            drawn: self.last_position,
            body_velocity: Some(self.velocity),
        };
        (self.last_position, self.position) =
            (self.position, self.position + self.velocity * clock.dt);
        self.tracker.follow(&seen, clock)
    }
}

/// A turret in a scratch battle.
pub struct BattleTurret {
    pub model: TurretModel,
    /// Makes the turret ignore every other enemy.
    pub only_target: Option<NodeHandle>,
    /// For each weapon, how many salvos it has started.
    pub salvos: Vec<u32>,
}

pub struct ScratchBattle {
    field: Battlefield,
    ids: Ids,
    /// Those that no rocket or flare has taken.
    first_ids: Ids,
    ticks: u32,
    pub turrets: Vec<BattleTurret>,
    rockets: Rockets,
    defenders: Defenders,
    dummy_id: NodeHandle,
    dummy: Option<(Dummy, ActorInfo)>,
    /// Set while the caller moves the dummy tick by tick.
    runner: Option<Runner>,
    /// The damage that the dummy has taken.
    pub dummy_damage: f32,
}

/// Plays `turrets` against the targets of their scene, and returns every flight in order of launch.
pub fn play(
    graph: &Graph,
    survey: &Survey,
    turrets: &[NodeHandle],
    seconds: f32,
) -> Vec<FlightRecord> {
    let mut battle = ScratchBattle::new(graph, survey);
    let mut turrets = turrets.to_vec();
    // The engine runs scripts in the order of their nodes' slots.
    turrets.sort_by_key(|node| node.index());
    for model in
        turrets.into_iter().filter_map(|node| TurretModel::read(graph, &survey.field, node))
    {
        battle.add_turret(model, None);
    }
    (0..(seconds / TICK).round() as u32).for_each(|_| battle.tick(graph));
    battle.rockets.flights
}

impl ScratchBattle {
    /// A battle with the scene's targets, and no turrets yet.
    pub fn new(graph: &Graph, survey: &Survey) -> Self {
        Self { defenders: Defenders::read(graph, &survey.field), ..Self::frozen(graph, survey) }
    }

    /// A battle in which nothing of the scene moves, dies or throws flares.
    pub fn frozen(graph: &Graph, survey: &Survey) -> Self {
        Self::on(survey.field.clone(), survey.laws.clone(), graph.capacity())
    }

    /// A frozen battle on any field, all of whose handles have an index under `first_free`.
    pub fn on(mut field: Battlefield, laws: GuidanceLaws, first_free: u32) -> Self {
        let mut ids = Ids(first_free);
        let dummy_id = ids.next();
        let mut rockets = Rockets::default();
        rockets.laws = laws;
        field.incoming.caps.on_nodes = MAX_ROCKETS;
        field.incoming.caps.batched = MAX_ROCKETS;
        Self {
            field,
            ids,
            first_ids: ids,
            ticks: 0,
            turrets: Vec::new(),
            rockets,
            defenders: Defenders::default(),
            dummy_id,
            dummy: None,
            runner: None,
            dummy_damage: 0.0,
        }
    }

    /// Takes away the turrets and the rockets, so that a frozen battle can be used again.
    pub fn reset(&mut self) {
        self.turrets.clear();
        self.rockets.clear();
        self.field.incoming.clear();
        (self.ids, self.ticks) = (self.first_ids, 0);
        (self.runner, self.dummy_damage) = (None, 0.0);
    }

    pub fn remove_enemies_of(&mut self, side: ShooterSide) {
        let enemies = self.field.actors.all().filter(|it| it.relation(side) == Relation::Enemy);
        for enemy in enemies.map(|it| it.node).collect::<Vec<_>>() {
            self.field.remove_actor(enemy);
        }
    }

    pub fn add_turret(&mut self, model: TurretModel, only_target: Option<NodeHandle>) {
        let salvos = vec![0; model.weapons.len()];
        self.turrets.push(BattleTurret { model, only_target, salvos });
    }

    /// Adds a turret that shoots at the dummy alone. Returns the dummy's identity.
    pub fn add_turret_and_dummy(&mut self, model: TurretModel, dummy: Dummy) -> NodeHandle {
        // No script can be on this team.
        let target = TargetInfo {
            team: Some(u32::MAX),
            kind: kind_taken_by(&model.turret.kinds),
            ..TargetInfo::TAGGED
        };
        let flat = Dummy { velocity: model.space.flatten(dummy.velocity), ..dummy };
        self.dummy = Some((flat, ActorInfo { target: Some(target), ..ActorInfo::default() }));
        self.add_turret(model, Some(self.dummy_id));
        self.dummy_id
    }

    /// Makes the dummy a target of this kind, whatever its turrets attack.
    pub fn set_dummy_kind(&mut self, kind: TargetKind) {
        if let Some(target) = self.dummy.as_mut().and_then(|(_, info)| info.target.as_mut()) {
            target.kind = kind;
        }
    }

    /// Makes the dummy run at a velocity in the next tick, from wherever it has got to.
    pub fn run_dummy(&mut self, velocity: Vec3) {
        let position = self.dummy_position();
        self.runner
            .get_or_insert(Runner { last_position: position, position, ..Runner::default() })
            .velocity = velocity;
    }

    pub fn dummy_position(&self) -> Vec3 {
        let start = self.dummy.map(|(it, _)| it.position).unwrap_or_default();
        self.runner.as_ref().map_or(start, |it| it.position)
    }

    /// Where an actor's aim point is in this tick.
    pub fn position_of(&self, actor: NodeHandle) -> Option<Vec3> {
        self.field.actors.get(actor).map(|it| it.motion.position)
    }

    pub fn rockets_flying(&self) -> impl Iterator<Item = FlyingNow> + '_ {
        self.rockets.flying_now()
    }

    /// Runs one tick of a frozen battle.
    pub fn tick_frozen(&mut self) {
        self.begin_tick(TICK);
        for index in 0..self.turrets.len() {
            self.step_turret(index, TICK, |shots| shots);
        }
        self.step_rockets(TICK);
        self.ticks += 1;
    }

    pub fn flights(&self) -> &[FlightRecord] {
        &self.rockets.flights
    }

    pub fn time(&self) -> f32 {
        self.ticks as f32 * TICK
    }

    /// Runs one tick, in the order of a game's.
    pub fn tick(&mut self, graph: &Graph) {
        self.defenders.walk(graph, &mut self.field, TICK);
        self.begin_tick(TICK);
        for index in 0..self.turrets.len() {
            self.step_turret(index, TICK, |shots| shots);
        }
        self.defenders.step(graph, &self.field, &mut self.ids, TICK);
        self.step_rockets(TICK);
        self.ticks += 1;
    }

    pub fn begin_tick(&mut self, dt: f32) {
        let time = self.time();
        let clock = &mut self.field.clock;
        (clock.tick, clock.last_dt, clock.dt) = (clock.tick + 1, clock.dt, dt);
        self.defenders.place(&mut self.field, time, dt);
        if let Some((dummy, info)) = self.dummy {
            let motion = match &mut self.runner {
                Some(runner) => Some(runner.follow(self.field.clock)),
                None if self.ticks == 0 || dummy.velocity != Vec3::zeros() => {
                    Some(Motion::steady(dummy.position, dummy.velocity).after(time))
                }
                None => None,
            };
            if let Some(motion) = motion {
                self.field.place_ball(self.dummy_id, info, None, motion);
            }
        }
        self.field.begin_tick();
    }

    /// `select` may drop some of each weapon's shots. Returns the turret's status.
    pub fn step_turret(
        &mut self,
        index: usize,
        dt: f32,
        select: impl Fn(Vec<Shot>) -> Vec<Shot>,
    ) -> TurretStatus {
        let time = self.time();
        let BattleTurret { model, only_target, salvos } = &mut self.turrets[index];
        let Some((mut turret, state)) = layout::split(&mut model.turret, &model.mount.after(time))
        else {
            return TurretStatus::OutOfArc;
        };
        turret.only_target = *only_target;

        let armed =
            model.weapons.iter().filter(|it| it.can_fire()).map(|it| it.weapon() as &dyn Weapon);
        let tick = step::step(&turret, state, armed, &self.field, None, dt);

        let mut has_fired = false;
        let armed = model.weapons.iter_mut().zip(salvos).filter(|(it, _)| it.can_fire());
        for (index, (model, salvos)) in armed.enumerate() {
            let weapon = model.weapon_mut();
            let order = step::fire_order(&turret, state, &tick, (index, weapon), &self.field, dt);
            let shots = select(weapon.step(&order, &self.field, dt));
            for shot in &shots {
                *salvos += u32::from(shot.starts_salvo);
                let salvo = salvos.saturating_sub(1);
                let context =
                    &mut BattleContext { field: &mut self.field, ids: &mut self.ids, time };
                match (&shot.kind, weapon.ammunition(&order)) {
                    (ShotKind::Launch(request), Some((prefab, settings))) => {
                        let fired_by =
                            FiredBy { carrier: None, target: request.target.node(), salvo };
                        self.rockets.launch(context, prefab, request, &settings, fired_by);
                    }
                    (ShotKind::Strike(strike), _) => {
                        self.rockets.strike(context, shot.muzzle.position, strike, salvo)
                    }
                    (ShotKind::Launch(_), None) => continue,
                }
                has_fired = true;
            }
        }
        step::finish(&turret, state, &tick, has_fired, &mut self.field, dt);
        state.status
    }

    pub fn step_rockets(&mut self, dt: f32) {
        let time = self.time();
        let context = &mut BattleContext { field: &mut self.field, ids: &mut self.ids, time };
        self.rockets.step(context, dt);
        for damage in self.rockets.undelivered.drain(..) {
            self.dummy_damage += if damage.victim == self.dummy_id { damage.amount } else { 0.0 };
            self.defenders.take_damage(&mut self.field, &damage);
        }
    }

    /// Runs a tick in which only the rockets act.
    pub fn tick_rockets(&mut self) {
        self.begin_tick(TICK);
        self.step_rockets(TICK);
        self.ticks += 1;
    }
}

/// A kind of target that a turret attacks.
fn kind_taken_by(kinds: &Kinds) -> TargetKind {
    if *kinds.ground || *kinds.air {
        TargetKind::Unstated
    } else if *kinds.rockets {
        TargetKind::Rocket
    } else {
        TargetKind::Custom(NameHash::of(
            kinds.custom_names.split(',').next().unwrap_or_default().trim(),
        ))
    }
}

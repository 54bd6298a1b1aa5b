//! The tick of a scratch battle.

use super::{
    defenders::Defenders,
    range::{FiringWeapon, ScratchHost},
    record::{FlightRecord, RocketSample},
};
use crate::{
    auras::Auras,
    survey::Survey,
    turret_model::{TurretModel, WeaponModel},
};
use fyrox::scene::graph::Graph;
use fyrox_homing::{
    internal::{
        layout, step_turret, Action, ActorInfo, Battlefield, Clock, Motion, NameHash, NodeHandle,
        SideSpec, Sighting, TargetInfo, TargetKind, Tracker, Vec3, DEFAULT_HIT_RADIUS,
    },
    Armour, Kinds, Modifier, Relation, TurretStatus,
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

    position: Vec3,
    velocity: Vec3,
}

impl Runner {
    /// Returns the motion that is seen in this tick, and then moves on as a body would.
    fn follow(&mut self, clock: Clock) -> Motion {
        let seen = Sighting {
            position: self.position,
            body_velocity: Some(self.velocity),
            size: 2.0 * Dummy::RADIUS,
            ..Sighting::default()
        };
        self.position += self.velocity * clock.dt;
        self.tracker.follow(&seen, clock)
    }
}

/// A turret in a scratch battle.
pub struct BattleTurret {
    pub model: TurretModel,
    /// Makes the turret ignore every other enemy.
    pub only_target: Option<NodeHandle>,
}

pub struct ScratchBattle {
    range: ScratchHost,
    actions: Vec<Action>,
    ticks: u32,
    pub turrets: Vec<BattleTurret>,

    defenders: Defenders,
    auras: Auras,
    dummy_id: NodeHandle,
    dummy: Option<(Dummy, ActorInfo)>,
    /// Set while the caller moves the dummy tick by tick.
    runner: Option<Runner>,
    /// The damage that the dummy has taken.
    pub dummy_damage: f32,
    /// For the next dummy that is added.
    pub dummy_armour: Option<Armour>,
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
    // A game that starts from a scene steps its turrets in the order of their nodes' slots.
    turrets.sort_by_key(|node| node.index());
    for model in
        turrets.into_iter().filter_map(|node| TurretModel::read(graph, &survey.battlefield, node))
    {
        battle.add_turret(model.with_seeds_of(graph), None);
    }
    for _ in 0..(seconds / TICK).round() as u32 {
        battle.tick(graph);
    }
    battle.range.flights
}

impl ScratchBattle {
    /// A battle with the scene's targets, and no turrets yet.
    pub fn new(graph: &Graph, survey: &Survey) -> Self {
        Self {
            defenders: Defenders::read(graph, &survey.battlefield),
            auras: Auras::read(graph, &survey.battlefield),
            ..Self::frozen(graph, survey)
        }
    }

    /// A battle in which nothing of the scene moves, dies or throws flares.
    pub fn frozen(graph: &Graph, survey: &Survey) -> Self {
        Self::on(survey.battlefield.clone(), graph.capacity())
    }

    /// A frozen battle on any battlefield, all of whose handles have an index under `first_free`.
    pub fn on(battlefield: Battlefield, first_free: u32) -> Self {
        let mut range = ScratchHost::default();
        range.battlefield = battlefield;
        range.battlefield.incoming.caps.on_nodes = MAX_ROCKETS;
        range.battlefield.incoming.caps.batched = MAX_ROCKETS;
        range.last_index = first_free;
        Self {
            dummy_id: range.new_handle(),
            range,
            actions: Vec::new(),
            ticks: 0,
            turrets: Vec::new(),
            defenders: Defenders::default(),
            auras: Auras::default(),
            dummy: None,
            runner: None,
            dummy_damage: 0.0,
            dummy_armour: None,
        }
    }

    /// Takes away the turrets and the rockets, so that a frozen battle can be used again.
    pub fn reset(&mut self) {
        self.turrets.clear();
        self.range.clear();
        self.range.last_index = self.dummy_id.index();
        self.ticks = 0;
        self.runner = None;
        self.dummy_damage = 0.0;
    }

    /// How many salvos a weapon has started.
    pub fn salvos_of(&self, weapon: &WeaponModel) -> u32 {
        self.range.salvos_of(weapon.place.node, weapon.place.slot)
    }

    pub fn remove_enemies_of(&mut self, side: SideSpec) {
        let enemies = self
            .range
            .battlefield
            .actors
            .all()
            .filter(|actor| actor.relation(side) == Relation::Enemy);
        for enemy in enemies.map(|enemy| enemy.node).collect::<Vec<_>>() {
            self.range.battlefield.remove_actor(enemy);
        }
    }

    pub fn add_turret(&mut self, mut model: TurretModel, only_target: Option<NodeHandle>) {
        // A disabled weapon counts as unarmed from here on.
        model.weapons.iter_mut().for_each(WeaponModel::prepare);
        self.turrets.push(BattleTurret { model, only_target });
    }

    /// Adds a turret that shoots at the dummy alone. Returns the dummy's identity.
    pub fn add_turret_and_dummy(&mut self, model: TurretModel, dummy: Dummy) -> NodeHandle {
        // The dummy is on a team that no script can choose, so that it is every turret's enemy.
        let target = TargetInfo {
            team: Some(u32::MAX),
            kind: kind_taken_by(&model.turret.kinds),
            ..TargetInfo::TAGGED
        };
        let flat = Dummy { velocity: model.space.flatten(dummy.velocity), ..dummy };
        let armour = self.dummy_armour.as_ref().map(|armour| Box::new(armour.into()));
        self.dummy =
            Some((flat, ActorInfo { target: Some(target), armour, ..ActorInfo::default() }));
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
        self.runner.get_or_insert(Runner { position, ..Runner::default() }).velocity = velocity;
    }

    pub fn dummy_position(&self) -> Vec3 {
        let start = self.dummy.as_ref().map(|(dummy, _)| dummy.position).unwrap_or_default();
        self.runner.as_ref().map_or(start, |runner| runner.position)
    }

    /// Where an actor's aim point is in this tick.
    pub fn position_of(&self, actor: NodeHandle) -> Option<Vec3> {
        self.range.battlefield.actors.get(actor).map(|actor| actor.motion.position)
    }

    pub fn rockets_flying(&self) -> impl Iterator<Item = RocketSample> + '_ {
        self.range.flying_now()
    }

    pub fn flights(&self) -> &[FlightRecord] {
        &self.range.flights
    }

    pub fn time(&self) -> f32 {
        self.ticks as f32 * TICK
    }

    /// Runs one tick, in the order of a game's.
    pub fn tick(&mut self, graph: &Graph) {
        self.defenders.walk(graph, &mut self.range.battlefield, TICK);
        self.begin_step(TICK);
        self.auras.step(graph, &mut self.range.battlefield, &mut self.actions);
        self.range.carry_out_unrecorded(&mut self.actions);
        for BattleTurret { model, .. } in &mut self.turrets {
            model.take_modifiers(graph, &self.range.battlefield);
        }
        self.step_turrets();
        for BattleTurret { model, .. } in &mut self.turrets {
            Modifier::expire(&mut model.turret.modifiers, TICK);
        }
        self.defenders.step(graph, &mut self.range, TICK);
        self.end_step();
    }

    /// Runs one tick of a frozen battle.
    pub fn tick_frozen(&mut self) {
        self.begin_step(TICK);
        self.step_turrets();
        self.end_step();
    }

    /// Runs a tick in which only the rockets act.
    pub fn tick_rockets(&mut self) {
        self.begin_step(TICK);
        self.end_step();
    }

    /// Lets only the first turret act, for a step of any length, and fire at most one rocket. Returns its status.
    pub fn aim_for(&mut self, seconds: f32) -> TurretStatus {
        self.begin_step(seconds);
        self.range.fires_one_rocket = true;
        self.step_turrets();
        self.range.fires_one_rocket = false;
        self.turrets[0].model.turret.status()
    }

    fn begin_step(&mut self, dt: f32) {
        let time = self.time();
        self.range.time = time;
        self.range.battlefield.clock.advance(dt);
        self.range.place_rockets();
        let battlefield = &mut self.range.battlefield;
        self.defenders.place(battlefield, time, dt);
        if let Some((dummy, info)) = &self.dummy {
            let motion = match &mut self.runner {
                Some(runner) => Some(runner.follow(battlefield.clock)),
                None if self.ticks == 0 || dummy.velocity != Vec3::zeros() => {
                    Some(Motion::steady(dummy.position, dummy.velocity).after(time))
                }
                None => None,
            };
            if let Some(motion) = motion {
                battlefield.place_ball(self.dummy_id, info.clone(), None, motion);
            }
        }
        battlefield.begin_step();
        self.range.aftermath.step(battlefield, &mut self.actions);
        self.range.carry_out_unrecorded(&mut self.actions);
    }

    fn step_turrets(&mut self) {
        for BattleTurret { model, only_target } in &mut self.turrets {
            let Some((mut turret, state)) =
                layout::split(&mut model.turret, &model.mount.after(self.range.time))
            else {
                continue;
            };
            turret.only_target = *only_target;
            let pivot = turret.pose(state.angles).pivot();
            let before_firing = |range: &mut ScratchHost, weapon: &mut WeaponModel, target| {
                range.firing = FiringWeapon {
                    weapon: weapon.place.node,
                    slot: weapon.place.slot,
                    pivot,
                    target,
                };
            };
            step_turret(
                &turret,
                state,
                &mut model.weapons,
                &mut self.range,
                &mut self.actions,
                before_firing,
            );
            model.weapons.iter_mut().for_each(WeaponModel::prepare);
        }
    }

    fn end_step(&mut self) {
        self.range.step_rockets(&mut self.actions);
        for blow in std::mem::take(&mut self.range.damage) {
            if blow.victim == self.dummy_id {
                self.dummy_damage += blow.amount;
            } else if !self.range.hurt_rocket(&blow, &mut self.actions) {
                self.defenders.take_damage(&mut self.range.battlefield, &blow);
            }
        }
        self.defenders.regenerate(&mut self.range.battlefield, TICK);
        self.range.battlefield.end_step(TICK);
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

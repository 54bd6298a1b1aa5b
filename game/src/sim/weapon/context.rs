//! What a weapon can see and do in its tick.

use super::station::{FireOrder, Station};
use crate::{
    api::{
        events::{BeamStrike, EventKind},
        launch::RocketLaunch,
        messages::Damage,
    },
    settings::axes::Axis,
    sim::{
        action::{Action, BattleView, BeamLook, BeamSource, LaunchOrder},
        battlefield::{
            actor::Relation, colliders::Collider, incoming::ExpectedDamage, Battlefield,
        },
        geometry::{facing, is_finite, on_layer, unit, Pose, Vec3},
        hit::{
            attack::Attack,
            blast::{explode, Blast},
            line::{LineHit, Victim},
            query::{FoundTarget, TargetQuery},
        },
        launcher::formation::scatter,
        modifiers::ModifierStack,
        node_map::NodeHandle,
        prefab_field::PrefabField,
        random::derive_seed,
        rig::Muzzle,
    },
};
use fyrox::resource::model::ModelResource;

/// Given to [`Weapon::tick`](crate::Weapon::tick).
///
/// It knows no scene, so the same code runs in the game and in the editor's tools. An [`Attack`]
/// that is passed to it gets the weapon's shooter, team and modifiers, and any StatusEffect, Critical or
/// Falloff on the weapon's node. It comes from the weapon's muzzle.
pub struct WeaponContext<'a> {
    /// The length of this tick in game seconds.
    pub dt: f32,
    pub(crate) host: &'a dyn BattleView,
    pub(crate) station: &'a Station,
    pub(crate) order: &'a FireOrder<'a>,
    pub(crate) actions: &'a mut Vec<Action>,
}

impl WeaponContext<'_> {
    /// How many shots the turret wants now. 0 while it is not lined up, has no clear line, or has
    /// enough on the way already, and always with no turret.
    pub fn shots_wanted(&self) -> u32 {
        self.order.turret.map_or(0, |turret| turret.shots_wanted)
    }

    /// Whether a status has stunned it. A turret then wants no shots, and a trigger should fire none.
    pub fn is_stunned(&self) -> bool {
        self.station.is_stunned
    }

    /// Whether its turret is fighting with several weapons, which it aims in turn. A weapon that has
    /// warmed up should stay warm meanwhile.
    pub fn takes_turns(&self) -> bool {
        self.order.turret.is_some_and(|turret| turret.takes_turns)
    }

    /// The modifiers that reach it.
    pub fn modifiers(&self) -> &ModifierStack {
        &self.station.modifiers
    }

    /// What the turret is aiming at, if anything.
    pub fn target(&self) -> Option<NodeHandle> {
        self.order.turret.map(|turret| turret.state.target.node).filter(|node| node.is_some())
    }

    /// The weapon's node.
    pub fn node(&self) -> NodeHandle {
        self.station.node
    }

    /// The turret or vehicle that it fires for.
    pub fn shooter(&self) -> NodeHandle {
        self.station.shooter
    }

    /// The turret's team, or with no turret the weapon's own.
    pub fn team(&self) -> u32 {
        self.order.side.team
    }

    /// One number for this weapon, which is the same each time that the battle is played. Seed your own dice
    /// with it and a count of shots.
    pub fn seed(&self) -> u64 {
        self.station.seed
    }

    /// A direction at random within some degrees of `heading`: in a cone in 3D, and in a fan in 2D. `serial`
    /// chooses the roll, so count it up for each pellet and save it.
    pub fn scatter(&self, heading: Vec3, degrees: f32, serial: u64) -> Vec3 {
        scatter(heading, degrees, derive_seed(self.seed(), serial), self.order.space)
    }

    /// The muzzle that fires next. None if that has no direction, as with a scale of 0.
    pub fn muzzle(&self) -> Option<Muzzle> {
        self.order.place(self.station.next_muzzle()?)
    }

    /// The targets that a query finds, nearest first. Unless the query says otherwise, these are the
    /// weapon's enemies, of the kinds that its turret takes.
    pub fn targets(&self, query: &TargetQuery) -> Vec<FoundTarget> {
        let mut query = *query;
        query.relation.get_or_insert((self.order.side, Relation::Enemy));
        query.kinds = query.kinds.or(self.order.turret.map(|turret| turret.kinds));
        query.run(self.battlefield(), self.order.space)
    }

    /// The first thing that stops an attack on its way from one point to another.
    pub fn cast_line(&self, from: Vec3, to: Vec3, attack: &Attack) -> Option<LineHit> {
        self.own(attack).cast_line(self.battlefield(), from, to, |_| true)
    }

    /// As [`cast_line`](Self::cast_line), through some victims that the attack has struck already.
    pub fn cast_past(
        &self,
        from: Vec3,
        to: Vec3,
        attack: &Attack,
        passed: &[NodeHandle],
    ) -> Option<LineHit> {
        let counts = |collider: &Collider| !passed.contains(&collider.owner);
        self.own(attack).cast_line(self.battlefield(), from, to, counts)
    }

    /// Whether an attack from a point could hurt or affect a target, or a shield in front of it.
    pub fn can_affect(&self, target: NodeHandle, from: Vec3, attack: &Attack) -> bool {
        let battlefield = self.battlefield();
        let forecast = |target| self.own(attack).forecast(battlefield, target, from, false);
        battlefield
            .actors
            .get(target)
            .is_some_and(|target| !target.target().is_invulnerable && !forecast(target).is_futile)
    }

    /// The first thing that stops an attack along the muzzle, or along a barrel that pokes through it.
    pub fn cast_from_muzzle(&self, length: f32, attack: &Attack) -> Option<LineHit> {
        self.cast_along(self.muzzle()?.heading, length, attack)
    }

    /// As [`cast_from_muzzle`](Self::cast_from_muzzle), in a direction of your own, such as a pellet's.
    pub fn cast_along(&self, heading: Vec3, length: f32, attack: &Attack) -> Option<LineHit> {
        let position = self.muzzle()?.position;
        let heading = unit(self.order.space.flatten(heading))?;
        let FireOrder { space, pivot, .. } = *self.order;
        let attack = self.own(attack);
        let is_pierced = |collider: &Collider| !collider.contains(space, pivot);
        let breech = on_layer(pivot, space, position.z);
        attack.cast_line(self.battlefield(), breech, position, is_pierced).or_else(|| {
            attack.cast_line(self.battlefield(), position, position + heading * length, |_| true)
        })
    }

    /// Hurts a victim, through hit boxes, shields, armour and Health. None if nothing is hurt.
    pub fn deal_damage(&mut self, victim: impl Into<Victim>, attack: &Attack) -> Option<Damage> {
        let attack = self.own(attack);
        let site = attack.site_on(self.battlefield(), victim.into())?;
        attack.strike(self.host.battlefield(), &site, self.actions)
    }

    /// As [`explode`](Self::explode), on the surface that a line has struck, which takes the full damage.
    pub fn explode_on(&mut self, hit: LineHit, radius: f32, attack: &Attack) {
        let LineHit { point, normal, direction, collider, .. } = hit;
        let struck = Some((collider, self.order.space.flatten(point)));
        let blast = Blast { point, normal, direction, radius, struck, spared: &[] };
        explode(self.host.battlefield(), &self.own(attack), &blast, self.actions);
    }

    /// Hurts and pushes everything within a radius, less with distance, as a rocket's blast does.
    pub fn explode(&mut self, position: Vec3, radius: f32, attack: &Attack) {
        let blast = Blast::in_the_open(position, radius);
        explode(self.host.battlefield(), &self.own(attack), &blast, self.actions);
    }

    /// Pushes the dynamic body that carries the weapon, if one does, as recoil.
    pub fn kick(&mut self, impulse: Vec3) {
        if is_finite(impulse) && impulse != Vec3::zeros() {
            self.actions.push(Action::Push { body: self.node(), impulse });
        }
    }

    /// Counts a shot of your own that will land in some seconds, so that no turret fires more than
    /// is needed meanwhile. Rockets, and damage that has been dealt, are counted without this.
    pub fn expect_damage(&mut self, target: NodeHandle, attack: &Attack, seconds: f32) {
        let battlefield = self.battlefield();
        let Some(victim) = battlefield.actors.get(target) else {
            return;
        };
        let damage =
            self.own(attack).forecast(battlefield, victim, self.order.pivot, false).sure_damage;
        if (damage + seconds).is_finite() {
            let team = self.team();

            let expected = ExpectedDamage { target, team, damage, time_to_impact: seconds };
            self.actions.push(Action::Promise(expected));
        }
    }

    /// Launches a rocket prefab as the weapon's own shot, unless the scene is at its cap on rockets.
    pub fn launch(&mut self, prefab: &ModelResource, launch: &RocketLaunch) {
        let (mut loadout, mut request) = launch.to_request();
        loadout.enemy_tag = Some(self.order.side.enemy_tag);
        loadout.kinds = self.order.turret.map(|turret| turret.kinds);
        let own = std::mem::replace(&mut loadout.modifiers, self.modifiers().for_shot());
        loadout.modifiers.merge(&own);
        request.team.get_or_insert(self.team());
        request.origin.launcher = self.node();
        request.origin.turret = self.order.turret.map(|turret| turret.node).unwrap_or_default();
        request.origin.shooter = self.shooter();
        request.departure.space = Some(self.order.space);
        let order = LaunchOrder { prefab: prefab.clone(), loadout, request };
        self.actions.push(Action::Launch(Box::new(order)));
    }

    /// Plays an effect prefab, if there is one, with its +Y along `normal`. `field` names the prefab
    /// in the log if it cannot be loaded.
    pub fn play_effect(
        &mut self,
        field: &'static str,
        prefab: &Option<ModelResource>,
        position: Vec3,
        normal: Vec3,
    ) {
        self.play(field, prefab, Pose::on_surface(position, normal, self.order.space));
    }

    /// Plays an effect prefab, if there is one, on a muzzle, with its +Z along the barrel, or in 2D its +X.
    pub fn play_flash(
        &mut self,
        field: &'static str,
        prefab: &Option<ModelResource>,
        muzzle: Muzzle,
    ) {
        let space = self.order.space;
        let rotation = facing(Axis::Auto.vector(space), muzzle.heading, space);
        self.play(field, prefab, Pose { position: muzzle.position, rotation });
    }

    /// Draws a beam from the muzzle, and tells the game of it with [`EventKind::Beam`]. `delay` is in
    /// seconds into the tick.
    pub fn show_beam(&mut self, strike: BeamStrike, look: BeamLook, delay: f32) {
        self.show(Some(strike), false, look, delay);
    }

    /// Adds a line to the beam that was shown last, from where that went on: through an enemy, off a wall,
    /// or along a chain.
    pub fn show_beam_onward(&mut self, strike: BeamStrike, look: BeamLook, delay: f32) {
        self.show(Some(strike), true, look, delay);
    }

    /// Draws a glow on the muzzle.
    pub fn show_glow(&mut self, look: BeamLook) {
        self.show(None, false, look, 0.0);
    }

    /// Plays or stops a looping Sound node. Call it on every tick: the sound also stops when the weapon
    /// does, and a pause holds it.
    pub fn play_loop(&mut self, sound: NodeHandle, is_playing: bool) {
        if sound.is_some() {
            self.actions.push(Action::Loop { sound, is_playing });
        }
    }

    pub(crate) fn battlefield(&self) -> &Battlefield {
        self.host.battlefield()
    }

    pub(crate) fn emit(&mut self, delay: f32, kind: EventKind) {
        self.actions.push(Action::Event { delay, kind });
    }

    fn own(&self, attack: &Attack) -> Attack {
        let mut attack = attack.clone();
        self.station.equip(&mut attack);
        let unseeded = || derive_seed(self.battlefield().clock.tick, self.actions.len() as u64);
        if attack.extras.is_some() {
            attack.seed = Some(derive_seed(self.seed(), attack.seed.unwrap_or_else(unseeded)));
        }
        attack.filter.own_node = self.node();
        attack.filter.shooter = self.shooter();
        attack.filter.side = self.order.side;
        attack.filter.target = self.target().unwrap_or_default();
        attack.filter.meets_rockets = self.order.turret.is_none_or(|turret| turret.kinds.rockets);
        attack.launcher = self.node();
        attack.space = Some(self.order.space);
        attack.origin = attack.origin.or_else(|| Some(self.muzzle()?.position));
        attack
    }

    fn play(&mut self, label: &'static str, prefab: &Option<ModelResource>, pose: Pose) {
        if let Some(prefab) = prefab.clone() {
            let field =
                PrefabField { script: self.station.name, holder: self.node().into(), label };
            self.actions.push(Action::Effect { prefab, pose, field });
        }
    }

    fn show(&mut self, strike: Option<BeamStrike>, is_onward: bool, look: BeamLook, delay: f32) {
        let Station { node: weapon, slot, .. } = *self.station;
        let muzzle = self.station.next_muzzle().map_or(weapon, |muzzle| muzzle.node);
        let source = BeamSource { weapon, slot, muzzle, is_onward, space: self.order.space };
        self.actions.push(Action::Beam { source, look, strike, delay });
    }
}

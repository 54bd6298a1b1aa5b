//! A game's own attacks and questions, by the rules that the library's weapons follow.

use super::{messages::Damage, rockets::whole_shooter};
use crate::{
    host::{
        scene_host::SceneHost,
        upkeep::{read_running_battle, with_host},
    },
    scene::{physics::physics_space, pose::ancestors, slowing::speed_of},
    sim::{
        action::BattleView,
        geometry::is_finite,
        hit::{
            attack::Attack,
            blast::{self, Blast},
            line::{LineHit, Victim},
            query::{FoundTarget, TargetQuery},
        },
        node_map::NodeHandle,
        random::derive_seed,
    },
};
use fyrox::{
    core::algebra::Vector3,
    scene::{graph::Graph, Scene},
};

/// The targets that a query finds, nearest first.
///
/// ```no_run
/// # use fyrox::script::ScriptContext;
/// # use fyrox_homing::prelude::*;
/// # fn count(ctx: &mut ScriptContext) {
/// let here = ctx.scene.graph[ctx.handle].global_position();
/// let enemies = targets(ctx.scene, &TargetQuery::within(here, 10.0).enemies_of(0));
/// # }
/// ```
pub fn targets(scene: &mut Scene, query: &TargetQuery) -> Vec<FoundTarget> {
    with_host(&mut scene.graph, |host| {
        host.look();
        query.run(host.battlefield(), Attack::new(0.0).space_in(host.battlefield()))
    })
}

/// The first thing that stops an attack on its way from one point to another. Like a rocket, it passes
/// through sensors, its own shooter, and a shield from the inside.
pub fn cast_line(
    scene: &mut Scene,
    from: Vector3<f32>,
    to: Vector3<f32>,
    attack: &Attack,
) -> Option<LineHit> {
    with_attack(scene, attack, |host, attack| {
        host.look_at_scenery();
        attack.cast_line(host.battlefield(), from, to, |_| true)
    })
}

/// Hurts a victim now, through hit boxes, shields, armour and Health, with the same events, messages and kill
/// credit as a rocket's hit. None if nothing is hurt.
///
/// ```no_run
/// # use fyrox::{core::algebra::Vector3, script::ScriptContext};
/// # use fyrox_homing::prelude::*;
/// # fn shoot(ctx: &mut ScriptContext, eye: Vector3<f32>, ahead: Vector3<f32>) {
/// let bullet = Attack::new(20.0).shooter(ctx.handle);
/// if let Some(hit) = cast_line(ctx.scene, eye, eye + ahead * 100.0, &bullet) {
///     deal_damage(ctx.scene, hit, &bullet);
/// }
/// # }
/// ```
pub fn deal_damage(
    scene: &mut Scene,
    victim: impl Into<Victim>,
    attack: &Attack,
) -> Option<Damage> {
    with_attack(scene, attack, |host, attack| {
        let site = attack.site_on(host.battlefield(), victim.into())?;
        let damage =
            host.acting(|host, actions| attack.strike(host.battlefield(), &site, actions))?;
        host.take_damage();
        Some(damage)
    })
}

/// Hurts and pushes everything within a radius now, less with distance, as a rocket's blast does. Returns
/// the damage, nearest victim first.
pub fn explode(
    scene: &mut Scene,
    position: Vector3<f32>,
    radius: f32,
    attack: &Attack,
) -> Vec<Damage> {
    if !is_finite(position) || !radius.is_finite() {
        return Vec::new();
    }
    with_attack(scene, attack, |host, attack| {
        host.look_at_scenery();
        let earlier = host.battle.progress.damage.len();
        host.acting(|host, actions| {
            blast::explode(
                host.battlefield(),
                attack,
                &Blast::in_the_open(position, radius),
                actions,
            )
        });
        let damage = host.battle.progress.damage[earlier..].to_vec();
        host.take_damage();
        damage
    })
}

/// The share of its speed that a node has: 1 as a rule, less while it is slowed, and 0 while it is
/// stunned. A game's own mover multiplies its speed by this.
///
/// ```no_run
/// # use fyrox::script::ScriptContext;
/// # fn stride(ctx: &mut ScriptContext) -> f32 {
/// 4.0 * fyrox_homing::speed_factor(&ctx.scene.graph, ctx.handle) * ctx.dt
/// # }
/// ```
pub fn speed_factor(graph: &Graph, node: NodeHandle) -> f32 {
    read_running_battle(graph, |battle| speed_of(graph, &battle.battlefield, node)).unwrap_or(1.0)
}

/// Gives an attack the team and the space of its shooter.
fn with_attack<R>(
    scene: &mut Scene,
    attack: &Attack,
    act: impl FnOnce(&mut SceneHost, &Attack) -> R,
) -> R {
    with_host(&mut scene.graph, |host| {
        host.look();
        let mut attack = attack.clone().delay(0.0);
        if attack.extras.is_some() && attack.seed.is_none() {
            let memory = &mut host.battle.memory;
            memory.seeded_attacks += 1;
            attack.seed = Some(derive_seed(memory.seed.unwrap_or_default(), memory.seeded_attacks));
        }
        let family = || ancestors(host.graph, attack.filter.shooter);
        let team =
            family().find_map(|(node, _)| host.battlefield().actors.target(node)?.target().team);
        attack.space = family().find_map(|(_, node)| physics_space(node));
        if let (Some(team), Attack::NO_TEAM) = (team, attack.filter.side.team) {
            attack.filter.side.team = team;
        }
        attack.filter.shooter = whole_shooter(host.graph, attack.filter.shooter);
        act(host, &attack)
    })
}

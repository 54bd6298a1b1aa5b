//! The lines of one pulse: from the muzzle, through enemies, off walls and along a chain.

use crate::sim::{
    battlefield::actor::Relation,
    hit::{attack::Attack, line::LineHit, query::TargetQuery},
    rig::Muzzle,
    weapon::context::WeaponContext,
};

/// A bounce starts this share of the beam's length off the wall.
const STAND_OFF: f32 = 1e-4;

/// How far a beam may go on.
pub struct Reach {
    pub length: f32,
    pub pierces: u32,
    pub bounces: u32,
    pub jumps: u32,
    pub jump_range: f32,
    pub jump_share: f32,
}

pub struct Leg {
    pub start: Muzzle,
    pub length: f32,
    pub hit: Option<LineHit>,
    /// Of the beam's damage.
    pub share: f32,
}

/// The first leg is from the muzzle. No enemy is struck twice.
pub fn trace(
    context: &WeaponContext,
    muzzle: Muzzle,
    attack: &Attack,
    mut reach: Reach,
) -> Vec<Leg> {
    let hit = context.cast_from_muzzle(reach.length, attack);
    let mut legs = vec![Leg { start: muzzle, length: reach.length, hit, share: 1.0 }];
    let mut struck = Vec::new();
    let mut last_enemy = None;
    while let Some(&Leg { start, length, hit: Some(hit), .. }) = legs.last() {
        let length = length - (hit.point - start.position).norm();
        let is_enemy = hit.relation == Relation::Enemy;
        if is_enemy {
            struck.push(hit.victim);
            last_enemy = Some(hit.point);
        }
        let start = if is_enemy && reach.pierces > 0 {
            reach.pierces -= 1;
            Muzzle::at(hit.point, hit.direction)
        } else if hit.victim.is_none() && reach.bounces > 0 {
            reach.bounces -= 1;
            let heading = hit.direction - hit.normal * (2.0 * hit.direction.dot(&hit.normal));
            Muzzle::at(hit.point + hit.normal * (STAND_OFF * reach.length), heading)
        } else {
            break;
        };
        let end = start.position + start.heading * length.max(0.0);
        let hit = context.cast_past(start.position, end, attack, &struck);
        legs.push(Leg { start, length, hit, share: 1.0 });
    }

    let mut share = 1.0;
    for _ in 0..reach.jumps {
        let Some(from) = last_enemy else {
            break;
        };
        share *= reach.jump_share;
        let near = context.targets(&TargetQuery::within(from, reach.jump_range));
        let next = near.iter().filter(|target| !struck.contains(&target.node)).find_map(|target| {
            let hit = context.cast_past(from, target.position, attack, &struck)?;
            let is_reached = hit.relation == Relation::Enemy;
            (is_reached && context.can_affect(hit.victim, from, attack)).then_some(hit)
        });
        last_enemy = next.map(|hit| hit.point);
        if let Some(hit) = next {
            struck.push(hit.victim);
            let start = Muzzle::at(from, hit.direction);
            legs.push(Leg { start, length: reach.jump_range, hit: next, share });
        }
    }
    legs
}

//! The scenery and the shields that can shelter a victim from one blast.

use crate::sim::{
    battlefield::{
        actor::Relation,
        colliders::{Collider, Layer, Sweep},
        shot_filter::{is_cover_for, is_shield_for, ShotFilter},
        Battlefield,
    },
    geometry::{Space, Vec3},
    node_map::NodeHandle,
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    partitioning::{Bvh, BvhBuildStrategy},
};

/// The cover is gathered once. Asking the battlefield for each victim would meet all the other
/// victims of a crowd every time.
pub struct BlastCover<'a> {
    space: Space,
    centre: Vec3,
    colliders: Vec<(&'a Collider, Relation)>,
    bvh: Bvh,
}

impl<'a> BlastCover<'a> {
    pub fn around(
        battlefield: &'a Battlefield,
        filter: &ShotFilter,
        space: Space,
        centre: Vec3,
        reach: f32,
    ) -> Self {
        let near = battlefield.colliders.around(&Layer::SOLID, space, centre, reach);
        let colliders: Vec<_> = near
            .filter_map(|collider| Some((collider, filter.relation(battlefield, collider)?)))
            .filter(|(collider, relation)| {
                *relation == Relation::Scenery || collider.surface.is_shield()
            })
            .collect();
        let boxes = colliders.iter().map(|(collider, _)| {
            let (min, max) = collider.bounds();
            Aabb::new(space.flatten(min).into(), space.flatten(max).into()).loosened(1e-3 * reach)
        });
        let bvh = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
        Self { space, centre, colliders, bvh }
    }

    /// Whether scenery other than `victim` lies between the blast and a point.
    pub fn hides(&self, point: Vec3, victim: NodeHandle) -> bool {
        self.is_blocked(point, |collider, relation| is_cover_for(victim, collider, relation))
    }

    /// Whether a shield other than `victim` stops the blast before a point.
    pub fn shields(&self, point: Vec3, victim: NodeHandle) -> bool {
        self.is_blocked(point, |collider, _| is_shield_for(victim, collider))
    }

    fn is_blocked(&self, point: Vec3, counts: impl Fn(&Collider, Relation) -> bool) -> bool {
        let line = Sweep::line(self.space, self.centre, point, 0.0);
        let bounds = Aabb::new(line.from.inf(&line.to).into(), line.from.sup(&line.to).into());
        let mut near = self.bvh.intersect_aabb(&bounds).map(|index| self.colliders[index as usize]);
        near.any(|(collider, relation)| {
            counts(collider, relation) && collider.hit_by(&line, 0.0).is_some()
        })
    }
}

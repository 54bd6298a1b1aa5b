//! The heights at which scenery may have a floor, a slope or a ceiling. A rocket that has only walls around it
//! need not sweep for the ground.

use super::collider::Collider;
use parry3d::shape::ShapeType;

const MAX_SPANS: usize = 8;

/// The answer errs only towards "there is ground".
#[derive(Default, Clone)]
pub struct GroundHeights {
    /// Each is a low and a high Y. They are in order, and do not overlap.
    spans: Vec<[f32; 2]>,
    /// How many marks have widened the spans.
    pub changes: usize,
}

impl GroundHeights {
    pub fn mark(&mut self, collider: &Collider) {
        let (min, max) = collider.bounds();
        let has_upright_sides =
            matches!(collider.shape.shape_type(), ShapeType::Cuboid | ShapeType::Cylinder)
                && collider.rotation.i == 0.0
                && collider.rotation.k == 0.0;
        if has_upright_sides {
            self.add(min.y, min.y);
            self.add(max.y, max.y);
        } else {
            self.add(min.y, max.y);
        }
    }

    fn add(&mut self, mut low: f32, mut high: f32) {
        if self.spans.iter().any(|span| span[0] <= low && high <= span[1]) {
            return;
        }
        self.changes += 1;
        self.spans.retain(|&[bottom, top]| {
            let is_apart = top < low || bottom > high;
            if !is_apart {
                low = low.min(bottom);
                high = high.max(top);
            }
            is_apart
        });
        self.spans.insert(self.spans.partition_point(|span| span[0] < low), [low, high]);

        if self.spans.len() > MAX_SPANS {
            let gap_under = |index: &usize| self.spans[*index][0] - self.spans[index - 1][1];
            let nearest = (1..=MAX_SPANS).min_by(|a, b| gap_under(a).total_cmp(&gap_under(b)));
            let upper = nearest.unwrap_or(1);
            self.spans[upper - 1][1] = self.spans.remove(upper)[1];
        }
    }

    #[inline]
    pub fn has_any_between(&self, low: f32, high: f32) -> bool {
        self.spans
            .iter()
            .fold(false, |has_any, span| has_any | (span[0] <= high) & (span[1] >= low))
    }
}

//! The points of the trails of batched rockets. Each trail has a fixed place in one array, so that a frame
//! only has to copy that.

use super::{
    appearance::Appearance,
    data_texture::Texel,
    trails::{SmokeStyle, TrailKind, TrailPainter, GAP},
};
use crate::sim::{
    geometry::{Rotation, Space, Vec3},
    prefetch::fetch,
};
use std::collections::VecDeque;

/// The seconds between points that keep a tight turn looking round.
const POINT_INTERVAL: f32 = 0.07;
const MIN_POINTS: usize = 4;
const MAX_POINTS: usize = 32;

/// Where an emitter is, and the time.
#[derive(Debug, Clone, Copy)]
pub struct Emitter {
    pub position: Vec3,
    pub rotation: Rotation,
    pub now: f32,
}

/// The ribbons that one Trail script of a prefab lays.
#[derive(Debug, Clone)]
struct Strand {
    style: SmokeStyle,
    appearance: Appearance,
    /// The points of each ribbon, the first of which is on the emitter.
    stride: usize,
    points_per_second: f32,
    /// Each is a position and the time when it was laid, newest first.
    points: Vec<Texel>,
}

impl Strand {
    fn new((style, appearance): (SmokeStyle, Appearance)) -> Self {
        let stride = ((style.duration / POINT_INTERVAL) as usize + 2).clamp(MIN_POINTS, MAX_POINTS);
        let points_per_second = (stride - 2) as f32 / style.duration;
        Self { style, appearance, stride, points_per_second, points: Vec::new() }
    }

    /// The points of a ribbon, and the one that its emitter would lay now.
    #[inline]
    fn ribbon(&mut self, slot: u32, emitter: &Emitter) -> (&mut [Texel], Texel) {
        let point = emitter.position + emitter.rotation * self.style.offset;
        let first = slot as usize * self.stride;
        (&mut self.points[first..first + self.stride], point.push(emitter.now).into())
    }

    fn draw(&self, painter: &mut TrailPainter, space: Space, now: f32) {
        let kind = TrailKind {
            style: self.style,
            appearance: self.appearance,
            space,
            now,
            is_coarse: true,
        };
        let Some(&[x, y, z, _]) = self.points.first() else {
            return;
        };
        let points = painter.points(&kind, Vec3::new(x, y, z));
        for ribbon in self.points.chunks_exact(self.stride) {
            if now - ribbon[0][3] < self.style.duration {
                points.extend_from_slice(ribbon);
                points.push(GAP);
            }
        }
    }
}

/// The trails of one prefab's rockets. A trail keeps its slot until it has faded.
#[derive(Debug, Clone)]
pub struct BatchTrails {
    strands: Vec<Strand>,
    slots: u32,
    free: Vec<u32>,
    /// The slots whose rockets have ended, each with the time when that happened.
    fading: VecDeque<(u32, f32)>,
}

impl BatchTrails {
    pub fn new(styles: impl Iterator<Item = (SmokeStyle, Appearance)>) -> Self {
        let strands = styles.map(Strand::new).collect();
        Self { strands, slots: 0, free: Vec::new(), fading: VecDeque::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.slots == 0
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.strands
            .iter()
            .flat_map(|strand| &strand.points)
            .map(|[x, y, z, _]| Vec3::new(*x, *y, *z))
    }

    /// Starts a trail, and returns its slot.
    pub fn start(&mut self, emitter: &Emitter) -> u32 {
        let slot = self.free.pop().unwrap_or(self.slots);
        self.slots = self.slots.max(slot + 1);
        for strand in &mut self.strands {
            strand.points.resize(self.slots as usize * strand.stride, [0.0; 4]);
            let (points, point) = strand.ribbon(slot, emitter);
            points.fill(point);
        }
        slot
    }

    /// How often the finest of the ribbons needs a point.
    pub fn points_per_second(&self) -> f32 {
        self.strands.iter().map(|strand| strand.points_per_second).fold(0.0, f32::max)
    }

    #[inline]
    pub fn prefetch(&self, slot: u32) {
        for strand in &self.strands {
            fetch(&strand.points[slot as usize * strand.stride..][..strand.stride]);
        }
    }

    /// Lays the `count`th point of the finest ribbon, and those that are due with it.
    #[inline]
    pub fn lay(&mut self, slot: u32, count: i32, emitter: &Emitter) {
        let finest = self.points_per_second();
        for strand in &mut self.strands {
            let laid_by = |count: i32| (count as f32 * (strand.points_per_second / finest)) as i32;
            if laid_by(count) != laid_by(count - 1) {
                let (points, point) = strand.ribbon(slot, emitter);
                points.copy_within(1..points.len() - 1, 2);
                points[..2].fill(point);
            }
        }
    }

    /// Keeps the front of a trail on its emitter.
    #[inline]
    pub fn follow(&mut self, slot: u32, emitter: &Emitter) {
        for strand in &mut self.strands {
            let (points, point) = strand.ribbon(slot, emitter);
            points[0] = point;
        }
    }

    pub fn end(&mut self, slot: u32, emitter: &Emitter) {
        self.follow(slot, emitter);
        self.fading.push_back((slot, emitter.now));
    }

    /// Frees the slots of the trails that have faded.
    pub fn age(&mut self, now: f32) {
        let longest = self.strands.iter().map(|strand| strand.style.duration).fold(0.0, f32::max);
        while let Some(&(slot, _)) = self.fading.front().filter(|(_, then)| now - then >= longest) {
            self.fading.pop_front();
            self.free.push(slot);
        }
        if self.free.len() == self.slots as usize {
            self.slots = 0;
            self.free.clear();
            for strand in &mut self.strands {
                strand.points.clear();
            }
        }
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        for point in self.strands.iter_mut().flat_map(|strand| &mut strand.points) {
            for (part, by) in point.iter_mut().zip(&offset) {
                *part += by;
            }
        }
    }

    /// Takes `seconds` off every time, as the clock has been put back.
    pub fn rewind(&mut self, seconds: f32) {
        for point in self.strands.iter_mut().flat_map(|strand| &mut strand.points) {
            point[3] -= seconds;
        }
        for (_, then) in &mut self.fading {
            *then -= seconds;
        }
    }

    pub fn draw(&self, painter: &mut TrailPainter, space: Space, now: f32) {
        for strand in &self.strands {
            strand.draw(painter, space, now);
        }
    }
}

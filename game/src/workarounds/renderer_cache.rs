//! The renderer's batch cache gains an entry for each depth at which a sprite, rectangle or
//! particle is drawn, and never drops one. Effects that move would grow the cache without end, so
//! it is cleared from time to time.

use fyrox::engine::GraphicsContext;

const FRAMES_PER_CLEARING: u32 = 120;

#[derive(Debug)]
pub struct RendererCacheClearing {
    pub is_on: bool,
    frames: u32,
}

impl Default for RendererCacheClearing {
    fn default() -> Self {
        Self { is_on: true, frames: 0 }
    }
}

impl RendererCacheClearing {
    pub fn before_rendering(&mut self, graphics: &mut GraphicsContext) {
        if let (true, GraphicsContext::Initialized(graphics)) = (self.count_frame(), graphics) {
            graphics.renderer.dynamic_surface_cache = Default::default();
        }
    }

    /// Whether the cache is to be cleared in this frame.
    fn count_frame(&mut self) -> bool {
        self.frames = (self.frames + 1) % FRAMES_PER_CLEARING;
        self.is_on && self.frames == 0
    }
}

#[test]
fn the_cache_is_cleared_every_120_frames_unless_that_is_turned_off() {
    for (is_on, wanted) in [(true, 5), (false, 0)] {
        let mut clearing = RendererCacheClearing { is_on, ..Default::default() };
        assert_eq!((0..600).filter(|_| clearing.count_frame()).count(), wanted);
    }
}

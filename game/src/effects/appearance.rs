//! What an effect takes from the node that it is on.

use super::tint::recoloured;
use fyrox::{core::color::Color, scene::collider::BitMask};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Appearance {
    /// The cameras whose masks share a bit with this one see it.
    pub render_mask: BitMask,
    pub tint: Option<Color>,
}

impl Default for Appearance {
    fn default() -> Self {
        Self { render_mask: BitMask::all(), tint: None }
    }
}

impl Appearance {
    #[inline]
    pub fn color(&self, own: Color) -> Color {
        self.tint.map_or(own, |tint| recoloured(own, tint))
    }
}

//! The map's colours. They differ in lightness as well as in hue, and none is green, so they can be told
//! apart on grass and with any kind of colour blindness.

use super::grid::{Cell, Cover};
use fyrox::core::color::Color;

/// From the least to the most.
const RAMP: [Color; 5] = [
    Color::from_rgba(45, 25, 140, 235),
    Color::from_rgba(135, 40, 165, 235),
    Color::from_rgba(215, 85, 115, 235),
    Color::from_rgba(250, 160, 60, 235),
    Color::from_rgba(250, 245, 130, 235),
];
const NOT_HIT: Color = Color::from_rgba(0, 0, 0, 240);
const REASONS: [(Cover, Color, &str); 4] = [
    (Cover::Hit, Color::from_rgba(245, 245, 245, 200), "Hit"),
    (Cover::Missed, Color::from_rgba(240, 170, 0, 235), "Missed or too close"),
    (Cover::OutOfArc, Color::from_rgba(0, 105, 200, 235), "Out of arc"),
    (Cover::Hidden, NOT_HIT, "Hidden"),
];

/// What the colours of the map stand for.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum MapView {
    #[default]
    Damage,
    Turrets,
    BlindSpots,
}

impl MapView {
    fn value(self, cell: &Cell) -> f32 {
        if self == Self::Damage {
            cell.damage_per_second
        } else {
            cell.turrets as f32
        }
    }

    /// The value at the top of the scale. A small count gets a colour for each number.
    pub(super) fn highest(self, cells: &[Cell]) -> f32 {
        let floor = if self == Self::Turrets { RAMP.len() as f32 } else { 1e-3 };
        let highest = cells.iter().map(|cell| self.value(cell)).fold(floor, f32::max);
        (highest / RAMP.len() as f32 - 1e-3).ceil().max(1.0) * RAMP.len() as f32
    }

    pub(super) fn color(self, cell: &Cell, highest: f32) -> Color {
        if self == Self::BlindSpots {
            return REASONS
                .iter()
                .find(|(cover, ..)| *cover == cell.cover)
                .map_or(NOT_HIT, |&(_, color, _)| color);
        }
        let band = (self.value(cell) / highest * RAMP.len() as f32 - 1e-3).ceil() as usize;
        if cell.turrets == 0 {
            NOT_HIT
        } else {
            RAMP[band.clamp(1, RAMP.len()) - 1]
        }
    }

    /// Each colour with its meaning.
    pub fn legend(self, cells: &[Cell]) -> Vec<(Color, String)> {
        if self == Self::BlindSpots {
            return REASONS.map(|(_, color, words)| (color, words.to_owned())).into();
        }
        let step = self.highest(cells) / RAMP.len() as f32;
        let band = |(index, color): (usize, &Color)| {
            let top = step * (index + 1) as f32;
            let words = match self {
                Self::Turrets if top == 1.0 => "1 turret".to_owned(),
                Self::Turrets if step == 1.0 => format!("{top} turrets"),
                Self::Turrets => format!("Up to {top} turrets"),
                _ => format!("Up to {top} damage a second"),
            };
            (*color, words)
        };
        RAMP.iter().enumerate().rev().map(band).chain([(NOT_HIT, "Not hit".to_owned())]).collect()
    }
}

//! The colours of everything.

use fyrox::core::{algebra::Vector2, color::Color};

/// A colour, and its column in the palette texture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paint {
    column: u8,
    rgb: [u8; 3],
}

macro_rules! paints {
    ($($name:ident = $column:literal $rgb:expr;)*) => {
        $(pub const $name: Paint = Paint { column: $column, rgb: $rgb };)*
        const ALL: &[Paint] = &[$($name),*];
    };
}

// A game keeps the palette that it installed, so a new starter must use only these paints.
paints! {
    INK = 0 [38, 46, 66];
    STEEL = 1 [92, 108, 138];
    WHITE = 2 [226, 232, 240];
    TEAL = 3 [28, 180, 176];
    AMBER = 4 [250, 184, 64];
    RED = 5 [226, 72, 72];
    WINE = 6 [140, 44, 62];
    VIOLET = 7 [140, 110, 220];
    GRASS = 8 [106, 152, 98];
    MOSS = 9 [100, 145, 95];
    SAND = 10 [208, 184, 134];
    STONE = 11 [146, 150, 164];
    BARK = 12 [116, 84, 64];
    LEAF = 13 [52, 112, 88];
    SOOT = 14 [104, 100, 108];
    DUST = 15 [204, 188, 162];
    // Only the example games use these.
    HEATH = 16 [134, 146, 76];
    BRACKEN = 17 [127, 139, 73];
    DUNE = 18 [180, 152, 108];
    CLAY = 19 [173, 145, 103];
    FROST = 20 [136, 156, 172];
    RIME = 21 [130, 150, 167];
    RUST = 22 [196, 108, 52];
    SLATE = 23 [86, 101, 131];
    FLAME = 24 [255, 132, 36];
    SPARK = 25 [255, 236, 150];
    NEON = 26 [90, 250, 226];
    EMBER = 27 [255, 76, 64];
    LIME = 28 [120, 240, 120];
}

const COLUMNS: usize = 32;
/// Paints from this column on give off light.
const FIRST_GLOWING: u8 = 24;
/// Whole blocks of one colour survive texture compression.
const SWATCH: usize = 4;
pub const SIZE: [usize; 2] = [COLUMNS * SWATCH, SWATCH];

impl Paint {
    pub fn color(self) -> Color {
        self.with_alpha(255)
    }

    pub fn with_alpha(self, alpha: u8) -> Color {
        Color::from_rgba(self.rgb[0], self.rgb[1], self.rgb[2], alpha)
    }

    pub fn uv(self) -> Vector2<f32> {
        Vector2::new((f32::from(self.column) + 0.5) / COLUMNS as f32, 0.5)
    }
}

fn pixels(shade: impl Fn(&Paint) -> Color) -> Vec<Color> {
    let columns = (0..SIZE[0] * SIZE[1]).map(|pixel| pixel % SIZE[0] / SWATCH);
    let paint = |column| ALL.iter().find(|it| usize::from(it.column) == column);
    columns.map(|column| paint(column).map_or(Color::BLACK, &shade)).collect()
}

pub fn colors() -> Vec<Color> {
    pixels(|paint| paint.color())
}

pub fn glow() -> Vec<Color> {
    pixels(|paint| Color::repeat_opaque(if paint.column >= FIRST_GLOWING { 90 } else { 0 }))
}

//! When the damage that is on its way to a target will land, kept in fixed room for any number of shots.

/// The first slot ends at this many seconds. Each later one is at most a quarter longer than the last.
const FIRST_END: f32 = 0.125;
const SLOTS: usize = 28;

#[derive(Debug, Default, Clone, Copy)]
#[repr(C)]
pub struct DamageTimeline {
    span: Option<[f32; 2]>,
    /// The sums have 64 bits, so that the order in which they are added up changes nothing.
    total: f64,
    slots: [f64; SLOTS],
}

/// A float's bits rise by 1 << 23 for each doubling, which is a logarithm at no cost.
#[inline]
fn bits_past_first(seconds: f32) -> u32 {
    (if seconds > FIRST_END { seconds } else { FIRST_END }).to_bits() - FIRST_END.to_bits()
}

/// The slot of a time, with the share of that slot that has gone by.
#[inline]
fn place_of(seconds: f32) -> f32 {
    let bits = bits_past_first(seconds);
    let place = bits as f32 / (1 << 21) as f32;
    place + f32::from(u8::from(bits > 0))
}

impl DamageTimeline {
    /// A negative amount takes a shot away again.
    #[inline]
    pub fn add(&mut self, damage: f32, seconds: f32) {
        self.total += f64::from(damage);
        let bits = bits_past_first(seconds) as usize;
        self.slots[((bits >> 21) + usize::from(bits > 0)).min(SLOTS - 1)] += f64::from(damage);
        if damage > 0.0 {
            let [first, last] = self.span.get_or_insert([seconds; 2]);
            // Unlike `min` and `max`, these need no branch.
            *first = if seconds < *first { seconds } else { *first };
            *last = if seconds > *last { seconds } else { *last };
        }
    }

    /// Seconds until the first damage lands, and until the last.
    pub fn span(&self) -> [f32; 2] {
        self.span.unwrap_or_default()
    }

    /// The damage that lands within some seconds.
    #[inline]
    pub fn within(&self, seconds: f32) -> f32 {
        if seconds >= self.span()[1] {
            return self.total as f32;
        }
        let place = place_of(seconds).clamp(1.0, (SLOTS - 1) as f32);
        let whole: f64 = self.slots[..place as usize].iter().sum();
        (whole + self.slots[place as usize] * f64::from(place.fract())) as f32
    }
}

//! Lists of tick times.

/// Milliseconds.
pub type Ticks = Vec<f64>;

pub fn quantile(ticks: &[f64], share: f64) -> f64 {
    let mut sorted = ticks.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() as f64 * share).ceil() as usize).clamp(1, sorted.len()) - 1]
}

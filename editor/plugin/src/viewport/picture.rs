//! Lays out the lines, labels and legend that are drawn over the scene.

use super::{
    overlay::{Figure, Pixel},
    projection::{dashed, Projection},
};
use crate::analysis::{ink_of, SceneAnalysis};
use fyrox::{
    core::{color::Color, math::Rect},
    gui::{
        brush::Brush,
        font::FontResource,
        formatted_text::{FormattedText, FormattedTextBuilder},
    },
};
use fyrox_homing_tools::{
    gizmos::{self, Ink, Stroke},
    replay::ReplayView,
};

const PADDING: f32 = 4.0;
const LEGEND_ROW: f32 = 18.0;
const LEGEND_SAMPLE: f32 = 26.0;
/// Pixels between the points at which a label looks for lines under it.
const PROBE_STEP: f32 = 10.0;
const LEADER: Ink = Ink { name: "", color: Color::WHITE, width: 1.0, is_dashed: false };

pub struct Picture {
    pub figures: Vec<Figure>,
    projection: Projection,
    font: FontResource,
    /// Points on what is drawn, each with how much it matters that a label leaves it in view.
    drawn: Vec<(Pixel, f32)>,
    plates: Vec<Rect<f32>>,
    inks: Vec<Ink>,
}

impl Picture {
    pub fn new(projection: Projection, font: FontResource) -> Self {
        Self {
            figures: Vec::new(),
            projection,
            font,
            drawn: Vec::new(),
            plates: Vec::new(),
            inks: Vec::new(),
        }
    }

    fn words(&self, text: &str, color: Color) -> (Box<FormattedText>, Pixel) {
        let words = FormattedTextBuilder::new(self.font.clone()).with_text(text.to_owned());
        let mut words = words
            .with_brush(Brush::Solid(color))
            .with_constraint(Pixel::repeat(f32::INFINITY))
            .build();
        let size = words.measure_and_arrange();
        (Box::new(words), size)
    }

    pub fn add_lines(&mut self, strokes: &[Stroke]) {
        for stroke in strokes {
            let lines = self.projection.stroke(stroke);
            let ink = stroke.ink;
            let mut last = Pixel::repeat(f32::MIN);
            for [from, to] in &lines {
                let steps = ((to - from).norm() / PROBE_STEP).ceil();
                for point in (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps)) {
                    if (point - last).amax() > 0.5 * PROBE_STEP {
                        self.drawn.push((point, ink.width * ink.width));
                        last = point;
                    }
                }
            }
            if !lines.is_empty() && !self.inks.contains(&ink) {
                self.inks.push(ink);
            }
            self.figures.push(Figure::Lines(lines, ink));
        }
    }

    pub fn add_dot(&mut self, at: Pixel, radius: f32, color: Color) {
        self.drawn.push((at, 200.0));
        self.figures.push(Figure::Dot { at, radius, color });
    }

    /// Marks where each target is, some seconds into the shot.
    pub fn add_targets(&mut self, analysis: &SceneAnalysis, seconds: f32) {
        for target in analysis.forecasts.iter().filter_map(|forecast| forecast.target_at(seconds)) {
            if let Some(at) = self.projection.point(target) {
                self.add_dot(at, 3.0, gizmos::AIM.color);
            }
        }
    }

    /// A moment of a recording.
    pub fn add_replay(&mut self, view: &ReplayView) {
        self.add_lines(&view.lines);
        let mut legend = Vec::new();
        for mark in &view.marks {
            let (name, color, radius) = mark.kind.look();
            if let Some(at) = self.projection.point(mark.position) {
                self.add_dot(at, radius, color);
                legend.extend(
                    legend
                        .iter()
                        .all(|(other, _)| *other != color)
                        .then(|| (color, name.to_owned())),
                );
            }
        }
        self.add_legend(legend);
        for (point, label) in &view.labels {
            if let Some(at) = self.projection.point(*point) {
                self.add_label(at, label, Color::WHITE);
            }
        }
    }

    /// Names each kind of line that is in view, and then some colours.
    pub fn add_legend(&mut self, colors: Vec<(Color, String)>) {
        let first = self.figures.len();
        let mut width = 0f32;
        let mut top = 2.0 * PADDING;
        let inks = std::mem::take(&mut self.inks);
        let rows = inks.iter().map(|ink| (Some(*ink), ink.color, ink.name));
        for (ink, color, name) in
            rows.chain(colors.iter().map(|(color, name)| (None, *color, name.as_str())))
        {
            let left = Pixel::new(2.0 * PADDING, top + 0.5 * LEGEND_ROW);
            let sample = [left, left + Pixel::x() * LEGEND_SAMPLE];
            self.figures.push(match ink {
                Some(ink) => {
                    Figure::Lines(if ink.is_dashed { dashed([sample]) } else { vec![sample] }, ink)
                }
                None => Figure::Swatch(
                    Rect::new(left.x, top + 3.0, LEGEND_SAMPLE, LEGEND_ROW - 6.0),
                    color,
                ),
            });
            let (words, size) = self.words(name, Color::WHITE);
            self.figures.push(Figure::Words(Pixel::new(sample[1].x + 2.0 * PADDING, top), words));
            width = width.max(size.x);
            top += LEGEND_ROW;
        }
        if self.figures.len() > first {
            let plate = Rect::new(PADDING, PADDING, width + LEGEND_SAMPLE + 4.0 * PADDING, top);
            self.figures.insert(first, Figure::Plate(plate));
            self.plates.push(plate);
        }
    }

    pub fn add_forecast_labels(&mut self, analysis: &SceneAnalysis) {
        let ends = analysis.forecasts.iter().filter_map(|forecast| {
            Some((forecast, self.projection.point(forecast.main_path().end())?))
        });
        let ends: Vec<_> = ends.collect();
        for (forecast, at) in &ends {
            self.add_dot(*at, 4.0, ink_of(forecast.main_path().fate).color);
        }
        for (forecast, at) in ends {
            let color = ink_of(forecast.main_path().fate).color.lerp(Color::WHITE, 0.35);
            self.add_label(at, &forecast.summary.replace(". ", "\n"), color);
        }
    }

    /// Puts words near a point, where they hide the least, with a line to that point.
    pub fn add_label(&mut self, anchor: Pixel, text: &str, color: Color) {
        let (words, size) = self.words(text, color);
        let size = size.add_scalar(PADDING) + Pixel::x() * PADDING;
        let furthest = (self.projection.size - size).sup(&Pixel::zeros());
        let ways = [[0, -1], [1, -1], [-1, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [0, 1]];
        let places = [16.0, 44.0, 80.0].into_iter().flat_map(|gap: f32| {
            ways.map(|way| {
                let middle = anchor
                    + Pixel::from(way.map(|sign| sign as f32))
                        .component_mul(&(0.5 * size).add_scalar(gap));
                let position =
                    (middle - 0.5 * size).sup(&Pixel::zeros()).inf(&furthest).map(f32::round);
                (Rect { position, size }, gap)
            })
        });
        let cost = |(plate, gap): &(Rect<f32>, f32)| {
            let around = plate.inflate(PADDING, PADDING);
            let hidden: f32 = self
                .drawn
                .iter()
                .filter(|(point, _)| around.contains(*point))
                .map(|(_, weight)| weight)
                .sum();
            hidden
                + 0.3 * gap
                + 1e4 * self.plates.iter().filter(|other| other.intersects(*plate)).count() as f32
        };
        let costed = places.map(|place| (cost(&place), place.0));
        let Some((_, plate)) = costed.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return;
        };
        let nearest = anchor.sup(&plate.position).inf(&(plate.position + size));
        // The leader lies under every label.
        self.figures.splice(
            ..0,
            (nearest != anchor).then(|| Figure::Lines(vec![[anchor, nearest]], LEADER)),
        );
        self.figures.extend([
            Figure::Plate(plate),
            Figure::Words(plate.position + Pixel::new(PADDING, 0.5 * PADDING), words),
        ]);
        self.plates.push(plate);
    }
}

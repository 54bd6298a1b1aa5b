//! Draws runs as SVG: paths, walls and outcomes.

use crate::{report::EventData, simulate::Run};
use fyrox::core::algebra::Vector2;
use fyrox_homing_tools::{Space, Vec3};
use std::fmt::Write;

type Point = Vector2<f32>;

const PANEL: [f32; 2] = [560.0, 420.0];
const MARGIN: f32 = 34.0;
const HEADING: f32 = 56.0;
/// More names than this would hide the picture.
const MAX_LABELS: usize = 24;
const HIT: &str = "#1a9850";
const EXPLODE: &str = "#e66101";
const EXPIRE: &str = "#7b68b5";
const FLYING: &str = "#3b7dc4";
const TARGET: &str = "#d7304a";

/// Text as SVG content. XML cannot hold most control characters at all.
fn escape(text: &str) -> String {
    let letters = text.chars().map(|letter| match letter {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", letter as u32),
        '\u{fffe}' | '\u{ffff}' => "\u{fffd}".to_owned(),
        _ if letter.is_control() => "\u{fffd}".to_owned(),
        _ => letter.to_string(),
    });
    letters.collect()
}

fn vector(numbers: &[f64]) -> Vec3 {
    Vec3::new(numbers[0] as f32, numbers[1] as f32, numbers[2] as f32)
}

/// One picture of all the runs, one under another.
pub fn svg(runs: &[Run]) -> String {
    let row = PANEL[1] + HEADING;
    let columns = if runs.iter().any(|run| run.space == Space::ThreeD) { 2.0 } else { 1.0 };
    let width = columns * PANEL[0];
    let height = row * runs.len() as f32;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
    );
    for (index, run) in runs.iter().enumerate() {
        draw_run(&mut svg, run, row * index as f32).expect("a String takes any text");
    }
    svg + "</svg>\n"
}

fn draw_run(svg: &mut String, run: &Run, top: f32) -> std::fmt::Result {
    let summary = &run.report.summary;
    writeln!(svg, "<g transform=\"translate(0 {top})\">")?;
    writeln!(
        svg,
        "<text x=\"12\" y=\"22\" font-size=\"15\" font-weight=\"bold\">{}</text>",
        escape(&run.report.file)
    )?;
    let legend = [
        (HIT, format!("hit: {}", summary.hits)),
        (EXPLODE, format!("exploded: {}", summary.explosions)),
        (EXPIRE, format!("expired: {}", summary.expired)),
        (FLYING, "still flying".to_owned()),
        (TARGET, "target".to_owned()),
    ];
    for (index, (color, label)) in legend.iter().enumerate() {
        let x = 12 + 110 * index;
        writeln!(svg, "<rect x=\"{x}\" y=\"34\" width=\"10\" height=\"10\" fill=\"{color}\"/><text x=\"{}\" y=\"44\">{label}</text>", x + 15)?;
    }
    let views: &[(&str, [usize; 2])] = match run.space {
        Space::TwoD => &[("x to the right, y up", [0, 1])],
        Space::ThreeD => &[
            ("from above: z to the right, x up", [2, 0]),
            ("from the side: z to the right, y up", [2, 1]),
        ],
    };
    for (index, (caption, axes)) in views.iter().enumerate() {
        let [width, height] = PANEL;
        let left = width * index as f32;
        writeln!(svg, "<svg x=\"{left}\" y=\"{HEADING}\" width=\"{width}\" height=\"{height}\">")?;
        draw_view(svg, run, *axes)?;
        writeln!(
            svg,
            "<rect x=\"1\" y=\"1\" width=\"{}\" height=\"{}\" fill=\"none\" stroke=\"#ccc\"/>",
            width - 2.0,
            height - 2.0
        )?;
        writeln!(svg, "<text x=\"12\" y=\"18\" fill=\"#555\">{caption}</text></svg>")?;
    }
    writeln!(svg, "</g>")
}

fn draw_view(svg: &mut String, run: &Run, [across, up]: [usize; 2]) -> std::fmt::Result {
    let project = |point: Vec3| Point::new(point[across], -point[up]);
    let traces = || run.report.trace.iter().flatten();
    let mut endings = std::collections::HashMap::new();
    for event in &run.report.events {
        match &event.data {
            EventData::Hit { rocket, position, .. } => {
                endings.insert(rocket, (HIT, vector(position)))
            }
            EventData::Explode { rocket, position, .. } => {
                endings.insert(rocket, (EXPLODE, vector(position)))
            }
            EventData::Expire { rocket, position } => {
                endings.insert(rocket, (EXPIRE, vector(position)))
            }
            _ => None,
        };
    }
    // The view fits the paths and not the scenery, so that a vast floor does not shrink them.
    let all_points = (traces().flat_map(|(_, rows)| rows).map(|row| vector(&row[1..])))
        .chain(run.target_paths.values().flatten().copied())
        .chain(endings.values().map(|(_, point)| *point));
    let bounds = all_points
        .map(|point| (project(point), project(point)))
        .reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1)));
    let (min, max) = bounds.unwrap_or_default();
    let drawable = Point::from(PANEL).add_scalar(-2.0 * MARGIN);
    let scale = drawable.component_div(&(max - min).map(|extent| extent.max(4.0))).min();
    let to_pixels =
        |point: Vec3| (project(point) - (min + max) / 2.0) * scale + Point::from(PANEL) / 2.0;

    for corners in &run.scenery {
        let outline = points(convex_hull(corners.map(to_pixels).to_vec()));
        writeln!(svg, "<polygon points=\"{outline}\" fill=\"#8a93a0\" fill-opacity=\"0.3\" stroke=\"#5d6672\"/>")?;
    }
    let mut labels = Vec::new();
    for (name, path) in &run.target_paths {
        let line = points(path.iter().copied().map(to_pixels));
        writeln!(svg, "<polyline points=\"{line}\" fill=\"none\" stroke=\"{TARGET}\" stroke-dasharray=\"3 3\"/>")?;
        if let Some(start) = path.first().copied().map(to_pixels) {
            writeln!(svg, "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"5\" fill=\"none\" stroke=\"{TARGET}\" stroke-width=\"2\"/>", start.x, start.y)?;
            labels.push((name, start));
        }
    }
    let rockets: std::collections::HashSet<_> = (run.report.events.iter())
        .filter_map(|event| match &event.data {
            EventData::Launch { rocket, .. } => Some(rocket),
            _ => None,
        })
        .collect();
    for (name, rows) in traces() {
        let mut path: Vec<_> = rows.iter().map(|row| to_pixels(vector(&row[1..]))).collect();
        if !path.is_empty() && !rockets.contains(name) {
            let start = path[0];
            writeln!(
                svg,
                "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"10\" height=\"10\" fill=\"#222\"/>",
                start.x - 5.0,
                start.y - 5.0
            )?;
            labels.push((name, start));
            continue;
        }
        let ending = endings.get(name).map(|(color, point)| (*color, to_pixels(*point)));
        path.extend(ending.map(|(_, point)| point));
        let color = ending.map_or(FLYING, |(color, _)| color);
        let line = points(path);
        let title = escape(name);
        writeln!(svg, "<polyline points=\"{line}\" fill=\"none\" stroke=\"{color}\" stroke-opacity=\"0.75\" stroke-width=\"1.5\"><title>{title}</title></polyline>")?;
        if let Some((_, end)) = ending {
            writeln!(
                svg,
                "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"3.5\" fill=\"{color}\"/>",
                end.x, end.y
            )?;
        }
    }
    if labels.len() <= MAX_LABELS {
        for (name, at) in &labels {
            writeln!(
                svg,
                "<text x=\"{:.1}\" y=\"{:.1}\" text-anchor=\"middle\">{}</text>",
                at.x,
                at.y - 10.0,
                escape(name)
            )?;
        }
    }
    let metres = 10f32.powf((150.0 / scale).log10().floor());
    let y = PANEL[1] - 12.0;
    let end = 12.0 + metres * scale;
    writeln!(svg, "<path d=\"M12 {y} H{end:.1}\" stroke=\"#222\" stroke-width=\"2\"/><text x=\"{:.1}\" y=\"{}\">{metres} m</text>", end + 5.0, y + 4.0)
}

fn points(points: impl IntoIterator<Item = Point>) -> String {
    let mut points: Vec<_> =
        points.into_iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect();
    points.dedup();
    points.join(" ")
}

/// The outline of a box's corners. Empty for a box that is one point, or too large to draw.
fn convex_hull(corners: Vec<Point>) -> Vec<Point> {
    // Parry panics on a hull of one point, or of points that are not finite.
    let is_drawable = corners.iter().all(|corner| corner.norm_squared().is_finite())
        && corners.iter().any(|corner| (corner - corners[0]).amax() > 0.01);
    if !is_drawable {
        return Vec::new();
    }
    let cloud: Vec<_> =
        corners.iter().map(|corner| parry2d::math::Vector::new(corner.x, corner.y)).collect();
    let outline = parry2d::transformation::convex_hull_idx(&cloud);
    outline.into_iter().map(|index| corners[index]).collect()
}

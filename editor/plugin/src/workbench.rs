//! What the tools have worked out about the open scene, kept current as it is edited.
#![allow(missing_docs)]

use fyrox::{
    asset::manager::ResourceManager,
    core::{color::Color, pool::Handle},
    fxhash::FxHasher64,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        debug::Line,
        graph::Graph,
        mesh::{Mesh, MeshBuilder, RenderPath},
        node::Node,
    },
};
use fyrox_homing::tools::{
    check::{check, Finding},
    coverage::Coverage,
    gizmos::{self, Pen},
    preview::{forecasts, Dummy, Fate, Forecast},
    restore_inheritance, Space, Survey, Vec3,
};
use std::hash::Hasher;

/// The checker waits until a drag has stopped for this many frames.
const FRAMES_TO_SETTLE: u32 = 10;
const MOST_GIZMOS: usize = 64;
/// The height of the targets that the coverage map is for, until the designer changes it.
pub const DEFAULT_HEIGHT: f32 = 1.0;

/// Which turrets the coverage map shows.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Mapped {
    #[default]
    Nothing,
    Selected,
    All,
}

/// What the designer has chosen in the panel and the scene.
#[derive(Debug, Clone, PartialEq)]
pub struct Choices {
    pub selection: Vec<Handle<Node>>,
    pub dummy: Option<Dummy>,
    pub mapped: Mapped,
    pub height: f32,
}

impl Default for Choices {
    fn default() -> Self {
        Self { selection: Vec::new(), dummy: None, mapped: Mapped::Nothing, height: DEFAULT_HEIGHT }
    }
}

#[derive(Default)]
pub struct Workbench {
    pub survey: Survey,
    /// Those in the file come first, and stay until it is opened again.
    pub findings: Vec<Finding>,
    pub file_findings: usize,
    pub forecasts: Vec<Forecast>,
    pub lines: Vec<Line>,
    pub coverage: Option<Coverage>,
    /// The selected turret, with its place and its space.
    pub turret: Option<(Handle<Node>, Vec3, Space)>,
    /// It lies outside the scene's content, so the editor neither saves nor picks it.
    map_mesh: Handle<Mesh>,
    /// The turret, if only one, and the height that the map is for.
    map_subject: Option<(Option<Handle<Node>>, f32)>,
    choices: Choices,
    /// None once a command has changed the scene.
    poses: Option<u64>,
    frames_until_check: Option<u32>,
}

pub fn color_of(fate: Fate) -> Color {
    match fate {
        Fate::Hit | Fate::Split => Color::opaque(150, 255, 110),
        Fate::Withheld(_) => Color::opaque(255, 190, 90),
        _ => Color::opaque(255, 110, 100),
    }
}

/// Dragging a node sends no command until it is let go, so poses have to be watched.
fn fingerprint(graph: &Graph, root: Handle<Node>) -> u64 {
    let mut hasher = FxHasher64::default();
    for (_, node) in graph.traverse_iter(root) {
        node.local_transform().matrix().iter().for_each(|it| hasher.write_u32(it.to_bits()));
    }
    hasher.finish()
}

impl Workbench {
    pub fn new(file_findings: Vec<Finding>) -> Self {
        Self { file_findings: file_findings.len(), findings: file_findings, ..Self::default() }
    }

    pub fn note_edit(&mut self) {
        self.poses = None;
    }

    /// Whether it needs more frames.
    pub fn is_busy(&self) -> bool {
        self.frames_until_check.is_some() || self.coverage.as_ref().is_some_and(|it| !it.is_done())
    }

    /// Returns whether anything may have changed.
    pub fn update(
        &mut self,
        graph: &mut Graph,
        root: Handle<Node>,
        choices: &Choices,
        resources: &ResourceManager,
    ) -> bool {
        let poses = fingerprint(graph, root);
        let before = self.poses.replace(poses);
        if before.is_none() {
            restore_inheritance(graph);
        }
        let has_changed = before != Some(poses);
        if has_changed {
            self.survey.update(graph);
            self.frames_until_check = Some(if before.is_none() { 0 } else { FRAMES_TO_SETTLE });
        }
        if self.frames_until_check == Some(0) {
            self.findings.truncate(self.file_findings);
            self.findings.extend(check(graph, root, &self.survey, resources));
        }
        self.frames_until_check = self.frames_until_check.and_then(|frames| frames.checked_sub(1));
        let is_new = has_changed || self.choices != *choices;
        if is_new {
            self.choices.clone_from(choices);
            self.preview(graph);
        }
        self.map(graph, has_changed);
        is_new
    }

    fn preview(&mut self, graph: &Graph) {
        let Choices { selection, dummy, .. } = &self.choices;
        self.turret = selection.iter().find_map(|node| self.survey.turret_of(graph, *node));
        let lines = selection
            .iter()
            .take(MOST_GIZMOS)
            .flat_map(|it| gizmos::lines(graph, &self.survey, *it));
        let mut pen =
            Pen { lines: lines.collect(), space: self.turret.map(|it| it.2).unwrap_or_default() };
        self.forecasts =
            self.turret.map_or_else(Vec::new, |it| forecasts(graph, &self.survey, it.0, *dummy));
        for path in self.forecasts.iter().flat_map(|it| &it.paths) {
            // Lines are one pixel wide, so a bundle of them stands out from the gizmos.
            let width = 0.0015 * (path.end() - path.points[0]).norm();
            for strand in [Vec3::zeros(), Vec3::x(), Vec3::y(), Vec3::z(), -Vec3::x()] {
                pen.stroke(
                    path.points
                        .iter()
                        .map(|it| it + pen.space.flatten(strand) * width)
                        .collect::<Vec<_>>(),
                    color_of(path.fate),
                );
            }
            pen.cross(path.end(), 0.3, color_of(path.fate));
        }
        if let Some(Dummy { position, velocity }) = dummy.filter(|_| self.turret.is_some()) {
            let flown = self.forecasts.first().map_or(0.0, |it| it.telling().seconds);
            pen.sphere(position, Dummy::RADIUS, Color::WHITE);
            pen.arrow(position, pen.space.flatten(velocity) * flown.max(1.0), Color::WHITE);
        }
        self.lines = pen.lines;
    }

    fn map(&mut self, graph: &mut Graph, has_changed: bool) {
        let subject = match self.choices.mapped {
            Mapped::Nothing => None,
            Mapped::Selected => self.turret.map(|it| (Some(it.0), self.choices.height)),
            Mapped::All => Some((None, self.choices.height)),
        };
        if std::mem::replace(&mut self.map_subject, subject) != subject || has_changed {
            self.coverage = subject.map(|(turret, height)| Coverage::new(graph, turret, height));
        }
        match &mut self.coverage {
            None => self.remove_map(graph),
            Some(coverage) if coverage.is_done() => {}
            Some(coverage) => {
                // Making the mesh and its shader is enough work for one frame.
                if self.map_mesh.is_some() {
                    coverage.advance(graph, &self.survey);
                } else {
                    let base =
                        BaseBuilder::new().with_cast_shadows(false).with_frustum_culling(false);
                    self.map_mesh =
                        MeshBuilder::new(base).with_render_path(RenderPath::Forward).build(graph);
                }
                coverage.draw(&mut graph[self.map_mesh]);
            }
        }
    }

    pub fn remove_map(&mut self, graph: &mut Graph) {
        if self.map_mesh.is_some() {
            graph.remove_node(std::mem::take(&mut self.map_mesh));
        }
    }
}

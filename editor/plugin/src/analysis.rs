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
use fyrox_homing_tools::{
    check::{check, Finding},
    coverage::Coverage,
    gizmos::{self, Pen},
    preview::{forecasts, Dummy, Fate, Forecast},
    restore_inheritance, turret_of, Space, Survey, Vec3,
};
use std::hash::Hasher;

/// The checker waits until a drag has stopped for this many frames.
const CHECK_DELAY_FRAMES: u32 = 10;
const MAX_GIZMOS: usize = 64;
/// The height of the targets that the coverage map is for, until the designer changes it.
pub const DEFAULT_HEIGHT: f32 = 1.0;

/// Which turrets the coverage map shows.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum CoverageScope {
    #[default]
    Nothing,
    Selected,
    All,
}

/// What the designer has chosen in the panel and the scene.
#[derive(Debug, Clone, PartialEq)]
pub struct ToolOptions {
    pub selection: Vec<Handle<Node>>,
    pub dummy: Option<Dummy>,
    pub coverage_scope: CoverageScope,
    pub height: f32,
}

impl Default for ToolOptions {
    fn default() -> Self {
        Self {
            selection: Vec::new(),
            dummy: None,
            coverage_scope: CoverageScope::Nothing,
            height: DEFAULT_HEIGHT,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct SelectedTurret {
    pub node: Handle<Node>,
    pub position: Vec3,
    pub space: Space,
}

#[derive(Clone, Copy, PartialEq)]
struct CoverageRequest {
    /// None maps every turret.
    turret: Option<Handle<Node>>,
    height: f32,
}

#[derive(Default)]
pub struct SceneAnalysis {
    pub survey: Survey,
    /// Findings about the file itself come first, and stay until the scene is opened again.
    pub findings: Vec<Finding>,
    pub file_finding_count: usize,
    pub forecasts: Vec<Forecast>,
    pub lines: Vec<Line>,
    pub coverage: Option<Coverage>,
    pub turret: Option<SelectedTurret>,
    /// The mesh lies outside the scene's content, so the editor neither saves nor picks it.
    map_mesh: Handle<Mesh>,
    /// What `coverage` was made for.
    coverage_request: Option<CoverageRequest>,
    options: ToolOptions,
    /// None once a command has changed the scene.
    pose_hash: Option<u64>,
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
fn hash_poses(graph: &Graph, root: Handle<Node>) -> u64 {
    let mut hasher = FxHasher64::default();
    for (_, node) in graph.traverse_iter(root) {
        node.local_transform().matrix().iter().for_each(|it| hasher.write_u32(it.to_bits()));
    }
    hasher.finish()
}

impl SceneAnalysis {
    pub fn new(file_findings: Vec<Finding>) -> Self {
        Self { file_finding_count: file_findings.len(), findings: file_findings, ..Self::default() }
    }

    pub fn mark_edited(&mut self) {
        self.pose_hash = None;
    }

    /// Whether a check is pending or the coverage map is unfinished.
    pub fn is_busy(&self) -> bool {
        self.frames_until_check.is_some() || self.coverage.as_ref().is_some_and(|it| !it.is_done())
    }

    /// Returns whether anything may have changed.
    pub fn update(
        &mut self,
        graph: &mut Graph,
        root: Handle<Node>,
        options: &ToolOptions,
        resources: &ResourceManager,
    ) -> bool {
        let pose_hash = hash_poses(graph, root);
        let before = self.pose_hash.replace(pose_hash);
        if before.is_none() {
            restore_inheritance(graph);
        }
        // Editing a tile set, or reloading a mesh, sends the scene no command either.
        let has_changed = before != Some(pose_hash) || self.survey.has_stale_shapes(graph);
        if has_changed {
            self.survey.update(graph);
            self.frames_until_check = Some(if before.is_none() { 0 } else { CHECK_DELAY_FRAMES });
        }
        if self.frames_until_check == Some(0) {
            self.findings.truncate(self.file_finding_count);
            self.findings.extend(check(graph, root, &self.survey, resources));
        }
        self.frames_until_check = self.frames_until_check.and_then(|frames| frames.checked_sub(1));
        let is_new = has_changed || self.options != *options;
        if is_new {
            self.options.clone_from(options);
            self.update_preview(graph);
        }
        self.update_coverage(graph, has_changed);
        is_new
    }

    fn update_preview(&mut self, graph: &Graph) {
        let ToolOptions { selection, dummy, .. } = &self.options;
        self.turret = selection.iter().find_map(|selected| {
            let (node, position, space) = turret_of(graph, &self.survey, *selected)?;
            Some(SelectedTurret { node, position, space })
        });
        self.forecasts = match self.turret {
            Some(turret) => forecasts(graph, &self.survey, turret.node, *dummy),
            None => Vec::new(),
        };

        let space = self.turret.map(|turret| turret.space).unwrap_or_default();
        let mut pen = Pen { lines: Vec::new(), space };
        for node in selection.iter().take(MAX_GIZMOS) {
            pen.lines.extend(gizmos::lines(graph, &self.survey, *node));
        }
        for path in self.forecasts.iter().flat_map(|it| &it.paths) {
            // Lines are one pixel wide, so a bundle of them stands out from the gizmos.
            let width = 0.0015 * (path.end() - path.points[0]).norm();
            for offset in [Vec3::zeros(), Vec3::x(), Vec3::y(), Vec3::z(), -Vec3::x()] {
                pen.stroke(
                    path.points
                        .iter()
                        .map(|it| it + pen.space.flatten(offset) * width)
                        .collect::<Vec<_>>(),
                    color_of(path.fate),
                );
            }
            pen.cross(path.end(), 0.3, color_of(path.fate));
        }
        if let Some(Dummy { position, velocity }) = dummy.filter(|_| self.turret.is_some()) {
            let flown = self.forecasts.first().map_or(0.0, |it| it.main_path().seconds);
            pen.sphere(position, Dummy::RADIUS, Color::WHITE);
            pen.arrow(position, pen.space.flatten(velocity) * flown.max(1.0), Color::WHITE);
        }
        self.lines = pen.lines;
    }

    fn update_coverage(&mut self, graph: &mut Graph, has_changed: bool) {
        let height = self.options.height;
        let request = match self.options.coverage_scope {
            CoverageScope::Nothing => None,
            CoverageScope::Selected => {
                self.turret.map(|turret| CoverageRequest { turret: Some(turret.node), height })
            }
            CoverageScope::All => Some(CoverageRequest { turret: None, height }),
        };
        if request != self.coverage_request || has_changed {
            self.coverage_request = request;
            self.coverage = request.map(|request| Coverage::new(graph, request.turret, height));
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

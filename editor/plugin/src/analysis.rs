//! What the tools have worked out about the open scene, kept current as it is edited.
#![allow(missing_docs)]

use crate::{action::CoverageScope, route_edit::RouteEdit};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    fxhash::FxHasher64,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{Mesh, MeshBuilder, RenderPath},
        node::Node,
    },
};
use fyrox_homing::internal::turret_above;
use fyrox_homing_tools::{
    check::{check, Finding},
    coverage::{Coverage, CoverageRequest, MapView},
    gizmos::{self, Ink, Pen, Stroke},
    handles::Handles,
    preview::{forecasts, Dummy, Fate, Forecast},
    replay::ReplayView,
    restore_inheritance,
    shot_replay::AFTERGLOW,
    tune::armour_of,
    turret_of, Space, Survey, Vec3,
};
use std::hash::Hasher;

/// The checker waits until a drag has stopped for this many frames.
const CHECK_DELAY_FRAMES: u32 = 10;
const MAX_GIZMOS: usize = 64;

/// What the designer has chosen in the panel and the scene.
#[derive(Debug, Clone, PartialEq)]
pub struct ToolOptions {
    pub selection: Vec<Handle<Node>>,
    pub dummy: Option<Dummy>,
    pub coverage_scope: CoverageScope,
    pub map_view: MapView,
    /// That of the targets which the coverage map is for, and of a dragged dummy.
    pub height: f32,
    pub walker_speed: f32,
}

impl Default for ToolOptions {
    fn default() -> Self {
        Self {
            selection: Vec::new(),
            dummy: None,
            coverage_scope: CoverageScope::Nothing,
            map_view: MapView::default(),
            height: 1.0,
            walker_speed: 3.0,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct SelectedTurret {
    pub node: Handle<Node>,
    pub position: Vec3,
    pub space: Space,
}

#[derive(Default)]
pub struct SceneAnalysis {
    pub survey: Survey,
    /// Findings about the file itself come first, and stay until the scene is opened again.
    pub findings: Vec<Finding>,
    pub file_finding_count: usize,
    pub forecasts: Vec<Forecast>,
    pub lines: Vec<Stroke>,
    pub handles: Option<Handles>,
    pub coverage: Option<Coverage>,
    pub turret: Option<SelectedTurret>,
    pub route: Option<RouteEdit>,
    /// Empty unless the Play page is showing a recording.
    pub replay: ReplayView,
    /// The mesh lies outside the scene's content, so the editor neither saves nor picks it.
    map_mesh: Handle<Mesh>,
    /// What `coverage` was made for.
    coverage_request: Option<CoverageRequest>,
    /// The view and the number of cells that the mesh shows.
    map_drawn: Option<(MapView, usize)>,
    options: ToolOptions,
    /// None once a command has changed the scene.
    pose_hash: Option<u64>,
    frames_until_check: Option<u32>,
}

/// What a call to [`SceneAnalysis::update`] found to be new.
#[derive(Debug, Default, Clone, Copy)]
pub struct Changes {
    pub scene: bool,
    pub options: bool,
}

pub fn ink_of(fate: Fate) -> Ink {
    match fate {
        Fate::Hit | Fate::Split => gizmos::HIT,
        Fate::Withheld(_) => gizmos::WITHHELD,
        _ => gizmos::MISS,
    }
}

/// Dragging a node sends no command until it is let go, so poses have to be watched.
fn hash_poses(graph: &Graph, root: Handle<Node>) -> u64 {
    let mut hasher = FxHasher64::default();
    for (_, node) in graph.traverse_iter(root) {
        for element in node.local_transform().matrix().iter() {
            hasher.write_u32(element.to_bits());
        }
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

    /// How long the longest of the previewed shots lasts, with its explosion.
    pub fn shot_seconds(&self) -> f32 {
        let paths = || self.forecasts.iter().flat_map(|forecast| &forecast.paths);
        let afterglow = if paths().any(|path| !path.shows.is_empty()) { AFTERGLOW } else { 0.0 };
        self.forecasts.iter().map(Forecast::seconds).fold(0.0, f32::max) + afterglow
    }

    /// For a change that is still being dragged, which the checker can wait for.
    pub fn mark_dragged(&mut self) {
        self.pose_hash = self.pose_hash.map(|hash| !hash);
    }

    /// Whether a check is pending or the coverage map is unfinished.
    pub fn is_busy(&self) -> bool {
        self.frames_until_check.is_some()
            || self.coverage.as_ref().is_some_and(|coverage| !coverage.is_done())
    }

    pub fn update(
        &mut self,
        graph: &mut Graph,
        root: Handle<Node>,
        options: &ToolOptions,
        resources: &ResourceManager,
    ) -> Changes {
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
        let changes = Changes { scene: has_changed, options: self.options != *options };
        if changes.scene || changes.options {
            self.options.clone_from(options);
            self.update_preview(graph);
            self.route =
                options.selection.iter().find_map(|node| RouteEdit::of(graph, root, *node));
        }
        self.update_coverage(graph, has_changed);
        changes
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

        self.handles = self.turret.and_then(|turret| Handles::of(graph, &self.survey, turret.node));
        let space = self.turret.map(|turret| turret.space).unwrap_or_default();
        let mut pen = Pen { lines: Vec::new(), space };
        // A turret is placed by the routes, and the map hides the roads under it.
        pen.routes(&self.survey, |_| {
            self.turret.is_some() || self.options.coverage_scope != CoverageScope::Nothing
        });
        for node in selection.iter().take(MAX_GIZMOS) {
            pen.lines.extend(gizmos::lines(graph, &self.survey, *node));
        }
        for path in self.forecasts.iter().flat_map(|forecast| &forecast.paths) {
            pen.stroke(path.points.iter().copied(), ink_of(path.fate));
        }
        if let (Some(Dummy { position, velocity }), Some(_)) = (*dummy, self.turret) {
            let flown = self.forecasts.first().map_or(0.0, |forecast| forecast.main_path().seconds);
            pen.sphere(position, Dummy::RADIUS, gizmos::DUMMY);
            pen.arrow(position, pen.space.flatten(velocity) * flown.max(1.0), gizmos::DUMMY);
        }
        self.lines = pen.lines;
    }

    /// The first selected enemy that has armour, if any.
    pub fn selected_enemy(&self, graph: &Graph) -> Handle<Node> {
        let is_enemy = |node: &Handle<Node>| {
            turret_above(graph, *node).is_none() && armour_of(graph, *node).is_some()
        };
        self.options.selection.iter().copied().find(is_enemy).unwrap_or_default()
    }

    fn update_coverage(&mut self, graph: &mut Graph, has_changed: bool) {
        let ToolOptions { height, walker_speed, map_view, .. } = self.options;
        let turret = match self.options.coverage_scope {
            CoverageScope::Nothing => None,
            CoverageScope::Selected => self.turret.map(|turret| Some(turret.node)),
            CoverageScope::All => Some(None),
        };
        let enemy = self.selected_enemy(graph);
        let request = turret.map(|turret| CoverageRequest { turret, height, walker_speed, enemy });
        if request != self.coverage_request || has_changed {
            self.coverage_request = request;
            self.map_drawn = None;
            self.coverage = request.map(|request| Coverage::new(graph, &self.survey, request));
        }
        let Some(coverage) = &mut self.coverage else {
            self.remove_map(graph);
            return;
        };
        if self.map_mesh.is_none() {
            let base = BaseBuilder::new().with_cast_shadows(false).with_frustum_culling(false);
            self.map_mesh =
                MeshBuilder::new(base).with_render_path(RenderPath::Forward).build(graph);
        }
        coverage.poll();
        let wanted = (map_view, coverage.cells.len());
        if self.map_drawn.replace(wanted) != Some(wanted) {
            coverage.draw(map_view, &mut graph[self.map_mesh]);
        }
    }

    pub fn remove_map(&mut self, graph: &mut Graph) {
        if self.map_mesh.is_some() {
            graph.remove_node(std::mem::take(&mut self.map_mesh));
        }
    }
}

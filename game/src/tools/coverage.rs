//! Where turrets can really hit, found by flying a shot at each cell of a grid.

use super::{
    emplacement::Emplacement,
    preview::{salvo, Dummy, Fate, Quarry},
    Space, Survey, Vec3,
};
use crate::{
    sim::Motion,
    world::{
        pose::{is_active, origin, world_matrix},
        ribbons::fill,
        solids::{Probe, Solid},
        NodeHandle,
    },
    Turret, TurretStatus,
};
use fyrox::{
    core::{algebra::Vector2, color::Color, instant::Instant, math::TriangleDefinition},
    graph::SceneGraph,
    scene::{dim2::rectangle::RectangleVertex, graph::Graph, mesh::Mesh},
};
use std::time::Duration;

/// Work stops once this has passed, which leaves room in 4 ms for the last shot and for drawing.
const TIME_PER_FRAME: Duration = Duration::from_millis(2);
const CELLS_PER_SIDE: usize = 64;
/// How far above the ground the map is drawn.
const LIFT: f32 = 0.1;

/// Later variants are better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    OutOfArc,
    Hidden,
    /// The turret fires, and the rocket does not get there.
    Missed,
    Hit,
}

impl Cover {
    pub fn color(self) -> Color {
        match self {
            Self::OutOfArc => Color::from_rgba(120, 90, 230, 170),
            Self::Hidden => Color::from_rgba(240, 50, 50, 170),
            Self::Missed => Color::from_rgba(255, 190, 30, 170),
            Self::Hit => Color::from_rgba(40, 230, 190, 80),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Cell {
    pub ground: Vec3,
    pub cover: Cover,
}

/// The cell being worked on.
struct Trial {
    ground: Vec3,
    /// Indices of the turrets still to try, the nearest last.
    untried: Vec<usize>,
    best: Option<Cover>,
}

pub struct Coverage {
    /// The cells that are done, without those out of range or inside scenery.
    pub cells: Vec<Cell>,
    height: f32,
    unread: Vec<NodeHandle>,
    sites: Vec<Emplacement>,
    space: Space,
    corner: Vec3,
    cell_size: f32,
    next: usize,
    trial: Option<Trial>,
}

impl Coverage {
    /// A map of one turret or of all, for targets `height` above the ground. It must be made
    /// again when the scene changes.
    pub fn new(graph: &Graph, turret: Option<NodeHandle>, height: f32) -> Self {
        let turrets = graph.pair_iter().filter(|(_, it)| it.has_script::<Turret>()).map(|it| it.0);
        let unread =
            turrets.filter(|it| turret.map_or(is_active(graph, *it), |one| one == *it)).collect();
        let (cells, sites, space, corner) = Default::default();
        Self { cells, height, unread, sites, space, corner, cell_size: 0.0, next: 0, trial: None }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.next as f32 / CELLS_PER_SIDE.pow(2) as f32
    }

    pub fn is_done(&self) -> bool {
        self.next >= CELLS_PER_SIDE.pow(2)
    }

    /// Does one frame's share of the work.
    pub fn advance(&mut self, graph: &Graph, survey: &Survey) {
        let started = Instant::now();
        while !self.is_done() && started.elapsed() < TIME_PER_FRAME {
            if let Some(node) = self.unread.pop() {
                self.sites.extend(Emplacement::of(graph, &survey.index, node));
            } else if self.cell_size == 0.0 {
                self.lay_out();
            } else {
                self.trial = self.trial.take().or_else(|| self.begin_cell(graph, survey));
                self.try_next_turret(graph, survey);
            }
        }
    }

    /// The two directions along the map.
    fn axes(&self) -> [Vec3; 2] {
        [Vec3::x(), if self.space == Space::TwoD { Vec3::y() } else { Vec3::z() }]
    }

    fn on_map(&self, point: Vec3) -> Vec3 {
        self.axes().iter().map(|axis| axis * axis.dot(&point)).sum()
    }

    fn lay_out(&mut self) {
        self.space = self.sites.first().map(|site| site.space).unwrap_or_default();
        self.sites.retain(|site| site.space == self.space);
        let edges = |sign: f32| {
            self.sites.iter().map(move |it| it.pivot().add_scalar(sign * *it.turret.range))
        };
        match edges(-1.0).reduce(|a, b| a.inf(&b)).zip(edges(1.0).reduce(|a, b| a.sup(&b))) {
            Some((low, high)) => {
                self.cell_size = (self.on_map(high - low).amax() / CELLS_PER_SIDE as f32).max(1e-3);
                self.corner = self.on_map(low);
            }
            None => self.next = CELLS_PER_SIDE.pow(2),
        }
    }

    fn begin_cell(&self, graph: &Graph, survey: &Survey) -> Option<Trial> {
        let [across, along] = self.axes();
        let [column, row] =
            [self.next % CELLS_PER_SIDE, self.next / CELLS_PER_SIDE].map(|it| it as f32 + 0.5);
        let middle = self.corner + (across * column + along * row) * self.cell_size;
        let distance = |site: &usize| (self.on_map(self.sites[*site].pivot()) - middle).norm();
        let mut untried: Vec<_> = (0..self.sites.len())
            .filter(|it| distance(it) <= *self.sites[*it].turret.range)
            .collect();
        untried.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        let nearest = &self.sites[*untried.last()?];
        let foot = origin(&world_matrix(graph, nearest.node));
        let level = middle + foot - self.on_map(foot);
        let ground = match self.space {
            Space::TwoD => level,
            Space::ThreeD => {
                // Looking down from the turret's own height finds a floor and not the roof over it.
                let (eye, drop) = (
                    Vec3::new(middle.x, nearest.pivot().y + 0.5, middle.z),
                    Vec3::y() * *nearest.turret.range,
                );
                let below = |from| survey.scenery_along(from, eye - drop);
                below(eye)
                    .filter(|it| it.y < eye.y - 1e-3)
                    .or_else(|| below(eye + drop))
                    .unwrap_or(level)
            }
        };
        let (point, solids) = (self.aim_point(ground), &survey.index.solids);
        let mut around = solids.along(&Probe::line(self.space, point, point, 0.0), 0.0);
        let is_buried = around.any(|it| it.owner.is_none() && it.contains(self.space, point));
        (!is_buried).then_some(Trial { ground, untried, best: None })
    }

    fn aim_point(&self, ground: Vec3) -> Vec3 {
        match self.space {
            Space::TwoD => self.space.flatten(ground),
            Space::ThreeD => ground + Vec3::y() * self.height,
        }
    }

    fn try_next_turret(&mut self, graph: &Graph, survey: &Survey) {
        let Some(mut trial) = self.trial.take() else {
            self.next += 1;
            return;
        };
        match trial.untried.pop().filter(|_| trial.best != Some(Cover::Hit)) {
            Some(site) => {
                let ball = Solid::ball(Motion::still(self.aim_point(trial.ground)), Dummy::RADIUS);
                let middle = |count| count / 2..count / 2 + 1;
                let paths = salvo(
                    graph,
                    &survey.index,
                    &self.sites[site],
                    &Quarry::of_ball(&ball, true),
                    middle,
                );
                trial.best =
                    paths.iter().map(|path| cover_of(path.fate)).fold(trial.best, Option::max);
                self.trial = Some(trial);
            }
            None => {
                self.cells.extend(trial.best.map(|cover| Cell { ground: trial.ground, cover }));
                self.next += 1;
            }
        }
    }

    /// Makes a mesh show the cells.
    pub fn draw(&self, mesh: &mut Mesh) {
        let [across, along] = self.axes().map(|axis| axis * (0.47 * self.cell_size));
        let lift = if self.space == Space::TwoD { Vec3::z() } else { Vec3::y() } * LIFT;
        let corners = [-across - along, across - along, across + along, along - across];
        let vertices = self.cells.iter().flat_map(|cell| {
            let (tex_coord, color) = (Vector2::zeros(), cell.cover.color());
            corners.map(|corner| RectangleVertex {
                position: cell.ground + lift + corner,
                tex_coord,
                color,
            })
        });
        let firsts = (0..self.cells.len() as u32).map(|cell| 4 * cell);
        let triangles = firsts
            .flat_map(|it| [[it, it + 1, it + 2], [it, it + 2, it + 3]].map(TriangleDefinition));
        fill(mesh, &vertices.collect::<Vec<_>>(), triangles.collect());
    }
}

fn cover_of(fate: Fate) -> Option<Cover> {
    match fate {
        Fate::Hit => Some(Cover::Hit),
        Fate::Withheld(TurretStatus::OutOfRange) => None,
        Fate::Withheld(TurretStatus::OutOfArc | TurretStatus::Turning) => Some(Cover::OutOfArc),
        Fate::Withheld(TurretStatus::Unarmed) => Some(Cover::Missed),
        Fate::Withheld(_) | Fate::Blocked(_) => Some(Cover::Hidden),
        _ => Some(Cover::Missed),
    }
}

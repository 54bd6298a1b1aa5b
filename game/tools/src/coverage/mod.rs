//! Where turrets can really hit and how hard, and what they do to a walker on each route.
//!
//! The work is done on other threads, with copies of the turrets and the colliders.

mod colors;
mod grid;
mod mesh;
mod routes;

pub use colors::MapView;
pub use grid::{Cell, Cover};
pub use routes::RouteReport;

use crate::survey::Survey;
use fyrox::{
    core::{algebra::Vector2, math::TriangleDefinition},
    graph::SceneGraph,
    scene::{dim2::rectangle::RectangleVertex, graph::Graph, mesh::Mesh},
};
use fyrox_homing::{
    internal::{is_active, name_of, NodeHandle, Space, Vec3},
    Turret,
};
use grid::{Grid, Mapper, CELL_COUNT};
use std::{
    sync::mpsc::{channel, Receiver, Sender, TryRecvError},
    thread,
};

/// How far above the ground the map is drawn.
const LIFT: f32 = 0.1;
const MAX_THREADS: usize = 8;

/// What a map is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CoverageRequest {
    /// None maps every turret.
    pub turret: Option<NodeHandle>,
    /// Of the targets above the ground, in 3D.
    pub height: f32,
    pub walker_speed: f32,
    /// The targets have the armour of the enemy on this node, if there is one.
    pub enemy: NodeHandle,
}

enum MapResult {
    /// None for a cell that is out of range or inside scenery.
    Cell(Option<Cell>),
    Route(RouteReport),
}

/// Dropping this stops its threads.
pub struct Coverage {
    /// The cells that are done, without those out of range or inside scenery.
    pub cells: Vec<Cell>,
    pub routes: Vec<RouteReport>,
    grid: Grid,
    found: Receiver<MapResult>,
    cells_done: usize,
    is_done: bool,
}

impl Coverage {
    /// Starts a map, which must be made again when the scene changes.
    pub fn new(graph: &Graph, survey: &Survey, request: CoverageRequest) -> Self {
        let turrets = graph
            .pair_iter()
            .filter(|(_, holder)| holder.has_script::<Turret>())
            .map(|(node, _)| node);
        let turrets = turrets
            .filter(|node| request.turret.map_or(is_active(graph, *node), |one| one == *node));
        let mapper = Mapper::read(graph, survey, turrets, request.height, request.enemy);
        let routes =
            survey.battlefield.routes.by_node.iter().filter(|(_, route)| route.points.len() >= 2);
        let mut routes: Vec<_> =
            routes.map(|(node, route)| (name_of(graph, node).to_owned(), route.clone())).collect();

        // One core is left to the editor.
        let threads = thread::available_parallelism()
            .map_or(1, |cores| cores.get() - 1)
            .clamp(1, MAX_THREADS);
        let workers = if mapper.turrets.is_empty() { 0 } else { threads };
        let (sender, found) = channel();
        for first in 0..workers {
            let mapper = mapper.clone();
            let sender: Sender<MapResult> = sender.clone();
            let routes = std::mem::take(&mut routes);
            thread::spawn(move || {
                let mut mapper = mapper.into_worker();
                for index in (first..CELL_COUNT).step_by(threads) {
                    sender.send(MapResult::Cell(mapper.cell(index))).ok()?;
                }
                for (name, route) in routes {
                    sender
                        .send(MapResult::Route(mapper.walk(name, &route, request.walker_speed)))
                        .ok()?;
                }
                Some(())
            });
        }
        Self {
            cells: Vec::new(),
            routes: Vec::new(),
            grid: mapper.grid,
            found,
            cells_done: 0,
            is_done: false,
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.cells_done as f32 / CELL_COUNT as f32
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Takes in what the threads have found so far.
    pub fn poll(&mut self) {
        loop {
            match self.found.try_recv() {
                Ok(found) => self.take(found),
                Err(reason) => {
                    self.is_done = reason == TryRecvError::Disconnected;
                    return;
                }
            }
        }
    }

    /// Waits for the whole map.
    pub fn finished(mut self) -> Self {
        while let Ok(found) = self.found.recv() {
            self.take(found);
        }
        Self { is_done: true, ..self }
    }

    fn take(&mut self, found: MapResult) {
        match found {
            MapResult::Cell(cell) => {
                self.cells.extend(cell);
                self.cells_done += 1;
            }
            MapResult::Route(report) => self.routes.push(report),
        }
    }

    /// Makes a mesh show the cells.
    pub fn draw(&self, view: MapView, mesh: &mut Mesh) {
        let [across, along] = self.grid.axes().map(|axis| axis * (0.5 * self.grid.cell_size));
        let lift = if self.grid.space == Space::TwoD { Vec3::z() } else { Vec3::y() } * LIFT;
        let corners = [-across - along, across - along, across + along, along - across];
        let top = view.highest(&self.cells);
        let vertices = self.cells.iter().flat_map(|cell| {
            let tex_coord = Vector2::zeros();
            let color = view.color(cell, top);
            corners.map(|corner| RectangleVertex {
                position: cell.ground + lift + corner,
                tex_coord,
                color,
            })
        });
        let firsts = (0..self.cells.len() as u32).map(|cell| 4 * cell);
        let triangles = firsts.flat_map(|first| {
            [[first, first + 1, first + 2], [first, first + 2, first + 3]].map(TriangleDefinition)
        });
        mesh::fill_mesh(mesh, &vertices.collect::<Vec<_>>(), triangles.collect());
    }
}

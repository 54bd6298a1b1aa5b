//! Where turrets can really hit, found by playing a shot at each cell of a grid.

use crate::{
    battle::{Dummy, ScratchBattle},
    preview::{may_yet_fire, Fate},
    survey::Survey,
    turret_model::TurretModel,
};
use fyrox::{
    core::{algebra::Vector2, color::Color, instant::Instant, math::TriangleDefinition},
    graph::SceneGraph,
    scene::{dim2::rectangle::RectangleVertex, graph::Graph, mesh::Mesh},
};
use fyrox_homing::{
    internal::{
        effects::smoke::fill_mesh,
        scene::pose::{is_active, world_matrix},
        sim::{
            battlefield::{actors::ShooterSide, colliders::Layer},
            geometry::{origin, Space, Vec3},
            node_map::NodeHandle,
            weapon::{Shot, ShotKind},
        },
    },
    Turret, TurretStatus,
};
use std::time::Duration;

/// Work stops once this has passed, which leaves room in 4 ms for the last shot and for drawing.
const TIME_PER_FRAME: Duration = Duration::from_millis(2);
const CELLS_PER_SIDE: usize = 64;
/// How far above the ground the map is drawn.
const LIFT: f32 = 0.1;
/// The dummy stands still, so a turret can swing and lock in a few steps of this many seconds.
const AIMING_STEP: f32 = 1.0;
const MAX_AIMING_STEPS: u32 = 30;
const MAX_FLIGHT_TICKS: u32 = 1200;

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
    turrets: Vec<TurretModel>,
    /// Used again for every shot. The scene's own enemies are left out of it.
    battle: Option<ScratchBattle>,
    space: Space,
    corner: Vec3,
    cell_size: f32,
    next: usize,
    trial: Option<Trial>,
}

impl Coverage {
    /// A map of one turret or of all, for targets `height` above the ground. The map must be
    /// made again when the scene changes.
    pub fn new(graph: &Graph, turret: Option<NodeHandle>, height: f32) -> Self {
        let turrets = graph.pair_iter().filter(|(_, it)| it.has_script::<Turret>()).map(|it| it.0);
        let unread =
            turrets.filter(|it| turret.map_or(is_active(graph, *it), |one| one == *it)).collect();
        let (cells, turrets, space, corner) = Default::default();
        Self {
            cells,
            height,
            unread,
            turrets,
            space,
            corner,
            battle: None,
            cell_size: 0.0,
            next: 0,
            trial: None,
        }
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
                self.turrets.extend(TurretModel::read(graph, &survey.field, node));
            } else if self.cell_size == 0.0 {
                self.lay_out();
                self.battle = Some(self.empty_battle(graph, survey));
            } else {
                self.trial = self.trial.take().or_else(|| self.begin_cell(graph, survey));
                self.try_next_turret();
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
        self.space = self.turrets.first().map(|turret| turret.space).unwrap_or_default();
        self.turrets.retain(|turret| turret.space == self.space);
        let edges = |sign: f32| {
            self.turrets
                .iter()
                .map(move |it| it.rest_pose().pivot().add_scalar(sign * *it.turret.range))
        };
        match edges(-1.0).reduce(|a, b| a.inf(&b)).zip(edges(1.0).reduce(|a, b| a.sup(&b))) {
            Some((low, high)) => {
                self.cell_size = (self.on_map(high - low).amax() / CELLS_PER_SIDE as f32).max(1e-3);
                self.corner = self.on_map(low);
            }
            None => self.next = CELLS_PER_SIDE.pow(2),
        }
    }

    fn empty_battle(&self, graph: &Graph, survey: &Survey) -> ScratchBattle {
        let mut battle = ScratchBattle::frozen(graph, survey);
        self.turrets
            .iter()
            .for_each(|it| battle.remove_enemies_of(ShooterSide::of(&it.turret.side)));
        battle
    }

    fn begin_cell(&self, graph: &Graph, survey: &Survey) -> Option<Trial> {
        let [across, along] = self.axes();
        let [column, row] =
            [self.next % CELLS_PER_SIDE, self.next / CELLS_PER_SIDE].map(|it| it as f32 + 0.5);
        let middle = self.corner + (across * column + along * row) * self.cell_size;
        let distance = |turret: &usize| {
            (self.on_map(self.turrets[*turret].rest_pose().pivot()) - middle).norm()
        };
        let mut untried: Vec<_> = (0..self.turrets.len())
            .filter(|it| distance(it) <= *self.turrets[*it].turret.range)
            .collect();
        untried.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        let nearest = &self.turrets[*untried.last()?];
        let foot = origin(&world_matrix(graph, nearest.node));
        let level = middle + foot - self.on_map(foot);
        let ground = match self.space {
            Space::TwoD => level,
            Space::ThreeD => {
                // Looking down from the turret's own height finds a floor and not the roof over it.
                let (eye, drop) = (
                    Vec3::new(middle.x, nearest.rest_pose().pivot().y + 0.5, middle.z),
                    Vec3::y() * *nearest.turret.range,
                );
                let below = |from| survey.scenery_along(from, eye - drop);
                below(eye)
                    .filter(|it| it.y < eye.y - 1e-3)
                    .or_else(|| below(eye + drop))
                    .unwrap_or(level)
            }
        };
        let point = self.aim_point(ground);
        let mut around = survey.field.colliders.around(&[Layer::Scenery], self.space, point, 0.0);
        let is_buried = around.any(|it| it.owner.is_none() && it.contains(self.space, point));
        (!is_buried).then_some(Trial { ground, untried, best: None })
    }

    fn aim_point(&self, ground: Vec3) -> Vec3 {
        match self.space {
            Space::TwoD => self.space.flatten(ground),
            Space::ThreeD => ground + Vec3::y() * self.height,
        }
    }

    fn try_next_turret(&mut self) {
        let Some(mut trial) = self.trial.take() else {
            self.next += 1;
            return;
        };
        match trial.untried.pop().filter(|_| trial.best != Some(Cover::Hit)) {
            Some(turret) => {
                let point = self.aim_point(trial.ground);
                let cover =
                    self.battle.as_mut().and_then(|it| shoot_at(it, &self.turrets[turret], point));
                trial.best = trial.best.max(cover);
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
        fill_mesh(mesh, &vertices.collect::<Vec<_>>(), triangles.collect());
    }
}

/// Plays one turret's shot at a point. None if the point is out of range.
fn shoot_at(battle: &mut ScratchBattle, turret: &TurretModel, position: Vec3) -> Option<Cover> {
    battle.reset();
    battle.add_turret_and_dummy(turret.clone(), Dummy { position, velocity: Vec3::zeros() });
    let mut status = TurretStatus::Turning;
    for _ in 0..MAX_AIMING_STEPS {
        battle.begin_tick(AIMING_STEP);
        status = battle.step_turret(0, AIMING_STEP, straightest_shot);
        if status == TurretStatus::Firing || !may_yet_fire(status) {
            break;
        }
    }
    match status {
        TurretStatus::Firing => {}
        TurretStatus::NoTarget => return None,
        TurretStatus::OutOfArc | TurretStatus::Turning => return Some(Cover::OutOfArc),
        TurretStatus::NoLineOfSight | TurretStatus::FriendInTheWay | TurretStatus::HullInTheWay => {
            return Some(Cover::Hidden)
        }
        _ => return Some(Cover::Missed),
    }

    let cover = |fate| match fate {
        Fate::Hit => Cover::Hit,
        Fate::Blocked(_) => Cover::Hidden,
        _ => Cover::Missed,
    };
    for _ in 0..MAX_FLIGHT_TICKS {
        battle.tick_rockets();
        let mut fates = battle.flights().iter().map(Fate::of);
        if fates.clone().any(|it| it == Fate::Hit) || fates.all(|it| it != Fate::StillFlying) {
            break;
        }
    }
    battle.flights().iter().map(Fate::of).map(cover).max()
}

/// One rocket stands for a salvo: the one that leaves most nearly along its muzzle, at once.
fn straightest_shot(mut shots: Vec<Shot>) -> Vec<Shot> {
    let alignment =
        |shot: &Shot| shot.launch().map_or(1.0, |it| it.heading.dot(&shot.muzzle.heading));
    shots.sort_by(|a, b| alignment(b).total_cmp(&alignment(a)));
    shots.truncate(1);
    if let [Shot { kind: ShotKind::Launch(request), .. }] = &mut shots[..] {
        request.departure.delay = 0.0;
    }
    shots
}

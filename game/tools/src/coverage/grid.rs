//! Plays each turret's shot at each cell of a grid.

use crate::{
    battle::{Dummy, ScratchBattle},
    preview::Fate,
    single_shot::single_shot,
    survey::{scenery_along, Survey},
    tune::{armour_of, Bench},
    turret_model::TurretModel,
};
use fyrox::scene::graph::Graph;
use fyrox_homing::{
    internal::{origin, world_matrix, Battlefield, Layer, NodeHandle, Space, Vec3},
    Armour, TurretStatus,
};

const CELLS_PER_SIDE: usize = 64;
pub const CELL_COUNT: usize = CELLS_PER_SIDE * CELLS_PER_SIDE;

/// Later variants are better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    OutOfArc,
    Hidden,
    /// The turret fires, and the rocket does not get there.
    Missed,
    Hit,
}

#[derive(Debug, Clone, Copy)]
pub struct Cell {
    pub ground: Vec3,
    /// The best that any turret does.
    pub cover: Cover,
    /// How many turrets hit a still target there, and their damage together.
    pub turrets: u32,
    pub damage_per_second: f32,
}

#[derive(Debug, Default, Clone, Copy)]
pub struct Grid {
    pub space: Space,
    pub cell_size: f32,
    corner: Vec3,
}

impl Grid {
    /// The two directions along the map.
    pub fn axes(&self) -> [Vec3; 2] {
        [Vec3::x(), if self.space == Space::TwoD { Vec3::y() } else { Vec3::z() }]
    }

    fn on_map(&self, point: Vec3) -> Vec3 {
        self.axes().iter().map(|axis| axis * axis.dot(&point)).sum()
    }
}

#[derive(Clone)]
pub struct MappedTurret {
    pub model: TurretModel,
    bench: Bench,
    foot: Vec3,
    /// None until the turret has hit a cell.
    damage_per_second: Option<f32>,
}

/// All that a thread needs of the scene.
#[derive(Clone)]
pub struct Mapper {
    pub grid: Grid,
    pub turrets: Vec<MappedTurret>,
    pub height: f32,
    battlefield: Battlefield,
    armour: Option<Armour>,
    first_free: u32,
}

pub struct Worker {
    pub map: Mapper,
    /// Used again for every shot. The scene's own enemies are left out of it.
    pub battle: ScratchBattle,
}

impl Mapper {
    pub fn read(
        graph: &Graph,
        survey: &Survey,
        turrets: impl Iterator<Item = NodeHandle>,
        height: f32,
        enemy: NodeHandle,
    ) -> Self {
        let mut models: Vec<_> = turrets
            .filter_map(|turret| TurretModel::read(graph, &survey.battlefield, turret))
            .collect();
        let mut grid = Grid {
            space: models.first().map(|model| model.space).unwrap_or_default(),
            ..Grid::default()
        };
        models.retain(|model| model.space == grid.space);

        let edges = |sign: f32| {
            models.iter().map(move |model| {
                model.rest_pose().pivot().add_scalar(sign * model.turret.modified_range())
            })
        };
        if let Some((low, high)) =
            edges(-1.0).reduce(|a, b| a.inf(&b)).zip(edges(1.0).reduce(|a, b| a.sup(&b)))
        {
            grid.cell_size = (grid.on_map(high - low).amax() / CELLS_PER_SIDE as f32).max(1e-3);
            grid.corner = grid.on_map(low);
        }
        let turret = |model: TurretModel| MappedTurret {
            bench: {
                let mut bench = Bench::of_model(graph, &survey.battlefield, model.clone());
                bench.aim_at_enemy(graph, enemy);
                bench
            },
            foot: origin(&world_matrix(graph, model.node)),
            damage_per_second: None,
            model,
        };
        let turrets = models.into_iter().map(turret).collect();
        Self {
            grid,
            turrets,
            height,
            battlefield: survey.battlefield.clone(),
            armour: armour_of(graph, enemy),
            first_free: graph.capacity(),
        }
    }

    pub fn into_worker(self) -> Worker {
        let mut battle = ScratchBattle::on(self.battlefield.clone(), self.first_free);
        battle.dummy_armour.clone_from(&self.armour);
        for turret in &self.turrets {
            battle.remove_enemies_of((&turret.model.turret.side).into());
        }
        Worker { map: self, battle }
    }

    /// The ground at the middle of a cell, as the nearest turret sees it. None if none is in range.
    fn ground(&self, index: usize) -> Option<Vec3> {
        let grid = self.grid;
        let [across, along] = self.grid.axes();
        let [column, row] =
            [index % CELLS_PER_SIDE, index / CELLS_PER_SIDE].map(|cell| cell as f32 + 0.5);
        let middle = grid.corner + (across * column + along * row) * grid.cell_size;
        let distance = |turret: &&MappedTurret| {
            (grid.on_map(turret.model.rest_pose().pivot()) - middle).norm()
        };
        let in_range = self
            .turrets
            .iter()
            .filter(|turret| distance(turret) <= turret.model.turret.modified_range());
        let nearest = in_range.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;

        let level = middle + nearest.foot - grid.on_map(nearest.foot);
        if grid.space == Space::TwoD {
            return Some(level);
        }
        // Looking down from the turret's own height finds a floor and not the roof over it.
        let eye = Vec3::new(middle.x, nearest.model.rest_pose().pivot().y + 0.5, middle.z);
        let drop = Vec3::y() * nearest.model.turret.modified_range();
        let below = |from| scenery_along(&self.battlefield, from, eye - drop);
        Some(
            below(eye)
                .filter(|ground| ground.y < eye.y - 1e-3)
                .or_else(|| below(eye + drop))
                .unwrap_or(level),
        )
    }

    pub fn aim_point(&self, ground: Vec3) -> Vec3 {
        match self.grid.space {
            Space::TwoD => Space::TwoD.flatten(ground),
            Space::ThreeD => ground + Vec3::y() * self.height,
        }
    }
}

impl Worker {
    /// None for a cell that is out of range or inside scenery.
    pub fn cell(&mut self, index: usize) -> Option<Cell> {
        let ground = self.map.ground(index)?;
        let point = self.map.aim_point(ground);
        let space = self.map.grid.space;
        let mut around =
            self.map.battlefield.colliders.around(&[Layer::Scenery], space, point, 0.0);
        if around.any(|collider| collider.owner.is_none() && collider.contains(space, point)) {
            return None;
        }
        drop(around);
        self.shoot_at_ground(ground)
    }

    /// None if no turret is in range.
    pub fn shoot_at_ground(&mut self, ground: Vec3) -> Option<Cell> {
        let point = self.map.aim_point(ground);
        let space = self.map.grid.space;
        let mut best = None;
        let mut turrets = 0;
        let mut damage_per_second = 0.0;
        for MappedTurret { model, bench, damage_per_second: own, .. } in &mut self.map.turrets {
            if space.flatten(point - model.rest_pose().pivot()).norm()
                > model.turret.modified_range() + Dummy::RADIUS
            {
                continue;
            }
            let cover = shoot_at(&mut self.battle, model, point);
            if cover == Some(Cover::Hit) {
                turrets += 1;
                damage_per_second += *own.get_or_insert_with(|| sustained_damage(bench));
            }
            best = best.max(cover);
        }
        Some(Cell { ground, cover: best?, turrets, damage_per_second })
    }
}

/// A turret's damage for each second in the open, at the furthest of a few distances that it hits at.
fn sustained_damage(bench: &Bench) -> f32 {
    let usual = bench.usual_conditions().distance;
    let mut tries =
        [1.0, 0.5, 0.25].into_iter().map(|share| bench.damage_per_second(share * usual));
    tries.find(|outcome| *outcome > 0.0).unwrap_or_default()
}

/// Plays one turret's shot at a point. None if the point is out of range.
fn shoot_at(battle: &mut ScratchBattle, turret: &TurretModel, position: Vec3) -> Option<Cover> {
    let cover = |fate| match fate {
        Fate::Hit => Some(Cover::Hit),
        Fate::Withheld(TurretStatus::NoTarget) => None,
        Fate::Withheld(TurretStatus::OutOfArc | TurretStatus::Turning) => Some(Cover::OutOfArc),
        Fate::Blocked(_)
        | Fate::Withheld(
            TurretStatus::NoLineOfSight | TurretStatus::FriendInTheWay | TurretStatus::HullInTheWay,
        ) => Some(Cover::Hidden),
        _ => Some(Cover::Missed),
    };
    single_shot(battle, turret.clone(), position).into_iter().filter_map(cover).max()
}

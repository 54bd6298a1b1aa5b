//! Copies of a turret and its weapons, read from a scene that is not running by the code that a
//! running turret uses.

use crate::{edit::ScriptSlot, survey::Survey};
use fyrox::{
    graph::SceneGraph,
    scene::graph::Graph,
    script::{Script, ScriptTrait},
};
use fyrox_homing::{
    internal::{
        ancestors, layout, loaded_rocket, resolved, resolved_hit_extras, resolved_in_slot,
        space_hints, space_of, turret_above, verdicts, weapons_on, weapons_under, world_position,
        Angles, Battlefield, Clock, HeldWeapon, Matrix, Mounted, MuzzleReader, NodeHandle, NodeMap,
        Observer, Rig, RigPose, RocketSpec, Role, Space, Station, TargetSelector, TurretMount,
        Vec3, Verdict, WeaponMount,
    },
    Axis, Beam, Launcher, Turret, Upgrades, Weapon, WeaponProblems,
};

/// A copy of a weapon, with its ammunition loaded. It may be a game's own.
#[derive(Clone)]
pub struct WeaponModel {
    pub place: ScriptSlot,
    pub held: HeldWeapon,
}

impl WeaponModel {
    fn read_all(
        graph: &Graph,
        stations: impl IntoIterator<Item = Station>,
        mount: NodeHandle,
    ) -> Vec<Self> {
        let copy = |&Station { node, slot, .. }: &Station| {
            let launcher = resolved_in_slot::<Launcher>(graph, node, slot).map(Script::new);
            let beam = || resolved_in_slot::<Beam>(graph, node, slot).map(Script::new);
            launcher
                .or_else(beam)
                .or_else(|| graph[node].script(slot).cloned())
                .expect("a station is made from its script")
        };
        let model = |mut held: HeldWeapon| {
            let Station { node, slot, .. } = held.station;
            held.station.extras = resolved_hit_extras(graph, node);
            // The checker needs the ammunition of a disabled weapon too.
            held.prepare(&mut WeaponProblems::default());
            held.is_enabled = ancestors(graph, node)
                .take_while(|(part, _)| *part != mount)
                .all(|(_, part)| part.is_enabled());
            Self { place: ScriptSlot { node, slot }, held }
        };
        HeldWeapon::hold_all(stations, 0, copy).into_iter().map(model).collect()
    }

    /// The weapons that are on a node itself.
    pub fn on_node(graph: &Graph, node: NodeHandle) -> Vec<Self> {
        Self::read_all(graph, weapons_on(graph, node), node)
    }

    pub fn station(&self) -> &Station {
        &self.held.station
    }

    pub fn launcher(&self) -> Option<&Launcher> {
        self.held.script.cast()
    }

    pub fn beam(&self) -> Option<&Beam> {
        self.held.script.cast()
    }

    /// What a launcher fires, with its overrides and modifiers.
    pub fn rocket(&self) -> Option<&RocketSpec> {
        loaded_rocket(self.launcher()?)
    }

    /// Changes the copy of the script, if it is a `T`, and loads its ammunition again.
    pub fn change<T: ScriptTrait>(&mut self, change: impl FnOnce(&mut T)) {
        if let Some(script) = self.held.script.cast_mut() {
            change(script);
            self.prepare();
        }
    }

    /// Brings its stats up to date. A weapon that cannot load is left unarmed, which the checker reports.
    pub fn prepare(&mut self) {
        self.held.prepare(&mut WeaponProblems::default());
    }

    pub fn can_fire(&self) -> bool {
        self.held.is_enabled && self.station().is_armed()
    }

    /// How far its shots land over level ground, to a hundredth of `range`. None if that is all the way.
    pub fn short_reach(&self, range: f32) -> Option<f32> {
        let lands = |distance: &f32| self.station().reaches(*distance, false);
        let mut nearer = (0..100).map(|percent| range * percent as f32 / 100.0);
        (!lands(&range)).then(|| nearer.rfind(lands).unwrap_or_default())
    }

    /// The space that the weapon fires in if no turret works it.
    pub fn space_alone(&self, graph: &Graph, battlefield: &Battlefield) -> Space {
        space_of(graph, self.place.node, space_hints(&self.held.mounting()), &battlefield.colliders)
    }

    /// Reads the muzzles of a weapon that no turret works, into the world's frame.
    pub fn read_muzzles_alone(&mut self, graph: &Graph, battlefield: &Battlefield, space: Space) {
        let reader = MuzzleReader { graph, hinges: None, from_world: Matrix::identity() };
        self.held.read(
            battlefield,
            &WeaponMount { node: self.place.node, forward: Axis::Auto, space, reader },
        );
    }
}

impl Mounted for WeaponModel {
    fn station(&self) -> &Station {
        &self.held.station
    }

    fn split(&mut self) -> Option<(&mut dyn Weapon, &Station)> {
        self.held.split()
    }
}

/// A copy of a turret and its weapons, whether or not the turret can aim.
pub struct TurretParts {
    pub turret: Turret,
    pub upgrades: Option<Upgrades>,
    pub weapons: Vec<WeaponModel>,
}

impl TurretParts {
    pub fn read(graph: &Graph, battlefield: &Battlefield, node: NodeHandle) -> Option<Self> {
        let mut turret = resolved::<Turret>(graph, node)?;
        let mut weapons = WeaponModel::read_all(graph, weapons_under(graph, node), node);
        let upgrades = resolved::<Upgrades>(graph, node);
        let held = weapons.iter_mut().map(|weapon| &mut weapon.held);
        layout::take_modifiers(&mut turret, upgrades.as_ref(), graph, battlefield, node, held);
        for weapon in weapons.iter_mut().filter(|weapon| weapon.held.is_enabled) {
            weapon.prepare();
        }
        let first_armed =
            weapons.iter().find(|weapon| weapon.can_fire()).map(|weapon| &weapon.held);
        layout::read_surroundings(&mut turret, graph, battlefield, node, first_armed);
        Some(Self { turret, upgrades, weapons })
    }

    pub fn space(&self) -> Space {
        layout::space(&self.turret).unwrap_or_default()
    }
}

/// A turret that is ready to be stepped.
#[derive(Clone)]
pub struct TurretModel {
    pub node: NodeHandle,
    pub turret: Turret,
    upgrades: Option<Upgrades>,
    pub weapons: Vec<WeaponModel>,
    pub mount: TurretMount,
    pub space: Space,
    rig: Rig,
}

impl TurretModel {
    /// None if the node has no turret, or one that cannot aim.
    pub fn read(graph: &Graph, battlefield: &Battlefield, node: NodeHandle) -> Option<Self> {
        let TurretParts { mut turret, upgrades, mut weapons } =
            TurretParts::read(graph, battlefield, node)?;
        let observer = Observer { graph, clock: Clock::default(), driven: &NodeMap::default() };
        let mount = layout::read_mount(&mut turret, &observer, node)?;
        let (settings, _) = layout::split(&mut turret, &mount)?;
        let space = settings.space;
        let rig = settings.rig.clone();
        for weapon in &mut weapons {
            weapon.held.read(battlefield, &mount.for_weapons(graph));
        }
        Some(Self { node, turret, upgrades, weapons, mount, space, rig })
    }

    /// Takes the modifiers, auras and statuses that reach it now.
    pub fn take_modifiers(&mut self, graph: &Graph, battlefield: &Battlefield) {
        let held = self.weapons.iter_mut().map(|weapon| &mut weapon.held);
        layout::take_modifiers(
            &mut self.turret,
            self.upgrades.as_ref(),
            graph,
            battlefield,
            self.node,
            held,
        );
        self.weapons.iter_mut().for_each(WeaponModel::prepare);
    }

    /// Gives the weapons the seeds that they have in a game that starts from this scene.
    pub fn with_seeds_of(mut self, graph: &Graph) -> Self {
        let earlier = graph.pair_iter().take_while(|(node, _)| *node != self.node);
        let serial = earlier.filter(|(_, node)| node.has_script::<Turret>()).count();
        for (index, weapon) in self.weapons.iter_mut().enumerate() {
            weapon.held.set_seed(Role::Turret.seed(0, serial as u64), index);
        }
        self
    }

    /// The Range to set, so that with its modifiers it reaches about this far.
    pub fn base_range_for(&self, range: f32) -> f32 {
        let modified = self.turret.modified_range();
        if modified > 0.0 {
            range * (*self.turret.range / modified)
        } else {
            range
        }
    }

    pub fn rest_pose(&self) -> RigPose<'_> {
        RigPose { rig: &self.rig, frame: &self.mount.frame, angles: Angles::default() }
    }

    /// Why it would pass over each of the targets that are nearest to it.
    pub fn verdicts(&self, battlefield: &Battlefield) -> Vec<Verdict> {
        let mut turret = self.turret.clone();
        let armed: Vec<_> = self
            .weapons
            .iter()
            .filter(|weapon| weapon.can_fire())
            .map(WeaponModel::station)
            .collect();
        let parts = layout::split(&mut turret, &self.mount);
        parts
            .map_or(Vec::new(), |(settings, state)| verdicts(&settings, state, &armed, battlefield))
    }

    /// Asks about the targets of a battlefield as the turret would.
    pub fn ask<R>(
        &self,
        battlefield: &Battlefield,
        ask: impl FnOnce(&TargetSelector) -> R,
    ) -> Option<R> {
        let mut turret = self.turret.clone();
        let (settings, _) = layout::split(&mut turret, &self.mount)?;
        Some(ask(&TargetSelector::new(&settings, battlefield, NodeHandle::NONE, true)))
    }
}

/// The turret that a node is part of, with the turret's place and its space.
pub fn turret_of(
    graph: &Graph,
    survey: &Survey,
    node: NodeHandle,
) -> Option<(NodeHandle, Vec3, Space)> {
    let turret = turret_above(graph, node)?;
    let space = TurretModel::read(graph, &survey.battlefield, turret)?.space;
    Some((turret, world_position(graph, turret), space))
}

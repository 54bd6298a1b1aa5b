//! The keys of a range file, as written. Values are checked as the scene is built.

use serde::Deserialize;

type Number = Option<f64>;
type Vector = Option<Vec<f64>>;
type Text = Option<String>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct File {
    pub space: Text,
    pub seconds: Number,
    pub tick_rate: Number,
    pub seed: Option<toml::Value>,
    #[serde(default)]
    pub rocket: Vec<Rocket>,
    #[serde(default)]
    pub target: Vec<Target>,
    #[serde(default)]
    pub wall: Vec<Wall>,
    #[serde(default)]
    pub turret: Vec<Turret>,
    #[serde(default)]
    pub decoy: Vec<Decoy>,
    #[serde(default)]
    pub route: Vec<Route>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Rocket {
    pub name: Text,
    pub set: Option<toml::Table>,
    pub position: Vector,
    pub heading: Vector,
    pub enemy: Option<bool>,
    pub speed: Number,
    pub turn_rate: Number,
    pub guidance: Text,
    pub overshoot: Text,
    pub lifetime: Number,
    pub radius: Number,
    pub damage: Number,
    pub blast_radius: Number,
    pub body: Option<bool>,
    pub batched: Option<bool>,
    pub prefab: Text,
    pub avoid_overkill: Option<bool>,
    pub avoidance: Option<bool>,
    pub decoy_resistance: Number,
    pub health: Number,
    pub cluster: Option<Cluster>,
    pub burn_time: Number,
    pub gravity: Number,
    pub pierce: Number,
    pub bounce: Number,
    pub converge: Number,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Cluster {
    pub count: Number,
    pub angle: Number,
    pub distance: Number,
    pub rocket: Option<Box<Rocket>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Target {
    pub name: Text,
    pub set: Option<toml::Table>,
    pub position: Vector,
    pub radius: Number,
    pub velocity: Vector,
    pub sway: Vector,
    pub sway_period: Number,
    pub health: Number,
    pub friendly: Option<bool>,
    pub remove_at: Number,
    #[serde(default)]
    pub parts: Vec<Vec<f64>>,
    pub kind: Text,
    pub priority: Number,
    pub max_chasers: Number,
    pub flares: Option<Flares>,
    pub patrol: Option<Patrol>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Flares {
    pub count: Number,
    pub strength: Number,
    pub lifetime: Number,
    pub bursts: Number,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Decoy {
    pub name: Text,
    pub set: Option<toml::Table>,
    pub position: Vector,
    pub strength: Number,
    pub lifetime: Number,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Wall {
    pub name: Text,
    pub position: Vector,
    pub size: Vector,
    pub sensor: Option<bool>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected degrees about X, Y and Z, such as [0, 90, 0]")]
pub enum RotationDegrees {
    AboutZ(f64),
    AboutEach(Vec<f64>),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Turret {
    pub name: Text,
    pub set: Option<toml::Table>,
    pub position: Vector,
    pub rotation: Option<RotationDegrees>,
    pub velocity: Vector,
    pub range: Number,
    pub turn_rate: Number,
    pub yaw_limits: Vector,
    pub pitch_limits: Vector,
    pub interval: Number,
    pub salvo: Number,
    pub salvo_gap: Number,
    pub avoid_overkill: Option<bool>,
    pub preference: Text,
    pub kinds: Option<Vec<String>>,
    pub pattern: Text,
    pub pattern_angle: Number,
    pub spread: Number,
    pub sharing: Text,
    pub trajectory: Text,
    pub line_of_sight: Option<bool>,
    pub idle_sweep: Number,
    pub rocket: Option<Rocket>,
    pub beam: Option<Beam>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Beam {
    pub damage_per_second: Number,
    pub pulse_interval: Number,
    pub warm_up: Number,
    pub overheat_time: Number,
    pub cool_down: Number,
    pub length: Number,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Route {
    pub name: Text,
    #[serde(default)]
    pub points: Vec<Vec<f64>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Patrol {
    pub route: Text,
    pub speed: Number,
    pub at_end: Text,
}

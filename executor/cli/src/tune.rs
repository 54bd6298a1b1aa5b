//! The `tune` command: says what a turret or rocket does, and finds settings that meet a goal.

use crate::{
    assets::project_root,
    check::load_to_run,
    error::BadInput,
    headless::{AddPlugins, Headless},
    output::print_line,
    unknown_scripts::UnknownScripts,
};
use clap::{
    builder::{PossibleValuesParser, TypedValueParser},
    Args,
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use fyrox_homing::{Rocket, Turret};
use fyrox_homing_tools::{
    restore_inheritance,
    tune::{Bench, Change, Conditions, Knob, Progress, TuningGoal, WeaponMetrics},
    Survey,
};
use serde_json::json;
use std::path::PathBuf;
use strum::IntoEnumIterator;

/// The exit status for a goal that cannot be met.
const NOT_MET: u8 = 1;

#[derive(Debug, Args)]
pub struct TuneArgs {
    /// A scene or prefab (.rgs) with a turret or a rocket
    file: PathBuf,
    /// The name of the turret or rocket, if the file has several
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// How far away the target is [default: three quarters of the range]
    #[arg(long, value_name = "METRES", value_parser = within(0.1, 1000.0))]
    distance: Option<f32>,
    /// The health to kill [default: 100]
    #[arg(long, value_name = "N", value_parser = within(0.001, 1e9))]
    health: Option<f32>,
    /// An enemy's prefab (.rgs), whose Armour and Health the target is to have
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// How long after the launch a player can start to move [default: 0.25]
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0, 10.0))]
    reaction: Option<f32>,
    /// Goal: a player of this speed can just dodge it, and anyone slower is hit
    #[arg(long, value_name = "SPEED", value_parser = within(0.1, 40.0), group = "goal")]
    dodgeable_at: Option<f32>,
    /// Goal: it kills the health just within this time
    #[arg(long, value_name = "SECONDS", value_parser = within(0.01, 60.0), group = "goal")]
    kills_in: Option<f32>,
    /// The fields that may change [default: turn-rate for a dodge, damage for a kill]
    #[arg(long, value_name = "FIELD", value_delimiter = ',', requires = "goal", value_parser = knob())]
    change: Vec<Knob>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn within(min: f32, max: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        text.parse()
            .ok()
            .filter(|number| (min..=max).contains(number))
            .ok_or(format!("it must be a number from {min} to {max}"))
    }
}

fn knob() -> impl TypedValueParser<Value = Knob> {
    PossibleValuesParser::new(Knob::iter().map(<&str>::from)).try_map(|name| name.parse::<Knob>())
}

fn bench(args: &TuneArgs, graph: &Graph, survey: &Survey) -> Result<Bench, String> {
    let all = graph
        .pair_iter()
        .filter(|(_, holder)| holder.has_script::<Turret>() || holder.has_script::<Rocket>());
    let all: Vec<_> = all.map(|(node, holder)| (node, holder.name())).collect();
    let names = all.iter().map(|(_, name)| format!("{name:?}")).collect::<Vec<_>>().join(", ");
    let chosen: Vec<_> = all
        .iter()
        .filter(|(_, name)| args.node.as_ref().is_none_or(|wanted| wanted == name))
        .collect();
    match (&chosen[..], &args.node) {
        _ if all.is_empty() => {
            Err("it has no Turret or Rocket script. Name a file that has one.".into())
        }
        ([(node, name)], _) => Bench::read(graph, survey, *node)
            .ok_or(format!("{name:?} cannot aim. Run `check` on the file.")),
        ([], Some(name)) => {
            Err(format!("it has no turret or rocket named {name:?}. It has {names}."))
        }
        (_, Some(name)) => Err(format!("it has several named {name:?}. Rename the one to tune.")),
        (_, None) => {
            Err(format!("it has several turrets or rockets. Choose one with --node: {names}."))
        }
    }
}

fn to_json(metrics: &WeaponMetrics) -> serde_json::Value {
    json!({
        "time_to_hit": metrics.time_to_hit.ok(),
        "damage_per_second": metrics.damage_per_second,
        "time_to_kill": metrics.time_to_kill,
        "dodge_speed": metrics.escape.map(|escape| escape.speed),
        "latest_reaction": metrics.escape.map(|escape| escape.latest_reaction),
        "text": metrics.lines(),
    })
}

/// Returns the exit status.
pub fn run(args: &TuneArgs, add_plugins: AddPlugins) -> Result<u8, BadInput> {
    let engine = Headless::for_game(project_root(Some(&args.file)), add_plugins);
    let (mut scene, _) = load_to_run(&engine, &args.file, UnknownScripts::Ignore)?;
    restore_inheritance(&mut scene.graph);
    let mut survey = Survey::of(&scene.graph);
    survey.add_laws_of(engine.plugin());
    let mut bench =
        bench(args, &scene.graph, &survey).map_err(|problem| BadInput::new(&args.file, problem))?;

    if let Some(problem) = bench.missing_ammunition(&engine.engine.resource_manager) {
        return Err(BadInput::new(&args.file, problem));
    }
    let mut usual = bench.usual_conditions();
    if let Some(file) = &args.against {
        let (enemy, _) = load_to_run(&engine, file, UnknownScripts::Ignore)?;
        usual.health =
            bench.aim_at_enemy(&enemy.graph, enemy.graph.get_root()).unwrap_or(usual.health);
    }
    let conditions = Conditions {
        distance: args.distance.unwrap_or(usual.distance),
        health: args.health.unwrap_or(usual.health),
        reaction: args.reaction.unwrap_or(usual.reaction),
    };
    let goal = args
        .dodgeable_at
        .map(|speed| TuningGoal::Dodgeable { speed })
        .or(args.kills_in.map(|seconds| TuningGoal::Kills { seconds }));
    let tune = |bench: Bench, goal: TuningGoal| {
        let knobs = if args.change.is_empty() { goal.usual_knobs() } else { &args.change };
        bench.tune(conditions, goal, knobs, &Progress::default())
    };
    let (before, tuning) = std::thread::scope(|scope| {
        let tuning = goal
            .map(|goal| (bench.clone(), goal))
            .map(|(copy, goal)| scope.spawn(move || tune(copy, goal)));
        let before = bench.measure(conditions, &Progress::default());
        (before, tuning.map(|thread| thread.join().expect("the tuner does not panic")))
    });

    if args.json {
        let change = |change: &Change| json!({ "field": <&str>::from(change.knob), "before": change.before, "after": change.after });
        print_line(json!({
            "file": args.file.display().to_string(),
            "node": bench.name,
            "distance": conditions.distance,
            "health": conditions.health,
            "reaction": conditions.reaction,
            "before": to_json(&before),
            "after": tuning.as_ref().map(|tuning| to_json(&tuning.after)),
            "changes": tuning.iter().flat_map(|tuning| &tuning.changes).map(change).collect::<Vec<_>>(),
            "met": tuning.as_ref().map(|tuning| tuning.is_met),
        }));
    } else {
        print_line(format_args!("{}\n  {}", bench.name, before.lines().join("\n  ")));
        if let Some(tuning) = &tuning {
            print_line(format_args!(
                "{}\n  {}",
                tuning.verdict(),
                tuning.after.lines().join("\n  ")
            ));
        }
    }
    Ok(if tuning.is_some_and(|tuning| !tuning.is_met) { NOT_MET } else { 0 })
}

//! Files made by a release open whole in every later one. The fixtures are never regenerated.

use fyrox::core::visitor::Visitor;
use fyrox_homing_cli::simulate::{Job, Options};
use std::collections::{BTreeSet, HashMap};
use strum::VariantNames;
use tests::{fields::*, *};

const FORMAT_1: &str = "tests/fixtures/format-1";
const FORMAT_2: &str = "tests/fixtures/format-2";
const FORMAT_3: &str = "tests/fixtures/format-3";

const FORMAT_4: &str = "tests/fixtures/format-4";
const FORMATS: [&str; 4] = [FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4];

fn text_of(format: &str, name: &str) -> String {
    std::fs::read_to_string(project_root().join(format).join("data").join(name)).unwrap()
}

fn load_text(format: &str, text: &str) -> World {
    let mut w = World::with(
        Space::ThreeD,
        Way::Body,
        Some(project_root().join(format)),
        HomingPlugin::default(),
    );
    w.switch_to(w.headless.load_bytes(text.as_bytes()).unwrap());
    w
}

fn load(format: &str, name: &str) -> World {
    load_text(format, &text_of(format, name))
}

/// Every value that a file stores for its scripts, each with its whole path.
fn script_values(text: &str) -> BTreeSet<String> {
    let text = Visitor::load_from_memory(text.as_bytes()).unwrap().save_ascii_to_string();
    let (mut path, mut values) = (Vec::new(), BTreeSet::new());
    for line in text.lines() {
        let Some((region, fields)) = line.trim_start().split_once('[') else {
            continue;
        };
        path.truncate(line.len() - line.trim_start().len());
        path.push(region);
        if path.contains(&"Scripts") {
            values.extend(
                fields
                    .split_inclusive('>')
                    .filter(|it| it.ends_with('>'))
                    .map(|it| format!("{} {it}", path.join("/"))),
            );
        }
    }
    values
}

/// Values in the fixtures that the scripts work out again.
const CACHES: [&str; 15] = [
    " PointVelocity<",
    " LastMove<",
    " MovingFor<",
    "/Rolls Length<",
    "/Fitting HasAbilities<",
    "/Fitting HasAvoidance<",
    "/Fitting HasBody<",
    "/Fitting HasCluster<",
    "/Fitting Leeway<",
    "/Fitting LengthScale<",
    "/Fitting Written<",
    "/Flight/Course ",
    "/Kick/Barrel ",
    " Drawn<",
    " MovedEarly<",
];

/// State that is stored under another name.
const RENAMED: [[&str; 2]; 7] = [
    ["Idle<", "TimeIdle<"],
    ["Item0Offset<", "Offset<"],
    ["Locked<", "TimeOnTarget<"],
    ["Profile<", "Spec<"],
    ["Used<", "BurstsUsed<"],
    ["Wait<", "UntilReady<"],
    ["Z<", "Layer<"],
];

/// State that is stored in another form, or only while it is in use. The saved games that resume to their
/// recorded outcomes test it.
const CONVERTED: [&str; 15] = [
    " HasEnded<",
    " IsFlying<",
    " IsToldToDetonate<",
    " NextPlan<",
    " Pulled<",
    "/Corpse ",
    "/Mount/Point",
    "/OrderedTarget ",
    "/Profiles/",
    "/Rests Length<",
    "/Source Depth<",
    "/Source/Carrier ",
    "/Source/Team ",
    "/Watch ",
    "/Own HealthLost<",
];

/// A value with its script, and without the regions between them.
fn in_any_region(value: &str) -> String {
    let (path, field) = value.split_once(' ').unwrap();
    let script = path.split("/ScriptData").next().unwrap();
    let renamed =
        RENAMED.iter().find_map(|[old, new]| Some(format!("{new}{}", field.strip_prefix(old)?)));
    format!("{script} {}", renamed.as_deref().unwrap_or(field))
}

/// A setting stays in its place. A script's state may have moved to another of its regions.
#[test]
fn every_stored_value_survives_loading() {
    let in_both = ["every_field.rgs", "battle_3d.rgs", "battle_2d.rgs"];
    let files = in_both.into_iter().flat_map(|name| FORMATS.map(|format| (format, name)));
    let later = [
        "more_fields.rgs",
        "upgraded_3d.rgs",
        "upgraded_2d.rgs",
        "player_fields.rgs",
        "manned_3d.rgs",
        "manned_2d.rgs",
        "level_fields.rgs",
        "waves_3d.rgs",
        "waves_2d.rgs",
    ]
    .map(|name| (FORMAT_4, name));
    for (format, name) in files.chain(later).chain([(FORMAT_1, "instance.rgs")]) {
        let mut stored = script_values(&text_of(format, name));
        stored.retain(|value| !CACHES.iter().any(|cache| value.contains(cache)));
        assert!(stored.len() > 10, "{name}");
        let kept = script_values(&String::from_utf8(load(format, name).save()).unwrap());
        let moved: BTreeSet<_> =
            kept.difference(&stored).map(|value| in_any_region(value)).collect();
        let is_unused_departure = |value: &str| {
            value.contains("/Source ") && (value.ends_with(":0>") || value.ends_with(":0; 0; 0>"))
        };
        let lost = stored.difference(&kept).filter(|value| {
            let is_converted = CONVERTED.iter().any(|part| value.contains(part));
            let has_moved = !value.contains(" Flags<") && moved.contains(&in_any_region(value));
            !is_converted && !has_moved && !is_unused_departure(value)
        });
        assert_eq!(Vec::from_iter(lost), [""; 0], "{format}/{name}");
    }
}

/// Each setting in a scene, as a line that names its node, its label and its value.
fn settings_in(w: &mut World) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for node in w.graph_mut().linear_iter_mut() {
        let name = node.name_owned();
        for script in node.scripts_mut() {
            each_setting(script, &mut |label, _, setting| {
                let prefab =
                    get::<Option<fyrox::resource::model::ModelResource>>(setting).flatten();
                let value = prefab.map_or_else(
                    || show(setting),
                    |it| format!("{} {}", it.resource_uuid(), it.is_ok()),
                );
                found.insert(format!("{name} > {label} = {value}"));
            });
        }
    }
    found
}

#[test]
fn every_setting_loads_as_it_was_set() {
    let files = FORMATS.map(|format| (format, "every_field"));
    for (format, stem) in files.into_iter().chain([
        (FORMAT_4, "more_fields"),
        (FORMAT_4, "player_fields"),
        (FORMAT_4, "level_fields"),
    ]) {
        let found = settings_in(&mut load(format, &format!("{stem}.rgs")));
        let wanted = text_of(format, &format!("../{stem}.txt"));
        assert!(wanted.lines().count() > 130);
        assert_eq!(
            wanted.lines().filter(|line| !found.contains(*line)).collect::<Vec<_>>(),
            [""; 0]
        );
    }
}

#[test]
fn an_instance_has_its_overrides_and_inherits_the_rest() {
    let w = &mut load(FORMAT_1, "instance.rgs");
    let (node, muzzle) = (w.find("Gun"), w.find("Muzzle"));
    let turret = w.script::<Turret>(node);
    assert_eq!(
        (*turret.range, *turret.traverse.yaw_rate, *turret.traverse.pitch_rate),
        (33.0, 45.0, 70.0)
    );
    let launcher = w.script::<Launcher>(node);
    assert_eq!(
        (*launcher.firing.salvo, *launcher.firing.interval, &launcher.muzzles[..]),
        (4, 2.5, &[muzzle][..])
    );
}

#[test]
fn a_saved_battle_goes_on_to_its_end() {
    for name in ["battle_3d.rgs", "battle_2d.rgs"] {
        let w = &mut load(FORMAT_1, name);
        let flying: Vec<_> = w
            .graph()
            .pair_iter()
            .filter(|(_, it)| it.has_script::<Rocket>())
            .map(|it| it.0)
            .collect();
        w.run(12.0);
        let ended = |rocket| w.outcomes().iter().any(|(_, it)| it.rocket == rocket);
        assert!(flying.len() >= 4 && flying.iter().all(|it| ended(*it)), "{name}");
        assert!(
            w.launches().iter().all(|(_, it)| !flying.contains(&it.rocket)),
            "a rocket started again"
        );
        assert_eq!((w.kills().len(), w.warnings()), (4, vec![]), "{name}");
    }
}

/// What happens after a saved game is resumed: each ending and kill, with its time.
fn outcomes_of_resuming(w: &mut World) -> Vec<(String, f32)> {
    let names: HashMap<_, _> =
        w.graph().pair_iter().map(|(handle, node)| (handle, node.name_owned())).collect();
    let name_of = |node: &Handle<Node>| names.get(node).map_or("spawned", String::as_str);
    w.run(15.0);

    let mut outcomes = Vec::new();
    for (time, event) in &w.events {
        let what = match event {
            EventKind::Ended(outcome) => match outcome.ending {
                Ending::Hit(victim) => format!("hit {}", name_of(&victim)),
                Ending::Exploded(cause) => format!("exploded {cause:?}"),
                Ending::Expired => "expired".to_owned(),
            },
            EventKind::Killed(died) => format!("killed {}", name_of(&died.victim)),
            EventKind::WavesEnded { leaked, .. } => format!("ended with {leaked} leaks"),
            _ => continue,
        };
        outcomes.push((what, *time));
    }
    // Separate duels may end in the same tick, so only the order within each kind is compared.
    outcomes.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    outcomes
}

/// A text file lists what the release that saved a game does on resuming.
fn assert_resumes_as_recorded(folder: &str, stem: &str, record: &str) {
    let folder = project_root().join(folder);
    for (space, suffix) in [(Space::ThreeD, "3d"), (Space::TwoD, "2d")] {
        let name = format!("{stem}_{suffix}");
        let w = &mut World::with(space, Way::Body, Some(folder.clone()), HomingPlugin::default());
        w.switch_to(w.headless.load(&folder.join(format!("{name}.rgs"))).unwrap());
        let found = outcomes_of_resuming(w);

        let recorded =
            std::fs::read_to_string(folder.join(format!("{record}_{suffix}.txt"))).unwrap();
        let recorded: Vec<_> = recorded.lines().map(|line| line.split_once(' ').unwrap()).collect();
        assert_eq!(
            Vec::from_iter(found.iter().map(|(what, _)| what.as_str())),
            Vec::from_iter(recorded.iter().map(|(_, what)| *what)),
            "{name}"
        );
        for ((what, now), (then, _)) in found.iter().zip(recorded) {
            let difference = now - then.parse::<f32>().unwrap();
            assert!(difference.abs() <= 3.0 * w.dt, "{name}: {what} at {now} s, not {then} s");
        }
        assert_eq!(w.warnings(), [""; 0]);
    }
}

/// Each battle is ten separate duels, five for each kind of rocket: a part-used magazine, a salvo
/// under way, a flare in the air, a cluster about to open and one that has opened.
#[test]
fn a_game_saved_in_format_1_resumes_to_the_same_outcomes() {
    assert_resumes_as_recorded("tests/fixtures/saved-506a70a", "battle", "battle");
}

/// Each battle is nine separate duels, three for each kind of rocket: queued orders, a lock-on that
/// has fired, and a launch from code at a target with a hit box.
#[test]
fn a_game_saved_in_format_2_resumes_to_the_same_outcomes() {
    assert_resumes_as_recorded(FORMAT_2, "data/battle", "data/battle");
}

/// Each battle has a beam that is heating up against a patrol, and for each kind of rocket a shell
/// on a high arc, a shot that has pierced and has still to bounce, and a converging salvo.
#[test]
fn a_game_saved_in_format_3_resumes_to_the_same_outcomes() {
    assert_resumes_as_recorded(FORMAT_3, "data/battle", "data/battle");
}

/// Each battle runs at twice the speed with two teams allied. It has a beam on a patrol, a squad with one
/// member dead, and for each kind of rocket a prefab that was built in play, in mid-flight at an enemy with flares.
#[test]
fn a_game_saved_in_format_4_in_either_form_resumes_to_the_same_outcomes() {
    for stem in ["data/battle", "data/binary"] {
        assert_resumes_as_recorded(FORMAT_4, stem, "data/battle");
    }
}

/// Each battle has, for each kind of rocket, an upgraded turret in an aura with a modifier that is about to expire,
/// a mine at rest, a lasting area, and a burning and slowed walker with armour.
#[test]
fn a_game_saved_with_upgrades_and_statuses_in_either_form_resumes_to_the_same_outcomes() {
    for stem in ["data/upgraded", "data/upgraded_binary"] {
        assert_resumes_as_recorded(FORMAT_4, stem, "data/upgraded");
    }
}

/// Each battle has, for each kind of rocket and inside a boundary, a manned turret with aim assist, a spiral, rockets that
/// follow a spot and a sight, an order at a point that waits, and a replica that has had a late snapshot.
#[test]
fn a_game_saved_with_a_players_weapons_in_either_form_resumes_to_the_same_outcomes() {
    for stem in ["data/manned", "data/manned_binary"] {
        assert_resumes_as_recorded(FORMAT_4, stem, "data/manned");
    }
}

/// The engine transposes a matrix that it reads from the binary form, and these games hold some. Both forms
/// must do what the text form did.
#[test]
fn a_game_saved_by_9faf1f1_in_either_form_resumes_to_the_same_outcomes() {
    for form in ["text", "binary"] {
        assert_resumes_as_recorded("tests/fixtures/saved-9faf1f1", form, "outcomes");
    }
}

#[test]
fn a_file_that_lacks_a_field_or_a_group_loads_with_the_default() {
    let text = text_of(FORMAT_1, "every_field.rgs")
        .replace("\tTurnRate[", "\tOther[")
        .replace("\tWarhead[", "\tUnknown[");
    let w = &mut load_text(FORMAT_1, &text.replace("\n", "\r\n"));
    let (rocket, default) = (w.script::<Rocket>(w.find("Rocket")).clone(), Rocket::default());
    assert_eq!(
        (*rocket.steering.turn_rate, *rocket.warhead.damage),
        (*default.steering.turn_rate, *default.warhead.damage)
    );
    assert_ne!(*rocket.motor.speed, *default.motor.speed);
}

#[test]
fn a_range_file_with_every_key_runs() {
    let files = FORMATS.map(|format| (format, "every_key.toml"));
    for (format, name) in files.into_iter().chain([(FORMAT_4, "lists.toml")]) {
        let file = project_root().join(format).join(name);
        let job = Job::read(&file, Default::default(), &|_| {}).unwrap();
        let report = job.run(Options::default()).report;
        assert!(report.summary.hits > 0 && report.warnings.is_empty(), "{report}");
    }
}

#[test]
fn script_ids_are_pinned() {
    let names =
        "Target Health Decoy Dispenser Avoidance Cluster Trail Smoke Puff Rocket Launcher Turret Ballast Upkeep LockOn Hit Shield Batched Batch Route Patrol Pierce Bounce Converge Beam Laser Burst Flame Armour Regeneration StatusEffect Critical Falloff TimedFuse Mine LastingArea Upgrades Aura Boundary Tint Surface Scorch Waves Spawner";
    let w = World::new(Space::ThreeD, Way::Body);
    let known = w.headless.engine.serialization_context.script_constructors.map();
    for (number, name) in (1..).zip(names.split(' ')) {
        let id = format!("7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e4{number:02x}").parse().unwrap();
        assert!(known[&id].name.contains(name), "{id} is {}", known[&id].name);
    }
    let ours = known.values().filter(|script| script.name.starts_with("Homing "));
    assert_eq!(ours.count(), names.split(' ').count(), "add the new script's name to this list");
}

#[test]
fn variant_positions_are_pinned() {
    let pinned = [
        "Arrival: Detonate Stop FlyThrough",
        "AtEdge: Remove Bounce",
"Axis: Auto PlusX MinusX PlusY MinusY PlusZ MinusZ",
        "Dimension: Auto ThreeD TwoD",
        "Guidance: Lead Pursuit Proportional Custom",
        "Kind: Ground Air Rocket Custom",
        "OnLost: FindAnother LastPosition FlyStraight Detonate",
        "Overshoot: GoAround Brake Detonate FlyOn",
        "Pattern: Straight Fan Ring Vertical",
        "Preference: Nearest Weakest Strongest Priority LeastTurn First Last Densest",
        "RouteEnd: TurnBack Loop Stop Remove",
        "Trajectory: Direct Low High LowUnlessBlocked",
        "Release: NearTarget AfterDelay OnDetonation OnEachHit",
        "Stacking: Refresh Extend Stack",
        "Stat: Damage DamageType Range TraverseRate Interval Salvo Spread Speed TurnRate Lifetime BlastRadius Size Pierce Bounce Split",
        "Sharing: Concentrate Spread",
        "TurnMode: RotateTowards AngularVelocity Instant",
    ];
    macro_rules! check {
        ($choice:ident) => {
            let now = format!("{}: {}", stringify!($choice), $choice::VARIANTS.join(" "));
            assert!(pinned.iter().any(|then| now.starts_with(then)), "{now}");
        };
    }
    each_choice!(check);

    // These two are stored in saved games only.
    use TurretStatus::*;
    let statuses = [
        NoTarget,
        Firing,
        Turning,
        Locking,
        Reloading,
        OutOfAmmo,
        HoldingFire,
        OutOfRange,
        OutOfArc,
        NoLineOfSight,
        FriendInTheWay,
        HullInTheWay,
        AllCovered,
        Unarmed,
        TooClose,
        OutOfReach,
        CannotHurt,
        Stunned,
        Manned,
    ];
    assert!(statuses.into_iter().zip(0..).all(|(status, position)| status as u32 == position));
    assert_eq!([Space::ThreeD as u32, Space::TwoD as u32], [0, 1]);
}

/// Each battle is in its second wave, with a leak behind it, and scattered enemies and a rocket on their way.
#[test]
fn a_game_saved_with_waves_in_either_form_resumes_to_the_same_outcomes() {
    for stem in ["data/waves", "data/waves_binary"] {
        assert_resumes_as_recorded(FORMAT_4, stem, "data/waves");
    }
}

//! The executor, as a process.

use fyrox::core::visitor::Visitor;
use fyrox_homing_cli::{
    simulate::{Job, Options},
    unknown_scripts::UnknownScripts,
};
use serde_json::Value;
use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};
use tests::*;

/// Cargo builds a package's programs only for that package's own tests.
static EXECUTOR: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut build = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    build
        .args(["build", "--quiet", "--package", "executor", "--message-format", "json"])
        .current_dir(project_root());
    // Build scripts watch some of the variables that Cargo sets for a test.
    for (name, _) in std::env::vars()
        .filter(|(name, _)| name.starts_with("CARGO_PKG") || name.starts_with("CARGO_MANIFEST"))
    {
        build.env_remove(name);
    }
    let output = build.output().unwrap();
    let mut messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    messages
        .find_map(|it| Some(it.ok()?["executable"].as_str()?.into()))
        .expect("the executor builds")
});

struct Said {
    status: i32,
    out: String,
    err: String,
}

fn run_program(program: &Path, folder: &Path, arguments: &[&str]) -> Said {
    let mut command = Command::new(program);
    let output = command
        .args(arguments)
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    Said { status: output.status.code().unwrap(), out, err }
}

fn run(project: &Project, arguments: &[&str]) -> Said {
    run_program(&EXECUTOR, project.root(), arguments)
}

fn lines(said: &Said) -> Vec<Value> {
    said.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A starter turret and enemy in data/level.rgs.
fn level() -> Project {
    let project = Project::with("data/homing");
    let w = &mut project.world(&World::new(Space::ThreeD, Way::Body));
    w.place(&w.starter("turret"), Vec3::zeros());
    let enemy = w.place(&w.starter("enemy"), Vec3::zeros());
    w.graph_mut()[enemy].set_position(Vec3::z() * 20.0);
    project.save("data/level.rgs", &mut w.headless.engine.scenes[w.scene]);
    project
}

#[test]
fn simulate_reports_each_file_on_a_line_and_plots_names_as_text() {
    let project = level();
    project.write(
        "range.toml",
        "[[rocket]]\nname = '<b>&\"'\nposition = [0, 0, 0]\n[[target]]\nposition = [0, 0, 9]",
    );
    project.write("data/crlf.rgs", project.read("data/level.rgs").replace('\n', "\r\n"));
    let said = run(
        &project,
        &[
            "simulate",
            "range.toml",
            "data/level.rgs",
            "data/crlf.rgs",
            "--seconds",
            "2",
            "--json",
            "--trace",
            "--plot",
            "p.svg",
        ],
    );
    let reports = lines(&said);
    assert_eq!((said.status, said.err.as_str(), reports.len()), (0, "", 3));
    assert_eq!(
        (&reports[0]["file"], &reports[0]["events"][0]["rocket"]),
        (&"range.toml".into(), &"<b>&\"".into())
    );
    assert_eq!(reports[0]["trace"]["<b>&\""][0].as_array().unwrap().len(), 7);
    assert!(reports[1]["summary"]["kills"] == 1 && reports[1]["events"] == reports[2]["events"]);
    assert!(
        project.read("p.svg").contains("&#60;b&#62;&#38;")
            && !project.read("p.svg").contains("<b>")
    );

    let elsewhere = run(
        &Project::empty(),
        &["simulate", project.path("data/level.rgs").to_str().unwrap(), "--seconds", "2", "--json"],
    );
    assert_eq!(lines(&elsewhere)[0]["events"], reports[1]["events"]);
}

#[test]
fn an_unreadable_file_is_named_with_its_cause() {
    let project = level();
    let scene = project.read("data/level.rgs");
    let mut files = vec![("absent.rgs".to_owned(), "cannot be read")];
    let cuts = (1..12)
        .map(|twelfths| (scene.as_bytes()[..scene.len() * twelfths / 12].to_vec(), "cut short"));
    let wrong = [
        (Vec::new(), "empty"),
        (b"seconds = 3".to_vec(), "not a Fyrox scene"),
        (format!("\u{feff}{scene}").into_bytes(), "byte-order mark"),
        (project.read("data/homing/art/palette.material").into_bytes(), "not a scene"),
        (scene.replacen("Root[Index<u32:0>", "Root[Index<u32:700>", 1).into_bytes(), "damaged"),
        (scene.replacen("Item0[Index<u32:1>", "Item0[Index<u32:0>", 1).into_bytes(), "damaged"),
        (scene.replacen("Item0[Index<u32:1>", "Item0[Index<u32:700>", 1).into_bytes(), "damaged"),
    ];
    for (number, (bytes, words)) in cuts.chain(wrong).enumerate() {
        files.push((format!("bad{number}.rgs"), words));
        project.write(&format!("bad{number}.rgs"), bytes);
    }
    for ((file, words), command) in
        files.iter().flat_map(|it| ["simulate", "check", "-o"].map(|command| (it, command)))
    {
        let said = run(&project, &[command, file]);
        assert!(
            said.status == 2 && said.err.contains(file) && said.err.contains(words),
            "{command} {file}: {}",
            said.err
        );
    }
    project.write("scene.toml", &scene);
    let said = run(&project, &["simulate", "data/level.rgs", "scene.toml"]);
    assert!(
        said.status == 2 && said.out.is_empty() && said.err.contains("scene.toml: line 1"),
        "{}",
        said.err
    );
}

#[test]
fn a_file_past_a_limit_is_refused_with_that_limit() {
    let project = level();
    for (file, bytes) in [("huge.rgs", (1 << 30) + 1), ("huge.toml", (16 << 20) + 1)] {
        std::fs::File::create(project.path(file)).unwrap().set_len(bytes).unwrap();
    }
    project.write("many.toml", "[[target]]\nposition = [0, 0, 1]\n".repeat(100_001));
    for (arguments, limit) in [
        (["check", "huge.rgs"], "1 GB"),
        (["simulate", "huge.rgs"], "1 GB"),
        (["simulate", "huge.toml"], "16 MB"),
        (["simulate", "many.toml"], "100,000"),
    ] {
        let said = run(&project, &arguments);
        assert!(said.status == 2 && said.err.contains(limit), "{}", said.err);
    }
}

#[test]
fn check_exits_by_what_it_finds() {
    let project = level();
    let found = |file: &str| {
        let said = run(&project, &["check", file, "--json"]);
        let findings = lines(&said)[0]["findings"].as_array().unwrap().clone();
        (
            said.status,
            findings
                .iter()
                .map(|it| {
                    format!("{} {}", it["code"].as_str().unwrap(), it["node"].as_str().unwrap())
                })
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(found("data/level.rgs"), (0, vec![]));
    project.write(
        "data/odd.rgs",
        project.read("data/homing/enemy_3d.rgs").replace("2f60c1b7e402", "2f60c1b7ffff"),
    );
    assert_eq!(found("data/odd.rgs"), (1, vec!["unregistered-script Enemy".into()]));
    assert!(run(&project, &["simulate", "data/odd.rgs", "--seconds", "0"])
        .err
        .contains("not registered"));

    project.write("data/homing/rocket_3d.rgs", "FTAX:0;\n__ROOT__[");
    assert_eq!(found("data/level.rgs"), (1, vec!["broken-prefab Turret".into()]));
    std::fs::remove_file(project.path("data/homing/enemy_3d.rgs")).unwrap();
    assert!(found("data/level.rgs").1.contains(&"broken-prefab Enemy".into()));
    let said = run(&project, &["simulate", "data/level.rgs", "--seconds", "1"]);
    assert!(said.status == 0 && said.err.lines().count() == 2, "{}", said.err);
}

/// A duel in data/level.rgs. The turret, the enemy and the rocket prefab each have an `Inbox`, which
/// the executor does not know, ahead of their homing scripts. Also returns the battle as the game
/// plays it for five seconds.
fn level_with_a_games_own_script(like: &World) -> (Project, World) {
    let put_inbox_first = |node: &mut Node| {
        node.add_script(Inbox::default());
        for slot in (1..node.script_count()).rev() {
            let later = node.script(slot).unwrap().clone();
            let earlier = std::mem::replace(node.script_mut(slot - 1).unwrap(), later);
            *node.script_mut(slot).unwrap() = earlier;
        }
    };
    let project = Project::empty();
    let (mut rocket, root) = like.rocket_scene(|_| {});
    put_inbox_first(&mut rocket.graph[root]);
    project.save("data/rocket.rgs", &mut rocket);

    let mut w = project.world(like);
    w.headless.engine.serialization_context.script_constructors.add::<Inbox>("Inbox");
    let rocket = w.request("data/rocket.rgs");
    let gun = w.turret(Handle::NONE, Vec3::zeros(), |_, it| *it.rocket = Some(rocket));
    let enemy = w.mortal(w.at(20.0, 0.0), 300.0);
    for node in [gun, enemy] {
        put_inbox_first(&mut w.graph_mut()[node]);
    }
    project.save("data/level.rgs", &mut w.headless.engine.scenes[w.scene]);
    w.run(5.0);
    assert_eq!((w.launches().len(), w.kills().len()), (3, 1));
    (project, w)
}

#[test]
fn an_unknown_script_hides_none_of_ours_from_simulate() {
    each_way(|like| {
        let (project, game) = level_with_a_games_own_script(like);
        let simulate = ["simulate", "data/level.rgs", "--seconds", "5", "--json"];
        let said = run(&project, &simulate);
        let report = &lines(&said)[0];
        assert_eq!(report["summary"]["launched"], game.launches().len());
        assert_eq!(report["summary"]["kills"], game.kills().len());
        assert_eq!(report["warnings"].as_array().unwrap().len(), 2);
        assert!(said.status == 0 && said.err.contains("--ignore-unknown-scripts"), "{}", said.err);

        // An exported game has binary files.
        for file in ["data/level.rgs", "data/rocket.rgs"] {
            let visitor = Visitor::load_from_memory(project.read(file).as_bytes()).unwrap();
            project.write(file, visitor.save_binary_to_vec().unwrap());
        }
        let said = run(&project, &[&simulate[..], &["--ignore-unknown-scripts"]].concat());
        let ignoring = &lines(&said)[0];
        assert_eq!(ignoring["events"], report["events"]);
        assert_eq!(
            ["warnings", "notes"].map(|key| ignoring[key].as_array().unwrap().len()),
            [0, 2]
        );
        assert_eq!(said.err.lines().filter(|line| line.starts_with("note: ")).count(), 2);
    });
}

#[test]
fn an_unknown_script_is_an_error_or_a_note_and_hides_no_mistake_from_check() {
    let (project, mut game) = level_with_a_games_own_script(&World::new(Space::ThreeD, Way::Body));
    let check = |flags: &[&str]| {
        let said = run(&project, &[&["check", "data/level.rgs", "--json"], flags].concat());
        let describe = |finding: &Value| {
            ["severity", "code", "node"].map(|key| finding[key].as_str().unwrap()).join(" ")
        };
        let findings = lines(&said)[0]["findings"].as_array().unwrap().clone();
        (said.status, findings.iter().map(describe).collect::<Vec<_>>().join(", "))
    };
    let ignore = ["--ignore-unknown-scripts"];
    assert_eq!(
        check(&[]),
        (1, "error unregistered-script Gun, error unregistered-script Enemy".into())
    );
    assert_eq!(
        check(&ignore),
        (0, "note unregistered-script Gun, note unregistered-script Enemy".into())
    );
    assert!(run(&project, &["check", "data"]).out.contains(ignore[0]));
    let said = run(&project, &["check", "data", ignore[0]]);
    assert!(said.out.contains("Errors: 0. Advice: 0. Notes: 3."), "{}", said.out);

    *game.script::<Launcher>(game.find("Gun")).rocket = None;
    project.save("data/level.rgs", &mut game.headless.engine.scenes[game.scene]);
    let (status, findings) = check(&ignore);
    assert!(status == 1 && findings.contains("error no-prefab Gun"), "{findings}");
}

#[test]
fn a_game_simulates_with_its_own_scripts_and_plugin_settings() {
    let (project, _) = level_with_a_games_own_script(&World::new(Space::ThreeD, Way::Bodiless));
    let report_with = |max_rockets| {
        let job = Job::read(&project.path("data/level.rgs"), UnknownScripts::Report, &|engine| {
            engine.serialization_context.script_constructors.add::<Inbox>("Inbox");
            engine.add_plugin(HomingPlugin::default().with_max_rockets(max_rockets));
        });
        job.unwrap().run(Options { seconds: Some(5.0), ..Options::default() }).report
    };
    let report = report_with(10);
    assert_eq!((report.summary.launched, report.warnings), (3, vec![]));
    assert_eq!(report_with(0).summary.launched, 0);
}

#[test]
fn the_game_explains_itself_and_what_it_lacks() {
    let (project, nowhere) = (level(), tempfile::tempdir().unwrap());
    assert!(run(&project, &["--help"]).out.contains("simulate"));
    assert!(run(&project, &["--version"]).out.starts_with("executor 0."));
    if cfg!(target_os = "linux") {
        let said = run(&project, &["--override-scene", "data/level.rgs"]);
        assert!(said.status == 3 && said.err.contains("no display"), "{}", said.err);
    }
    let alone = nowhere.path().join(EXECUTOR.file_name().unwrap());
    std::fs::hard_link(&*EXECUTOR, &alone)
        .or_else(|_| std::fs::copy(&*EXECUTOR, &alone).map(drop))
        .unwrap();
    let said = run_program(&alone, nowhere.path(), &[]);
    assert!(said.status == 2 && said.err.contains("data folder is missing"), "{}", said.err);

    if cfg!(target_os = "linux") {
        let packaged = Project::with("data");
        std::fs::rename(&alone, packaged.path("executor")).unwrap();
        let said = run_program(&packaged.path("executor"), project.root(), &[]);
        assert_eq!(said.status, 3, "another data folder was taken for its own: {}", said.err);
    }
}

#[test]
fn tune_says_what_a_turret_or_rocket_does_and_whether_a_goal_can_be_met() {
    let project = level();
    let before = project.read("data/level.rgs");
    let said = run(
        &project,
        &[
            "tune",
            "data/level.rgs",
            "--distance",
            "30",
            "--health",
            "300",
            "--kills-in",
            "2.5",
            "--json",
        ],
    );
    let report = &lines(&said)[0];
    assert_eq!(
        (said.status, &report["met"], &report["changes"][0]["field"]),
        (0, &true.into(), &"damage".into())
    );
    let seconds = |when: &str| report[when]["time_to_kill"].as_f64().unwrap();
    assert!(seconds("before") > 2.5 && seconds("after") <= 2.5, "{report}");
    assert_eq!(project.read("data/level.rgs"), before);

    let said = run(&project, &["tune", "data/homing/rocket_dodgeable_2d.rgs"]);
    assert!(said.status == 0 && said.out.contains("a player dodges it at"), "{}", said.out);
    let said = run(&project, &["tune", "data/level.rgs", "--kills-in", "0.1"]);
    assert!(said.status == 1 && said.out.contains("cannot be met"), "{}", said.out);
    for (arguments, words) in [
        (&["data/level.rgs", "--node", "Tower"][..], "It has \"Turret\""),
        (&["data/homing/enemy_3d.rgs"], "no Turret or Rocket"),
        (&["data/level.rgs", "--dodgeable-at", "NaN"], "from 0.1 to 40"),
    ] {
        let said = run(&project, &[&["tune"], arguments].concat());
        assert!(said.status == 2 && said.err.contains(words), "{}", said.err);
    }
}

#[test]
fn tune_names_a_rocket_prefab_that_cannot_load_and_exits_2() {
    let project = level();
    project.write("data/homing/rocket_3d.rgs", "FTAX cut short");
    let said = run(&project, &["tune", "data/level.rgs"]);
    assert!(said.status == 2 && said.err.contains("rocket_3d.rgs"), "{}", said.err);
}

#[test]
fn tune_allows_for_the_armour_of_the_enemy_that_it_is_against() {
    let project = level();
    let damage_per_second = |enemy: &str| {
        let args = ["tune", "data/homing/turret_gun_3d.rgs", "--json", "--against", enemy];
        lines(&run(&project, &args))[0]["before"]["damage_per_second"].as_f64().unwrap()
    };
    let [plain, armoured] =
        ["data/homing/enemy_3d.rgs", "data/homing/enemy_armoured_3d.rgs"].map(damage_per_second);
    assert!(armoured > 0.0 && armoured <= 0.5 * plain, "{armoured} of {plain}");
}

#[test]
fn simulate_gives_the_spread_over_seeds_and_what_an_edit_has_changed() {
    use crate::defence_report::place;
    let project = Project::with("data/homing");
    let w = &mut project.world(&World::new(Space::ThreeD, Way::Body));
    place(w, "waves", "Waves", Vec3::zeros());
    let turret = place(w, "turret_swarm_pod", "Tower", Vec3::zeros());
    project.save("data/level.rgs", w.scene_mut());
    let simulate = |more: &[&str]| run(&project, &[&["simulate", "data/level.rgs"], more].concat());

    let runs = simulate(&["--runs", "3", "--json"]);
    let spread = &lines(&runs)[0]["spread"];
    let figures = spread["figures"].as_array().unwrap();
    assert!(
        spread["runs"] == 3
            && figures[0]["name"] == "leaked"
            && figures.iter().any(|it| it["min"] != it["max"])
    );
    assert!(simulate(&["--runs", "2"]).out.starts_with("The defence held in "));

    let old = simulate(&["--json"]).out;
    let utf16: Vec<u8> = format!("\u{feff}{}", old.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [old.clone().into_bytes(), utf16] {
        project.write("old.json", saved);
        let same = simulate(&["--compare", "old.json"]);
        assert!(
            same.status == 0 && same.out.contains("Nothing has changed"),
            "{}{}",
            same.out,
            same.err
        );
    }
    *w.script::<Turret>(turret).range = 1.0;
    project.save("data/level.rgs", w.scene_mut());
    let worse = simulate(&["--compare", "old.json"]);
    assert!(worse.status == 1 && worse.out.contains("before, 36 now"), "{}", worse.out);

    for bad in ["", "[1, 2]", &old[..old.len() / 2]] {
        project.write("old.json", bad);
        let said = simulate(&["--compare", "old.json"]);
        assert!(
            said.status == 2 && said.err.contains("old.json") && said.out.is_empty(),
            "{}",
            said.err
        );
    }
    assert_eq!(simulate(&["--runs", "0"]).status, 2);
}

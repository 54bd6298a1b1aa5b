//! Range files: what they build, and what is said about bad ones.

use fyrox_homing_cli::{
    report::{EventData, Report},
    simulate::{Job, Options},
};
use tests::*;

const DUEL: &str = "space = \"3d\"\nseconds = 6\n[[rocket]]\nname = \"first\"\nposition = [0, 0, 0]\nturn_rate = 90\n\
    [[target]]\nname = \"drone\"\nposition = [10, 0, 0]\nvelocity = [0, 0, 4]\nhealth = 100\n";

fn run(text: &str) -> Report {
    let job = Job::parse(text, Some(&project_root())).unwrap_or_else(|problem| panic!("{problem}"));
    job.run(Options { traces: true, ..Options::default() }).report
}

#[test]
fn a_byte_order_mark_crlf_and_capitals_change_nothing() {
    let clean = run(DUEL);
    assert_eq!((clean.summary.hits, clean.summary.kills), (1, 1));
    for text in [
        format!("\u{feff}{DUEL}"),
        DUEL.replace('\n', "\r\n"),
        DUEL.replace('\n', "\r"),
        DUEL.replace("3d", "3D"),
        DUEL.replace("= 90", "= 90.0"),
    ] {
        assert_eq!(run(&text), clean);
    }
}

#[test]
fn the_same_seed_gives_the_same_report_and_another_does_not() {
    for space in ["2d", "3d"] {
        let text = |seed| {
            format!("space = \"{space}\"\nseed = {seed}\nseconds = 3\n[[turret]]\nposition = [0, 0, 0]\nspread = 30\n[[target]]\nposition = [20, 3, 0]")
        };
        assert_eq!(run(&text(5)), run(&text(5)));
        assert_ne!(run(&text(5)).events, run(&text(6)).events);
    }
}

#[test]
fn a_batched_rocket_flies_as_one_on_a_node_and_takes_no_name() {
    let batched = DUEL.replace("turn_rate", "batched = true\nturn_rate");
    let [on_node, in_batch] = [DUEL, &batched.replace("name = \"first\"", "")].map(run);
    assert_eq!(in_batch.summary, on_node.summary);
    assert_near(in_batch.events[2].t as f32, on_node.events[2].t as f32, 1e-3);
    let problem = Job::parse(&batched, None).err().unwrap().to_string();
    assert!(problem.contains("name") && problem.contains("batched rocket"), "{problem}");
}

#[test]
fn every_spelling_of_a_choice_is_accepted() {
    for (table, key, words) in [
        ("rocket", "guidance", "pursuit,lead,proportional, Lead "),
        ("rocket", "overshoot", "go-around,brake,detonate,fly-on,GO_AROUND,Fly On"),
        ("turret", "preference", "nearest,weakest,strongest,priority,least-turn,least_turn"),
        ("turret", "pattern", "straight,fan,ring,vertical"),
        ("turret", "sharing", "concentrate,spread"),
        ("target", "kind", "ground,Air,rocket,custom,boat"),
    ] {
        for word in words.split(',') {
            let text = format!("[[{table}]]\nposition = [0, 0, 0]\n{key} = \"{word}\"");
            assert_eq!(Job::parse(&text, None).err(), None, "{text}");
        }
    }
}

#[test]
fn a_prefab_gives_the_settings_that_are_left_out() {
    let hit = |keys: &str| {
        let report = run(&format!("[[rocket]]\nposition = [0, 0, 0]\nprefab = \"data/homing/rocket_dumb_fire_3d.rgs\"\n{keys}\n[[target]]\nposition = [0, 0, 60]"));
        report.events.iter().find(|it| matches!(it.data, EventData::Hit { .. })).unwrap().t as f32
    };
    assert_near(hit(""), 1.0, 0.03);
    assert_near(hit("speed = 30"), 2.0, 0.05);
}

#[test]
fn bad_input_names_the_key_and_what_is_allowed() {
    let rocket = |keys: &str| format!("[[rocket]]\nposition = [0, 0, 0]\n{keys}");
    for (text, words) in [
        (rocket("sped = 3"), ["sped", "Did you mean `speed`"]),
        (rocket("speed = -3"), ["speed", "0"]),
        (rocket("speed = nan"), ["speed", "finite"]),
        (rocket("speed = \"fast\""), ["speed", "number"]),
        (rocket("guidance = \"magic\""), ["guidance", "pursuit"]),
        (rocket("guidance = \"custom\""), ["guidance", "pursuit"]),
        (rocket("heading = [0, 0, 0]"), ["heading", "rocket"]),
        (rocket("prefab = \"data/none.rgs\""), ["prefab", "none.rgs"]),
        (rocket("prefab = \"data/homing/enemy_3d.rgs\""), ["prefab", "Rocket"]),
        (rocket("name = \"a\"\n") + &rocket("name = \"a\""), ["name", "\"a\""]),
        (rocket("speed =\u{a0}3"), ["line 3", "U+00A0"]),
        (rocket("speed = = 3"), ["line 3", "TOML"]),
        ("[[target]]\nradius = 1".into(), ["position", "target"]),
        ("[[wall]]\nposition = [0, 0, 0]\nsize = [1, -1, 1]".into(), ["size", "wall"]),
        ("[[target]]\nposition = [0, 0]".into(), ["position", "three"]),
        ("seconds = 3601".into(), ["seconds", "3600"]),
        ("tick_rate = 0".into(), ["tick_rate", "1000"]),
        ("space = \"4d\"".into(), ["space", "2d"]),
        (String::new(), ["empty", "[[rocket]]"]),
    ] {
        let problem = Job::parse(&text, Some(&project_root()))
            .err()
            .unwrap_or_else(|| panic!("{text} was accepted"));
        assert!(words.iter().all(|word| problem.contains(word)), "{words:?}: {problem}");
    }
}

#[test]
fn each_example_range_shows_what_it_is_named_for() {
    let summary = |name: &str| {
        run(&std::fs::read_to_string(project_root().join(format!("data/ranges/{name}.toml")))
            .unwrap())
        .summary
    };
    assert_eq!(summary("inside_the_turn").hits, 1);
    assert_eq!(summary("three_laws").hits, 3);
    assert_eq!((summary("around_a_wall").hits, summary("around_a_wall").explosions), (1, 1));
    assert!(summary("flares").decoyed > 0);
    assert_eq!(summary("point_defence").shot_down, 3);
    assert_eq!((summary("cluster").launched, summary("cluster").kills), (4, 3));
}

#[test]
fn each_weapon_of_the_arsenal_range_does_damage_under_its_own_name() {
    let text = std::fs::read_to_string(project_root().join("data/ranges/arsenal.toml")).unwrap();
    let report = run(&text);
    for weapon in ["mortar#", "beam", "gun#", "salvo#"] {
        let is_its_damage = |data: &EventData| matches!(data, EventData::Damage { rocket, .. } if rocket.starts_with(weapon));
        assert!(report.events.iter().any(|it| is_its_damage(&it.data)), "{weapon}");
    }
    assert_eq!((report.summary.kills, report.warnings), (2, vec![]));

    for (from, to, words) in [
        ("route = \"road\"", "route = \"rod\"", "no [[route]] has that name"),
        (", [60, 0, 20]]", "]", "`points` has 1"),
        ("\"low-unless-blocked\"", "\"lob\"", "\"high\""),
    ] {
        let problem = Job::parse(&text.replace(from, to), None).err().unwrap();
        assert!(problem.contains(words), "{problem}");
    }
}

#[test]
fn point_defence_shoots_down_a_range_files_prefab_that_is_a_target() {
    for space in ["2d", "3d"] {
        let report = run(&format!(
            "space = \"{space}\"\nseconds = 6\n\
             [[rocket]]\nposition = [0, 0, 0]\nprefab = \"data/homing/rocket_dodgeable_{space}.rgs\"\n\
             [[target]]\nposition = [40, 0, 0]\n\
             [[turret]]\nposition = [30, 5, 0]\nset.turret.side.team = 1\nset.turret.kinds.rockets = true\n\
             rocket = {{ speed = 80, turn_rate = 720 }}"
        ));
        assert_eq!(report.summary.shot_down, 1, "{report}");
    }
}

#[test]
fn every_setting_can_be_set_by_its_name_in_the_field_reference() {
    let mut count = 0;
    for (script_name, mut script) in fields::scripts() {
        fields::each_setting(&mut script, &mut |label, about, setting| {
            let value = if fields::get::<bool>(setting).is_some() {
                "true".to_owned()
            } else if fields::get::<Vec3>(setting).is_some() {
                "[1, 1, 1]".to_owned()
            } else if let Some(max) = about.max_value {
                max.min(2.0).to_string()
            } else {
                // A value of the wrong type is refused by the setting's own rule, which shows that it was found.
                "1979-05-27".to_owned()
            };
            let text = format!("seconds = 1\n[[target]]\nposition = [9, 0, 0]\nset.\"{script_name} > {label}\" = {value}");
            let problem = Job::parse(&text, None).err().map(|problem| problem.to_string());
            match problem {
                Some(problem) => {
                    assert!(value.contains('-') && !problem.contains("no setting"), "{problem}")
                }
                None => assert!(!value.contains('-'), "{text}"),
            }
            count += 1;
        });
    }
    assert!(count > 200);
}

#[test]
fn a_setting_by_name_does_what_its_key_does_and_keeps_to_the_same_bounds() {
    for key in ["set.rocket.steering.turn_rate", "set.\"Rocket > Steering > Turn Rate\""] {
        assert_eq!(run(&DUEL.replace("turn_rate", key)), run(DUEL));
    }
    for (line, words) in [
        ("set.rocket.steering.turn_rate = -1", "36000"),
        ("set.rocket.steering.turn_rat = 90", "The nearest is \"Rocket > Steering > Turn Rate\""),
    ] {
        let problem = Job::parse(&DUEL.replace("turn_rate = 90", line), None).err().unwrap();
        assert!(problem.to_string().contains(words), "{problem}");
    }
}

#[test]
fn lists_of_modifiers_levels_and_resistances_are_tables() {
    let range = |modifier: &str| {
        format!(
            "seconds = 1\n[[target]]\nposition = [0, 0, 10]\n\
             set.armour.resistances = [{{ damage_type = \"FIRE\", multiplier = 0.5 }}]\n\
             [[turret]]\nposition = [0, 0, 0]\nset.upgrades.level = 1\n\
             set.upgrades.levels = [{{ modifiers = [{{ stat = \"damage\", add = 20 }}] }}]\n\
             set.launcher.modifiers = [{modifier}]"
        )
    };
    let report = run(&range("{ stat = \"damage-type\", damage_type = \"fire\" }"));
    let amounts = report.events.iter().filter_map(|it| match it.data {
        EventData::Damage { amount, .. } => Some(amount),
        _ => None,
    });
    assert_eq!(Vec::from_iter(amounts), [60.0]);
    for (modifier, words) in
        [("{ times = 2 }", "multiply"), ("{ stat = \"luck\" }", "salvo"), ("3", "list of tables")]
    {
        let problem = Job::parse(&range(modifier), None).err().unwrap().to_string();
        assert!(problem.contains("launcher.modifiers") && problem.contains(words), "{problem}");
    }
}

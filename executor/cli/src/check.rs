//! The `check` command: the editor's checker, for a build pipeline.

use crate::{
    assets::{is_scene_file, project_root},
    error::{BadInput, BAD_INPUT},
    headless::{AddPlugins, Headless},
    output::{print_error, print_line},
    unknown_scripts::UnknownScripts,
};
use fyrox::scene::Scene;
use fyrox_homing_tools::{
    check::{self, Finding, Severity},
    restore_inheritance, Survey,
};
use serde_json::json;
use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

/// The exit status when a file has errors.
const HAS_ERRORS: u8 = 1;

/// A scene, and the problems with that scene which no running script would report.
pub fn load_to_run(
    engine: &Headless,
    file: &Path,
    unknown_scripts: UnknownScripts,
) -> Result<(Scene, Vec<Finding>), BadInput> {
    let scene = engine.load(file)?;
    let mut findings = unknown_scripts.findings(&scene.graph);
    findings.extend(check::broken_instances(&scene.graph, engine.resources()));
    Ok((scene, findings))
}

/// Everything that is wrong with a scene or prefab.
pub fn findings(
    engine: &Headless,
    file: &Path,
    unknown_scripts: UnknownScripts,
) -> Result<Vec<Finding>, BadInput> {
    let mut graph = engine.load(file)?.graph;
    let mut findings = unknown_scripts.findings(&graph);

    restore_inheritance(&mut graph);
    let survey = Survey::of(&graph);
    findings.extend(check::check(&graph, graph.get_root(), &survey, engine.resources()));
    Ok(findings)
}

/// A file itself, or the scenes in and under a folder.
pub fn scenes_in(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return vec![path.to_owned()];
    };
    let is_wanted = |entry: &fs::DirEntry| {
        entry.file_type().is_ok_and(|kind| kind.is_dir()) || is_scene_file(&entry.path())
    };
    let mut paths: Vec<_> = entries.flatten().filter(is_wanted).map(|entry| entry.path()).collect();
    paths.sort();
    paths.iter().flat_map(|path| scenes_in(path)).collect()
}

#[derive(Default)]
struct Counts {
    errors: usize,
    advice: usize,
    notes: usize,
}

impl Counts {
    fn add(&mut self, findings: &[Finding], unknown_scripts: UnknownScripts) {
        for finding in findings {
            if unknown_scripts.is_note(finding) {
                self.notes += 1;
            } else if finding.code.severity() == Severity::Error {
                self.errors += 1;
            } else {
                self.advice += 1;
            }
        }
    }
}

fn severity_name(finding: &Finding, unknown_scripts: UnknownScripts) -> &'static str {
    if unknown_scripts.is_note(finding) {
        "note"
    } else {
        finding.code.severity().into()
    }
}

fn print_text(file: &Path, findings: &[Finding], unknown_scripts: UnknownScripts) {
    for finding in findings {
        let severity = severity_name(finding, unknown_scripts);
        let code: &str = finding.code.into();
        print_line(format_args!("{}: {severity}: {} [{code}]", file.display(), finding.message));
    }
}

fn print_json(file: &Path, findings: &[Finding], unknown_scripts: UnknownScripts) {
    let mut counts = Counts::default();
    counts.add(findings, unknown_scripts);
    let list = findings.iter().map(|finding| {
        json!({
            "severity": severity_name(finding, unknown_scripts),
            "code": <&str>::from(finding.code),
            "node": finding.node_name,
            "message": finding.message,
        })
    });
    print_line(json!({
        "file": file.display().to_string(),
        "errors": counts.errors,
        "advice": counts.advice,
        "notes": counts.notes,
        "findings": list.collect::<Vec<_>>(),
    }));
}

/// Checks the files, prints the findings and returns the exit status.
pub(crate) fn run(
    paths: &[PathBuf],
    is_json: bool,
    unknown_scripts: UnknownScripts,
    add_plugins: AddPlugins,
) -> u8 {
    let print_findings = if is_json { print_json } else { print_text };
    // Files of one project share an engine, so that each prefab is loaded once.
    let mut engines = HashMap::new();
    let mut counts = Counts::default();
    let mut files_checked = 0;
    let mut has_bad_input = false;
    for path in paths {
        let files = scenes_in(path);
        if files.is_empty() {
            let problem = "it holds no scenes. Give .rgs files, or a folder of them.";
            print_error(&BadInput::new(path, problem));
            has_bad_input = true;
        }
        for file in files {
            let engine = engines
                .entry(project_root(Some(&file)))
                .or_insert_with_key(|root| Headless::for_game(root.clone(), add_plugins));
            match findings(engine, &file, unknown_scripts) {
                Ok(findings) => {
                    print_findings(&file, &findings, unknown_scripts);
                    counts.add(&findings, unknown_scripts);
                    files_checked += 1;
                }
                Err(error) => {
                    print_error(&error);
                    has_bad_input = true;
                }
            }
        }
    }

    let Counts { errors, advice, notes } = counts;
    if !is_json {
        let notes = if notes > 0 { format!(" Notes: {notes}.") } else { String::new() };
        print_line(format_args!(
            "Files checked: {files_checked}. Errors: {errors}. Advice: {advice}.{notes}"
        ));
    }
    if has_bad_input {
        BAD_INPUT
    } else if errors > 0 {
        HAS_ERRORS
    } else {
        0
    }
}

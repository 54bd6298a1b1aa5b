//! The manual matches the product.

use fyrox::{resource::model::ModelResource, scene::collider::BitMask};
use std::{fmt::Write, fs};
use strum::{IntoEnumIterator, VariantNames};
use tests::{fields::*, tools::fields::choice_label, *};

const INTRODUCTION: &str = "# Field reference

Every field of every script, by its group. The inspector shows a few of them first, and folds the groups. The editor lists each script with \"Homing\"
before its name. Units are world units, seconds and degrees. A value outside its bounds is replaced
when the game runs, and logged once.

This page is generated from the scripts: `UPDATE_DOCS=1 cargo test -p tests manual`.
";

fn field_reference() -> String {
    let mut page = INTRODUCTION.to_owned();
    for (name, mut script) in scripts() {
        let about = fyrox::core::reflect::Reflect::doc(&script)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        write!(page, "\n## {name}\n\n{about}\n\n| Field | Default | Allowed | Meaning |\n| --- | --- | --- | --- |\n").unwrap();
        each_setting(&mut script, &mut |label, about, setting| {
            let mut is_choice = false;
            let mut allowed =
                about.min_value.zip(about.max_value).map(|(min, max)| format!("{min} to {max}"));
            macro_rules! list {
                ($choice:ident) => {
                    is_choice |= get::<$choice>(setting).is_some();
                    allowed = allowed.or(get::<$choice>(setting).map(|_| {
                        $choice::VARIANTS
                            .iter()
                            .map(|it| choice_label(it))
                            .collect::<Vec<_>>()
                            .join(", ")
                    }));
                };
            }
            each_choice!(list);
            let default = match () {
                () if is_choice => choice_label(&show(setting)),
                () if get::<Handle<Node>>(setting).is_some() => "No node".to_owned(),
                () if get::<Option<ModelResource>>(setting).is_some() => "No prefab".to_owned(),
                () if get::<BitMask>(setting).is_some_and(|it| it.0 == u32::MAX) => {
                    "All groups".to_owned()
                }
                () => show(setting)
                    .replace("None", "Unticked")
                    .replace("Some(", "")
                    .replace([')', '[', ']'], "")
                    .replace("Color ", ""),
            };
            let meaning = about.doc.split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(!meaning.is_empty(), "{name}: {label} has no tooltip");
            writeln!(page, "| {label} | {default} | {} | {meaning} |", allowed.unwrap_or_default())
                .unwrap();
        });
    }
    page
}

fn page(name: &str) -> String {
    fs::read_to_string(project_root().join(name)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_field_reference_is_current() {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(project_root().join("docs/fields.md"), field_reference()).unwrap();
    }
    assert!(
        page("docs/fields.md") == field_reference(),
        "run `UPDATE_DOCS=1 cargo test -p tests manual`"
    );
}

#[test]
fn every_finding_is_listed() {
    let page = page("docs/simulate-and-check.md");
    for code in tools::check::Code::iter() {
        let [code, severity]: [&str; 2] = [code.into(), code.severity().into()];
        assert!(page.contains(&format!("| `{code}` | {severity} |")), "{code}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    let pages = fs::read_dir(project_root().join("docs")).unwrap().map(|it| it.unwrap().path());
    let mut links = 0;
    for path in pages.filter(|it| it.is_file()).chain([project_root().join("README.md")]) {
        for link in fs::read_to_string(&path)
            .unwrap()
            .split("](")
            .skip(1)
            .map(|it| it.split([')', '#']).next().unwrap())
        {
            assert!(
                link.starts_with("http") || path.parent().unwrap().join(link).exists(),
                "{path:?}: {link}"
            );
            links += 1;
        }
    }
    assert!(links > 20);
}

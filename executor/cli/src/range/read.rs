//! From a range file's bytes to its keys, with errors that say where and what is allowed.

use super::{schema::File, Range};
use crate::{error::BadInput, headless::Headless};
use std::{fs, io::Read, path::Path};

const MAX_BYTES: u64 = 16 << 20;
const MAX_OBJECTS: usize = 100_000;

/// Reads and checks a range file. `engine` loads the prefabs that it names.
pub fn read(file: &Path, root: Option<&Path>, engine: &Headless) -> Result<Range, BadInput> {
    let bad = |problem: String| BadInput::new(file, problem);
    let mut bytes = Vec::new();
    fs::File::open(file)
        .and_then(|opened| opened.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| bad(format!("it cannot be read: {error}.")))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(bad("it is larger than 16 MB, the most that is allowed.".into()));
    }
    let text = String::from_utf8(bytes).map_err(|error| {
        let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        bad(format!("line {line}: it is not UTF-8 text. Save it as UTF-8."))
    })?;
    let folders = [
        file.parent().map(Path::to_owned),
        root.map(Path::to_owned),
        root.map(|root| root.join("data")),
    ];
    parse(&text, &folders.into_iter().flatten().collect::<Vec<_>>(), engine).map_err(bad)
}

/// Checks a range file's text. Prefabs are looked for in each of `folders` in turn.
pub fn parse(
    text: &str,
    folders: &[std::path::PathBuf],
    engine: &Headless,
) -> Result<Range, String> {
    let text = &text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if text.trim().is_empty() {
        return Err("it is empty. Add a [[rocket]] or a [[turret]], and a [[target]].".into());
    }
    // Parsing the largest file takes many seconds, and every object has a position.
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let after_keys = lines.flat_map(|line| line.split("position").skip(1));
    check_count(after_keys.filter(|rest| rest.trim_start().starts_with('=')).count())?;

    let file: File = toml::from_str(text).map_err(|error| explain(text, &error))?;
    let parts: usize = file.target.iter().map(|target| target.parts.len()).sum();
    let tables = [
        file.rocket.len(),
        file.target.len(),
        file.wall.len(),
        file.turret.len(),
        file.decoy.len(),
        file.route.iter().map(|route| route.points.len()).sum(),
    ];
    check_count(parts + tables.iter().sum::<usize>())?;
    Range::new(&file, folders, engine)
}

fn check_count(objects: usize) -> Result<(), String> {
    if objects > MAX_OBJECTS {
        return Err(format!("it has {objects} objects, and at most 100,000 are allowed."));
    }
    Ok(())
}

fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|byte| **byte == b'\n').count()
}

fn explain(text: &str, error: &toml::de::Error) -> String {
    let offset = error.span().map_or(0, |span| span.start);
    let line = line_at(text.as_bytes(), offset);
    let message = error.message().trim().replace('\n', ", ");
    if let Some((key, allowed)) =
        message.strip_prefix("unknown field `").and_then(|rest| rest.rsplit_once("`, expected"))
    {
        let allowed: Vec<_> = allowed.split('`').skip(1).step_by(2).collect();
        let distance = |known: &&&str| strsim::damerau_levenshtein(&key.to_lowercase(), known);
        let similarity = |known: &&&str| strsim::jaro_winkler(&key.to_lowercase(), known);
        let nearest =
            allowed.iter().min_by_key(distance).filter(|candidate| distance(candidate) <= 2);
        let nearest =
            nearest.or(allowed.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b))));
        let nearest = nearest.copied().unwrap_or_default();
        let allowed = allowed.join(", ");
        return format!(
            "line {line}: unknown key `{key}`. Did you mean `{nearest}`? Allowed here: {allowed}."
        );
    }
    if text.parse::<toml::Table>().is_err() {
        let character = text.get(offset..).and_then(|rest| rest.chars().next());
        // A no-break space or a curly quote looks like the real thing.
        return match character.filter(|character| {
            !character.is_ascii() || character.is_control() && !character.is_whitespace()
        }) {
            Some(character) => format!(
                "line {line}: this is not valid TOML: it has the character U+{:04X}. Retype it.",
                character as u32
            ),
            None => format!("line {line}: this is not valid TOML: {message}."),
        };
    }
    // The value is well formed but of the wrong type. Its key is the last one before it.
    let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
    let is_header = after.starts_with('[')
        && before.rsplit('\n').next().is_none_or(|line| line.trim().is_empty())
        && after.trim_start_matches('[').starts_with(char::is_alphabetic);
    let is_key_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let key = if is_header {
        after.split(|letter| !is_key_letter(letter) && letter != '.').find(|word| !word.is_empty())
    } else {
        let assignment = before.rsplit_once('=');
        assignment
            .and_then(|(head, _)| head.trim_end().rsplit(|letter| !is_key_letter(letter)).next())
    };
    let message =
        message.replace("f64", "a number").replace("a sequence", "a list").replace("map", "table");
    let hint =
        if is_header { " Write [[name]] for each object, and [turret.rocket] once." } else { "" };
    format!("line {line}: `{}`: {message}.{hint}", key.unwrap_or_default())
}

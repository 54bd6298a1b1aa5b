//! Writes a range file's values into scripts by reflection, so that each setting's name, type and bounds
//! are only those that the script declares.

use super::{
    builder::Builder,
    values::{variants, Bounds, Checked, Table},
};
use fyrox::{
    core::{color::Color, pool::Handle, reflect::prelude::*},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{base::BaseBuilder, collider::BitMask, node::Node},
    script::{Script, ScriptTrait},
};
use fyrox_homing::{
    internal::{
        for_each_choice, for_each_script, title_case, Choice, ForEachChoice, ForEachScript,
        HomingScript,
    },
    Modifier, Resistance, Route, UpgradeLevel,
};
use fyrox_homing_tools::{
    fields::{bounds_of, for_each_setting, path_of, script_name},
    parts, Vec3,
};
use std::{any::Any, cell::RefCell};
use toml::Value;

/// The scripts of one node.
#[derive(Default, Clone)]
pub struct Scripts(pub Vec<Script>);

impl Scripts {
    pub fn of(script: impl ScriptTrait) -> Self {
        Self(vec![Script::new(script)])
    }

    pub fn find<T: ScriptTrait>(&mut self) -> Option<&mut T> {
        self.0.iter_mut().find_map(Script::cast_mut)
    }

    /// The script of a kind, which is added if there is none.
    pub fn get<T: ScriptTrait + Default>(&mut self) -> &mut T {
        if self.find::<T>().is_none() {
            self.0.push(Script::new(T::default()));
        }
        self.find().expect("it was just added")
    }

    /// Adds or removes a script, if its key was given.
    pub fn keep<T: ScriptTrait + Default>(&mut self, is_wanted: Option<bool>) {
        match is_wanted {
            Some(true) => {
                self.get::<T>();
            }
            Some(false) => self.0.retain(|script| script.cast::<T>().is_none()),
            None => {}
        }
    }

    /// `make` builds the node that is to hold the scripts.
    pub fn put_on(self, base: BaseBuilder, make: impl FnOnce(BaseBuilder) -> Node) -> Node {
        let mut node = make(base);
        let first = node.script_count();
        for (slot, script) in self.0.into_iter().enumerate() {
            // The engine adds only a script whose type is known, and then lets any replace it.
            node.add_script(Route::default());
            *node.script_mut(first + slot).expect("it was just added") = script;
        }
        node
    }
}

/// What a key does with a number above its setting's highest.
#[derive(Clone, Copy, PartialEq)]
pub enum Excess {
    Refuse,
    /// More would mean the same, as with a lifetime of a year.
    Cap,
}

/// Calls `write` with the value of the setting at `path`.
fn with_setting(
    script: &mut dyn Reflect,
    path: &str,
    mut write: impl FnMut(&mut dyn Any) -> Checked<()>,
) -> Checked<()> {
    let mut result = Ok(());
    script.resolve_path_mut(path, &mut |setting| {
        setting
            .expect("the path is that of a setting")
            .as_any_mut(&mut |value| result = write(value));
    });
    result
}

impl Table {
    /// Overwrites the number at `path` in a script, if `key` was given.
    pub fn set(
        &self,
        key: &str,
        value: Option<f64>,
        script: &mut dyn Reflect,
        path: &str,
        excess: Excess,
    ) -> Checked<()> {
        if value.is_none() {
            return Ok(());
        }
        let [min, max] = bounds_of(script, path).expect("the path is that of a number");
        let bounds = if excess == Excess::Cap {
            Bounds::AtLeast(min, max)
        } else {
            Bounds::Between(min, max)
        };
        with_setting(script, path, |setting| {
            if let Some(setting) = setting.downcast_mut::<f32>() {
                *setting = self.float(key, value, bounds)?.unwrap_or_default();
            } else if let Some(setting) = setting.downcast_mut::<Option<f32>>() {
                *setting = self.float(key, value, bounds)?;
            } else if let Some(setting) = setting.downcast_mut::<u32>() {
                *setting = self.count(key, value, min, max)?.unwrap_or_default();
            } else if let Some(setting) = setting.downcast_mut::<Option<u32>>() {
                *setting = self.count(key, value, min, max)?;
            } else {
                return Err(self.error(key, "is one number, but must be a list of three"));
            }
            Ok(())
        })
    }
}

/// A name without its case, spaces and separators, so that "Motor > Launch Speed" is `motor.launch_speed`.
fn simplified(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// One setting of one script.
struct Setting {
    /// As the field reference has it, such as "Rocket > Motor > Speed".
    name: String,
    script: &'static str,
    path: String,
    make: fn() -> Script,
}

fn all_settings() -> Vec<Setting> {
    struct List(Vec<Setting>);
    impl ForEachScript for List {
        fn visit<T: HomingScript>(&mut self) {
            for_each_setting(&T::default(), &mut |group, field| {
                let path = path_of(group, field);
                let name = path.split('.').fold(T::NAME.to_owned(), |name, part| {
                    format!("{name} > {}", title_case(part))
                });
                self.0.push(Setting {
                    name,
                    script: T::NAME,
                    path,
                    make: || Script::new(T::default()),
                });
            });
        }
    }
    let mut list = List(Vec::new());
    for_each_script(&mut list);
    list.0
}

/// The values of a table and of the tables inside it, each with its dotted key.
fn leaves<'a>(prefix: &str, table: &'a toml::Table, found: &mut Vec<(String, &'a Value)>) {
    for (key, value) in table {
        match value {
            Value::Table(inner) => leaves(&format!("{prefix}{key}."), inner, found),
            _ => found.push((format!("{prefix}{key}"), value)),
        }
    }
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

fn numbers(value: &Value) -> Option<Vec<f64>> {
    value.as_array()?.iter().map(number).collect()
}

impl Builder<'_> {
    /// Applies an object's `set` table. A script that the object lacks is added.
    pub fn apply_settings(
        &mut self,
        table: &Table,
        given: &Option<toml::Table>,
        scripts: &mut Scripts,
    ) -> Checked<()> {
        let Some(given) = given else {
            return Ok(());
        };
        let settings = all_settings();
        let mut values = Vec::new();
        leaves("", given, &mut values);
        for (name, value) in values {
            let key = &format!("set.{name}");
            let wanted = simplified(&name);
            let distance = |setting: &&Setting| {
                strsim::damerau_levenshtein(&wanted, &simplified(&setting.name))
            };
            let setting = settings.iter().min_by_key(distance).expect("the library has settings");
            if distance(&setting) > 0 {
                return Err(table.error(
                    key,
                    format_args!(
                        "is no setting in the field reference. The nearest is \"{}\"",
                        setting.name
                    ),
                ));
            }
            let slot =
                scripts.0.iter().position(|script| script_name(script) == Some(setting.script));
            let slot = slot.unwrap_or_else(|| {
                scripts.0.push((setting.make)());
                scripts.0.len() - 1
            });
            self.write_setting(table, key, value, &mut scripts.0[slot], &setting.path)?;
        }
        Ok(())
    }

    fn write_setting(
        &mut self,
        table: &Table,
        key: &str,
        value: &Value,
        script: &mut dyn Reflect,
        path: &str,
    ) -> Checked<()> {
        let bounds = bounds_of(script, path);
        if let (Some(number), Some(_)) = (number(value), bounds) {
            return table.set(key, Some(number), script, path, Excess::Refuse);
        }
        let wrong =
            |wanted: &str| table.error(key, format_args!("is {value}, but must be {wanted}"));
        let is_none = value.as_str().is_some_and(|word| simplified(word) == "none");
        with_setting(script, path, |setting| {
            if let Some(setting) = setting.downcast_mut::<bool>() {
                *setting = value.as_bool().ok_or_else(|| wrong("true or false"))?;
            } else if let Some(setting) = setting.downcast_mut::<String>() {
                *setting = value.as_str().ok_or_else(|| wrong("text in quotes"))?.to_owned();
            } else if let Some(setting) = setting.downcast_mut::<Option<f32>>() {
                if !is_none {
                    return Err(wrong("a number or \"none\""));
                }
                *setting = None;
            } else if let Some(setting) = setting.downcast_mut::<Option<u32>>() {
                if !is_none {
                    return Err(wrong("a whole number or \"none\""));
                }
                *setting = None;
            } else if let (Some(setting), Some([min, max])) =
                (setting.downcast_mut::<Vec3>(), bounds)
            {
                *setting = table.numbers(
                    key,
                    &numbers(value).ok_or_else(|| wrong("[x, y, z]"))?,
                    Bounds::Between(min, max),
                )?;
            } else if let Some(setting) = setting.downcast_mut::<BitMask>() {
                let bits = value.as_integer().and_then(|bits| u32::try_from(bits).ok());
                *setting = BitMask(bits.ok_or_else(|| wrong("32 bits, such as 0b101"))?);
            } else if let Some(setting) = setting.downcast_mut::<Color>() {
                *setting =
                    match value.clone().try_into::<Vec<u8>>().as_deref() {
                        Ok(&[red, green, blue]) => Color::opaque(red, green, blue),
                        Ok(&[red, green, blue, alpha]) => Color::from_rgba(red, green, blue, alpha),
                        _ => return Err(wrong(
                            "[red, green, blue] or [red, green, blue, alpha], each from 0 to 255",
                        )),
                    };
            } else if let Some(setting) = setting.downcast_mut::<Option<ModelResource>>() {
                let path = value.as_str().ok_or_else(|| wrong("a prefab's path or \"none\""))?;
                *setting = if is_none { None } else { Some(self.load_prefab(table, key, path)?) };
            } else if let Some(setting) = setting.downcast_mut::<Handle<Node>>() {
                *setting = self.node_named(table, key, value)?;
            } else if let Some(setting) = setting.downcast_mut::<Vec<Handle<Node>>>() {
                let names = value.as_array().ok_or_else(|| wrong("a list of names"))?;
                *setting = names
                    .iter()
                    .map(|name| self.node_named(table, key, name))
                    .collect::<Checked<_>>()?;
            } else if let Some(setting) = setting.downcast_mut::<Vec<Modifier>>() {
                *setting = self.list(table, key, value)?;
            } else if let Some(setting) = setting.downcast_mut::<Vec<Resistance>>() {
                *setting = self.list(table, key, value)?;
            } else if let Some(setting) = setting.downcast_mut::<Vec<UpgradeLevel>>() {
                *setting = self.list(table, key, value)?;
            } else {
                let writer = ChoiceWriter {
                    table,
                    key,
                    word: value.as_str().map_or_else(|| value.to_string(), str::to_owned),
                    setting: RefCell::new((setting, None)),
                };
                for_each_choice(&writer);
                return writer.setting.into_inner().1.unwrap_or_else(|| Err(wrong("a number")));
            }
            Ok(())
        })
    }

    /// A list of tables, each of which names some fields of a `T`.
    fn list<T: Reflect + Default>(
        &mut self,
        table: &Table,
        key: &str,
        value: &Value,
    ) -> Checked<Vec<T>> {
        let mut fields = Vec::new();
        T::default()
            .fields_ref(&mut |all| fields.extend(all.iter().map(|field| field.name.to_owned())));
        let wrong = || {
            let problem = format!(
                "is {value}, but must be a list of tables with the keys {}",
                fields.join(", ")
            );
            table.error(key, problem)
        };
        let mut items = Vec::new();
        for given in value.as_array().ok_or_else(wrong)? {
            let mut item = T::default();
            for (name, value) in given.as_table().ok_or_else(wrong)? {
                let field = fields.iter().find(|field| simplified(field) == simplified(name));
                let key = format!("{key}.{name}");
                self.write_setting(table, &key, value, &mut item, field.ok_or_else(wrong)?)?;
            }
            items.push(item);
        }
        Ok(items)
    }

    /// Reads each prefab once.
    pub fn load_prefab(&mut self, table: &Table, key: &str, path: &str) -> Checked<ModelResource> {
        if !self.prefabs.contains_key(path) {
            let error = |problem: &str| table.error(key, format_args!("names {path:?}, {problem}"));
            let file =
                self.folders.iter().map(|folder| folder.join(path)).find(|file| file.is_file());
            let file = file.ok_or_else(|| error("which does not exist. Give a path from this file's folder or from the project's"))?;
            let scene = self
                .engine
                .load(&file)
                .map_err(|bad| error(&format!("but {}", bad.problem.trim_end_matches('.'))))?;
            self.prefabs.insert(path.to_owned(), parts::prefab(scene));
        }
        Ok(self.prefabs[path].clone())
    }

    fn node_named(&self, table: &Table, key: &str, name: &Value) -> Checked<Handle<Node>> {
        let found = name.as_str().and_then(|name| self.scene.graph.find_by_name_from_root(name));
        let problem = || {
            format!("is {name}, but no object before this one has that name. Routes come first, and then targets, decoys, walls, rockets and turrets")
        };
        found.map(|(node, _)| node).ok_or_else(|| table.error(key, problem()))
    }
}

/// Writes a word into a setting, if that is of one of the library's enums.
struct ChoiceWriter<'a> {
    table: &'a Table,
    key: &'a str,
    word: String,
    setting: RefCell<(&'a mut dyn Any, Option<Checked<()>>)>,
}

impl ForEachChoice for ChoiceWriter<'_> {
    fn visit<T: Choice>(&self) {
        let (setting, result) = &mut *self.setting.borrow_mut();
        if let Some(setting) = setting.downcast_mut::<T>() {
            let chosen = self.table.choice_among(self.key, Some(&self.word), variants().collect());
            *result = Some(chosen.map(|chosen| {
                if let Some(variant) = chosen {
                    *setting = variant;
                }
            }));
        }
    }
}

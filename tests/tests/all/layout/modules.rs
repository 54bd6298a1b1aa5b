//! Finds which file of a crate names an item of which other file.
//!
//! This reads tokens and not a syntax tree, because many of the library's types are declared
//! inside macro calls. Re-exports and glob imports are followed to the file that defines the item.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

const ITEM_KEYWORDS: [&str; 7] = ["const", "enum", "fn", "static", "struct", "trait", "type"];

type ModuleId = usize;
type Segments = Vec<String>;

/// File `from` uses the item `name`, which file `to` defines. Paths start at the crate's folder.
pub struct Reference {
    pub from: PathBuf,
    pub to: PathBuf,
    pub name: String,
}

#[derive(Default)]
struct Module {
    file: PathBuf,
    parent: ModuleId,
    children: HashMap<String, ModuleId>,
    items: HashSet<String>,
    imports: HashMap<String, Segments>,
    globs: Vec<Segments>,
    /// Each path in the code, and each import that is not a re-export.
    used_paths: HashSet<Segments>,
}

enum Resolved {
    Module(ModuleId),
    Item(ModuleId, String),
}

pub struct Crate {
    folder: PathBuf,
    /// The root comes first.
    modules: Vec<Module>,
}

fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

fn starts_with_path_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_punct(Some(second), ':'))
}

/// Whether the item that follows `tokens` is `pub` or `pub(...)`, and the tokens before that.
fn split_visibility(tokens: &[TokenTree]) -> (bool, &[TokenTree]) {
    match tokens {
        [before @ .., TokenTree::Ident(word)] if word == "pub" => (true, before),
        [before @ .., TokenTree::Ident(word), TokenTree::Group(_)] if word == "pub" => {
            (true, before)
        }
        _ => (false, tokens),
    }
}

fn ends_with_cfg_test(tokens: &[TokenTree]) -> bool {
    tokens.last().is_some_and(|attribute| attribute.to_string().replace(' ', "") == "[cfg(test)]")
}

impl Module {
    /// Records a `use` tree such as `a::{b, c::*, d as e}`.
    fn add_imports(&mut self, prefix: &[String], tokens: &[TokenTree], is_reexport: bool) {
        for branch in tokens.split(|token| is_punct(Some(token), ',')) {
            let mut path = prefix.to_vec();
            let mut name = None;
            let mut is_alias = false;
            for token in branch {
                match token {
                    TokenTree::Ident(word) if word == "as" => is_alias = true,
                    TokenTree::Ident(word) if is_alias => name = Some(word.to_string()),
                    TokenTree::Ident(word) => {
                        if word != "self" || path.is_empty() {
                            path.push(word.to_string());
                        }
                        name = path.last().cloned();
                    }
                    TokenTree::Group(group) => {
                        self.add_imports(&path, &Vec::from_iter(group.stream()), is_reexport);
                        name = None;
                    }
                    _ if is_punct(Some(token), '*') => {
                        self.globs.push(path.clone());
                        name = None;
                    }
                    _ => {}
                }
            }
            if let Some(name) = name {
                if !is_reexport {
                    self.used_paths.insert(path.clone());
                }
                self.imports.insert(name, path);
            }
        }
    }
}

impl Crate {
    pub fn read(root_file: &Path) -> Self {
        let mut this = Self { folder: root_file.parent().unwrap().to_owned(), modules: Vec::new() };
        let root = this.add_module(0, root_file.file_name().unwrap().into());
        this.scan(root, Path::new(""), this.tokens_of(root), true);
        this
    }

    fn add_module(&mut self, parent: ModuleId, file: PathBuf) -> ModuleId {
        self.modules.push(Module { file, parent, ..Module::default() });
        self.modules.len() - 1
    }

    fn tokens_of(&self, module: ModuleId) -> TokenStream {
        let file = self.folder.join(&self.modules[module].file);
        let text = fs::read_to_string(&file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
        text.parse().unwrap()
    }

    /// Reads `mod name;` or `mod name { ... }`. `folder` holds the parent's child files.
    fn scan_child(&mut self, parent: ModuleId, folder: &Path, name: String, body: &TokenTree) {
        let folder = folder.join(&name);
        let (child, tokens) = if let TokenTree::Group(body) = body {
            (self.add_module(parent, self.modules[parent].file.clone()), body.stream())
        } else {
            let candidates = [folder.with_extension("rs"), folder.join("mod.rs")];
            // A module with a `#[path]` attribute lies outside the crate's folder.
            let Some(file) = candidates.into_iter().find(|file| self.folder.join(file).is_file())
            else {
                return;
            };
            let child = self.add_module(parent, file);
            (child, self.tokens_of(child))
        };
        self.modules[parent].children.insert(name, child);
        self.scan(child, &folder, tokens, true);
    }

    /// `is_top_level` is false inside functions and `impl` blocks, whose items no path can name.
    fn scan(&mut self, module: ModuleId, folder: &Path, stream: TokenStream, is_top_level: bool) {
        let tokens = Vec::from_iter(stream);
        let mut index = 0;
        while index < tokens.len() {
            let (before, rest) = tokens.split_at(index);
            let (is_public, attributes) = split_visibility(before);
            index += 1;
            match rest {
                [TokenTree::Ident(word), TokenTree::Ident(name), body, ..] if word == "mod" => {
                    if !ends_with_cfg_test(attributes) {
                        self.scan_child(module, folder, name.to_string(), body);
                    }
                    index += 2;
                }
                [TokenTree::Ident(word), tree @ ..]
                    if word == "use" && !is_punct(tree.first(), '<') =>
                {
                    let length =
                        tree.iter().take_while(|token| !is_punct(Some(token), ';')).count();
                    self.modules[module].add_imports(&[], &tree[..length], is_public);
                    index += length;
                }
                [TokenTree::Ident(word), TokenTree::Ident(name), ..]
                    if ITEM_KEYWORDS.iter().any(|keyword| word == keyword)
                        && name != "fn"
                        && !is_punct(before.last(), '\'') =>
                {
                    if is_top_level {
                        self.modules[module].items.insert(name.to_string());
                    }
                    index += 1;
                }
                [TokenTree::Ident(word), _, TokenTree::Ident(name), ..]
                    if word == "macro_rules" =>
                {
                    self.modules[module].items.insert(name.to_string());
                    index += 2;
                }
                [TokenTree::Ident(first), ..] => {
                    let mut path = vec![first.to_string()];
                    while starts_with_path_separator(&tokens[index..]) {
                        let Some(TokenTree::Ident(next)) = tokens.get(index + 2) else {
                            break;
                        };
                        path.push(next.to_string());
                        index += 3;
                    }
                    if names_an_item(before, &path, &tokens[index..]) {
                        self.modules[module].used_paths.insert(path);
                    }
                }
                [TokenTree::Group(group), ..] => {
                    let is_macro_body = is_punct(before.last(), '!');
                    self.scan(module, folder, group.stream(), is_top_level && is_macro_body);
                }
                _ => {}
            }
        }
    }

    /// `searching` holds the lookups in progress, because globs may import each other.
    fn resolve(
        &self,
        module: ModuleId,
        path: &[String],
        searching: &mut HashSet<(ModuleId, String)>,
    ) -> Option<Resolved> {
        let Some((name, rest)) = path.split_first() else {
            return Some(Resolved::Module(module));
        };
        let first = match name.as_str() {
            "crate" => Resolved::Module(0),
            "self" => Resolved::Module(module),
            "super" => Resolved::Module(self.modules[module].parent),
            _ => {
                if !searching.insert((module, name.clone())) {
                    return None;
                }
                let found = self.look_up(module, name, !rest.is_empty(), searching);
                searching.remove(&(module, name.clone()));
                found?
            }
        };
        match first {
            Resolved::Module(next) => self.resolve(next, rest, searching),
            item => Some(item),
        }
    }

    fn look_up(
        &self,
        id: ModuleId,
        name: &str,
        is_path_prefix: bool,
        searching: &mut HashSet<(ModuleId, String)>,
    ) -> Option<Resolved> {
        let module = &self.modules[id];
        // A module and a function may share a name, and only the module can start a longer path.
        let child = module.children.get(name).map(|child| Resolved::Module(*child));
        if is_path_prefix && child.is_some() {
            return child;
        }
        if module.items.contains(name) {
            return Some(Resolved::Item(id, name.to_owned()));
        }
        if let Some(path) = module.imports.get(name) {
            return self.resolve(id, path, searching).or(child);
        }
        child.or_else(|| {
            module.globs.iter().find_map(|glob| {
                // A glob cannot supply the first word of its own path.
                if glob[0] == name {
                    return None;
                }
                let path = [glob.as_slice(), &[name.to_owned()]].concat();
                self.resolve(id, &path, searching).filter(|_| self.is_module(id, glob, searching))
            })
        })
    }

    /// False for the glob of an enum's variants, or of another crate.
    fn is_module(
        &self,
        from: ModuleId,
        path: &[String],
        searching: &mut HashSet<(ModuleId, String)>,
    ) -> bool {
        matches!(self.resolve(from, path, searching), Some(Resolved::Module(_)))
    }

    /// Every reference from one file to another.
    pub fn references(&self) -> Vec<Reference> {
        let mut references = Vec::new();
        for (id, module) in self.modules.iter().enumerate() {
            for path in &module.used_paths {
                if let Some(Resolved::Item(owner, name)) =
                    self.resolve(id, path, &mut HashSet::new())
                {
                    let (from, to) = (module.file.clone(), self.modules[owner].file.clone());
                    if from != to {
                        references.push(Reference { from, to, name });
                    }
                }
            }
        }
        references
    }
}

/// False for a field, a method or a local variable, any of which may share an item's name.
fn names_an_item(before: &[TokenTree], path: &[String], after: &[TokenTree]) -> bool {
    let is_member = matches!(before, [.., previous, dot]
        if is_punct(Some(dot), '.') && !is_punct(Some(previous), '.'));
    let is_called = is_punct(after.first(), '!')
        || starts_with_path_separator(after)
        || matches!(after.first(), Some(TokenTree::Group(group))
            if group.delimiter() == Delimiter::Parenthesis);
    !is_member && (path.len() > 1 || is_called || path[0].starts_with(char::is_uppercase))
}

//! Tags, kinds and damage types, in forms that are quick to copy and to compare.

use fyrox::{
    core::{parking_lot::Mutex, visitor::prelude::*},
    fxhash::FxHasher64,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{collections::BTreeMap, hash::Hasher, sync::LazyLock};

/// The tag that marks an enemy unless a shooter names another.
pub const DEFAULT_ENEMY_TAG: &str = "Enemy";

/// A name, reduced to a number. The default is the empty name.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Visit, Serialize, Deserialize)]
pub struct NameHash(u64);

impl NameHash {
    /// The hash of exactly this text.
    #[inline]
    pub fn of(text: &str) -> Self {
        Self(if text.is_empty() { 0 } else { fyrox::fxhash::hash64(text) })
    }

    /// The same hash for every way of typing a damage type: in any case, and with spaces at its ends.
    pub fn of_any_case(text: &str) -> Self {
        let mut hasher = FxHasher64::default();
        for letter in text.trim().chars().flat_map(char::to_lowercase) {
            hasher.write_u32(letter.into());
        }
        Self(hasher.finish())
    }
}

/// A name that is kept in memory for good, once for each distinct text. The default is empty.
#[derive(Debug, Default, Clone, Copy)]
pub struct Name(Option<&'static (NameHash, String)>);

impl Name {
    /// The lasting copy of a text.
    #[inline]
    pub fn new(text: &str) -> Self {
        // Most shooters ask for the default tag in every tick, and must not wait for the table's lock.
        static ENEMY: LazyLock<Name> = LazyLock::new(|| Name::intern(DEFAULT_ENEMY_TAG));
        match text {
            "" => Self(None),
            DEFAULT_ENEMY_TAG => *ENEMY,
            _ => Self::intern(text),
        }
    }

    fn intern(text: &str) -> Self {
        static NAMES: Mutex<BTreeMap<&str, Name>> = Mutex::new(BTreeMap::new());

        let mut names = NAMES.lock();
        names.get(text).copied().unwrap_or_else(|| {
            let name = Self(Some(Box::leak(Box::new((NameHash::of(text), text.to_owned())))));
            names.insert(name.as_str(), name);
            name
        })
    }

    /// The text.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.0.map_or("", |(_, text)| text)
    }

    /// Whether this is the name for a text.
    #[inline]
    pub fn is(self, text: &str) -> bool {
        self.as_str().bytes().eq(text.bytes())
    }

    /// The hash of the text.
    #[inline]
    pub fn hash(self) -> NameHash {
        self.0.map(|(hash, _)| *hash).unwrap_or_default()
    }
}

// Under hot reload the game's library has a table of its own, so addresses cannot be compared.
impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}

impl Eq for Name {}

impl std::hash::Hash for Name {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(Name::hash(*self).0);
    }
}

impl Visit for Name {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut text = self.as_str().to_owned();
        text.visit(name, visitor)?;
        *self = Self::new(&text);
        Ok(())
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.as_str().serialize(output)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self::new(&String::deserialize(input)?))
    }
}

//! State that few rockets have at any one time, kept out of line so that a swarm stays small.

use fyrox::core::visitor::prelude::*;

/// A value that takes no room beyond a pointer while it is the default.
#[derive(Debug, Default, Clone)]
pub struct Rare<T>(Option<Box<T>>);

impl<T: Default + Copy> Rare<T> {
    #[inline]
    pub fn get(&self) -> T {
        self.0.as_deref().copied().unwrap_or_default()
    }

    pub fn get_mut(&mut self) -> &mut T {
        self.0.get_or_insert_default()
    }

    #[inline]
    pub fn take(&mut self) -> Option<Box<T>> {
        self.0.take()
    }

    #[inline]
    pub fn is_set(&self) -> bool {
        self.0.is_some()
    }
}

impl<T: Default + Copy + PartialEq + Visit> Visit for Rare<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut value = self.get();
        value.visit(name, visitor)?;
        if visitor.is_reading() {
            self.0 = (value != T::default()).then(|| Box::new(value));
        }
        Ok(())
    }
}

//! The form that each kind of setting takes in a spec, which threads can share.

use crate::workarounds::unsaved_embedded_prefab;
use fyrox::{
    asset::untyped::UntypedResource,
    core::{algebra::Vector3, visitor::prelude::*},
    resource::model::ModelResource,
    scene::collider::BitMask,
};

/// The type of a setting.
pub trait Plain {
    /// Its form in a spec.
    type Value;

    /// The setting in that form.
    fn to_plain(&self) -> Self::Value;

    /// Whether a spec has this setting's value.
    fn is(&self, value: &Self::Value) -> bool;
}

/// Declares types that a spec holds as they are.
macro_rules! plain {
    ($($ty:ty),*) => {$(
        impl $crate::settings::plain::Plain for $ty {
            type Value = Self;

            #[inline]
            fn to_plain(&self) -> Self {
                Clone::clone(self)
            }

            #[inline]
            fn is(&self, value: &Self) -> bool {
                self == value
            }
        }
    )*};
}
pub(crate) use plain;

plain!(bool, f32, u32, Option<f32>, Option<u32>, Vector3<f32>, BitMask);

impl Plain for String {
    type Value = Self;

    #[inline]
    fn to_plain(&self) -> Self {
        self.clone()
    }

    /// An empty string points at no memory, which makes `memcmp` a hundred times slower on some processors.
    #[inline]
    fn is(&self, value: &Self) -> bool {
        self.len() == value.len() && (self.is_empty() || self == value)
    }
}

/// A prefab. The engine's `ModelResource` is the same thing, but cannot be shared between threads.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Prefab(UntypedResource);

impl Prefab {
    /// The prefab must not be locked.
    pub fn resource(&self) -> ModelResource {
        self.0.clone().into()
    }
}

impl Visit for Prefab {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let mut prefab = (!region.is_reading()).then(|| self.resource());
        prefab.visit("Prefab", &mut region)?;
        unsaved_embedded_prefab::visit_nodes(&prefab, "Nodes", &mut region);
        *self = prefab.as_ref().map(Self::from).unwrap_or_default();
        Ok(())
    }
}

impl From<&ModelResource> for Prefab {
    fn from(prefab: &ModelResource) -> Self {
        Self(prefab.as_ref().clone())
    }
}

impl Plain for Option<ModelResource> {
    type Value = Option<Prefab>;

    #[inline]
    fn to_plain(&self) -> Option<Prefab> {
        self.as_ref().map(Prefab::from)
    }

    #[inline]
    fn is(&self, value: &Option<Prefab>) -> bool {
        self.as_ref().map(AsRef::as_ref) == value.as_ref().map(|prefab| &prefab.0)
    }
}

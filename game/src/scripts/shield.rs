//! The Shield script.

use super::prelude::*;

settings! {
    /// Makes a collider, even a sensor, stop rockets and blasts that come from outside, and let out
    /// those from inside. Turrets see through it. For one that wears out, add Health beside it.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e411")]
    pub struct Shield {
        /// Rockets of this team and its allies pass both ways. Use it for a flat barrier.
        #[reflect(min_value = 0.0, max_value = 65535.0, step = 1.0)]
        pub open_to_team: Option<u32> = None,
    }
}

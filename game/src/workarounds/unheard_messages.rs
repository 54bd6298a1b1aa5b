//! The engine logs a warning for every message of a type that has no subscriber in the scene. A
//! game need not listen to the library's messages, so no node at all is subscribed to each type.

use crate::api::{
    messages::{Damage, Died, Outcome, RocketEvent, Threat},
    orders::OrderRefused,
};
use fyrox::{core::pool::Handle, engine::ScriptMessageDispatcher};

/// Call once for each scene.
pub fn silence(dispatcher: &mut ScriptMessageDispatcher) {
    dispatcher.subscribe_to::<Damage>(Handle::NONE);
    dispatcher.subscribe_to::<Died>(Handle::NONE);
    dispatcher.subscribe_to::<Outcome>(Handle::NONE);
    dispatcher.subscribe_to::<RocketEvent>(Handle::NONE);
    dispatcher.subscribe_to::<Threat>(Handle::NONE);
    dispatcher.subscribe_to::<OrderRefused>(Handle::NONE);
}

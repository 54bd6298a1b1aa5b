//! x
#![allow(missing_docs)]
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct DemoPlugin {}
impl fyrox::plugin::Plugin for DemoPlugin {}

//! What a key or a button asks of the plugin.

use crate::player_io::TurretOrder;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    Menu,
    Pause,
    Restart,
    Save,
    Load,
    Quit,
    Bomb,
    /// A game's own button, or in the menu a game.
    Press(usize),
    Order(TurretOrder),
}

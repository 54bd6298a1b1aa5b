//! What a key or a button asks of the plugin.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    Menu,
    Pause,
    Restart,
    Save,
    Load,
    Quit,
    /// A game's own button, or in the menu a game.
    Press(usize),
}

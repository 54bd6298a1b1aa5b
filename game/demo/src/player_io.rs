//! What passes between the player and a game's scripts. Tests use this in place of a window.

use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::ray::Ray,
    },
    scene::Scene,
};

/// What the player can do to a selected turret. These have keys of their own, so that the numbers keep
/// their meaning and a slip sells nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TurretOrder {
    Upgrade,
    Sell,
}

#[derive(Debug, Default, Clone)]
pub struct Controls {
    /// Right and up on the screen, each from -1 to 1.
    pub steer: Vector2<f32>,
    pub is_firing: bool,
    /// The left button went down on the scene, and is still down.
    pub is_button_held: bool,
    /// From the camera through the mouse pointer.
    pub pointer: Option<Ray>,
    /// The scene was clicked since the last tick.
    pub clicked: bool,
    /// The right button was clicked since the last tick.
    pub cancelled: bool,
    /// The bomb key was pressed since the last tick.
    pub bombed: bool,
    /// The HUD button that was pressed since the last tick.
    pub pressed: Option<usize>,
    /// The order that was given since the last tick.
    pub order: Option<TurretOrder>,
}

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Hud {
    pub status: String,
    pub help: String,
    /// Shown large when a game is over.
    pub banner: String,
    /// Each button's label, and whether that button is selected.
    pub buttons: Vec<(String, bool)>,
    /// The label of each order that can be given. They are shown above the buttons.
    pub orders: Vec<(String, TurretOrder)>,
    /// Shows the Save and Load buttons.
    pub can_save: bool,
}

/// A square frame that is drawn over a point of the scene.
#[derive(Debug, Clone, Copy)]
pub struct Marker {
    pub position: Vector3<f32>,
    /// In pixels.
    pub size: f32,
    pub color: Color,
}

/// A health bar that is drawn over a point of the scene.
#[derive(Debug, Clone, Copy)]
pub struct Bar {
    pub position: Vector3<f32>,
    /// In pixels.
    pub width: f32,
    /// How full it is, from 0 to 1.
    pub share: f32,
}

/// The part of a HUD that changes on every tick.
#[derive(Debug, Default, Clone)]
pub struct Overlay {
    pub markers: Vec<Marker>,
    pub bars: Vec<Bar>,
    /// Shown in red, unless it is empty.
    pub warning: String,
}

#[derive(Debug, Default)]
pub struct PlayerIo {
    pub controls: Controls,
    pub hud: Hud,
    pub overlay: Overlay,
    /// How long the engine takes over a tick, smoothed.
    pub tick_milliseconds: f32,
    /// The part of the game that takes choices in a pause.
    pub(crate) responder: Option<fn(&mut Scene, &mut Self) -> Option<()>>,
}

impl PlayerIo {
    /// Lets a paused game take the player's choices.
    pub fn respond_in_pause(&mut self, scene: &mut Scene) {
        self.responder.and_then(|respond| respond(scene, self));
        self.take_controls();
        scene.graph.update_hierarchical_data();
    }

    /// The controls for this tick. Clicks and presses are given out once.
    pub fn take_controls(&mut self) -> Controls {
        let controls = self.controls.clone();
        self.controls.clicked = false;
        self.controls.cancelled = false;
        self.controls.bombed = false;
        self.controls.pressed = None;
        self.controls.order = None;
        controls
    }
}

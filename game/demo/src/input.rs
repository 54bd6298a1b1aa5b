//! From window events to controls and menu actions.

use crate::{
    action::Action,
    player_io::{Controls, TurretOrder},
};
use fyrox::{
    core::algebra::Vector2,
    event::{ElementState, MouseButton, Touch, TouchPhase, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};
use std::collections::HashSet;

/// What is at a point of the window.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spot {
    Scene,
    Panel,
    Button(Action),
}

#[derive(Debug, Default)]
pub struct Input {
    held: HashSet<KeyCode>,
    /// In pixels.
    pub cursor: Option<Vector2<f32>>,
    /// What the left button or a finger went down on, while it is down.
    pressed_on: Option<Spot>,
}

impl Input {
    /// A button acts when the press that began on it ends on it.
    fn release(&mut self, spot: Spot) -> Option<Action> {
        match (self.pressed_on.take()?, spot) {
            (Spot::Button(pressed), Spot::Button(released)) if pressed == released => Some(pressed),
            _ => None,
        }
    }

    pub fn read(
        &mut self,
        event: &WindowEvent,
        spot_at: impl Fn(Vector2<f32>) -> Spot,
        controls: &mut Controls,
    ) -> Option<Action> {
        if let WindowEvent::CursorMoved { position, .. }
        | WindowEvent::Touch(Touch { location: position, .. }) = event
        {
            self.cursor = Some(Vector2::new(position.x as f32, position.y as f32));
        }
        let spot = || self.cursor.map_or(Spot::Scene, &spot_at);
        let mut action = None;
        match event {
            WindowEvent::MouseInput { state, button, .. } => match (button, state, spot()) {
                (MouseButton::Left, ElementState::Pressed, spot) => {
                    self.pressed_on = Some(spot);
                    controls.clicked |= spot == Spot::Scene;
                }
                (MouseButton::Left, ElementState::Released, spot) => action = self.release(spot),
                (MouseButton::Right, ElementState::Pressed, Spot::Scene) => {
                    controls.cancelled = true
                }
                _ => {}
            },
            // A finger cannot hover, so it points while it is down and clicks as it lifts.
            WindowEvent::Touch(touch) => match (touch.phase, spot()) {
                (TouchPhase::Started, spot) => self.pressed_on = Some(spot),
                (TouchPhase::Moved, _) => {}
                (TouchPhase::Ended, spot) => {
                    controls.clicked |= (self.pressed_on, spot) == (Some(Spot::Scene), Spot::Scene);
                    action = self.release(spot);
                }
                (TouchPhase::Cancelled, _) => self.pressed_on = None,
            },
            WindowEvent::Focused(false) => {
                self.held.clear();
                self.pressed_on = None;
            }
            WindowEvent::KeyboardInput { event, .. } => match (event.physical_key, event.state) {
                (PhysicalKey::Code(key), ElementState::Released) => _ = self.held.remove(&key),
                (PhysicalKey::Code(key), _) if self.held.insert(key) => action = action_of(key),
                _ => {}
            },
            _ => {}
        }
        use KeyCode::*;
        let strength = |keys: [KeyCode; 2]| {
            if keys.iter().any(|key| self.held.contains(key)) {
                1.0
            } else {
                0.0
            }
        };
        controls.steer.x = strength([KeyD, ArrowRight]) - strength([KeyA, ArrowLeft]);
        controls.steer.y = strength([KeyW, ArrowUp]) - strength([KeyS, ArrowDown]);
        controls.is_button_held = self.pressed_on == Some(Spot::Scene);
        controls.is_firing = self.held.contains(&Space);
        action
    }
}

fn action_of(key: KeyCode) -> Option<Action> {
    use KeyCode::*;
    let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    match key {
        Escape => Some(Action::Menu),
        KeyB => Some(Action::Bomb),
        KeyP => Some(Action::Pause),
        KeyR => Some(Action::Restart),
        KeyU => Some(Action::Order(TurretOrder::Upgrade)),
        KeyX => Some(Action::Order(TurretOrder::Sell)),
        _ => digits.iter().position(|digit| *digit == key).map(Action::Press),
    }
}

//! From window events to controls and menu actions.

use crate::{
    action::Action,
    player_io::{Controls, TurretOrder},
};
use fyrox::{
    core::algebra::Vector2,
    event::{ElementState, MouseButton, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};
use std::collections::HashSet;

#[derive(Debug, Default)]
pub struct Input {
    held: HashSet<KeyCode>,
    /// In pixels.
    pub cursor: Option<Vector2<f32>>,
}

impl Input {
    pub fn read(
        &mut self,
        event: &WindowEvent,
        is_over_button: bool,
        controls: &mut Controls,
    ) -> Option<Action> {
        let mut action = None;
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = Some(Vector2::new(position.x as f32, position.y as f32));
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. }
                if !is_over_button =>
            {
                controls.clicked |= *button == MouseButton::Left;
                controls.is_button_held |= *button == MouseButton::Left;
                controls.cancelled |= *button == MouseButton::Right;
            }
            WindowEvent::MouseInput {
                state: ElementState::Released,
                button: MouseButton::Left,
                ..
            } => controls.is_button_held = false,
            WindowEvent::Focused(false) => {
                self.held.clear();
                controls.is_button_held = false;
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

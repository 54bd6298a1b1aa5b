//! The editor shows an empty handle as "Unassigned" in its colour for warnings, and has no setting for
//! that. Most of our handles are fine left empty, so the label is caught by its words and replaced.

use fyrox::gui::{message::UiMessage, text::TextMessage};

/// Whether a message gives a handle's editor that label.
pub fn is_set_by(message: &UiMessage) -> bool {
    matches!(
        message.data_for(message.destination()),
        Some(TextMessage::Text(words)) if words.starts_with("Unassigned (")
    )
}

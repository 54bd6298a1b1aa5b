//! What the engine leaves undone in a browser.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    platform::web::WindowExtWebSys,
    plugin::{error::GameResult, Plugin, PluginContext},
};

/// The most time that one frame makes up for, in seconds.
const MAX_LAG: f32 = 0.1;

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct BrowserPlugin;

impl Plugin for BrowserPlugin {
    /// A hidden tab gets no frames. The game goes on from where it was when the player comes back.
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        *ctx.lag = ctx.lag.min(MAX_LAG);
        Ok(())
    }

    /// The page's style stretches the canvas, and the renderer follows that size. Neither gives the
    /// canvas the pixels to match.
    fn before_rendering(&mut self, ctx: PluginContext) -> GameResult {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else {
            return Ok(());
        };
        let (width, height) = graphics.renderer.get_frame_size();
        if let Some(canvas) = graphics.window.canvas() {
            // Setting a size, even the same one, makes a new drawing buffer.
            if (canvas.width(), canvas.height()) != (width, height) {
                canvas.set_width(width);
                canvas.set_height(height);
            }
        }
        Ok(())
    }
}

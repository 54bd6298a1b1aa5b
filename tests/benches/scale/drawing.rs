//! Draws a case in a real window, and prints the draw calls and the time that preparing a frame takes.

use crate::{
    bench::Bench,
    cases::Case,
    timing::{quantile, Ticks},
};
use fyrox::{
    event_loop::{ActiveEventLoop, EventLoop},
    renderer::{bundle::RenderDataBundleStorage, observer::ObserverPosition},
    scene::{camera::CameraBuilder, collider::BitMask},
};
use std::time::Instant;
use tests::*;

const FRAMES: usize = 15;

/// Milliseconds for the library to fill its meshes, and for the engine to gather one camera's view.
fn prepare(world: &mut World, camera: Handle<Node>) -> f64 {
    let started = Instant::now();
    world.prepare_frame();
    let (graph, cache) = (world.graph(), &mut Default::default());
    let observer = ObserverPosition::from_camera(graph[camera].as_camera());
    let (mask, pass) = (BitMask::all(), "GBuffer".into());
    RenderDataBundleStorage::from_graph(
        graph,
        mask,
        0.0,
        &observer,
        pass,
        Default::default(),
        cache,
    );
    1e3 * started.elapsed().as_secs_f64()
}

fn measure(case: Case, count: usize, event_loop: &ActiveEventLoop) {
    let mut bench = Bench::warm(case, 10_000, count);
    // From here the whole level is in view.
    let looking_down = tools::facing(Vec3::z(), -Vec3::y(), Space::ThreeD);
    let camera = CameraBuilder::new(parts::posed("Camera", Vec3::y() * 400.0, looking_down));
    let camera = bench.graph().add_node(camera.build_node());
    bench.world.headless.engine.initialize_graphics_context(event_loop).expect("a window opens");

    let frame = |_| {
        bench.tick();
        let milliseconds = prepare(&mut bench.world, camera);
        bench.world.headless.engine.render().expect("the frame is drawn");
        milliseconds
    };
    let frames: Ticks = (0..FRAMES).map(frame).collect();
    let renderer = &bench.world.headless.engine.graphics_context.as_initialized_ref().renderer;
    let (calls, median) = (renderer.get_statistics().geometry.draw_calls, quantile(&frames, 0.5));
    println!("{count} {}: {calls} draw calls, {median:.2} ms to prepare a frame", case.name());
}

/// The engine cannot open a second window, so each run measures one case.
#[allow(deprecated)]
pub fn run(case: Case, count: usize) {
    let event_loop = EventLoop::new().expect("--draw needs a display");
    let result = event_loop.run(|_, event_loop| {
        if !event_loop.exiting() {
            measure(case, count, event_loop);
            event_loop.exit();
        }
    });
    result.expect("the event loop runs");
}

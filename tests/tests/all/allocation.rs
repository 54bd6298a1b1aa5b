//! Steady flight allocates nothing, and unread events stay bounded.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};
use tests::*;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it only counts, and leaves the work to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        System.dealloc(block, layout)
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in_a_second(w: &mut World) -> usize {
    w.run(0.5);
    let before = ALLOCATIONS.get();
    // The engine's channels allocate once in 31 messages, so this count does not depend on their phase.
    (0..62).for_each(|_| w.headless.step(w.dt));
    ALLOCATIONS.get() - before
}

#[test]
fn steady_flight_allocates_no_more_than_moving_the_same_nodes() {
    for space in [Space::ThreeD, Space::TwoD] {
        let [flown, moved] = [true, false].map(|has_rockets| {
            let w = &mut World::new(space, false);
            w.enemy(w.at(500.0, 0.0));
            w.wall(w.at(20.0, 300.0), 1.0, 1.0);
            for aside in 0..100 {
                let at = w.at(0.0, aside as f32);
                if has_rockets {
                    w.rocket(at, w.toward(aside as f32), |_| {});
                } else {
                    let node = w.pivot(Handle::NONE, at);
                    w.attach(
                        node,
                        Drive::new(move |node, time| {
                            let turn = Rotation::from_scaled_axis(Vec3::z() * time);
                            node.local_transform_mut()
                                .set_position(at + Vec3::x() * time)
                                .set_rotation(turn);
                        }),
                    );
                }
            }
            allocations_in_a_second(w)
        });
        assert!(flown <= moved, "{flown} allocations, against {moved} with no rockets");
    }
}

#[test]
fn events_that_nobody_reads_stay_bounded() {
    let w = &mut World::with(
        Space::ThreeD,
        false,
        None,
        HomingPlugin::default().with_event_capacity(50),
    );
    w.enemy(w.at(5.0, 0.0));
    w.turret(Handle::NONE, Vec3::zeros(), |_, it| *it.firing.interval = 0.02);
    w.run(2.0);
    let mut late = EventReader::default();
    assert_eq!(w.headless.plugin().events(&mut late).count(), 50);
    assert_eq!(late.missed() as usize, w.events.len() - 50);
}

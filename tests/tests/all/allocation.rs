//! Steady flight allocates nothing, shots leak nothing, and unread events stay bounded.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};
use tests::*;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static BYTES_HELD: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it only counts, and leaves the work to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES_HELD.set(BYTES_HELD.get() + layout.size() as isize);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        BYTES_HELD.set(BYTES_HELD.get() - layout.size() as isize);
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
            let w = &mut World::new(space, Way::Bodiless);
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
fn a_thousand_batched_rockets_allocate_no_more_than_one() {
    // With one thread in the pool, all the work is done on the thread that is counted.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for space in [Space::ThreeD, Space::TwoD] {
        let [one, many] = [1, 1000].map(|count| {
            pool.install(|| {
                let w = &mut World::new(space, Way::Batched).with_assets();
                w.enemy(w.at(500.0, 0.0));
                w.wall(w.at(20.0, -300.0), 1.0, 1.0);
                let prefab = w.starter("rocket_batched");
                for aside in 0..count {
                    w.launch(&prefab, &RocketLaunch::new(w.at(0.0, aside as f32), w.at(1.0, 0.0)));
                }
                let allocations = allocations_in_a_second(w);
                assert_eq!(RocketId::all(w.graph()).count(), count);
                allocations
            })
        });
        assert!(many <= one, "{many} allocations, against {one} with one rocket");
    }
}

#[test]
fn shots_of_the_starter_prefabs_leak_nothing() {
    const TICKS: usize = 1500;
    each_space(|like| {
        for rocket in ["rocket", "rocket_swarm", "rocket_batched"] {
            let plugin = HomingPlugin::default().with_event_capacity(50);
            let w = &mut World::with(like.space, like.way, Some(project_root()), plugin);
            w.enemy(w.at(3.0, 0.0));
            let prefab = Some(w.starter(rocket));
            w.launcher(Handle::NONE, Vec3::zeros(), |it| {
                (*it.rocket, *it.firing.interval) = (prefab, 1.0 / 60.0);
                it.set_trigger(true);
            });
            w.run(1.0);
            assert!(w.hits() > 20, "{rocket}");
            // Queues and tables grow in steps, which the least of each stretch leaves out.
            let [_, early, late] = [300, TICKS, TICKS].map(|ticks| {
                let held = (0..ticks).map(|_| {
                    w.headless.step(w.dt);
                    BYTES_HELD.get()
                });
                held.min().unwrap()
            });
            let each = (late - early) as f32 / TICKS as f32;
            assert!(each < 4.0, "{rocket} leaks {each} bytes a shot");
        }
    });
}

#[test]
fn events_that_nobody_reads_stay_bounded() {
    let w = &mut World::with(
        Space::ThreeD,
        Way::Bodiless,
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

#[test]
fn like_rockets_that_were_placed_share_their_settings_and_an_edit_changes_only_one() {
    each_space(|like| {
        let held_by = |speed_of: fn(usize) -> f32| {
            let w = &mut World::new(like.space, Way::Bodiless);
            let before = BYTES_HELD.get();
            let place = |index: usize| {
                w.rocket(w.at(0.0, index as f32), w.at(1.0, 0.0), |it| {
                    *it.motor.speed = speed_of(index)
                })
            };
            let rockets: Vec<_> = (0..100).map(place).collect();
            w.run(0.1);
            let held = BYTES_HELD.get() - before;
            *w.script::<Rocket>(rockets[0]).motor.speed = 5.0;
            w.run(0.1);
            assert_near(w.velocity(rockets[0]).norm(), 5.0, 1e-3);
            assert_near(w.velocity(rockets[1]).norm(), speed_of(1), 1e-3);
            held
        };
        let saved = held_by(|index| 20.0 + index as f32) - held_by(|_| 20.0);
        assert!(saved as usize > 90 * size_of::<internal::RocketSpec>(), "{saved}");
    });
}

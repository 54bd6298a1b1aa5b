//! Shares work between the calling thread and rayon's. A parallel iterator would put the caller to
//! sleep and wake one thread more, which in a tick of a few milliseconds often leaves a core idle.

use fyrox::core::parking_lot::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

/// About a tenth of a millisecond.
const MAX_SPINS: usize = 5_000;

/// Does `work` for each share, in any order.
pub fn for_each<T>(shares: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let threads = shares.len().min(rayon::current_num_threads());
    if threads <= 1 {
        shares.for_each(work);
        return;
    }
    let shares = Mutex::new(shares);
    let take_shares = || std::iter::from_fn(|| shares.lock().next()).for_each(&work);
    let helping = AtomicUsize::new(0);
    let help = || {
        helping.fetch_add(1, Ordering::Relaxed);
        take_shares();
        helping.fetch_sub(1, Ordering::Relaxed);
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| help());
        }
        take_shares();
        // The end of the scope would sleep, and waking takes longer than the last share does.
        for _ in (0..MAX_SPINS).take_while(|_| helping.load(Ordering::Relaxed) > 0) {
            std::hint::spin_loop();
        }
    });
}

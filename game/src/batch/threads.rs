//! Shares work between the calling thread and rayon's. A parallel iterator would put the caller to
//! sleep and wake one thread more, which in a tick of a few milliseconds often leaves a core idle.

use fyrox::core::parking_lot::Mutex;

/// Does `work` for each share, in any order.
pub fn for_each<T>(shares: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let threads = shares.len().min(rayon::current_num_threads());
    if threads <= 1 {
        shares.for_each(work);
        return;
    }
    let shares = Mutex::new(shares);
    let take_shares = || std::iter::from_fn(|| shares.lock().next()).for_each(&work);
    rayon::in_place_scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| take_shares());
        }
        take_shares();
    });
}

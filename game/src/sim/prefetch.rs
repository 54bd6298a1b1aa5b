//! Asks the processor for memory that is about to be read. In a large battle it has left the cache since
//! the last tick, and waiting for it costs more than the work does.

const CACHE_LINE: usize = 64;

#[inline(always)]
pub fn fetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).addr();
    // The count of lines depends only on the size, so that the loop has no branch to guess.
    for offset in (0..size_of_val(value) + CACHE_LINE - 1).step_by(CACHE_LINE) {
        fetch_line(start + offset);
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn fetch_line(address: usize) {
    use std::arch::x86_64::{_mm_prefetch, _MM_HINT_T0};
    // SAFETY: a prefetch is only a hint, which reads nothing and cannot fault.
    unsafe { _mm_prefetch(std::ptr::without_provenance(address), _MM_HINT_T0) }
}

#[cfg(not(target_arch = "x86_64"))]
fn fetch_line(_: usize) {}

//! Asks Linux for huge pages under large arrays, as NumPy does. With small pages, faults and
//! address translation take much of the time on large inputs.
#![expect(unsafe_code, reason = "an allocator deals in raw memory")]

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

#[inline]
fn advised(start: *mut u8, size: usize) -> *mut u8 {
    if size >= HUGE_PAGE && !start.is_null() {
        // Whole pages that cover the block, so that the kernel can still move its mapping in one piece.
        let before = start.addr() % 4096;
        // SAFETY: the advice changes no contents, and a refusal is harmless.
        unsafe { libc::madvise(start.wrapping_sub(before).cast(), size + before, libc::MADV_HUGEPAGE) };
    }
    start
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        advised(unsafe { System.realloc(start, layout, size) }, size)
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(start, layout) }
    }
}

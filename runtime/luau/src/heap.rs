//! All the memory of one VM, as the blocks that Luau has asked for: its pages, and large objects.
//!
//! Luau's objects point at each other, so a copy of them is good only at the same addresses. A copy
//! therefore shares the blocks themselves, and one that Luau has freed since lasts as long as it does.

use std::alloc::{self, Layout};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};
use std::rc::Rc;

/// Nothing this large can be alive within the limit on memory.
const TOO_LARGE: usize = 64 * 1024 * 1024;
/// That limit counts only objects. This one is for pages that a few survivors keep from being freed.
const MOST_BYTES: usize = 8 * TOO_LARGE;
const ALIGNMENT: usize = 16;

struct Block {
    start: NonNull<MaybeUninit<u8>>,
    layout: Layout,
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout.
        unsafe { alloc::dealloc(self.start.as_ptr().cast(), self.layout) }
    }
}

#[derive(Default)]
pub struct Heap {
    /// By their addresses.
    blocks: BTreeMap<usize, Rc<Block>>,
    bytes: usize,
}

pub struct HeapCopy {
    blocks: BTreeMap<usize, Rc<Block>>,
    /// Those of each block in turn.
    contents: Box<[MaybeUninit<u8>]>,
}

impl Heap {
    fn allocate(&mut self, size: usize) -> Option<NonNull<MaybeUninit<u8>>> {
        if size == 0 || size >= TOO_LARGE || self.bytes + size > MOST_BYTES {
            return None;
        }
        let layout = Layout::from_size_align(size, ALIGNMENT).ok()?;
        // SAFETY: the size is not zero.
        let start = NonNull::new(unsafe { alloc::alloc(layout) })?.cast();
        let block = Rc::new(Block { start, layout });
        self.blocks.insert(start.addr().get(), block);
        self.bytes += size;
        Some(start)
    }

    pub fn copy(&self) -> HeapCopy {
        let mut contents = Vec::with_capacity(self.bytes);
        for block in self.blocks.values() {
            let bytes = NonNull::slice_from_raw_parts(block.start, block.layout.size());
            // SAFETY: the block is allocated, and Luau does not run meanwhile.
            contents.extend_from_slice(unsafe { bytes.as_ref() });
        }
        HeapCopy {
            blocks: self.blocks.clone(),
            contents: contents.into(),
        }
    }

    /// # Safety
    ///
    /// `copy` must be of this heap, and nothing outside it may point at an object that `copy` lacks.
    pub unsafe fn restore(&mut self, copy: &HeapCopy) {
        let mut rest = &*copy.contents;
        for block in copy.blocks.values() {
            let own;
            (own, rest) = rest.split_at(block.layout.size());
            // SAFETY: the copy has kept the block allocated, for this heap alone.
            unsafe { ptr::copy_nonoverlapping(own.as_ptr(), block.start.as_ptr(), own.len()) };
        }
        (self.blocks, self.bytes) = (copy.blocks.clone(), copy.contents.len());
    }
}

#[unsafe(no_mangle)]
extern "C" fn typein_new_heap() -> *mut RefCell<Heap> {
    Box::into_raw(Box::default())
}

/// Luau's `lua_Alloc`. The heap goes with its last block, which is the VM's own state.
#[unsafe(no_mangle)]
unsafe extern "C" fn typein_allocate(
    shared: *mut RefCell<Heap>,
    old: *mut MaybeUninit<u8>,
    size: usize,
    wanted: usize,
) -> *mut MaybeUninit<u8> {
    // SAFETY: Luau passes what `typein_new_heap` gave it, until it has freed its last block.
    let mut heap = unsafe { &*shared }.borrow_mut();
    let new = heap.allocate(wanted);
    if !old.is_null() && (new.is_some() || wanted == 0) {
        if let Some(new) = new {
            // SAFETY: Luau gives the old block's true size.
            unsafe { ptr::copy_nonoverlapping(old, new.as_ptr(), size.min(wanted)) };
        }
        heap.blocks.remove(&old.addr());
        heap.bytes -= size;
    }
    if heap.blocks.is_empty() {
        drop(heap);
        // SAFETY: as above; no VM is left to call again.
        drop(unsafe { Box::from_raw(shared) });
    }
    new.map_or(ptr::null_mut(), NonNull::as_ptr)
}

//! The memory that a routine is lent.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU8, AtomicU16, AtomicU32};

use crate::Item;

mod sealed {
    pub trait SealedItem {}
}

/// The types that a [`Buffer`] can hold: `u8`, `u16`, `u32` and `i64`.
pub trait Storable: sealed::SealedItem + Copy {
    /// How a routine declares an array of them.
    const ITEM: Item;
}

macro_rules! storable {
    ($($type:ty: $item:ident),*) => {$(
        impl sealed::SealedItem for $type {}

        impl Storable for $type {
            const ITEM: Item = Item::$item;
        }
    )*};
}

storable!(u8: Byte, u16: Short, u32: Word, i64: Long);

/// Memory that routines and Rust may read and write from several threads at once, as relaxed atomics.
// Machine code finds `start` at the front.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Buffer<'a> {
    start: *mut (),
    len: usize,
    item: Item,
    borrow: PhantomData<&'a [AtomicU8]>,
}

// SAFETY: A buffer is a shared slice of atomics. Machine code uses aligned loads and stores of whole items, which is
// what relaxed atomics compile to.
unsafe impl Send for Buffer<'_> {}
// SAFETY: As for `Send`.
unsafe impl Sync for Buffer<'_> {}

impl<'a> Buffer<'a> {
    /// Borrows the items for as long as any copy of the buffer is in use.
    ///
    /// # Panics
    ///
    /// If the items are not aligned to their size. Only `i64` on 32-bit x86 can be so.
    #[inline]
    pub fn new<T: Storable>(items: &'a mut [T]) -> Self {
        assert!(align_of::<T>() == size_of::<T>() || items.as_ptr().addr().is_multiple_of(size_of::<T>()));
        Self { start: items.as_mut_ptr().cast(), len: items.len(), item: T::ITEM, borrow: PhantomData }
    }

    /// The number of items.
    #[inline]
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether there are no items.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The type of the items.
    #[inline]
    pub fn item(self) -> Item {
        self.item
    }

    /// The item at an index, if there is one.
    #[inline]
    pub fn get(self, index: usize) -> Option<i64> {
        // SAFETY: The index is in range, and each atomic has the size of the item.
        (index < self.len).then(|| unsafe {
            match self.item {
                Item::Byte => self.at::<AtomicU8>(index).load(Relaxed).into(),
                Item::Short => self.at::<AtomicU16>(index).load(Relaxed).into(),
                Item::Word => self.at::<AtomicU32>(index).load(Relaxed).into(),
                Item::Long => self.at::<AtomicI64>(index).load(Relaxed),
            }
        })
    }

    /// Sets the item at an index to the low bits of a value, and says whether there is such an item.
    #[inline]
    pub fn set(self, index: usize, value: i64) -> bool {
        if index >= self.len {
            return false;
        }
        // SAFETY: The index is in range, and each atomic has the size of the item.
        unsafe {
            match self.item {
                Item::Byte => self.at::<AtomicU8>(index).store(value as u8, Relaxed),
                Item::Short => self.at::<AtomicU16>(index).store(value as u16, Relaxed),
                Item::Word => self.at::<AtomicU32>(index).store(value as u32, Relaxed),
                Item::Long => self.at::<AtomicI64>(index).store(value, Relaxed),
            }
        }
        true
    }

    /// # Safety
    ///
    /// The index must be in range, and `Atomic` an atomic integer of the size of an item.
    #[inline]
    unsafe fn at<Atomic>(self, index: usize) -> &'a Atomic {
        // SAFETY: `new` took the sole borrow of the items for `'a`, and checked their alignment.
        unsafe { &*self.start.cast::<Atomic>().add(index) }
    }
}

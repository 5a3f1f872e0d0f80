//! The operations on tiles that take all the time, for each instruction set.

#[cfg(target_arch = "x86_64")]
mod x86;

use super::tile::{LANES, Quad, Tile};
use crate::support::bits;
use crate::values::backend::Backend;

/// How many bytes must follow those of a packed tile.
pub(super) const SLACK: usize = 8;

/// The low half of each byte.
const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

pub(super) trait Kernel: Copy + Send + Sync + 'static {
    /// Runs `work` with this kernel's instructions enabled, for whatever is inlined into it.
    fn enable<R>(self, work: impl FnOnce() -> R) -> R;

    /// Adds to `out` each entry of `upper`, and of the tile `lower` before it, joined with each part: sizes add and
    /// values xor.
    fn join(self, out: &mut Tile, quads: &[Quad], upper: &Tile, lower: &Tile);

    #[inline(always)]
    fn is_full(self, tile: &Tile) -> bool {
        tile.gaps() == 0
    }

    /// Starts to bring this address into the cache.
    #[inline(always)]
    fn prefetch<T>(self, _address: *const T) {}

    /// Trades half of each byte with the neighbouring value, so that a byte has two values and four sizes; or back again.
    #[inline(always)]
    fn regroup(self, tile: &Tile) -> Tile {
        let mut tile = *tile;
        for [even, odd] in tile.0.as_chunks_mut().0 {
            let traded = (*even >> 4 ^ *odd) & LOW_HALVES;
            (*even, *odd) = (*even ^ traded << 4, *odd ^ traded);
        }
        tile
    }

    /// Which bytes of the tile are not zero.
    #[inline(always)]
    fn nonzero(self, tile: &Tile) -> u64 {
        bits::from_bytes(&std::array::from_fn(|place| u8::from(tile.0[place / 8].to_le_bytes()[place % 8] != 0)))
    }

    /// Which bytes of the tile are not zero, and those bytes moved to the front.
    #[inline(always)]
    fn pack(self, tile: &Tile) -> (u64, [u8; 64]) {
        let (mut nonzero, mut bytes, mut count) = (0, [0; 64], 0);
        for (place, &byte) in tile.0.map(u64::to_le_bytes).as_flattened().iter().enumerate() {
            bytes[count] = byte;
            nonzero |= u64::from(byte != 0) << place;
            count += usize::from(byte != 0);
        }
        (nonzero, bytes)
    }

    /// The inverse of `pack`. `bytes` must run on for [`SLACK`] more, and may run further.
    #[inline(always)]
    fn unpack(self, nonzero: u64, bytes: &[u8]) -> Tile {
        let mut words = [[0; 8]; LANES];
        bits::members(nonzero).zip(bytes).for_each(|(place, &byte)| words.as_flattened_mut()[place] = byte);
        Tile(words.map(u64::from_le_bytes))
    }
}

/// Work that is generic in the kernel.
pub(super) trait WithKernel {
    type Output;
    fn run(self, kernel: impl Kernel) -> Self::Output;
}

pub(super) fn with_kernel<W: WithKernel>(backend: Backend, work: W) -> W::Output {
    match backend.isa() {
        #[cfg(target_arch = "x86_64")]
        crate::values::backend::Isa::Avx512 => work.run(x86::Avx512),
        #[cfg(target_arch = "x86_64")]
        crate::values::backend::Isa::Avx2 => work.run(x86::Avx2),
        _ => work.run(Portable),
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl Kernel for Portable {
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn join(self, out: &mut Tile, quads: &[Quad], upper: &Tile, lower: &Tile) {
        for part in quads.as_flattened() {
            for lane in 0..LANES {
                let from = (lane ^ part.lane as usize) % LANES;
                out.0[lane] |= upper.0[from] << part.shift | lower.0[from] >> 1 >> (63 - part.shift);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tile::{BLOCK, EMPTY, Part, quad};
    use super::*;

    struct EveryPart;

    impl WithKernel for EveryPart {
        type Output = ();

        fn run(self, kernel: impl Kernel) {
            let mut random = fastrand::Rng::with_seed(4);
            for (shift, lane) in (0..BLOCK).flat_map(|shift| (0..LANES).map(move |lane| (shift, lane))) {
                let [mut out, upper, lower] = [(); 3].map(|()| Tile([(); LANES].map(|()| random.u64(..))));
                let mut expected = out;
                for (value, size) in (0..LANES).flat_map(|value| (0..BLOCK).map(move |size| (value, size))) {
                    let source = if size >= shift { upper } else { lower };
                    expected.0[value] |= (source.0[value ^ lane] >> ((size + BLOCK - shift) % BLOCK) & 1) << size;
                }
                kernel.enable(|| kernel.join(&mut out, &[[Part::new(shift, lane as u32); 4]], &upper, &lower));
                assert_eq!(out, expected, "shift {shift}, lane {lane}");

                let sparse = Tile(upper.0.map(|word| word >> shift & random.u64(..) & random.u64(..)));
                let (nonzero, bytes) = kernel.pack(&sparse);
                assert_eq!(kernel.nonzero(&sparse), nonzero);
                assert_eq!(kernel.regroup(&upper), Portable.regroup(&upper));
                let packed = [&bytes[..nonzero.count_ones() as usize], &[u8::MAX; SLACK]].concat();
                assert_eq!(kernel.enable(|| kernel.unpack(nonzero, &packed)), sparse);
            }
        }
    }

    struct SeveralParts;

    impl WithKernel for SeveralParts {
        type Output = ();

        fn run(self, kernel: impl Kernel) {
            let (mut upper, mut expected) = (EMPTY, EMPTY);
            upper.0[0] = 1;
            let parts = Vec::from_iter((0..9).map(|index| Part::new(index / 2, index as u32)));
            for (last, part) in parts.iter().enumerate() {
                expected.0[part.lane as usize] |= 1 << part.shift;
                let (mut out, quads) = (EMPTY, Vec::from_iter(parts[..=last].chunks(4).map(quad)));
                kernel.enable(|| kernel.join(&mut out, &quads, &upper, &EMPTY));
                assert_eq!(out, expected, "parts 0 to {last}");
            }
        }
    }

    #[test]
    fn each_kernel_joins_every_part_of_a_quad() {
        Backend::available().for_each(|backend| with_kernel(backend, SeveralParts));
    }

    #[test]
    fn each_kernel_joins_and_packs_bit_for_bit() {
        Backend::available().for_each(|backend| with_kernel(backend, EveryPart));
    }
}

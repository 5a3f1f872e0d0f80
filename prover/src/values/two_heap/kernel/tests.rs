//! Every loop of every back end against its definition.

use super::*;
use crate::values::two_heap::parts::PartList;
use fastrand::Rng;

fn random_values<V: Value>(random: &mut Rng, count: usize, bound: u32) -> Vec<V> {
    (0..count).map(|_| V::try_from(random.u32(..bound)).ok().unwrap()).collect()
}

fn assert_marks<V: Value>(random: &mut Rng, words: usize, bound: u32, count: usize) {
    let lanes = [LANES, WIDE_LANES, 2 * WIDE_LANES, 4 * WIDE_LANES][random.usize(..4)];
    // The first part reads the last value and the last part the first.
    let first = 3 * count;
    let g = random_values::<V>(random, first + lanes, bound);
    let mut list = PartList::default();
    list.extend((0..count).map(|index| (3 * index + 3 * usize::from(index + 1 == count), random.u32(..bound))));
    let mask = random.u32(..64);
    let colour = |word: u32| (0..64).map(|bit| u64::from(((64 * word + bit) & mask).count_ones() % 2) << bit).sum();
    let is_a_colour = random.bool();
    let mut set = || (0..words as u32).map(|word| if is_a_colour { colour(word) } else { random.u64(..) }).collect();
    let wanted: [Vec<u64>; 2] = [set(), set()];
    let mut before = vec![Tile::default(); lanes / LANES * words];
    // A sieve takes other steps where nearly all is marked.
    let flip = [0, u64::MAX][random.usize(..2)];
    before.iter_mut().for_each(|tile| tile.0.fill_with(|| flip ^ (1 << random.u32(..64) | 1 << random.u32(..64))));
    let gaps = [u32::MAX, random.u32(1..100)][random.usize(..2)];
    let mut expected = before.clone();
    for (lane, (part, value)) in (0..lanes).flat_map(|lane| list.all().iter().map(move |part| (lane, part))) {
        let option = (value ^ g[first + lane - part].into()) as usize;
        if option < 64 * words {
            expected[lane / LANES * words + option / 64].0[lane % LANES] |= 1 << (option % 64);
        }
    }
    for backend in Backend::available() {
        let case = format!("{backend:?}, {count} parts below {bound}, {words} words, {lanes} lanes");
        let (mut all, mut some) = (before.clone(), before.clone());
        let halves = [list.within(0..count), list.within(count..first + 1)];
        Kernels(backend).mark(Target { tiles: &mut all, words, g: &g, first }, &halves);
        assert!(all == expected, "{case}");
        if lanes == LANES {
            continue;
        }
        let is_exact = random.u8(..4) > 0;
        let target = Target { tiles: &mut some, words, g: &g, first };
        Kernels(backend).mark_wanted(
            target,
            list.all(),
            Wanted { sets: [&wanted[0], &wanted[1]], mask, gaps, is_exact },
        );
        for (index, lane) in (0..some.len()).flat_map(|index| (0..LANES).map(move |lane| (index, lane))) {
            let (found, expected) = (some[index].0[lane], expected[index].0[lane]);
            assert_eq!(found & !expected, 0, "a false option: {case}");
            let earlier = before[index - index % words..index].iter().zip(&wanted[lane % 2]);
            if is_exact && earlier.map(|(tile, set)| (tile.0[lane] | set).count_zeros()).sum::<u32>() < gaps {
                assert_eq!(expected & !found & wanted[lane % 2][index % words], 0, "a lost option: {case}");
            }
        }
    }
}

#[test]
fn every_method_marks_the_options_and_nothing_else() {
    let mut random = Rng::with_seed(4);
    for words in (1..=13).chain([16, 17, 23, 24, 25, 28, 31, 32, 63, 64, 70]) {
        let snug = 64 * words as u32;
        for count in [0, 1, 47, 48, 127, 129, 255, 256, 545, 2048, 3100] {
            assert_marks::<u8>(&mut random, words.min(4), 256, count.min(100));
            // Values far past the tracked words must not be mistaken for tracked ones.
            for bound in [snug, 1 << 16] {
                assert_marks::<u16>(&mut random, words, bound, count);
            }
        }
        for bound in [snug, 1 << 17] {
            assert_marks::<u32>(&mut random, words, bound, 600);
        }
    }
}

#[test]
fn a_row_is_found_just_where_a_part_gives_its_value() {
    let mut random = Rng::with_seed(7);
    for backend in Backend::available() {
        let (kernels, mut slices, mut g) = (Kernels(backend), Slices::default(), Vec::<u16>::new());
        // The values widen, the reach changes, and the table outgrows the room of the slices.
        for (round, bound) in [2, 64, 64, 64, 64, 300, 300, 1 << 16].into_iter().enumerate() {
            let count = random.usize(1500..2500) + if round == 2 { 2 * REACH } else { 0 };
            g.extend(random_values::<u16>(&mut random, count, bound));
            let (first, most) = (g.len() - SLICED_LANES + 9, if round % 4 == 3 { 1000 } else { 200 });
            slices.extend_to(kernels, &g, most + SLICED_LANES - 9, bound);
            let heaps = Vec::from_iter((9..=most).filter(|&heap| heap == 9 || heap == most || random.u8(..8) > 0));
            let parts = Vec::from_iter(heaps.into_iter().map(|heap| (heap, random.u32(..bound))));
            let class = |class| PartList::from_iter(parts.iter().copied().filter(|part| part.0 % 8 == class));
            let classes: [PartList; 8] = std::array::from_fn(class);
            let option = |lane: usize, (part, value): (usize, u32)| value as u16 ^ g[first + lane - part];
            let mut rows: Vec<Row> = vec![[0; _]; 4 * (1 + round % 4)];
            for (lane, row) in (0..SLICED_LANES).flat_map(|lane| (0..4 * (1 + round % 4)).map(move |row| (lane, row))) {
                let slip = u16::from(random.bool()) << random.u32(..bound.ilog2());
                rows[row][lane] = option(lane, parts[random.usize(..parts.len())]) ^ slip;
            }
            let found = kernels.compare(&rows, &slices, first, &classes.each_ref().map(PartList::all));
            for (row, found) in rows.iter().zip(found) {
                for (lane, &value) in row.iter().enumerate() {
                    let is_option = lane < SLICED_LANES && parts.iter().any(|&part| option(lane, part) == value);
                    assert_eq!(crate::support::bits::contains(&found.0, lane), is_option, "{backend:?}, round {round}");
                }
            }
        }
    }
}

//! The engine against the plain one, at sizes where each of its paths is taken.

use super::kernel::Method;
use super::*;
use crate::values::backend::Isa;
use crate::values::engine::EngineChoice;
use crate::values::mask::{HeapTerm, Mask};
use crate::values::tests::{random_game, run};
use fastrand::Rng;

fn plain(game: &Game, start: &[u32], last: usize) -> Vec<u32> {
    run(game, EngineChoice::Plain, Backend::default(), start.iter().copied().collect(), last)
}

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// Gives a new engine the first `known` values, and has it find the rest in uneven steps. `watch` sees it after each.
fn assert_continues(game: &Game, backend: Backend, expected: &[u32], known: usize, mut watch: impl FnMut(&TwoHeap)) {
    let mut random = Rng::with_seed(known as u64);
    let (mut engine, mut table) = (TwoHeap::new(game, backend), Table::from_iter(expected[..known].iter().copied()));
    // At these sizes the plain engine would often be the faster one.
    engine.patience = f64::INFINITY;
    while table.len() < expected.len() {
        let last = (table.len() + random.usize(..=table.len() / 3)).min(expected.len() - 1);
        engine.advance(&mut table, last).unwrap();
        assert!(table.len() <= last + 1);
        watch(&engine);
    }
    let wrong = table.values().iter().zip(expected).position(|(found, &value)| found != value);
    assert_eq!(wrong, None, "{game} on {backend:?} from heap {known}");
}

/// Checks `name` to `last` on every back end, from the start and from the middle. Some step must satisfy `happens`.
fn assert_agrees_where(name: &str, last: usize, happens: impl Fn(&TwoHeap) -> bool) {
    let game = name.parse().unwrap();
    let expected = plain(&game, &[0], last);
    for (backend, known) in Backend::available().flat_map(|backend| [(backend, 1), (backend, last / 2)]) {
        let mut happened = false;
        assert_continues(&game, backend, &expected, known, |engine| happened |= happens(engine));
        assert!(happened, "{name} on {backend:?} from heap {known} misses the path that it is to test");
    }
}

#[test]
fn masks_with_each_heap_term_give_the_plain_values() {
    for (name, term) in [("0.354", HeapTerm::None), ("0.104", HeapTerm::NextHeap), ("0.142", HeapTerm::Heap)] {
        assert_agrees_where(name, 3500, |engine| engine.fit.has_mask() && engine.fit.mask.heap_term == term);
    }
}

#[test]
fn grundys_game_never_splits_into_equal_heaps() {
    assert_agrees_where("grundy", 6000, |engine| engine.fit.has_mask() && engine.helpers.list.len() > 0);
}

#[test]
fn a_game_without_a_good_mask_is_searched() {
    assert_agrees_where("0.007", 1000, |engine| engine.heaps > 500 && !engine.fit.has_mask());
}

#[test]
fn a_proved_period_with_rare_heaps_is_repeated() {
    assert_agrees_where("0.07", 10_000, |engine| engine.period == Some(34));
}

#[test]
fn a_pattern_short_of_its_horizon_is_not_repeated() {
    // 0.644 has period 442 from heap 3,256, and its splits take up to 3.
    let game = "0.644".parse().unwrap();
    let values = plain(&game, &[0], 7500);
    let horizon = 2 * 3256 + 2 * 442 + 3 - 1;
    let proved = |last: usize| period::proved(&game, Values::Wide(&values[..=last]));
    assert_eq!((proved(horizon - 1), proved(horizon)), (None, Some(442)));
}

#[test]
fn the_mask_is_refitted_while_rare_heaps_keep_coming() {
    let game = "0.007".parse().unwrap();
    let expected = plain(&game, &[0], 9500);
    for (backend, threads) in Backend::available().zip([1, 2, 5]) {
        let mut masks = Vec::new();
        pool(threads).install(|| assert_continues(&game, backend, &expected, 1, |engine| masks.push(engine.fit.mask)));
        masks.dedup();
        assert!(masks.len() >= 3, "{masks:?}");
    }
}

#[test]
fn wide_pair_sets_are_the_same_on_any_number_of_threads() {
    let game = "0.007".parse().unwrap();
    let expected = plain(&game, &[0], 30_600);
    for (backend, threads) in Backend::available().map(|backend| (backend, 3)).chain([(Backend::default(), 1)]) {
        pool(threads).install(|| {
            let mut shared = false;
            assert_continues(&game, backend, &expected, 29_000, |engine| {
                shared |= engine.next_block::<u16>(engine.heaps).1;
                let method = engine.kernels.far_method::<u16>(engine.fit.words());
                let expected = match backend.isa() {
                    Isa::Avx512 => Method::Products,
                    Isa::Avx2 if engine.fit.words() > 8 => Method::Sieve,
                    Isa::Avx2 => Method::Planes,
                    Isa::Portable => Method::Bytes,
                };
                assert_eq!(method, expected);
            });
            assert_eq!(shared, threads > 1);
        });
    }
}

/// A new engine that has got as far as `last`, with its table.
fn advanced(game: &Game, backend: Backend, start: &[u32], last: usize) -> (TwoHeap, Table) {
    let (mut engine, mut table) = (TwoHeap::new(game, backend), Table::from_iter(start.iter().copied()));
    engine.patience = f64::INFINITY;
    while table.len() <= last {
        engine.advance(&mut table, last).unwrap();
    }
    (engine, table)
}

#[test]
#[ignore = "run by CI"]
fn long_lists_are_ranked_into_tiers() {
    let game = "0.007".parse().unwrap();
    let start = advanced(&game, Backend::default(), &[0], 68_000).1.values().to_vec();
    let expected = plain(&game, &start, 70_500);
    for backend in Backend::available() {
        let (engine, table) = advanced(&game, backend, &start, 70_500);
        let (rare, tiers) = (&engine.fit.rare, engine.fit.rare.tiers());
        // The sieve of AVX2 is cheap beside its shortlists, so fewer parts are worth a tier.
        let eighths = if backend.isa() == Isa::Avx2 { 7 } else { 6 };
        assert!(rare.strong().len() < rare.len() * eighths / 8, "{backend:?}");
        assert_eq!(rare.strong().len() + tiers.iter().map(|tier| tier.parts.len()).sum::<usize>(), rare.len());
        assert!(table.values().to_vec() == expected, "{backend:?}");
    }
}

/// With no strong part, most shortlists end far below the mex.
#[test]
#[ignore = "run by CI"]
fn any_tiers_give_the_plain_values() {
    for name in ["0.6", "0.007", "0.104", "grundy"] {
        let game = name.parse().unwrap();
        let start = advanced(&game, Backend::default(), &[0], 18_000).1.values().to_vec();
        let expected = plain(&game, &start, 21_000);
        for backend in Backend::available() {
            let (mut engine, mut table) = advanced(&game, backend, &start, 19_000);
            // Blocks are short while there are few helpers.
            engine.helpers.list.extend((900..1000).map(|heap| (heap, start[heap])));
            for list in [&mut engine.fit.rare, &mut engine.helpers.list] {
                let (even, odd) = list.all().iter().partition(|(heap, _)| heap % 2 == 0);
                list.set_tiers(vec![ranked::Tier::new(8, even), ranked::Tier::new(4, odd)], table.len());
            }
            engine.ahead = None;
            assert_eq!(engine.next_block::<u16>(table.len()).0, SLICED_LANES, "{name}");
            while table.len() <= 21_000 {
                engine.advance(&mut table, 21_000).unwrap();
            }
            assert_eq!(engine.fit.rare.tiers().len(), 2, "{name}");
            assert!(table.values().to_vec() == expected, "{name} on {backend:?}");
        }
    }
}

#[test]
fn a_pool_whose_other_threads_never_come_does_not_stall_it() {
    let game = "0.6".parse().unwrap();
    let expected = plain(&game, &[0], 18_000);
    let done = std::sync::Barrier::new(3);
    pool(3).broadcast(|thread| {
        let mut shared = false;
        let run = || {
            assert_continues(&game, Backend::default(), &expected, 1, |engine| {
                shared |= engine.next_block::<u16>(engine.heaps).1
            })
        };
        let outcome = (thread.index() == 0).then(|| std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)));
        done.wait();
        assert!(outcome.is_none_or(|outcome| outcome.is_ok() && shared));
    });
}

/// No game is known to get this far in a test's time, so the table is made up. The mex rule continues any table.
#[test]
fn values_widen_past_255_and_65_535() {
    let game = "0.6".parse().unwrap();
    for limit in [1 << 8, 1 << 16] {
        let zeros = |count| std::iter::repeat_n(0, count);
        // The 1 keeps the zeros from passing for a period.
        let start: Vec<u32> =
            zeros(100).chain(0..limit - 3).chain(zeros(limit as usize + 200)).chain([1, 0, 0]).collect();
        let expected = plain(&game, &start, start.len() + 7);
        assert_eq!(expected[start.len()..], Vec::from_iter(limit - 3..limit + 5));
        Backend::available().for_each(|backend| assert_continues(&game, backend, &expected, start.len(), |_| ()));
    }
}

/// Made-up tables put rare heaps and odd values where no real game is likely to.
#[test]
fn made_up_tables_are_continued_by_the_mex_rule() {
    let mut random = Rng::with_seed(5);
    for _ in 0..60 {
        let game = if random.u8(..8) == 0 { "grundy".parse().unwrap() } else { random_game(&mut random, 8) };
        if !game.moves().leaves(2) {
            continue;
        }
        let (bound, rarity) = (1 << random.u32(2..8), random.usize(4..200));
        let heap_term = *random.choice(&HeapTerm::sound_for(&Rules::new(&game).splits)).unwrap();
        let mask = Mask { bits: random.u32(1..bound), heap_term };
        let mut start = vec![0];
        for heap in 1..random.usize(150..1500) {
            let is_rare = random.usize(..rarity) == 0;
            start.extend(
                std::iter::repeat_with(|| random.u32(..bound)).find(|&value| mask.is_rare(heap, value) == is_rare),
            );
        }
        let expected = plain(&game, &start, start.len() + 500);
        Backend::available().for_each(|backend| assert_continues(&game, backend, &expected, start.len(), |_| ()));
    }
}

#[test]
fn the_plain_engine_takes_turns_just_while_it_is_faster() {
    let many_amounts = format!("0.{}", "7".repeat(30));
    for (name, last, is_plain) in [(&*many_amounts, 1200, true), ("0.764", 5000, true), ("0.354", 16_000, false)] {
        let game = name.parse().unwrap();
        let (mut engine, mut table) = (TwoHeap::new(&game, Backend::default()), Table::new());
        while table.len() <= last {
            engine.advance(&mut table, last).unwrap();
        }
        assert_eq!(table.values().to_vec(), plain(&game, &[0], last), "{name}");
        assert_eq!(engine.plain_until > last / 2, is_plain, "{name}");
    }
}

#[test]
fn codes_of_200_digits_agree() {
    for (start, end) in [("4.3", 4), ("0.6", 2), ("0.2", 7)] {
        assert_agrees_where(&format!("{start}{}{end}", "0".repeat(198)), 1500, |engine| engine.fit.words() > 0);
    }
    let subtraction = format!("0.{}", "3".repeat(200)).parse().unwrap();
    let found = run(&subtraction, EngineChoice::Auto, Backend::default(), Table::new(), 10_000);
    assert_eq!(found, Vec::from_iter((0..=10_000).map(|heap| heap % 201)));
}

#[test]
#[ignore = "slow"]
fn every_octal_game_of_three_places_agrees() {
    for name in (0..512).flat_map(|digits| [format!("0.{digits:03o}"), format!("4.{digits:03o}")]) {
        if name.parse::<Game>().unwrap().moves().leaves(2) {
            assert_agrees_where(&name, 3000, |engine| engine.heaps > 0);
        }
    }
}

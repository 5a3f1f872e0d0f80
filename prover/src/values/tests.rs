//! Every engine and back end against the oracle, on seeded random games.

mod more_rules;

use super::backend::Backend;
use super::engine::{Engine, EngineChoice, choose};
use super::store::Table;
use super::three_heap::{along_line, by_pair_sets};
use crate::rules::code::Code;
use crate::rules::game::Game;

/// Continues `table` to `last` with an engine that has seen none of it.
pub(super) fn run(game: &Game, choice: EngineChoice, backend: Backend, table: Table, last: usize) -> Vec<u32> {
    finish(choose(game, choice, backend), table, last)
}

fn finish(mut engine: Box<dyn Engine>, mut table: Table, last: usize) -> Vec<u32> {
    while table.len() <= last {
        engine.advance(&mut table, last).unwrap();
    }
    table.values().to_vec()
}

pub(super) fn random_game(random: &mut fastrand::Rng, radix: u8) -> Game {
    let lead = if random.u8(..4) == 0 { random.u8(..radix) & !3 } else { 0 };
    let places = random.usize(1..=6);
    let digits: Vec<u8> = [lead].into_iter().chain((0..places).map(|_| random.u8(..radix))).collect();
    Code::from_digits(&digits).unwrap().into()
}

fn assert_engines_agree(game: &Game, last: usize, resume_at: usize) {
    let expected = run(game, EngineChoice::Naive, Backend::default(), Table::new(), last);
    let tuned = Backend::available().map(|backend| (EngineChoice::Auto, backend));
    for (choice, backend) in tuned.chain([(EngineChoice::Plain, Backend::default())]) {
        for known in [0, resume_at] {
            let found = run(game, choice, backend, expected[..=known].iter().copied().collect(), last);
            assert_eq!(found, expected, "{game} by {choice:?} on {backend:?} from heap {known}");
        }
    }
}

#[test]
fn engines_agree_with_the_oracle_from_the_start_and_when_resumed() {
    let mut random = fastrand::Rng::with_seed(1);
    for (radix, most_heaps) in [(4, 300), (8, 700), (16, 300)] {
        for _ in 0..40 {
            let last = random.usize(1..most_heaps);
            assert_engines_agree(&random_game(&mut random, radix), last, random.usize(..last));
        }
    }
    assert_engines_agree(&"grundy".parse().unwrap(), 1500, 700);
}

#[test]
fn the_oracle_gives_the_known_start_of_grundys_game() {
    let found = run(&"grundy".parse().unwrap(), EngineChoice::Naive, Backend::default(), Table::new(), 13);
    assert_eq!(found, [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3]);
}

/// Compares the tuned engines with the plain one, which the oracle vouches for, where the oracle would be too slow.
fn assert_tuned_engines_agree(game: &Game, last: usize, random: &mut fastrand::Rng) {
    let expected = run(game, EngineChoice::Plain, Backend::default(), Table::new(), last);
    for backend in Backend::available() {
        let known = if random.bool() { 0 } else { random.usize(..last) };
        let found = run(game, EngineChoice::Auto, backend, expected[..=known].iter().copied().collect(), last);
        assert!(found == expected, "{game} to {last} on {backend:?} from heap {known}");
    }
}

fn three_heap_game(random: &mut fastrand::Rng) -> Game {
    std::iter::repeat_with(|| random_game(random, 16)).find(|game| game.moves().leaves(3)).unwrap()
}

#[test]
fn three_heap_engines_agree_with_the_oracle_on_any_shape_of_values() {
    let mut random = fastrand::Rng::with_seed(6);
    let long_code = format!("c.{}9{}f", "0".repeat(70), "02".repeat(64));
    let named = ["0.9", "0.b6", "0.814", "8.0", &long_code].map(|code| code.parse().unwrap());
    for game in named.into_iter().chain((0..12).map(|_| three_heap_game(&mut random))) {
        let expected = run(&game, EngineChoice::Naive, Backend::default(), Table::new(), 530);
        for backend in Backend::available() {
            let start: Table = expected[..along_line::LEAST_START].iter().copied().collect();
            let tiled = along_line::AlongLine::new(&game.moves(), backend, start.values());
            assert_eq!(finish(Box::new(tiled), start, 530), expected, "{game} tiled on {backend:?}");
            let scattered = by_pair_sets::ByPairSets::new(&game.moves(), backend);
            assert_eq!(finish(Box::new(scattered), Table::new(), 530), expected, "{game} scattered on {backend:?}");
        }
    }
}

#[test]
fn three_heap_engines_agree_with_the_plain_one_across_blocks_and_groups() {
    let mut random = fastrand::Rng::with_seed(7);
    for last in [383, 384, 385, 447, 448, 511, 512, 767, 768, 1023, 1024, 1025] {
        assert_tuned_engines_agree(&three_heap_game(&mut random), last, &mut random);
    }
    for code in ["0.e", "0.f6", "0.f7", "0.814", "0.81d"] {
        assert_tuned_engines_agree(&code.parse().unwrap(), 3500, &mut random);
    }
}

#[test]
fn the_estimate_of_memory_admits_a_game_with_two_masks_and_refuses_one_on_a_line() {
    for (name, fits) in [("0.f7", true), ("0.7f", false)] {
        let (mut engine, mut table) =
            (choose(&name.parse().unwrap(), EngineChoice::Auto, Backend::default()), Table::new());
        let mut most = 0;
        while table.len() <= 13_000 {
            let last = table.len() + 200;
            engine.advance(&mut table, last).unwrap();
            most = most.max(engine.memory(table.values(), 1 << 24));
        }
        assert_eq!(most < 1 << 30, fits, "{name} is to take {most} bytes");
    }
}

#[test]
#[ignore = "slow"]
fn three_heap_engines_agree_with_the_plain_one_on_many_games() {
    let mut random = fastrand::Rng::with_seed(8);
    let games: Vec<Game> = (0..300).map(|_| three_heap_game(&mut random)).collect();
    for game in Code::a3_family().into_iter().map(Game::from).chain(games) {
        assert_tuned_engines_agree(&game, random.usize(1000..6000), &mut random);
    }
}

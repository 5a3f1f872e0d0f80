//! A heap and a value in binary, high bits first, as one word (SPEC.md, section 10.1).

/// Twice a bit of the heap, plus the bit of the value in the same place.
pub(crate) type Letter = u8;

/// A fifth letter, which stands for no bits. It tells a reader with a floor that just so many letters are left.
pub(crate) const MARK: Letter = 4;

/// The greatest heap that an automaton is asked about. Its words are well within 128 letters.
pub(crate) const MAX_HEAP: u128 = 10u128.pow(36);

pub(crate) fn heap_bit(letter: Letter) -> u8 {
    letter >> 1
}

pub(crate) fn value_bit(letter: Letter) -> u8 {
    letter & 1
}

/// The letters that are enough for every heap up to `last_heap` and its value, which is less than twice the heap.
pub(crate) fn length(last_heap: u128) -> u32 {
    u128::BITS - last_heap.leading_zeros() + 1
}

pub(crate) fn spell(heap: u128, value: u128, length: u32) -> Vec<Letter> {
    (0..length).rev().map(|place| (2 * (heap >> place & 1) + (value >> place & 1)) as Letter).collect()
}

/// The heap and the value of a word. Either is `u128::MAX` if it is that or more.
pub(crate) fn read(word: &[Letter]) -> (u128, u128) {
    let letters = word.iter().filter(|&&letter| letter != MARK);
    letters.fold((0, 0), |(heap, value), &letter| (append(heap, heap_bit(letter)), append(value, value_bit(letter))))
}

/// `number` with one more bit at its low end, or `u128::MAX` if that is less.
pub(crate) fn append(number: u128, bit: u8) -> u128 {
    number.saturating_mul(2).saturating_add(bit.into())
}

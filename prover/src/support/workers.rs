//! Ways to share work among threads.

use crate::support::error::{Error, Result};
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Like [`rayon::join`], but a thread that finishes a little early stays awake, since it would be slow to wake again.
pub(crate) fn side_by_side<A: Send, B: Send>(a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    const AWAKE: Duration = Duration::from_micros(1500);
    let finished = AtomicU8::new(0);
    let finish = || {
        finished.fetch_add(1, Relaxed);
        let start = Instant::now();
        while finished.load(Relaxed) < 2 && start.elapsed() < AWAKE {
            rayon::yield_now();
        }
    };
    rayon::join(|| (a(), finish()).0, || (b(), finish()).0)
}

struct Queue<T, Deliver> {
    started: usize,
    delivered: usize,
    waiting: BTreeMap<usize, T>,
    deliver: Deliver,
    failure: Option<Error>,
}

/// Does `work` on each item, one item a thread, and calls `deliver` on each result as soon as all earlier ones have
/// been delivered. After an error in either, no more work is started.
///
/// Unlike a parallel iterator, this starts the items in order, and a thread that waits inside an engine never picks
/// up a second game. Threads that run out of items help the engines of the others.
pub(crate) fn in_order<Item: Sync, T: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> Result<T> + Sync,
    deliver: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let queue = Mutex::new(Queue { started: 0, delivered: 0, waiting: BTreeMap::new(), deliver, failure: None });
    let lock = || queue.lock().expect("no thread has panicked");
    let next = || lock().start(items.len());
    rayon::broadcast(|_| {
        while let Some(place) = next() {
            let result = work(&items[place]);
            let mut queue = lock();
            if queue.failure.is_none() {
                queue.failure = result.and_then(|result| queue.finish(place, result)).err();
            }
        }
    });
    lock().failure.take().map_or(Ok(()), Err)
}

impl<T, Deliver: FnMut(T) -> Result<()>> Queue<T, Deliver> {
    fn start(&mut self, count: usize) -> Option<usize> {
        let place = (self.failure.is_none() && self.started < count).then_some(self.started)?;
        self.started += 1;
        Some(place)
    }

    fn finish(&mut self, place: usize, result: T) -> Result<()> {
        self.waiting.insert(place, result);
        while let Some(result) = self.waiting.remove(&self.delivered) {
            self.delivered += 1;
            (self.deliver)(result)?;
        }
        Ok(())
    }
}

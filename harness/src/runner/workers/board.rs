//! Which worker has which job.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::mpsc::{Sender, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::value::RawValue;

use super::message::{self, Order};
use super::{Desk, FIRST_REMINDER, Prefix, REMINDER};

/// Five hundred workers must not fill the terminal with news that is not bad.
const REMARKS_SHOWN: usize = 20;
const CAUSES_SHOWN: usize = 5;

pub(super) struct Shared(pub(super) Mutex<Board>);

impl Shared {
    pub(super) fn lock(&self) -> MutexGuard<'_, Board> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub(super) struct Board {
    pub(super) seats: Vec<Seat>,
    stage: Option<Stage>,
    /// Numbers both stages and jobs.
    tickets: u64,
    /// By ticket, so that a job that comes back is the next to go out.
    waiting: BTreeMap<u64, Job>,
    pub(super) most_slots: usize,
    waited: Duration,
    /// While a stage has no worker: since when, and when to say so.
    wait: Option<(Instant, Instant)>,
    remarks: HashSet<String>,
    pub(super) is_closed: bool,
}

struct Stage {
    number: u64,
    order: String,
    desk: Desk,
}

struct Job {
    order: String,
    reply: SyncSender<Box<RawValue>>,
}

/// What is known of one `--worker`.
#[derive(Default)]
pub(super) struct Seat {
    pub(super) name: String,
    /// For its input, once it has said hello.
    outbox: Option<Sender<String>>,
    slots: usize,
    running: BTreeMap<u64, Job>,
    /// Whether it has ever been ready, refused or lost.
    pub(super) is_tried: bool,
    /// Why the run cannot count on it.
    pub(super) despair: Option<String>,
    /// The last line on its standard error, such as Slurm's word that it is queued.
    pub(super) last_words: String,
}

impl Seat {
    pub(super) fn send(&self, line: String) {
        // If it has gone, its link takes its jobs back.
        self.outbox.iter().zip([line]).for_each(|(outbox, line)| drop(outbox.send(line)));
    }
}

impl Board {
    pub(super) fn new(prefixes: &[Prefix]) -> Self {
        let seats = prefixes.iter().map(|prefix| Seat { name: prefix.to_string(), ..Seat::default() }).collect();
        Self { seats, ..Self::default() }
    }

    pub(super) fn slots(&self) -> usize {
        self.seats.iter().map(|seat| seat.slots).sum()
    }

    pub(super) fn time_waited(&self) -> Duration {
        self.waited + self.wait.map_or(Duration::ZERO, |(since, _)| since.elapsed())
    }

    pub(super) fn start_waiting(&mut self) {
        self.wait = Some((Instant::now(), Instant::now() + FIRST_REMINDER));
    }

    fn stop_waiting(&mut self) {
        (self.waited, self.wait) = (self.time_waited(), None);
    }

    pub(super) fn has_untried_worker(&self) -> bool {
        self.seats.iter().any(|seat| !seat.is_tried)
    }

    pub(super) fn begin(&mut self, brief: Box<RawValue>, desk: Desk) {
        self.tickets += 1;
        let order = message::line(&Order::Prepare { stage: self.tickets, brief });
        for seat in &mut self.seats {
            seat.slots = 0;
            seat.send(order.clone());
        }
        self.stage = Some(Stage { number: self.tickets, order, desk });
    }

    pub(super) fn end(&mut self) {
        self.stop_waiting();
        self.waiting.clear();
        for seat in &mut self.seats {
            (seat.slots, seat.running) = (0, BTreeMap::new());
            seat.send(message::line(&Order::Rest));
        }
    }

    pub(super) fn close(&mut self) {
        self.is_closed = true;
        // A worker ends when its input does.
        self.seats.iter_mut().for_each(|seat| seat.outbox = None);
    }

    /// Who answers the questions about `stage`, if that is the last to have begun.
    pub(super) fn desk(&self, stage: u64) -> Option<Desk> {
        self.stage.as_ref().filter(|it| it.number == stage).map(|it| it.desk.clone())
    }

    pub(super) fn welcome(&mut self, number: usize, name: String, outbox: Sender<String>) {
        let seat = &mut self.seats[number];
        (seat.name, seat.outbox) = (name, Some(outbox).filter(|_| !self.is_closed));
        seat.send(message::line(&Order::Name(seat.name.clone())));
        self.stage.iter().for_each(|stage| seat.send(stage.order.clone()));
    }

    pub(super) fn admit(&mut self, number: usize, stage: u64, slots: usize) {
        self.seats[number].is_tried = true;
        if self.desk(stage).is_some() {
            (self.seats[number].slots, self.seats[number].despair) = (slots, None);
            self.most_slots = self.most_slots.max(self.slots());
            self.stop_waiting();
            self.hand_out();
        }
    }

    /// Gives a worker's jobs to the others, and closes its input.
    pub(super) fn release(&mut self, number: usize) {
        let seat = &mut self.seats[number];
        (seat.outbox, seat.slots) = (None, 0);
        self.waiting.append(&mut seat.running);
        self.hand_out();
    }

    pub(super) fn post(&mut self, job: Box<RawValue>, reply: SyncSender<Box<RawValue>>) {
        self.tickets += 1;
        let order = message::line(&Order::Work { ticket: self.tickets, job });
        self.waiting.insert(self.tickets, Job { order, reply });
        self.hand_out();
    }

    pub(super) fn finish(&mut self, number: usize, ticket: u64, result: Box<RawValue>) {
        if let Some(job) = self.seats[number].running.remove(&ticket) {
            // Nobody listens once the run has been stopped.
            let _ = job.reply.send(result);
            self.hand_out();
        }
    }

    fn hand_out(&mut self) {
        let room = |seat: &&mut Seat| seat.slots.saturating_sub(seat.running.len());
        while let Some(next) = self.waiting.first_entry()
            && let Some(seat) = self.seats.iter_mut().filter(|seat| room(seat) > 0).max_by_key(room)
        {
            let (ticket, job) = next.remove_entry();
            seat.send(job.order.clone());
            seat.running.insert(ticket, job);
        }
        if self.wait.is_none() && !self.waiting.is_empty() && self.slots() == 0 {
            self.start_waiting();
        }
    }

    /// Says a thing once.
    pub(super) fn remark(&mut self, text: String) {
        if self.remarks.len() < REMARKS_SHOWN && self.remarks.insert(text.clone()) {
            log::info!("{text}");
        }
    }

    /// Fails if no worker is left, and now and then says that none is there.
    pub(super) fn check_hope(&mut self) -> Result<(), String> {
        let Some(hoped_for) = self.seats.iter().find(|seat| seat.despair.is_none()) else {
            let causes: BTreeSet<_> = self.seats.iter().filter_map(|seat| seat.despair.as_deref()).collect();
            let causes: String = causes.into_iter().take(CAUSES_SHOWN).flat_map(|cause| ["\n  ", cause]).collect();
            return Err(format!("no worker is left; the finished games are kept, and the run can be resumed{causes}"));
        };
        if let Some((_, reminder)) = self.wait.as_mut().filter(|(_, reminder)| Instant::now() > *reminder) {
            *reminder = Instant::now() + REMINDER;
            let words = Some(&hoped_for.last_words).filter(|words| !words.is_empty());
            log::info!(
                "Waiting for a worker, such as {}{}",
                hoped_for.name,
                words.map_or(".".into(), |it| format!(": {it}"))
            );
        }
        Ok(())
    }
}

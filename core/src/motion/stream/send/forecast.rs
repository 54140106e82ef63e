//! Finds a track's next curve: the one that is likely to last longest for its bits.
//!
//! The rest of the packet is known, and a curve that cannot cover that is judged by how much it does cover. For one that
//! can, the question is how long it will go on. A fit leaves a small misfit even while it keeps the bound, and that is
//! the next higher term showing. So its size says when that term will have grown to the bound.

use super::backlog::{Backlog, PAST_FRAMES};
use super::misses::margin;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::motion::encode::balls::{Ball, Follower};
use crate::motion::encode::fit::{self, Goal, MAX_DEGREE, Moments, Polynomial};
use crate::motion::encode::frame::{ABSENT, TELEPORTED};
use crate::motion::encode::precision::Precision;
use crate::motion::encode::search::longest;
use crate::motion::encode::vector::{
    Vector, dot, from_lattice, greater, length, lesser, nearest, scale, sub, to_lattice,
};
use crate::motion::format::advance::{Channel, HOLD};
use crate::motion::format::bits::BitWriter;
use crate::motion::format::loose::bridge_end;
use crate::motion::format::segment::Segment;
use crate::motion::stream::correction::{Correction, Moment, STRETCHES, code_above, duration_of};

/// The most frames after its first that a curve is fitted to.
const AHEAD_FRAMES: u32 = 64;
const MAX_BALLS: usize = (AHEAD_FRAMES + PAST_FRAMES) as usize;

fn tune(n: usize) -> f64 {
    [8.0, 64.0, 4.0, 1.0, 6.0, 20.0, 70.0, 1.0, 1.0, 1.0, 8.0, 0.0, 0.0, 0.0, 0.0, 0.0][n % 16]
}

/// Room for one track's balls.
pub(super) struct Workspace<'a> {
    balls: List<'a, Ball>,
    /// Item `n` sums up the balls from 0 to `n`.
    sums: List<'a, Moments>,
}

impl<'a> Workspace<'a> {
    pub const fn add_to(size: ScratchSize) -> ScratchSize {
        size.add::<Ball>(MAX_BALLS).add::<Moments>(MAX_BALLS)
    }

    pub fn new(scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        Ok(Self { balls: scratch.take_list(MAX_BALLS)?, sums: scratch.take_list(MAX_BALLS)? })
    }
}

/// A track whose curve has missed a frame.
pub(super) struct Miss<'m> {
    pub body: u32,
    pub channel: Channel,
    pub frame: u32,
    /// The last frame of the packet.
    pub last_frame: u32,
    pub old: &'m Segment,
    pub moment: &'m Moment,
    pub precision: &'m Precision,
}

/// Which terms a curve is free to choose.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Still,
    /// A new speed under the old acceleration, as after a bounce.
    Steered,
    Free(usize),
}

impl Form {
    const ALL: [Self; 5] = [Self::Still, Self::Steered, Self::Free(1), Self::Free(2), Self::Free(MAX_DEGREE)];

    fn degree(self) -> usize {
        match self {
            Self::Still => 0,
            Self::Steered => 1,
            Self::Free(degree) => degree,
        }
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    correction: Correction,
    bits_per_tick: f64,
}

struct Forecast<'f> {
    miss: &'f Miss<'f>,
    travel: [i32; 3],
    /// From the new curve's start to the pose that it stands for. Curves run beside the poses by this much.
    offset: Vector,
    radius: f64,
    /// The frames ahead, then those before, the nearest first. They are measured from that pose.
    balls: &'f [Ball],
    sums: &'f [Moments],
    ahead: usize,
    /// Whether the body is known to vanish or jump after the frames ahead.
    ends: bool,
    /// The ticks of about one frame.
    interval: f64,
    /// The old curve's `B` for a duration of one tick.
    old_bend: Vector,
}

/// The correction for a miss.
pub(super) fn correct(miss: &Miss<'_>, backlog: &Backlog<'_>, work: &mut Workspace<'_>) -> Correction {
    let Some(forecast) = Forecast::new(miss, backlog, work).surely_some() else { return Correction::default() };
    let mut best = forecast.still();
    let mut offer = |candidate: Option<Candidate>| {
        best = candidate.filter(|candidate| candidate.bits_per_tick < best.bits_per_tick).unwrap_or(best);
        candidate.is_some()
    };
    let forms = || Form::ALL.into_iter().filter(|form| *form != Form::Steered || forecast.old_bend != [0.0; 3]);
    let mut covers_all = false;
    for form in forms().filter(|_| !forecast.ends) {
        covers_all |= offer(forecast.open_ended(form));
    }
    for form in forms().filter(|form| !covers_all && *form != Form::Still) {
        offer(forecast.closed(form));
    }
    best.correction
}

impl<'f> Forecast<'f> {
    fn new(miss: &'f Miss<'f>, backlog: &Backlog<'_>, work: &'f mut Workspace<'_>) -> Option<Self> {
        let Miss { body, channel, frame, last_frame, old, moment, precision } = *miss;
        let (_, pose, flags) = backlog.get(frame, body)?;
        let from = old.value_at(channel, moment.before, moment.rotation_step);
        let travel = to_lattice(Follower::new(from).follow(channel, pose, precision).0);
        let mut at_start = Follower::new(bridge_end(channel, &from, &travel, moment.rotation_step));
        let (offset, radius) = at_start.follow(channel, pose, precision);
        debug_assert!(length(offset) <= radius);

        let Workspace { balls, sums } = work;
        (balls.truncate(0), sums.truncate(0));
        let mut total = Moments::default();
        let mut add = |follower: &mut Follower, time: i64, pose| {
            let (centre, radius) = follower.follow(channel, pose, precision);
            let ball = Ball { time: (time - moment.time) as f64, centre: sub(centre, offset), radius, weight: 1.0 };
            total.add(&ball);
            balls.push(ball).and(sums.push(total)).surely();
        };
        let (mut follower, mut ahead, mut ends) = (at_start, 0, false);
        for later in (frame..last_frame).take(AHEAD_FRAMES as usize) {
            let (time, pose, flags) = backlog.get(later + 1, body)?;
            ends = flags & (ABSENT | TELEPORTED) != 0;
            if ends {
                break;
            }
            add(&mut follower, time, pose);
            ahead += 1;
        }
        let mut has_jumped = flags & TELEPORTED != 0;
        for earlier in (0..frame).rev().take(tune(10) as usize) {
            let (time, pose, flags) = backlog.get(earlier, body)?;
            if has_jumped || flags & ABSENT != 0 {
                break;
            }
            add(&mut at_start, time, pose);
            has_jumped = flags & TELEPORTED != 0;
        }

        let old_ticks = f64::from(old.duration);
        let old_bend = scale(from_lattice(moment.continued(old, old.duration)[1]), 1.0 / (old_ticks * old_ticks));
        let interval = duration_of(moment.pace).into();
        Some(Self { miss, travel, offset, radius, balls, sums, ahead, ends, interval, old_bend })
    }

    /// The ticks from the start to the last of `count` frames ahead.
    fn ticks_to(&self, count: usize) -> f64 {
        count.checked_sub(1).and_then(|last| self.balls.get(last)).map_or(0.0, |ball| ball.time)
    }

    /// Holding the start, which is always right for one frame.
    fn still(&self) -> Candidate {
        let ahead = self.balls.iter().take(self.ahead);
        let count = ahead.take_while(|ball| ball.holds(scale(self.offset, -1.0), 0.0)).count();
        self.rated(Correction { travel: self.travel, ..Correction::default() }, self.ticks_to(count))
    }

    /// A curve over all frames ahead, for as long as it is likely to last.
    fn open_ended(&self, form: Form) -> Option<Candidate> {
        let windows = [
            self.ahead,
            (self.ahead + form.degree() + 1).min(self.balls.len()).min((form.degree() + 1).max(self.ahead)),
            self.balls.len(),
        ];
        let (mut count, mut life) = (0, -1.0);
        for (nth, window) in windows.into_iter().enumerate() {
            if nth > 0 && window == windows[nth - 1] {
                continue;
            }
            if let Some(likely) = self.likely_life(form, window).filter(|likely| *likely > life) {
                (count, life) = (window, likely);
            }
        }
        let known = self.ticks_to(self.ahead);
        (life >= 0.0).then_some(())?;
        // A fast body cannot go as far in one curve.
        let mut ticks = known + life;
        for _ in 0..6 {
            match self.fitted(form, count, self.ahead, ticks * tune(7)) {
                Err(Unfit::TooFar) if ticks > known => ticks = greater(known, 0.5 * ticks),
                result => return result.ok().map(|correction| self.rated(correction, ticks)),
            }
        }
        None
    }

    /// The longest curve that ends within the frames ahead.
    fn closed(&self, form: Form) -> Option<Candidate> {
        let fits = |count: u32| self.fitted(form, count as usize, count as usize, self.ticks_to(count as usize)).ok();
        let (count, correction) = longest(form.degree() as u32, self.ahead as u32 / 2, self.ahead as u32, fits)?;
        Some(self.rated(correction, self.ticks_to(count as usize)))
    }

    /// How many ticks past the frames ahead a curve through the first `count` balls should keep the bound.
    fn likely_life(&self, form: Form, count: usize) -> Option<f64> {
        let (degree, window) = (form.degree(), self.balls.get(..count)?);
        let age = if self.miss.old.is_still() { 0.0 } else { self.miss.old.elapsed(self.miss.moment.before).into() };
        let trust = greater(tune(1) * self.interval, tune(2) * age);
        if count <= degree {
            // Any frames would fit, so they say nothing.
            return (count == degree)
                .then(|| if degree == 0 { 0.0 } else { lesser(trust, tune(8) * age + tune(9) * self.interval) });
        }
        let known = self.ticks_to(self.ahead);
        let width = known - lesser(0.0, window.last()?.time);
        let curve = if degree == 0 {
            [[0.0; 3]; 3]
        } else {
            let goal = Goal::over(width, self.bend(form, width));
            fit::solve(self.sums.get(count - 1)?, &goal, degree, |term| term)
        };
        let polynomial = Polynomial::new(curve, width);
        let misfit = |ball: &Ball| sub(polynomial.at(ball.time), ball.centre);
        let misfit = libm::sqrt(window.iter().map(misfit).fold(0.0, |most, miss| greater(most, dot(miss, miss))));
        let growth = (self.radius - 0.5 * length(self.offset)) / (misfit * tune(3 + degree.min(3)));
        let widths = match degree {
            0 => growth,
            1 => libm::sqrt(growth),
            2 => libm::cbrt(growth),
            _ => libm::sqrt(libm::sqrt(growth)),
        };
        (misfit <= self.radius).then(|| lesser(trust, width * greater(0.0, widths - tune(11))))
    }

    fn bend(&self, form: Form, ticks: f64) -> Vector {
        if form == Form::Steered { scale(self.old_bend, ticks * ticks) } else { [0.0; 3] }
    }

    /// The rounded curve through the first `count` balls that lasts for `ticks`, if it holds the first `needed`.
    fn fitted(&self, form: Form, count: usize, needed: usize, ticks: f64) -> Result<Correction, Unfit> {
        let Miss { old, moment, precision, channel, .. } = *self.miss;
        let stretch = code_above(ticks as u64).saturating_sub(moment.pace).min(STRETCHES - 1);
        let mut correction = Correction { travel: self.travel, terms: HOLD, stretch, continues: false };
        let (duration, needed) = (correction.duration(moment), self.balls.get(..needed).surely());
        let mut curve = [[0.0; 3]; 3];
        if form != Form::Still {
            let bend = if form == Form::Steered { moment.continued(old, duration)[1] } else { [0; 3] };
            let sums = self.sums.get(count.wrapping_sub(1)).surely_some().ok_or(Unfit::Misses)?;
            curve = fit::solve(sums, &Goal::over(duration.into(), from_lattice(bend)), form.degree(), nearest);
            let size = curve.iter().map(|term| length(*term)).sum::<f64>();
            if size.is_nan() || size > precision.max_travel(channel) {
                return Err(Unfit::TooFar);
            }
            correction.terms = curve.map(to_lattice);
        }
        let (polynomial, margin) = (Polynomial::new(curve, duration.into()), margin(&correction.terms));
        let is_reached = |ball: &Ball| form == Form::Still || ball.time < duration.into();
        let holds = |ball: &Ball| is_reached(ball) && ball.holds(sub(polynomial.at(ball.time), self.offset), margin);
        let is_sound = needed.iter().rev().all(holds)
            && (needed.len() > form.degree() || fit::keeps_near_chords(&polynomial, needed));
        if is_sound { Ok(correction) } else { Err(Unfit::Misses) }
    }

    /// A correction in the shorter of its two spellings, for a curve that covers this many `ticks` after its start.
    fn rated(&self, correction: Correction, ticks: f64) -> Candidate {
        let spelled = |continues| {
            let (correction, mut bits) = (Correction { continues, ..correction }, BitWriter { bytes: &mut [], at: 0 });
            correction.write(self.miss.old, self.miss.moment, &mut bits);
            Candidate { correction, bits_per_tick: (bits.at as f64 + tune(0)) / (ticks + self.interval) }
        };
        let fresh = spelled(false);
        let continued = (correction.terms != HOLD && !self.miss.old.is_still()).then(|| spelled(true));
        continued.filter(|continued| continued.bits_per_tick < fresh.bits_per_tick).unwrap_or(fresh)
    }
}

enum Unfit {
    Misses,
    /// Its terms are larger than the players allow.
    TooFar,
}

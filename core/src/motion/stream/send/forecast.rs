//! Finds a track's next curve: the one that is likely to last longest for its bits.
//!
//! The rest of the packet is known, and a curve that cannot cover that is judged by how much it does cover. For one that
//! can, the question is how long it will go on. A fit leaves a small misfit even while it keeps the bound, and that is
//! the next higher term showing. So its size says when that term will have grown to the bound.

use super::misses::margin;
use super::outlook::{Miss, Outlook};
use crate::base::invariant::Invariant;
use crate::motion::encode::balls::Ball;
use crate::motion::encode::fit::{self, Goal, MAX_DEGREE, Polynomial};
use crate::motion::encode::search::longest;
use crate::motion::encode::vector::{
    Vector, dot, from_lattice, greater, length, lesser, nearest, scale, sub, to_lattice,
};
use crate::motion::format::advance::HOLD;
use crate::motion::format::bits::BitWriter;
use crate::motion::stream::correction::{Correction, STRETCHES, code_above, duration_of};

/// By degree, about how much larger the next higher term is over some frames than the misfit that it leaves there. With
/// more, curves get shorter durations: they are cheaper, and run out sooner.
const TERM_PER_MISFIT: [f64; MAX_DEGREE + 1] = [1.0, 3.0, 20.0, 70.0];
/// That term is counted from this far before the last of those frames, as a share of their time.
const HEAD_START: f64 = 0.25;
/// A perfect fit is trusted for this many frames, or for this many times the age of the old curve. Each doubling costs a
/// bit or two for each number, and spares a correction if nothing is hit.
const TRUSTED_FRAMES: f64 = 64.0;
const TRUST_PER_AGE: f64 = 4.0;
/// Frames that take this many times longer than their pace says have a gap, across which a curve could swing out.
const GAP_FACTOR: f64 = 2.0;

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

enum Unfit {
    Misses,
    /// Its terms are larger than the players allow.
    TooFar,
}

struct Forecast<'f> {
    miss: &'f Miss<'f>,
    outlook: &'f Outlook<'f>,
    /// The ticks of about one frame.
    interval: f64,
    /// The old curve's `B` for a duration of one tick.
    old_bend: Vector,
    best: Correction,
    best_bits_per_tick: f64,
}

/// The correction for a miss.
#[inline(never)]
pub(super) fn correct(miss: &Miss<'_>, outlook: &Outlook<'_>) -> Correction {
    let ([_, bend], ticks) = (miss.moment.continued(miss.old, miss.old.duration), f64::from(miss.old.duration));
    let (interval, old_bend) = (duration_of(miss.moment.pace).into(), scale(from_lattice(bend), 1.0 / (ticks * ticks)));
    let still = Correction { travel: outlook.travel, ..Correction::default() };
    let mut forecast = Forecast { miss, outlook, interval, old_bend, best: still, best_bits_per_tick: f64::MAX };

    // Holding the start is right for one frame at least.
    let ahead = outlook.balls.iter().take(outlook.ahead);
    let held = ahead.take_while(|ball| ball.holds(scale(outlook.offset, -1.0), 0.0)).count();
    forecast.offer(&still, outlook.ticks_to(held));

    let forms = || Form::ALL.into_iter().filter(|form| *form != Form::Steered || bend != [0; 3]);
    let open_ended = forms().filter(|form| !outlook.ends && forecast.offer_open_ended(*form)).count();
    if open_ended == 0 {
        forms().filter(|form| *form != Form::Still).for_each(|form| forecast.offer_closed(form));
    }
    forecast.best
}

impl Forecast<'_> {
    /// Offers a curve over all frames ahead, for as long as it is likely to last, and says whether there is one.
    fn offer_open_ended(&mut self, form: Form) -> bool {
        // Frames from before make a fit surer, unless the body was hit. So try none, just enough for a misfit, and all.
        let (ahead, all) = (self.outlook.ahead, self.outlook.balls.len());
        let (mut best, mut tried) = (None, None);
        for count in [ahead, ahead.max(form.degree() + 1).min(all), all] {
            if tried.replace(count) != Some(count)
                && let Some(life) = self.likely_life(form, count)
                && best.is_none_or(|(_, longest)| life > longest)
            {
                best = Some((count, life));
            }
        }
        let (Some((count, mut life)), known) = (best, self.outlook.ticks_to(ahead)) else { return false };
        loop {
            match self.fitted(form, count, ahead, known + life) {
                Err(Unfit::TooFar) if life >= self.interval => life *= 0.5,
                result => return result.map(|correction| self.offer(&correction, known + life)).is_ok(),
            }
        }
    }

    /// Offers the longest curve that ends within the frames ahead.
    fn offer_closed(&mut self, form: Form) {
        let (outlook, ahead) = (self.outlook, self.outlook.ahead as u32);
        let fits =
            |count: u32| self.fitted(form, count as usize, count as usize, outlook.ticks_to(count as usize)).ok();
        if let Some((count, correction)) = longest(form.degree() as u32, ahead / 2, ahead, fits) {
            self.offer(&correction, outlook.ticks_to(count as usize));
        }
    }

    /// Keeps a correction whose curve covers this many `ticks` after its start, if it is the cheapest so far for them.
    #[inline(never)]
    fn offer(&mut self, correction: &Correction, ticks: f64) {
        let can_continue = correction.terms != HOLD && !self.miss.old.is_still();
        for continues in [false, true].into_iter().filter(|continues| can_continue || !continues) {
            let (correction, mut bits) = (Correction { continues, ..*correction }, BitWriter { bytes: &mut [], at: 0 });
            correction.write(self.miss.old, self.miss.moment, &mut bits);
            let bits_per_tick = f64::from(bits.at as u32) / (ticks + self.interval);
            if bits_per_tick < self.best_bits_per_tick {
                (self.best, self.best_bits_per_tick) = (correction, bits_per_tick);
            }
        }
    }

    /// How many ticks past the frames ahead a curve through the first `count` balls should keep the bound.
    #[inline(never)]
    fn likely_life(&self, form: Form, count: usize) -> Option<f64> {
        let (Self { outlook, miss, .. }, degree) = (self, form.degree());
        if count <= degree {
            // Any frames would fit, so they promise nothing.
            return (count == degree).then_some(0.0);
        }
        let balls = outlook.balls.get(..count)?;
        let ticks = outlook.ticks_to(outlook.ahead) - lesser(0.0, balls.last()?.time);
        let bend = if form == Form::Steered { scale(self.old_bend, ticks * ticks) } else { [0.0; 3] };
        let (sums, goal) = (outlook.sums.get(count - 1)?, Goal::over(ticks, bend));
        let curve = if degree == 0 { [[0.0; 3]; 3] } else { fit::solve(sums, &goal, degree, |term| term) };
        let polynomial = Polynomial::new(curve, ticks);
        let mut misfit_squared = 0.0;
        for ball in balls {
            let misfit = sub(polynomial.at(ball.time), ball.centre);
            misfit_squared = greater(dot(misfit, misfit), misfit_squared);
            (misfit_squared <= outlook.radius * outlook.radius).then_some(())?;
        }

        let growth = outlook.radius / (libm::sqrt(misfit_squared) * TERM_PER_MISFIT.get(degree)?);
        let lengths = match degree {
            0 => growth,
            1 => libm::sqrt(growth),
            2 => libm::cbrtf(growth as f32).into(),
            _ => libm::sqrt(libm::sqrt(growth)),
        };
        let age = if miss.old.is_still() { 0 } else { miss.old.elapsed(miss.moment.before) };
        let trusted = greater(TRUSTED_FRAMES * self.interval, TRUST_PER_AGE * f64::from(age));
        Some(lesser(trusted, ticks * greater(0.0, lengths - HEAD_START)))
    }

    /// The rounded curve through the first `count` balls that lasts for `ticks`, if it holds the first `needed`.
    #[inline(never)]
    fn fitted(&self, form: Form, count: usize, needed: usize, ticks: f64) -> Result<Correction, Unfit> {
        let (Miss { old, moment, precision, channel, .. }, outlook) = (*self.miss, self.outlook);
        let stretch = code_above(ticks as u64).saturating_sub(moment.pace).min(STRETCHES - 1);
        let mut correction = Correction { travel: outlook.travel, terms: HOLD, stretch, continues: false };
        let (duration, mut curve) = (correction.duration(moment), [[0.0; 3]; 3]);
        if form != Form::Still {
            let [_, bend] = if form == Form::Steered { moment.continued(old, duration) } else { [[0; 3]; 2] };
            let sums = outlook.sums.get(count.wrapping_sub(1)).surely_some().ok_or(Unfit::Misses)?;
            curve = fit::solve(sums, &Goal::over(duration.into(), from_lattice(bend)), form.degree(), nearest);
            let size = length(curve[0]) + length(curve[1]) + length(curve[2]);
            (size <= precision.max_travel(channel)).then_some(()).ok_or(Unfit::TooFar)?;
            correction.terms = curve.map(to_lattice);
        }

        let (polynomial, margin) = (Polynomial::new(curve, duration.into()), margin(&correction.terms));
        let (balls, known) = (outlook.balls.get(..needed).surely(), outlook.ticks_to(needed));
        let holds = |ball: &Ball| ball.holds(sub(polynomial.at(ball.time), outlook.offset), margin);
        let may_swing = needed <= form.degree() || known > GAP_FACTOR * self.interval * f64::from(needed as u32);
        let is_sound = balls.iter().rev().all(holds)
            && (form == Form::Still
                || known < duration.into() && (!may_swing || fit::keeps_near_chords(&polynomial, balls)));
        if is_sound { Ok(correction) } else { Err(Unfit::Misses) }
    }
}

//! From a layout to a fence. A pole or a span that is listed twice is built once, and reported each time.

use std::collections::HashSet;
use std::mem::MaybeUninit;

use anyhow::{Context as _, Result, bail};
use gabion_core::fence::{Block, Cable, Capacity, Fence, Flags, Options, Piece, PieceId};
use gabion_core::{Error, Scalar};
use gabion_formats::fence::{Break, Built, BuiltSpan, Layout};
use rayon::prelude::*;

use crate::context;

pub fn build<'a, S: Scalar>(layout: &Layout, memory: &'a mut Vec<MaybeUninit<u8>>) -> Result<(Fence<'a>, Built<S>)> {
    let [poles, spans, breaks] =
        [layout.poles.len(), layout.spans.len(), layout.breaks.len()].map(|count| count.try_into().unwrap_or(u32::MAX));
    let capacity = Capacity { poles, spans, breaks };
    *memory = context::scratch(Fence::memory_size(&capacity)?)?;
    let mut fence = Fence::new(&capacity, &options::<S>(layout)?, memory)?;

    add_poles(&mut fence, layout)?;
    let repeated = add_spans(&mut fence, layout)?;
    add_breaks(&mut fence, layout)?;
    // The power comes last, so that no break has to take it back.
    for pole in layout.poles.iter().filter(|pole| pole.powered) {
        fence.set_powered(pole.at, true)?;
    }

    let poles = layout.poles.iter().map(|pole| Ok((pole.at, fence.pole(pole.at)?))).collect::<Result<_>>()?;
    let spans = repeated
        .into_par_iter()
        .enumerate()
        .map(|(span, repeated)| Ok(BuiltSpan { pieces: span_pieces(&fence, layout.span_blocks(span))?, repeated }));
    let built = Built { poles, spans: spans.collect::<Result<_>>()? };
    Ok((fence, built))
}

pub fn warnings(layout: &Layout, fence: &Fence<'_>) -> Vec<String> {
    let mut warnings: Vec<_> =
        layout.unknown_keys().iter().map(|key| format!("the key {key:?} is not known")).collect();
    let counts = fence.counts();
    for (what, listed, built) in
        [("poles", layout.poles.len(), counts.poles), ("spans", layout.spans.len(), counts.spans)]
    {
        if listed > built as usize {
            warnings.push(format!("{listed} {what} are listed, but only {built} differ"));
        }
    }
    warnings
}

fn options<S: Scalar>(layout: &Layout) -> Result<Options<S>> {
    let mut options = Options::default();
    for (height, &given) in options.heights.iter_mut().zip(&layout.cable_heights) {
        *height = context::scalar(given, "the cable height")?;
    }
    options.width = context::scalar(layout.cable_width, "the cable width")?;
    (options.levels, options.seed, options.linked) = (layout.cable_heights.len() as u32, layout.seed, layout.linked);
    Ok(options)
}

/// Whether an edit changed the fence.
fn unless_repeated(edit: Result<(), Error>) -> Result<bool, Error> {
    if edit == Err(Error::AlreadyExists) { Ok(false) } else { edit.map(|()| true) }
}

fn add_poles(fence: &mut Fence<'_>, layout: &Layout) -> Result<()> {
    for pole in &layout.poles {
        unless_repeated(fence.add_pole(pole.at))?;
        if pole.flipped && !fence.pole::<f32>(pole.at)?.flipped {
            fence.flip_pole(pole.at)?;
        }
    }
    Ok(())
}

/// Says for each span whether it repeats an earlier one.
fn add_spans(fence: &mut Fence<'_>, layout: &Layout) -> Result<Vec<bool>> {
    let obstacles: HashSet<Block> = layout.obstacles.iter().copied().collect();
    let add = |span| {
        let ([from, to], mut last_asked) = (layout.span_blocks(span), [0; 3]);
        let added = fence.add_span(from, to, |block| {
            last_asked = block;
            obstacles.contains(&block)
        });
        if added == Err(Error::Blocked) {
            bail!("span {span} is blocked by the obstacle at {last_asked:?}");
        }
        Ok(!unless_repeated(added).with_context(|| format!("span {span}"))?)
    };
    (0..layout.spans.len()).map(add).collect()
}

fn add_breaks(fence: &mut Fence<'_>, layout: &Layout) -> Result<()> {
    for (number, &Break { span, level, at }) in layout.breaks.iter().enumerate() {
        let broken = fence.break_piece(&PieceId { poles: layout.span_blocks(span), level, block: at });
        if broken == Err(Error::NotFound) {
            bail!("break {number} is at {at:?}, which level {level} of span {span} does not cross");
        }
        unless_repeated(broken)?;
    }
    Ok(())
}

/// The pieces of a span from `from` to `to`, even if it was first listed the other way round.
fn span_pieces<S: Scalar>(fence: &Fence<'_>, [from, to]: [Block; 2]) -> Result<Vec<Piece<S>>> {
    let mut pieces = Vec::new();
    fence.span_pieces(from, to, |piece| pieces.push(piece))?;
    pieces.shrink_to_fit();
    if pieces.first().is_some_and(|piece| piece.cable.from.block != from) {
        pieces.chunk_by_mut(|a, b| a.level == b.level).for_each(<[_]>::reverse);
        pieces.iter_mut().for_each(turn_round);
    }
    Ok(pieces)
}

fn turn_round<S: Scalar>(piece: &mut Piece<S>) {
    piece.cable = Cable { from: piece.cable.to, to: piece.cable.from, ..piece.cable };
    (piece.entry, piece.exit) = (piece.exit, piece.entry);
    if piece.flags.contains(Flags::BENT_ENTRY) != piece.flags.contains(Flags::BENT_EXIT) {
        piece.flags.0 ^= (Flags::BENT_ENTRY | Flags::BENT_EXIT).0;
    }
}

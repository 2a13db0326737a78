//! The learnt weights: their file, which docs/formats.md describes, and the evaluation that they make.

use std::sync::{Arc, OnceLock};

use super::patterns::{
    COUNT_ENTRIES, ENTRIES, Indexes, PLAIN_SHAPES, SHAPES_WITH_MOVES, Shape, image,
};
use crate::games::Bitboard;
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::solver::geometry::Node;

/// One disc, in the unit of the evaluation.
pub const DISC: i32 = 128;
/// A weight changes smoothly over the game: it is a mix of this many curves.
pub const CURVES: usize = 6;
pub const STAGES: usize = 28;
/// A curve's height is in this part of the evaluation's unit.
pub const CURVE_SCALE: i32 = 256;
/// Deeper searches use the margin that was measured at this depth.
pub const MEASURED_DEPTH: usize = 10;

const MAGIC: &[u8] = b"sanmoku master 1\n";
/// A number that does not fit a byte follows this one in two.
const ESCAPE: i8 = i8::MIN;

/// The stage of a game that has `empties` empty squares. Two numbers that differ by two share one,
/// since it matters much who will move last, and the opening has two stages in all.
#[inline(always)]
pub fn stage_of(empties: u32) -> usize {
    (empties as usize / 4 * 2).min(STAGES - 2) + empties as usize % 2
}

/// All that is learnt, as the file holds it.
#[derive(Clone, PartialEq, Eq)]
pub struct Model {
    /// The height of each curve at each stage.
    pub curves: Vec<[i16; CURVES]>,
    /// For each stage and depth, how far from its probe's value a search is unlikely to be.
    pub margins: Vec<[i16; MEASURED_DEPTH + 1]>,
    /// How much of each curve each term has.
    pub terms: Vec<[i16; CURVES]>,
}

impl Model {
    #[cfg(any(test, feature = "internals"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        let used_curves =
            |term: &[i16; CURVES]| term.iter().rfold(0, |bits, &it| 2 * bits + u8::from(it != 0));
        bytes.extend(self.terms.iter().map(used_curves));
        // Curve by curve, numbers of like size come together, which packs better.
        let amounts = (0..CURVES).flat_map(|curve| self.terms.iter().map(move |term| &term[curve]));
        let heads = self.curves.iter().flatten().chain(self.margins.iter().flatten());
        for &number in heads.chain(amounts.filter(|&&amount| amount != 0)) {
            match i8::try_from(number) {
                Ok(small) if small != ESCAPE => bytes.push(small as u8),
                _ => bytes.extend([ESCAPE as u8].into_iter().chain(number.to_le_bytes())),
            }
        }
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (used_curves, numbers) =
            bytes.strip_prefix(MAGIC)?.split_at_checked(Layout::get().terms)?;
        let mut bytes = numbers.iter().copied();
        let mut read = || match bytes.next()? as i8 {
            ESCAPE => Some(i16::from_le_bytes([bytes.next()?, bytes.next()?])),
            small => Some(small.into()),
        };
        let mut curves = vec![[0; CURVES]; STAGES];
        let mut margins = vec![[0; MEASURED_DEPTH + 1]; STAGES];
        let mut terms = vec![[0; CURVES]; used_curves.len()];
        for number in curves.iter_mut().flatten().chain(margins.iter_mut().flatten()) {
            *number = read()?;
        }
        for curve in 0..CURVES {
            for (term, used) in terms.iter_mut().zip(used_curves) {
                if used >> curve & 1 != 0 {
                    term[curve] = read()?;
                }
            }
        }
        bytes.next().is_none().then_some(Self { curves, margins, terms })
    }
}

/// Which terms add up to each entry's weight. Contents that mirror each other have the same.
pub struct Layout {
    /// An entry's own term and the one that it shares, or else term 0, which is always zero.
    pub entries: Vec<[u32; 2]>,
    pub terms: usize,
}

impl Layout {
    pub fn get() -> &'static Self {
        static LAYOUT: OnceLock<Layout> = OnceLock::new();
        LAYOUT.get_or_init(|| {
            let mut layout = Self { entries: Vec::with_capacity(ENTRIES), terms: 1 };
            for shape in SHAPES_WITH_MOVES {
                // Many contents are rare, so those with the same discs have a term in common.
                let shared = layout.new_terms(shape, 3);
                let discs = renumbered(
                    (0..shape.len()).map(|digit| 3usize.pow(digit as u32)),
                    &[0, 1, 2, 1],
                );
                let with_moves = layout.new_terms(shape, 4).into_iter().zip(discs);
                layout.entries.extend(with_moves.map(|(own, discs)| [own, shared[discs]]));
                layout.add_table(shape, 4);
            }
            PLAIN_SHAPES.into_iter().for_each(|shape| layout.add_table(shape, 3));
            for _ in 0..COUNT_ENTRIES {
                let term = layout.new_term();
                layout.entries.push([term, 0]);
            }
            layout
        })
    }

    fn new_term(&mut self) -> u32 {
        self.terms += 1;
        self.terms as u32 - 1
    }

    fn add_table(&mut self, shape: Shape, base: usize) {
        let terms = self.new_terms(shape, base);
        self.entries.extend(terms.into_iter().map(|own| [own, 0]));
    }

    /// A term for each of the contents of `shape`.
    fn new_terms(&mut self, shape: Shape, base: usize) -> Vec<u32> {
        let mirrored_digits = |symmetry| -> Option<Vec<usize>> {
            let digit = |&square| shape.iter().position(|&it| it == image(square, symmetry));
            let digits: Vec<_> = shape.iter().map(digit).collect::<Option<_>>()?;
            (!digits.is_sorted()).then_some(digits)
        };
        let digits = (1..8).find_map(mirrored_digits).unwrap_or((0..shape.len()).collect());
        let twins = renumbered(
            digits.into_iter().map(|digit| base.pow(digit as u32)),
            &[0, 1, 2, 3][..base],
        );
        let mut terms = Vec::with_capacity(twins.len());
        for twin in twins {
            terms.push(terms.get(twin).copied().unwrap_or_else(|| self.new_term()));
        }
        terms
    }
}

/// What each number becomes if its places have these `worths` and its digits these `meanings`.
fn renumbered(worths: impl Iterator<Item = usize>, meanings: &[usize]) -> Vec<usize> {
    worths.fold(vec![0], |lower, worth| {
        let mut numbers = Vec::with_capacity(lower.len() * meanings.len());
        for meaning in meanings {
            numbers.extend(lower.iter().map(|number| number + meaning * worth));
        }
        numbers
    })
}

/// Why there are no weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct WeightsMissing;

impl Localize for WeightsMissing {
    fn localize(&self) -> Message {
        msg!(
            "The master's weights could not be loaded. Check the connection and try again.",
            "master の重みを読みこめませんでした。ネットにつながっているか確かめて、もう一度ためしてください。"
        )
    }
}

/// A model that is ready to evaluate positions.
pub struct Weights {
    model: Model,
    /// Each is worked out when it is first wanted, since one search needs only a few.
    stages: [OnceLock<Stage>; STAGES],
}

/// Room after the last table, so that no 16-bit index needs a bounds check.
const PADDED_ENTRIES: usize = ENTRIES + (1 << 16);

/// The weights of one stage.
pub struct Stage(Box<[i16; PADDED_ENTRIES]>);

impl Weights {
    pub fn new(model: Model) -> Self {
        Self { model, stages: [const { OnceLock::new() }; STAGES] }
    }

    /// Those that come with sanmoku. Only work that is done in a job's slices may ask.
    pub fn bundled(host: Host) -> Result<Arc<Self>, WeightsMissing> {
        static BUNDLED: OnceLock<Arc<Weights>> = OnceLock::new();
        if let Some(weights) = BUNDLED.get() {
            return Ok(weights.clone());
        }
        let model = host.master_weights().ok().and_then(Model::from_bytes).ok_or(WeightsMissing)?;
        Ok(BUNDLED.get_or_init(|| Arc::new(Self::new(model))).clone())
    }

    #[inline(always)]
    pub fn stage(&self, empties: u32) -> &Stage {
        let stage = stage_of(empties);
        self.stages[stage].get_or_init(|| self.work_out(stage))
    }

    #[inline(always)]
    pub fn margin(&self, empties: u32, depth: u32) -> i32 {
        let margins = &self.model.margins[stage_of(empties)];
        margins[(depth as usize).min(MEASURED_DEPTH)].into()
    }

    fn work_out(&self, stage: usize) -> Stage {
        let heights = self.model.curves[stage];
        let mix = |term: &[i16; CURVES]| {
            let mut sum = CURVE_SCALE / 2;
            for curve in 0..CURVES {
                sum = sum.wrapping_add(i32::from(term[curve]) * i32::from(heights[curve]));
            }
            sum.div_euclid(CURVE_SCALE) as i16
        };
        let terms: Vec<_> = self.model.terms.iter().map(mix).collect();
        let mut weights = vec![0; PADDED_ENTRIES].into_boxed_slice();
        for (weight, &[own, shared]) in weights.iter_mut().zip(&Layout::get().entries) {
            *weight = terms[own as usize].wrapping_add(terms[shared as usize]);
        }
        Stage(weights.try_into().expect("it was made that long"))
    }
}

impl Stage {
    /// The final score that the side to move can expect. It is short of a whole board, so that a
    /// wipeout that is certain comes first.
    #[inline(always)]
    pub fn evaluate(
        &self,
        node: Node,
        indexes: &Indexes,
        moves: Bitboard,
        replies: Bitboard,
    ) -> i32 {
        let mut sum = 0;
        indexes.each_entry(
            node,
            moves,
            replies,
            #[inline(always)]
            |entry| sum += i32::from(self.0[entry]),
        );
        sum.clamp(-63 * DISC, 63 * DISC)
    }
}

//! The learnt weights: their file, which docs/master.md describes, and the evaluation that they make.

use std::sync::{Arc, OnceLock};

use super::patterns::{ENTRIES, Indexes, MOBILITY_ENTRIES, SHAPES, image};
use crate::games::Bitboard;
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::solver::geometry::Node;

/// One disc, in the unit of the evaluation.
pub const DISC: i32 = 128;
/// A weight changes smoothly over the game: it is a mix of this many curves.
pub const CURVES: usize = 6;
/// There is a stage for each number of empty squares. A board with more counts as the last.
pub const STAGES: usize = 61;
/// A curve's height is in this part of the evaluation's unit.
pub const CURVE_SCALE: i32 = 256;
/// Deeper searches use the spread that was measured at this depth.
pub const MEASURED_DEPTH: usize = 12;

const MAGIC: &[u8] = b"sanmoku master 1\n";
/// A number that does not fit a byte follows this one in two.
const ESCAPE: i8 = i8::MIN;

/// All that is learnt, as the file holds it.
#[derive(Clone, PartialEq, Eq)]
pub struct Model {
    /// The height of each curve at each stage.
    pub curves: Vec<[i16; CURVES]>,
    /// For each stage and depth, the standard deviation of a search's value from that of its probe.
    pub spreads: Vec<[i16; MEASURED_DEPTH + 1]>,
    /// How much of each curve each term has.
    pub terms: Vec<[i16; CURVES]>,
}

impl Model {
    pub fn to_bytes(&self) -> Vec<u8> {
        // Curve by curve, numbers of like size come together, which packs better.
        let terms = (0..CURVES).flat_map(|curve| self.terms.iter().map(move |term| &term[curve]));
        let mut bytes = MAGIC.to_vec();
        for &number in
            self.curves.iter().flatten().chain(self.spreads.iter().flatten()).chain(terms)
        {
            match i8::try_from(number) {
                Ok(small) if small != ESCAPE => bytes.push(small as u8),
                _ => bytes.extend([ESCAPE as u8].into_iter().chain(number.to_le_bytes())),
            }
        }
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut bytes = bytes.strip_prefix(MAGIC)?.iter().copied();
        let mut read = || match bytes.next()? as i8 {
            ESCAPE => Some(i16::from_le_bytes([bytes.next()?, bytes.next()?])),
            small => Some(small.into()),
        };
        let mut curves = vec![[0; CURVES]; STAGES];
        let mut spreads = vec![[0; MEASURED_DEPTH + 1]; STAGES];
        let mut terms = vec![[0; CURVES]; Layout::get().terms];
        for number in curves.iter_mut().flatten().chain(spreads.iter_mut().flatten()) {
            *number = read()?;
        }
        for curve in 0..CURVES {
            for term in &mut terms {
                term[curve] = read()?;
            }
        }
        bytes.next().is_none().then_some(Self { curves, spreads, terms })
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
            for shape in SHAPES {
                let shared = match shape.shared {
                    0 => vec![0],
                    count => layout.new_terms(&shape.squares[..count]),
                };
                let own = layout.new_terms(shape.squares);
                layout.entries.extend(own.iter().zip(shared.iter().cycle()).map(|(&a, &b)| [a, b]));
            }
            for _ in 0..MOBILITY_ENTRIES {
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

    /// A term for each of the contents of `squares`.
    fn new_terms(&mut self, squares: &[u8]) -> Vec<u32> {
        let mirrored_digits = |symmetry| -> Option<Vec<usize>> {
            let digit = |&square| squares.iter().position(|&it| it == image(square, symmetry));
            let digits: Vec<_> = squares.iter().map(digit).collect::<Option<_>>()?;
            (!digits.is_sorted()).then_some(digits)
        };
        let mut mirrored = vec![0];
        for digit in (1..8).find_map(mirrored_digits).unwrap_or((0..squares.len()).collect()) {
            let (known, worth) = (mirrored.len(), 3usize.pow(digit as u32));
            for index in 0..2 * known {
                mirrored.push(mirrored[index] + worth);
            }
        }
        let mut terms = Vec::with_capacity(mirrored.len());
        for twin in mirrored {
            terms.push(terms.get(twin).copied().unwrap_or_else(|| self.new_term()));
        }
        terms
    }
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

/// The weights for one number of empty squares.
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
        let stage = (empties as usize).min(STAGES - 1);
        self.stages[stage].get_or_init(|| self.work_out(stage))
    }

    #[inline(always)]
    pub fn spread(&self, empties: u32, depth: u32) -> i32 {
        let spreads = &self.model.spreads[(empties as usize).min(STAGES - 1)];
        spreads[(depth as usize).min(MEASURED_DEPTH)].into()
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

//! A review as JSON.

use serde::Serialize;

use crate::analysis::review::Review;
use crate::analysis::values::{Assessment, AssessmentData};
use crate::games::archive::Details;
use crate::games::{Color, Game, Ply, Position, Square};

#[derive(Serialize)]
pub struct Data<'a> {
    game: Game,
    board: Position,
    record: String,
    details: &'a Details,
    complete: bool,
    costs: [i32; 2],
    moves: Vec<MoveData>,
    key_moves: Vec<usize>,
}

#[derive(Serialize)]
struct MoveData {
    number: usize,
    side: Color,
    r#move: Square,
    #[serde(flatten)]
    assessment: AssessmentData,
}

impl<'a> Data<'a> {
    pub fn of(review: &Review, details: &'a Details) -> Self {
        let proof = |assessment: Option<Assessment>| assessment.filter(|it| it.basis.is_proof());
        let entry = |(index, (ply, &assessment)): (usize, (&Ply, &Option<Assessment>))| MoveData {
            number: index + 1,
            side: ply.before.to_move(),
            r#move: ply.square,
            assessment: assessment.into(),
        };
        let Review { record, assessments } = review;
        Self {
            game: record.start().game(),
            board: record.start(),
            record: record.to_string(),
            details,
            complete: assessments.iter().all(|&it| proof(it).is_some()),
            costs: Color::BOTH
                .map(|side| review.of_side(side).filter_map(proof).map(|it| it.loss).sum()),
            moves: record.plies().iter().zip(assessments).enumerate().map(entry).collect(),
            key_moves: review.key_moves().iter().map(|it| it.index + 1).collect(),
        }
    }
}

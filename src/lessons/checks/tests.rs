use super::*;
use crate::host::Host;
use crate::jobs::{self, Single, testing::run_remotely};
use crate::lessons::verdict::Response;

fn lesson(number: usize) -> Lesson {
    number.try_into().unwrap()
}

fn verdict(number: usize, text: &str) -> Verdict {
    run_remotely(Single::new(Check { lesson: lesson(number), text: text.into() })).output.unwrap()
}

#[test]
fn a_failing_move_can_be_made_again_from_its_verdict() {
    let context = Context::new(Host::usual());
    let at_random = "10 M=[64+RND(N)]:?M;\" \";RND(9999)";
    let forgetful = "10 M=[64+RND(N)]:G=G+1:IF G>9 M=RND(999)+99";
    let cases = [3, 4, 5, 6, 7, 8, 9].map(|number| (number, at_random));
    for (number, text) in cases.into_iter().chain([(2, "10 M=RND(9)"), (7, forgetful)]) {
        let failing = verdict(number, text).failing_move.unwrap();
        let submission = Submission { text: text.as_bytes(), context: &context };
        let entrant = submission.entrant(failing.situation.position().game()).unwrap();
        let (mut player, turn) = failing.situation.restore(&entrant, &context).unwrap();
        assert_eq!(turn.position, failing.situation.position());
        let again = player.choose(&turn, &context).map_or_else(Response::Forfeited, Response::Took);
        assert_eq!(again, failing.response, "lesson {number}");
        if let Some(taken) = failing.taken() {
            assert!(!failing.right_squares.is_empty() && !failing.right_squares.contains(&taken));
            assert_eq!(Vec::from_iter(failing.printed_scores.iter().map(|it| it.square)), [taken]);
        }
    }
}

#[test]
fn a_verdict_has_both_sets_of_scores() {
    let text = "10 FOR I=0 TO N-1:?[64+I];\" \";I*2:NEXT:M=[63+N]";
    let failing = verdict(4, text).failing_move.unwrap();
    let values =
        |scores: &[crate::players::Score]| Vec::from_iter(scores.iter().map(|it| it.value));
    assert_eq!(values(&failing.right_scores), [7, 3, 11, 3, 15, 3, 11, 3, 7]);
    assert_eq!(values(&failing.printed_scores), [0, 2, 4, 6, 8, 10, 12, 14, 16]);
}

#[test]
fn a_stopped_check_gives_no_verdict() {
    let context = Context::new(Host::usual());
    context.stop();
    for lesson in Lesson::all() {
        let check = Check { lesson, text: lesson.solution().into() };
        check.run((), &mut (), &context, &|verdict| panic!("{verdict:?}"));
    }
}

#[test]
fn no_verdict_names_a_command() {
    let context = Context::new(Host::usual());
    for (number, text) in [(3, ""), (3, lesson(3).starter()), (10, lesson(10).solution())] {
        let check = Check { lesson: lesson(number), text: text.into() };
        let verdict = jobs::run(Single::new(check), &context).output.unwrap();
        assert!(!verdict.passed && !format!("{verdict:?}").contains("sanmoku"), "{verdict:?}");
    }
}

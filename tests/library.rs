//! The public interface. `docs/library.md` has two more examples that run.

use sanmoku::{Board, Button, Computer, Dice, Player, Square, State, Strategy, play_match};

fn settle(computer: &mut Computer) -> State {
    let mut states = std::iter::repeat_with(|| computer.run_frame());
    states.find(|state| *state != State::Running).unwrap()
}

#[test]
fn a_host_sees_buttons_memory_and_errors() {
    let mut computer = Computer::new();
    computer.load("10 IF !BTN(UP) CONT\n20 A=INKEY()+[0]\n30 SAVE").unwrap();
    computer.start();
    assert_eq!(computer.run_frame(), State::Running);
    computer.press(b'A');
    computer.poke(0x800, 3);
    computer.hold(Button::Up, true);
    let State::Failed { message, line, .. } = settle(&mut computer) else { panic!("no error") };
    assert_eq!((&*message, line, computer.peek(0x8CC)), ("File error", Some(30), 68));
    assert_eq!(computer.run_frame(), State::Waiting);
}

#[test]
fn a_listing_that_does_not_fit_changes_nothing() {
    let long: String = (1..=200).map(|line| format!("{line} ?{line}\n")).collect();
    let mut computer = Computer::new();
    computer.load("7 END").unwrap();
    assert!(computer.load(&long).is_err());
    assert_eq!(computer.peek(0xC00), 7);
    assert!(Computer::with_memory(2048).unwrap().load(&long).is_ok());
    assert!(Computer::with_memory(1).is_err());
}

#[test]
fn the_speed_sets_the_statements_in_a_frame() {
    let mut computer = Computer::new();
    computer.set_speed(6.0).unwrap();
    computer.type_text("FOR I=1 TO 1000:NEXT:?TICK()\n");
    settle(&mut computer);
    assert!(computer.screen_text().ends_with("\n10\nOK\n"), "{}", computer.screen_text());
    assert!(computer.set_speed(f64::NAN).is_err() && computer.set_speed(f64::INFINITY).is_ok());
}

#[test]
fn a_board_plays_only_legal_moves_and_survives_being_text() {
    let start: Board = "4x4".parse().unwrap();
    let square = start.moves().next().unwrap();
    let next = start.play(square).unwrap();
    assert_eq!((next.mine().len(), next.theirs().len(), next.empty().len()), (1, 4, 11));
    assert_eq!((next.lead(), next.pass().lead(), next.play(square)), (-3, 3, None));
    assert_eq!(next.to_string().parse::<Board>().unwrap(), next);
    assert!("5x9".parse::<Board>().is_err());
}

#[derive(Clone)]
struct AnySquare;

impl Strategy for AnySquare {
    fn choose(&mut self, board: &Board, dice: &mut Dice) -> Square {
        board.moves().nth(dice.below(board.moves().len())).unwrap()
    }
}

#[test]
fn a_strategy_draws_the_numbers_that_basic_would() {
    let named = |name| Player::named(name).unwrap();
    for start in [Board::tictactoe(), Board::reversi()] {
        let against_first = |player| play_match(&player, &named("first"), start, 200, 5).unwrap();
        assert_eq!(against_first(Player::native(AnySquare)), against_first(named("basic:random")));
    }
    assert!(play_match(&named("corner"), &named("first"), Board::tictactoe(), 1, 0).is_err());
}

#[test]
fn a_strategy_starts_each_game_afresh_and_forfeits_by_an_illegal_answer() {
    /// Plays legally for so many more turns.
    #[derive(Clone)]
    struct Tiring(u32);
    impl Strategy for Tiring {
        fn choose(&mut self, board: &Board, _dice: &mut Dice) -> Square {
            self.0 = self.0.saturating_sub(1);
            if self.0 == 0 { board.theirs().next() } else { board.moves().next() }.unwrap()
        }
    }
    let random = Player::named("random").unwrap();
    let play = |player| sanmoku::play_match(&player, &random, Board::reversi(), 50, 1).unwrap();
    assert_eq!(play(Player::native(Tiring(3))).losses, 50);
    assert_eq!(play(Player::native(Tiring(61))), play(Player::named("first").unwrap()));
}

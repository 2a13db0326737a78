//! The rules and notation of tic-tac-toe and reversi.

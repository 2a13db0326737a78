//! Sending programs to a real board, and receiving them.

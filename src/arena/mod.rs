//! Matches, tournaments and sweeps, with their statistics and reports.

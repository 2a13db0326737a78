//! Teaching a player, as a job.

//! The course and its checks.

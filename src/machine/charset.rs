//! The Unicode characters that stand for the 256 codes.

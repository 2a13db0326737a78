//! The language: tokens, compiler, virtual machine and prompt.

//! The square wave, to the speaker.

// Cargo.toml has the same condition, for the targets for which maudio builds.
#[cfg_attr(
    not(all(
        any(target_arch = "x86_64", target_arch = "aarch64"),
        target_pointer_width = "64",
        any(
            all(target_os = "linux", target_env = "gnu"),
            target_os = "macos",
            target_env = "msvc"
        )
    )),
    path = "absent.rs"
)]
mod device;

pub use device::Speaker;

//! `programs/` and `roms/` are embedded whole, so a file added to either must trigger a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=programs");
    println!("cargo::rerun-if-changed=roms");
}

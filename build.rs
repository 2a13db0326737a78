//! What Cargo cannot work out by itself.

fn main() {
    // These are embedded whole, so a file added to either must trigger a rebuild.
    println!("cargo::rerun-if-changed=programs");
    println!("cargo::rerun-if-changed=roms");

    // Searches and parsers recurse, and Windows gives a main thread an eighth of the stack that others do.
    const STACK_BYTES: usize = 8 << 20;
    let target = |part| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    match (&*target("OS"), &*target("ENV")) {
        ("windows", "msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        ("windows", _) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
        _ => {}
    }
}

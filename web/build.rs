//! To cut the module in two, the build needs to know what refers to what. The linker leaves that out unless asked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(feature = "split") {
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
}

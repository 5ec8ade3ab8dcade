//! Links the program statically where glibc's archives are installed.
//!
//! Loading shared libraries takes longer than `solve` or `validate` does, and scripts call those in
//! loops. Cargo has no stable way for a package to ask for `crt-static` on its binary alone, so the
//! shared libraries that rustc names are shadowed by linker scripts that name the archives.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const STAND_INS: [(&str, &str); 3] = [
    ("libc.so", "GROUP(-l:libc.a -l:libgcc_eh.a -l:libgcc.a)"),
    ("libm.so", "INPUT(-l:libm.a)"),
    ("libgcc_s.so", "INPUT(-l:libgcc_eh.a)"),
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let target = env::var("TARGET").unwrap_or_default();
    let is_native_glibc = target.ends_with("-linux-gnu") && env::var("HOST") == Ok(target);
    if !is_native_glibc || !["libc.a", "libm.a", "libgcc_eh.a"].into_iter().all(is_installed) {
        return Ok(());
    }
    let dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for (name, script) in STAND_INS {
        fs::write(dir.join(name), script)?;
    }
    for argument in [&format!("-L{}", dir.display()), "-static", "-no-pie"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// The compiler prints a bare name for a file that it can't find.
fn is_installed(archive: &str) -> bool {
    let found = Command::new("cc").arg(format!("-print-file-name={archive}")).output();
    found.is_ok_and(|found| Path::new(String::from_utf8_lossy(&found.stdout).trim()).is_absolute())
}

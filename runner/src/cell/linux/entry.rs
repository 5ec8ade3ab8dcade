//! Turns the executable into a warden before `main`, when it is started as one.
#![allow(unsafe_code)]

use super::sys::Alone;
use super::warden;

// SAFETY: the loader calls each entry of this section once, before `main`, with the C library ready.
// It lets any executable that links this crate be its own warden.
#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = before_main;

extern "C" fn before_main() {
    if std::env::var_os(warden::MARK).is_some() {
        // SAFETY: nothing of the executable has run yet.
        let code = warden::main(&unsafe { Alone::new() }).map_or(1, |()| 0);
        // SAFETY: no precondition. The executable's own `main` and destructors must not run.
        unsafe { libc::_exit(code) }
    }
}

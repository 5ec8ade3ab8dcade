//! How each instrumentation changes a build.

mod formats;
mod traced;
mod widen;

use std::fs;
use std::sync::atomic::AtomicBool;

use super::builder::Builder;
use super::compile::Job;
use crate::diagnostics::warnings::Warning;
use crate::error::Doing;
use crate::languages::{Family, Language};
use crate::source::Source;
use crate::source::includes;
use crate::{BuildError, Instrumentation};

/// Without optimisation it compiles quickest, and no faulty access is optimised away.
const ADDRESSES: [&str; 5] =
    ["-g1", "-O0", "-fsanitize=address", "-fno-omit-frame-pointer", "-no-pie"];
/// Only what can change an answer. Right programs declare arrays of length zero, shift into the sign
/// bit, read unaligned words and pass null with a length of zero, and GCC gives all of these a meaning.
const UNDEFINED: [&str; 3] = [
    "-fsanitize=signed-integer-overflow,shift-exponent,integer-divide-by-zero,bounds,null,bool,builtin,return,unreachable",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
const POISON_LOCALS: &str = "-ftrivial-auto-var-init=pattern";
/// The bytes of GCC's pattern and of dirty.h, for new blocks of the heap.
const NEGATIVE_GARBAGE: u8 = 0xfe;
const POSITIVE_GARBAGE: u8 = 0x1f;
/// `handle_abort` gives a failed assertion of the library its stack. What is turned off is harmless in a
/// contest. Filling more than 1 MiB of a block would slow every run.
const ADDRESS_OPTIONS: &str = "detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:\
    new_delete_type_mismatch=0:detect_odr_violation=0:detect_stack_use_after_return=0:\
    allocator_may_return_null=1:malloc_context_size=0:print_legend=0:max_malloc_fill_size=1048576";
/// MiB for the sanitizers' shadow memory and quarantine.
const SANITIZER_ALLOWANCE: u32 = 1024;

const DEBUG_MODE: [(&str, &str); 1] = [("debug/debug.h", include_str!("debug.h"))];
const DIRTY_STACK: (&str, &str) = ("gainsay-dirty.h", include_str!("dirty.h"));
const MIXED_TYPES: (&str, &str) = ("gainsay-mixed.hpp", include_str!("mixed.hpp"));
const WIDEN_JAVA: [(&str, &str); 1] = [("Widen.java", include_str!("Widen.java"))];

impl Builder {
    /// The ways to build the variant, best first. There are none if the language has no such variant.
    pub(super) fn instrument(
        &self,
        plain: &Source,
        warnings: &[Warning],
        instrumentation: Instrumentation,
        cancel: &AtomicBool,
    ) -> Result<Vec<Source>, BuildError> {
        Ok(match (instrumentation, plain.language.family) {
            (Instrumentation::Checked, Family::C) => {
                let mut source = with(&sanitized(plain, POSITIVE_GARBAGE), &UNDEFINED);
                if cfg!(target_os = "linux") {
                    force_include(&mut source, DIRTY_STACK);
                    source.flags.push("-Wl,--wrap=main".to_owned());
                }
                formats::add_traps(&mut source, warnings);
                // Some programs link only once their `inline` functions and constants are folded in.
                let optimised = with(&source, &["-O2"]);
                vec![source, optimised]
            }
            (Instrumentation::Checked, Family::Rust) => {
                vec![with(plain, &["-Coverflow-checks=on"])]
            }
            (Instrumentation::Poisoned, Family::C) => self.poisoned(plain, cancel)?,
            (Instrumentation::Widened, Family::C) => widened(plain).into_iter().collect(),
            (Instrumentation::Widened, Family::Java) => self.widened_java(plain, cancel)?,
            (Instrumentation::Traced, _) => traced::traced(plain).into_iter().collect(),
            _ => Vec::new(),
        })
    }

    /// The library's debug mode sees invalid iterators. It is too slow for the checked build, which
    /// must reach the limits.
    fn poisoned(&self, plain: &Source, cancel: &AtomicBool) -> Result<Vec<Source>, BuildError> {
        let heap = sanitized(plain, NEGATIVE_GARBAGE);
        let locals = with(&heap, &[POISON_LOCALS]);
        let headers = self.compile_own(&plain.language, Vec::new(), &DEBUG_MODE, cancel)?;
        let iterators = headers.filter(|_| plain.language.is_cpp()).map(|headers| {
            let mut source =
                with(&locals, &["-D_GLIBCXX_DEBUG", &format!("-I{}", headers.display())]);
            source.language.readable.push(headers);
            source
        });
        // Compilers before GCC 12 can't poison locals.
        Ok(iterators.into_iter().chain([locals, heap]).collect())
    }

    /// Java needs the types of expressions to be rewritten, so the compiler's own library does it.
    fn widened_java(&self, plain: &Source, cancel: &AtomicBool) -> Result<Vec<Source>, BuildError> {
        let Language { compile, run, .. } = &plain.language;
        let Some(home) = self.compile_own(&plain.language, compile.clone(), &WIDEN_JAVA, cancel)?
        else {
            return Ok(Vec::new());
        };
        let options = compile.iter().filter_map(|word| word.strip_prefix("-J"));
        let start =
            ["-cp", &home.to_string_lossy(), "gainsay.Widen", "{sources}"].map(String::from);
        let mut rewriter = plain.clone();
        rewriter.language.compile =
            [run[0].clone()].into_iter().chain(options.map(String::from)).chain(start).collect();
        let folder = self.compile(&Job { needs: vec![home], ..Job::new(&rewriter) }, cancel)?;
        let read = |level: &str| {
            let mut source = plain.clone();
            for unit in &plain.units {
                let text = fs::read(folder.join(level).join(unit)).doing("read the build cache")?;
                source.files.insert(unit.clone(), text);
            }
            Ok(source)
        };
        ["arrays", "scalars"].into_iter().map(read).collect()
    }
}

fn with(source: &Source, flags: &[&str]) -> Source {
    let mut source = source.clone();
    source.language.compile.extend(flags.iter().map(|&flag| flag.to_owned()));
    source
}

fn force_include(source: &mut Source, (name, text): (&str, &str)) {
    source.files.insert(name.to_owned(), text.into());
    source.flags.extend(["-include", name].map(String::from));
}

fn sanitized(plain: &Source, garbage: u8) -> Source {
    let mut source = with(plain, &ADDRESSES);
    let language = &mut source.language;
    language.compile.retain(|word| word != "-static" && word != "-s");
    language.memory_allowance += SANITIZER_ALLOWANCE;
    language.environment.extend([
        ("ASAN_OPTIONS".to_owned(), format!("{ADDRESS_OPTIONS}:malloc_fill_byte={garbage}")),
        ("UBSAN_OPTIONS".to_owned(), "print_stacktrace=1".to_owned()),
        // Once in the server, rather than again in every run.
        ("LD_BIND_NOW".to_owned(), "1".to_owned()),
    ]);
    source
}

fn widened(plain: &Source) -> Option<Source> {
    let (mut source, is_cpp) = (plain.clone(), plain.language.is_cpp());
    for name in includes::reached(plain) {
        let text = widen::widen(&plain.text(&name), is_cpp)?;
        source.files.insert(name, text.into_bytes());
    }
    if is_cpp {
        force_include(&mut source, MIXED_TYPES);
    }
    Some(source)
}

//! Measures what one run costs: `rate SOURCE RUNS [fast|fresh] [namespaces|landlock|none] [THREADS] [BYTES]`.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use gainsay_runner::{Config, End, Isolation, Limits, Request, Runner, Start};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words: Vec<String> = std::env::args().collect();
    let word = |at: usize, default| words.get(at).map_or(default, String::as_str);
    let runs: u32 = word(2, "1000").parse()?;
    let start = if word(3, "fast") == "fresh" { Start::Fresh } else { Start::Fast };
    let isolation = match word(4, "namespaces") {
        "none" => Isolation::None,
        "landlock" => Isolation::Landlock,
        _ => Isolation::Namespaces,
    };
    let threads: u32 = word(5, "1").parse()?;
    let numbers = word(6, "20").parse::<usize>()? / 2;
    let input = format!("{numbers}\n{}\n", "7 ".repeat(numbers));

    let cancel = AtomicBool::new(false);
    let began = Instant::now();
    let program =
        Runner::with_isolation(Config::default(), &[isolation])?.build(word(1, ""), &cancel)?;
    let request = Request { start, ..Request::new(input.as_bytes(), Limits::default(), &cancel) };
    let built = began.elapsed();
    let first = program.run(&request)?;
    println!("built in {built:.1?}, first run after {:.1?}: {first:?}", began.elapsed());

    let began = Instant::now();
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                for _ in 0..runs / threads {
                    let run = program.run(&request).expect("the machine can run programs");
                    assert_eq!((run.end, run.start), (End::Exited(0), first.start));
                }
            });
        }
    });
    println!("{:.0} runs a second", f64::from(runs) / began.elapsed().as_secs_f64());
    Ok(())
}

//! `gainsay generate`.

use anyhow::{Result, anyhow, ensure};
use gainsay_core::choices::Choices;
use gainsay_core::format::Input;
use gainsay_core::generator::{Draw, FULL_SIZE, Generator};
use gainsay_harness::fault::Fault;
use gainsay_harness::inputs::Inputs;
use gainsay_packages::task::Need;

use crate::exit::Exit;
use crate::options::{ProblemArgs, interrupt};
use crate::registry;
use crate::terminal::emit;

/// Where inputs are variations of a problem's tests, the validator refuses many of them.
const SUPPLIER_TRIES: u64 = 1_000;
/// Without `--cases`, no more cases are added past these many bytes.
const MOST_BYTES: usize = 64 << 20;
/// An input is put together in memory, at about 100 bytes a case and twice its text.
const MOST_CASES: usize = 5_000_000;
const MOST_ASKED_BYTES: usize = 512 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// pawns, tetris, or a problem's folder
    problem: String,
    /// The same seed gives the same input
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many cases the input holds [default: drawn; the most for the profile max]
    #[arg(long, value_name = "K")]
    cases: Option<usize>,
    /// Draw cases with this profile (see `gainsay list`)
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Make an input of this extreme shape, such as sorted or star (see `gainsay list`)
    #[arg(long, value_name = "NAME", conflicts_with_all = ["profile", "cases"])]
    shape: Option<String>,
    /// How large the cases may be, from 0 to 100
    #[arg(long, default_value_t = FULL_SIZE, value_parser = clap::value_parser!(u32).range(0..=100))]
    size: u32,
    #[command(flatten)]
    problem_args: ProblemArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let task = registry::open(Need::Inputs, &args.problem, &args.problem_args)?;
    let inputs = &task.problem.inputs;
    let profile = args.profile.as_deref().map(|name| task.profile(name)).transpose()?;
    let input = match inputs.drawing_generator() {
        _ if args.shape.is_some() => shaped(args, inputs)?,
        Some(generator) => drawn(args, inputs, generator, profile.unwrap_or(0))?,
        None => {
            ensure!(
                args.cases.is_none_or(|k| k == 1),
                "--cases needs a built-in problem or a spec"
            );
            let mut tries = (0..SUPPLIER_TRIES).map(|i| inputs.supplied(args.seed, i, interrupt()));
            let supplied = tries.find_map(Result::transpose).transpose()?;
            supplied.ok_or_else(|| Fault::jury("the problem has no way to make a valid input"))?
        }
    };
    emit(input.text().as_bytes())?;
    Ok(Exit::Agreed)
}

fn shaped(args: &Args, inputs: &Inputs) -> Result<Input> {
    let (name, problem) = (args.shape.as_deref().unwrap_or_default(), &args.problem);
    let found = inputs.drawing_generator().and_then(|generator| {
        Some((generator, generator.shapes().iter().find(|shape| shape.name == name)?))
    });
    let (generator, shape) =
        found.ok_or_else(|| anyhow!("{problem} has no shape `{name}`: see `gainsay list`"))?;
    let mut choices = Choices::random(args.seed, 0);
    let input = shape.input(generator, &inputs.packing(), args.size, &mut choices);
    let mut valid = inputs.keep_valid(vec![input.map_err(Fault::jury)?], interrupt())?;
    Ok(valid.pop().ok_or_else(|| Fault::jury("the validator refuses this shape"))?)
}

fn drawn(args: &Args, inputs: &Inputs, generator: &dyn Generator, profile: usize) -> Result<Input> {
    let packing = inputs.packing();
    let most = packing.max_cases;
    let company = match args.cases {
        Some(count) => count,
        None if inputs.profile("max") == Some(profile) => most,
        None => Choices::random(args.seed, u64::MAX).near_ends(1, most.min(100)),
    };
    ensure!((1..=most).contains(&company), "an input of {} holds 1 to {most} cases", args.problem);
    ensure!(
        company <= MOST_CASES,
        "{company} cases are too many to generate: ask for at most {MOST_CASES} with --cases"
    );
    let draw = Draw { profile, size: args.size, company };
    let (mut cases, mut bytes) = (Vec::new(), 0);
    while cases.len() < company && (bytes < MOST_BYTES || args.cases.is_some()) {
        let case = generator.draw(draw, &mut Choices::random(args.seed, cases.len() as u64));
        let case = case.map_err(Fault::jury)?;
        bytes += case.text.len();
        ensure!(
            bytes <= MOST_ASKED_BYTES,
            "{company} cases would be larger than {} MiB: lower --cases or --size",
            MOST_ASKED_BYTES >> 20
        );
        cases.push(case);
    }
    let input = packing.pack(cases).swap_remove(0);
    let has_all = args.cases.is_none_or(|count| count == input.cases().len());
    ensure!(has_all, "{company} cases don't fit the limit on their sum");
    match inputs.objection(&input, interrupt())? {
        Some(rule) => {
            Err(Fault::on_input(format!("the validator refuses it: {rule}"), input.text()).into())
        }
        None => Ok(input),
    }
}

use std::process::ExitCode;

fn main() -> ExitCode {
    gainsay::commands::main()
}

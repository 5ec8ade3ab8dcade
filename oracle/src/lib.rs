//! Independent oracles for gainsay's problems.

//! The source of choices and gainsay's generators.

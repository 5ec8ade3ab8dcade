//! Case types, readers and validators of gainsay's problems.

//! Fast solvers and catalogued mistakes for gainsay's problems.

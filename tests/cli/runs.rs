//! How programs are run: named files, clocks, threads and checkers.

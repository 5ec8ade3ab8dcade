//! Builds and runs other people's programs in a sandbox.

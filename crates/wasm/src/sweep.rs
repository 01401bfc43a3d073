//! Hierarchies and their sweeps.

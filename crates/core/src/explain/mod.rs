//! Where two partitions differ.

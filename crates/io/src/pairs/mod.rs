//! Files of matched pairs.

pub struct Paired;

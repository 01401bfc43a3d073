//! Files of matched pairs.

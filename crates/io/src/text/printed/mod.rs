//! Values as Python, NumPy, torch, pandas and R print or write them.

pub mod frame;
pub mod r_console;
pub mod statements;

mod literal;

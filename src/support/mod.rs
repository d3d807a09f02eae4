//! Small tools that several methods share. None of them knows a game.

#[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
pub mod bytes;
pub mod dice;
pub mod lanes;
pub mod mex;
#[cfg(target_arch = "aarch64")]
mod neon;
pub mod parity;
#[cfg(test)]
mod tests;
pub mod values;

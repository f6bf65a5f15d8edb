//! The policy network: a probability for each point, masked by the rules. It chooses a turn one stone at a time.
//!
//! ```
//! use plybench_engines::connect6::net::Network;
//! use plybench_positions::connect6::Position;
//!
//! let position: Position = "j10 i9k9".parse()?;
//! let turn = Network::bundled().turn(&position).expect("the game is not over");
//! assert!(position.check(turn).is_ok());
//! # Ok::<(), plybench_positions::MoveError>(())
//! ```

#[cfg(test)]
mod agreement;
mod input;
mod network;
mod planes;
#[cfg(test)]
mod tests;

pub use input::Input;
pub use network::{CHANNELS, DILATIONS, Network, WeightsError};
pub use planes::PLANES;

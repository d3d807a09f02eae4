//! Checks of the engine through its public interface.

mod regressions;

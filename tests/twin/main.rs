//! Compares the engine with a naive twin on random games. `NIMLAB_SEEDS=20` runs twenty times as many.

mod aimed;
mod aimed_games;
mod any_heaps;
mod case;
mod compare;
mod counts;
mod exported;
mod far_proofs;
mod generate;
mod huge;
mod huge_games;
mod large_tables;
mod naive;
mod parameters;
mod partizan;
mod proofs;
mod quotients;
mod regressions;
mod seeds;
mod small_games;
mod smith_and_genus;

//! The `plybench` binary, driven as a user drives it. One module for each command.

mod support;

mod ablate;
mod anatomy;
mod answers;
#[cfg(unix)]
mod builds;
mod check;
mod checkers;
mod choice;
mod cloudict;
mod compare;
mod connect6;
mod durability;
mod ensemble;
#[cfg(unix)]
mod forfeits;
#[cfg(unix)]
mod gate;
mod history;
mod judge;
mod latex;
mod lost_journal;
mod matches;
#[cfg(unix)]
mod mates;
#[cfg(unix)]
mod outside;
#[cfg(unix)]
mod paired;
#[cfg(unix)]
mod partial_results;
#[cfg(unix)]
mod perft;
mod ratings;
mod reading;
#[cfg(unix)]
mod remembered;
mod replay;
mod reproduce;
mod reproduce_connect6;
#[cfg(unix)]
mod revisions;
mod run;
mod serve;
mod significant;
#[cfg(unix)]
mod specs;
mod suite;
mod sweep;
#[cfg(unix)]
mod timeline;
#[cfg(unix)]
mod tracing;
mod tree;
#[cfg(unix)]
mod trend;
mod tune;
mod unfinished;
mod usage;
mod users_files;
mod why;
#[cfg(unix)]
mod workers;
#[cfg(unix)]
mod xboard;

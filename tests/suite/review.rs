//! The model review, against stand-in programs and a stand-in server on loopback.

mod browser;
mod choices;
mod fixtures;
mod masking;
mod programs;
mod replies;
mod servers;
mod stand_in_server;

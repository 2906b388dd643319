//! What is listed, and what its card says.

mod fixture;
mod listing;
mod locks;
mod plugins;
mod servers;
mod sources;
mod usage;

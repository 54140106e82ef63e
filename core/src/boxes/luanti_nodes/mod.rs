//! Gives boxes to Luanti's nodes.

pub(crate) mod assign;
pub(crate) mod few_nodes;

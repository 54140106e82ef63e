//! What the caller chooses for a search, and how far it has come.

/// What a search keeps low.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cost {
    /// The distance flown.
    #[default]
    Distance,
    /// One for each node, however large. It favours open space and expands fewer nodes, for a longer path.
    Unit,
}

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathOptions {
    /// What to keep low.
    pub cost: Cost,
    /// Whether to pull the path taut. Without it, the path has points at every face that it crosses between nodes.
    pub smooth: bool,
    /// How many nodes [`World::find_path`](crate::nav::World::find_path) may expand before it settles for a
    /// partial path. Its plan is not counted.
    pub max_steps: u32,
}

impl Default for PathOptions {
    fn default() -> Self {
        Self { cost: Cost::Distance, smooth: true, max_steps: u32::MAX }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It has reached a goal.
    Found,
    /// Its steps ran out. Its path is partial: it ends as far along the way to a goal as the search has come.
    Searching,
    /// Its scratch ran out, so it cannot go on. Its path is partial.
    OutOfMemory,
}

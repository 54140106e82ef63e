pub(super) mod grade;
pub(super) mod tree;

pub(super) mod cover;

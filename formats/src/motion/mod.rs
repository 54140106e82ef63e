//! The motion files.

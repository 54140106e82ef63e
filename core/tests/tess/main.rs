//! Tests of the tessellator.

mod cases;
mod codes;
mod labels;
mod limits;
mod polygons;
mod properties;
mod scene;

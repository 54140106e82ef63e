//! Tests of the tessellator.

mod cases;
mod codes;
mod delaunay;
mod ground;
mod labels;
mod limits;
mod polygons;
mod properties;
mod scene;
mod tiles;

//! The figures of all of a mesh's objects together.

use gabion_core::voxel;

use super::ObjectFit;
use super::quality::Volumes;
use crate::view::Page;

pub struct Totals {
    pub volumes: Volumes,
    /// The coarsest of the objects'.
    pub spacing: f64,
    pub objects: usize,
    pub met: voxel::Report,
    pub seconds: f64,
}

impl Totals {
    pub fn of<T>(objects: &[ObjectFit<T>]) -> Self {
        Self {
            volumes: objects.iter().map(|object| object.volumes).sum(),
            spacing: objects.iter().map(|object| object.spacing).fold(0.0, f64::max),
            objects: objects.len(),
            met: objects.iter().map(|object| object.met).fold(voxel::Report::default(), add_met),
            seconds: objects.iter().map(|object| object.seconds).sum(),
        }
    }

    pub fn show(&self, page: &mut Page) {
        let Self { volumes, spacing, seconds, .. } = self;
        page.figure(if volumes.of_voxels { "IoU on voxels" } else { "IoU" }, format_args!("{:.3}", volumes.iou()));
        page.figure("Covered", format_args!("{:.1}%", volumes.covered_share() * 100.0));
        page.figure("Excess", format_args!("{:.1}%", volumes.excess_share() * 100.0));
        page.figure("Spacing", *spacing as f32).figure("Time", format_args!("{:.1} ms", seconds * 1e3));
    }
}

fn add_met(mut sum: voxel::Report, met: voxel::Report) -> voxel::Report {
    sum.open_edges += met.open_edges;
    sum.duplicate_faces += met.duplicate_faces;
    sum.flipped_faces += met.flipped_faces;
    sum.sheets += met.sheets;
    sum.overlapping_parts |= met.overlapping_parts;
    sum.thin_voxels += met.thin_voxels;
    sum
}

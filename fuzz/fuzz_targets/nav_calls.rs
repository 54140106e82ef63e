//! The C calls, with any numbers, in both number types.
#![no_main]

use std::mem::zeroed;
use std::ptr::null;

use arbitrary::Arbitrary;
use gabion_ffi::nav::{bake::*, path::*, query::*, sample::*, snap::*, world::*, *};
use gabion_ffi::status::gabion_status::GABION_OK;
use gabion_ffi::voxel::*;
use gabion_fuzz::nav::Number;

#[derive(Arbitrary, Debug)]
struct Input {
    size: [u8; 3],
    lattice: Option<[Number; 4]>,
    radius: Number,
    reach: Number,
    points: [[Number; 3]; 6],
    obstacle_count: u8,
    goal_count: u8,
    options: (bool, bool, u16),
    scratch: u16,
    capacity: u8,
    solid: bool,
    walls: Vec<(u8, u8, u8, u8, u64)>,
}

macro_rules! run {
    ($input:ident, $number:ident, $agent:ident: $grid:ident $meshes:ident $mesh:ident $find:ident $begin:ident
     $step:ident $path:ident $sight:ident $ray:ident $nearest:ident $random:ident $length:ident $distance:ident
     $fraction:ident $snap:ident $snap_step:ident) => {{
        let size = $input.size.map(|side| u32::from(side % 41));
        let mut words = vec![0; (size[1] * size[2]) as usize];
        for &(y, z, height, depth, bits) in &$input.walls {
            let is_inside = |at: u32, from: u8, extent: u8| at.wrapping_sub(u32::from(from % 40)) <= u32::from(extent);
            let rows = (0..).zip(&mut words).filter(|(row, _)| is_inside(row % size[1], y, height));
            rows.filter(|(row, _)| is_inside(row / size[1], z, depth)).for_each(|(_, word)| *word ^= bits);
        }
        let window = gabion_window { min: [0; 3], size };
        let grid = gabion_grid { window, words: words.as_mut_ptr(), word_count: words.len() };
        let unit = [0, 0, 0, 64].map(Number::Small);
        let lattice = $input.lattice.unwrap_or(unit).map(Number::$number);
        let places = $input.points.map(|at| at.map(Number::$number));
        let (start, goal, reach) = (places[0].as_ptr(), places[1].as_ptr(), $input.reach.$number());
        let mut memory = Box::<[u8]>::new_uninit_slice(usize::from($input.scratch) * 4);
        let (scratch, bytes) = (memory.as_mut_ptr().cast(), memory.len());
        let (mut blob, mut count, mut world) = (vec![0u8; 1 << 17], 0, zeroed());
        let (lattice, output) = (lattice.as_ptr().cast(), blob.as_mut_ptr().cast());
        let baked = if $input.walls.is_empty() {
            let mesh = $mesh { vertices: places.as_ptr().cast(), vertex_count: 6, ..zeroed() };
            let mut options = gabion_default_nav_bake_options();
            (options.tile, options.solid) = (16, $input.solid.into());
            $meshes(&mesh, 1, lattice, &window, &options, scratch, bytes, output, blob.len(), &mut count)
        } else {
            $grid(&grid, lattice, output, blob.len(), &mut count)
        };
        if baked == GABION_OK {
            assert_eq!(gabion_nav_open(output, count, &mut world), GABION_OK);
        }

        let (obstacles, obstacle_count) = (places[2..].as_ptr().cast(), usize::from($input.obstacle_count % 3));
        let agent = $agent { radius: $input.radius.$number(), obstacles, obstacle_count };
        let (unit_cost, smooth, max_steps) = $input.options;
        let mut options = gabion_default_nav_path_options();
        (options.cost, options.smooth, options.max_steps) = (unit_cost.into(), smooth.into(), max_steps.into());
        let (goals, mut points) = (usize::from($input.goal_count % 4), vec![places[0]; usize::from($input.capacity)]);
        let (line, mut place, mut search) = (points.as_mut_ptr().cast(), places, zeroed());
        let (room, report) = (points.len(), &mut zeroed());
        let found = $find(&world, start, goal, goals, &agent, &options, scratch, bytes, line, room, &mut count, report);
        if found == GABION_OK {
            assert!(points[0] == places[0] && (2..=points.len()).contains(&count));
        }
        $begin(&world, start, goal, goals, &agent, null(), scratch, bytes, &mut search);
        $step(&mut search, max_steps.into(), &mut 0);
        $path(&mut search, line, room, &mut count, report);

        let (mut clear, mut hit) = (0, zeroed());
        if $sight(&world, start, goal, &agent, &mut clear) == GABION_OK {
            assert_eq!($ray(&world, start, goal, &agent, &mut hit), GABION_OK);
            assert_ne!(clear, hit.stopped);
        }
        let place = place.as_mut_ptr().cast();
        $nearest(&world, start, reach, &agent, scratch, bytes, place);
        $random(&world, start, reach, max_steps.into(), &agent, scratch, bytes, place);
        let mut snap = zeroed();
        $snap(&world, start, goal, reach, &agent, scratch, bytes, &mut snap);
        $snap_step(&mut snap, max_steps.into(), &mut 0, place);
        $length(places.as_ptr().cast(), goals, place);
        $distance(places.as_ptr().cast(), goals, places[5].as_ptr(), 3, place);
        $fraction(places.as_ptr().cast(), goals, places[5].as_ptr(), 3, place);
    }};
}

libfuzzer_sys::fuzz_target!(|input: Input| unsafe {
    run!(input, f32, gabion_nav_agent_f32: gabion_nav_bake_grid_f32 gabion_nav_bake_meshes_f32 gabion_mesh_f32
        gabion_nav_find_path_f32 gabion_nav_search_begin_f32 gabion_nav_search_step_f32 gabion_nav_search_path_f32
        gabion_nav_line_of_sight_f32 gabion_nav_raycast_f32 gabion_nav_nearest_free_f32 gabion_nav_random_point_f32
        gabion_nav_path_length_f32 gabion_nav_sample_by_distance_f32 gabion_nav_sample_by_fraction_f32
        gabion_nav_snap_begin_f32 gabion_nav_snap_step_f32);
    run!(input, q16, gabion_nav_agent_q16: gabion_nav_bake_grid_q16 gabion_nav_bake_meshes_q16 gabion_mesh_q16
        gabion_nav_find_path_q16 gabion_nav_search_begin_q16 gabion_nav_search_step_q16 gabion_nav_search_path_q16
        gabion_nav_line_of_sight_q16 gabion_nav_raycast_q16 gabion_nav_nearest_free_q16 gabion_nav_random_point_q16
        gabion_nav_path_length_q16 gabion_nav_sample_by_distance_q16 gabion_nav_sample_by_fraction_q16
        gabion_nav_snap_begin_q16 gabion_nav_snap_step_q16);
});

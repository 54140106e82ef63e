"""The calls that a game makes in a frame: for each, the scenario that measures it and the size of its input there."""

_LEVEL = "a level of 200 convex parts"
_ROOMS = "64³ voxels, three rooms"
_RUBBLE = "100 × 64 × 64 voxels with rubble"
_TILES = "128 × 64 × 64 voxels with rubble"
_HALL = "a hall of 64 × 16 × 32 voxels"
_BOULDERS = "64 × 16 × 16 voxels, two boulders"
_FENCE = "3 poles, 2 spans of 3 cables"

# Each row is a function without its `gabion_`, a scenario, and the input.
CALLS = [
    ("collide_move_q16", "collide_large_q16", f"0.08 far, {_LEVEL}"),
    ("collide_move_q16", "collide_voxel_q16", "0.08 far, voxels of 0.375"),
    ("collide_move_q16", "collide_fence_q16", "0.08 far, along a fence, on blocks from a callback"),
    ("collide_ray_q16", "collide_large_q16", f"20 far, {_LEVEL}"),
    ("collide_sweep_q16", "collide_large_q16", f"a cube of 0.5, 5 far, {_LEVEL}"),
    ("collide_overlap_q16", "collide_large_q16", f"a cube of 2, {_LEVEL}"),
    ("collide_place_q16", "collide_large_q16", f"at a free place, {_LEVEL}"),
    ("collide_place_q16", "collide_walk_q16", "in the air or inside a ramp, a world of 8 shapes"),
    ("collide_pose_q16", "collide_large_q16", f"turned by 30°, {_LEVEL}"),
    ("nav_find_path_q16", "nav_q16", f"{_ROOMS}, scratch for 220 nodes"),
    ("nav_find_path_q16", "nav_large_q16", _RUBBLE),
    ("nav_search_begin_q16", "nav_live_q16", _HALL),
    ("nav_search_begin_q16", "nav_large_live_q16", _TILES),
    ("nav_search_step_q16", "nav_live_q16", f"4 steps, {_HALL}"),
    ("nav_search_step_q16", "nav_large_live_q16", f"4 steps, {_TILES}"),
    ("nav_search_path_q16", "nav_large_live_q16", f"a path across {_TILES}"),
    ("nav_raycast_q16", "nav_large_q16", f"76 voxels far, into a wall, {_RUBBLE}"),
    ("nav_first_blocked_leg_q16", "nav_large_live_q16", f"a clear path across {_TILES}"),
    ("nav_sample_by_fraction_q16", "nav_large_q16", f"5 samples of a path in {_RUBBLE}"),
    ("nav_nearest_free_q16", "nav_large_q16", f"within 16 voxels, {_RUBBLE}"),
    ("nav_field_begin_q16", "nav_large_live_q16", f"one goal, {_TILES}"),
    ("nav_field_step_q16", "nav_field_q16", f"the whole field, {_BOULDERS}"),
    ("nav_field_step_q16", "nav_large_live_q16", f"4 steps, {_TILES}"),
    ("nav_field_find_path_q16", "nav_field_q16", _BOULDERS),
    ("nav_live_fill_box_q16", "nav_live_q16", f"2 × 16 × 32 voxels, {_HALL}"),
    ("nav_live_fill_box_q16", "nav_large_live_q16", f"4 × 8 × 8 voxels, {_TILES}"),
    ("nav_live_carve_box_q16", "nav_large_live_q16", f"4 × 8 × 8 voxels, {_TILES}"),
    ("nav_live_fill_sphere_q16", "nav_large_live_q16", f"a radius of 8 voxels, {_TILES}"),
    ("nav_live_carve_sphere_q16", "nav_live_q16", f"a radius of 3.5 voxels, {_HALL}"),
    ("nav_live_carve_sphere_q16", "nav_large_live_q16", f"a radius of 4.8 voxels, {_TILES}"),
    ("nav_live_add_zone_q16", "nav_live_q16", f"2 × 8 × 8 voxels, {_HALL}"),
    ("nav_live_add_zone_q16", "nav_large_live_q16", f"up to 12 × 32 × 32 voxels, {_TILES}"),
    ("nav_live_remove_zone", "nav_large_live_q16", f"4 × 8 × 8 voxels, {_TILES}"),
    ("nav_live_set_zone_closed", "nav_live_q16", _HALL),
    ("nav_live_set_zone_cost_q16", "nav_large_live_q16", _TILES),
    ("fence_pick_q16", "fence_q16", _FENCE),
    ("fence_raycast_q16", "fence_q16", "a clear ray, 7 blocks long"),
    ("fence_touch_q16", "fence_q16", f"a box of 2 × 2 × 1, {_FENCE}"),
    ("fence_break", "fence_q16", _FENCE),
    ("fence_set_powered", "fence_q16", _FENCE),
    ("fence_get_pole_q16", "fence_q16", f"which cables are live, {_FENCE}"),
    ("fence_next_spark_q16", "fence_q16", "one piece"),
    ("fence_mesh_q16", "fence_q16", "one piece"),
    ("motion_push_f32", "motion_record_f32", "a frame of 1 body"),
    ("motion_push_f32", "motion_large_f32", "a frame of 11 bodies"),
    ("motion_sender_push_f32", "motion_send_f32", "a frame of 2 bodies"),
    ("motion_sender_push_f32", "motion_large_send_f32", "a frame of 11 bodies"),
    ("motion_sender_packet_f32", "motion_send_f32", "6 frames of 2 bodies"),
    ("motion_sender_packet_f32", "motion_large_send_f32", "6 frames of 11 bodies"),
    ("motion_sender_sync_f32", "motion_large_send_f32", "11 bodies"),
    ("motion_receive", "motion_receive_q16", "6 frames of 2 bodies, or a sync packet"),
    ("motion_receiver_play_q16", "motion_receive_q16", "the next frame of 2 bodies"),
    ("motion_receiver_clip", "motion_replay_q16", "a ring of 2 seconds of 2 bodies"),
    ("motion_play_q16", "motion_play_q16", "the next frame of 2 bodies"),
    ("motion_play_q16", "motion_seek_q16", "a seek to any time, in 3 seconds of 2 bodies"),
    ("tess_triangulate_ground_q16", "tess_ground_q16", "a tile of 8 × 8 cells, 2 rings, with flips"),
]

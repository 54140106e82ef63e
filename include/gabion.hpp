// Gabion for C++17: the calls of gabion.h with spans and result values. It uses neither exceptions nor RTTI.
//
// gabion::nav::bake_grid wraps gabion_nav_bake_grid_f32, and gabion::nav::bake_grid<gabion::q16> the _q16 call; and so
// on throughout. Units, ranges, ownership and thread safety are stated in gabion.h. Options start out as the defaults.
// A call that fills a span returns the part that it wrote.
//
// Only gabion::buffer and gabion::collect allocate. Define GABION_NO_BUFFERS to leave them out.
#ifndef GABION_HPP
#define GABION_HPP

#include "gabion/boxes.hpp"
#include "gabion/fence.hpp"
#include "gabion/motion.hpp"
#include "gabion/nav.hpp"
#include "gabion/tess.hpp"
#include "gabion/voxel.hpp"

#ifndef GABION_NO_BUFFERS
#include "gabion/buffer.hpp"
#endif

#undef GABION_CALL
#undef GABION_OPTIONS
#undef GABION_TYPE

#endif

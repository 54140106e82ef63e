// Gabion for C++17: the calls of gabion.h with spans and result values. It uses neither exceptions nor RTTI.
//
// gabion::nav::bake_grid wraps gabion_nav_bake_grid_f32, and gabion::nav::bake_grid<gabion::q16> the _q16 call; and so
// on throughout. Units, ranges, ownership and thread safety are stated in gabion.h. Options start out as the defaults.
//
// Sizes work in one way. Scratch and outputs are each a gabion::room:
// - Give gabion::grow(container), and the call resizes that container as it needs, an output to just what it wrote.
// - Give fixed memory, and if it is too small the status says which, and needed() how large it should be.
// A call returns the part of its output that it wrote. After a failure, an output's contents mean nothing.
//
// Nothing allocates but your containers, gabion::buffer and gabion::collect. GABION_NO_BUFFERS leaves out those two.
#ifndef GABION_HPP
#define GABION_HPP

#include "gabion/boxes.hpp"
#include "gabion/collide.hpp"
#include "gabion/fence.hpp"
#include "gabion/motion.hpp"
#include "gabion/motion_stream.hpp"
#include "gabion/nav.hpp"
#include "gabion/nav_live.hpp"
#include "gabion/shapes.hpp"
#include "gabion/tess.hpp"
#include "gabion/voxel.hpp"

#ifndef GABION_NO_BUFFERS
#include "gabion/buffer.hpp"
#endif

#undef GABION_CALL
#undef GABION_OPTIONS
#undef GABION_TYPE

#endif

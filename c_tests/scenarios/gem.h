/* A crooked gem, two and a half units across, with one face flipped and one missing, and a sheet beside it. */
#ifndef GABION_GEM_H
#define GABION_GEM_H

#include "scenario.h"

#define GEM_CORNERS(NUMBER)                                                                                          \
    {NUMBER(-1.2), NUMBER(0.1), NUMBER(0.2), NUMBER(1.3), NUMBER(-0.2), NUMBER(0.1), NUMBER(0.1), NUMBER(-1.2),     \
     NUMBER(0.3),  NUMBER(0.3), NUMBER(1.3), NUMBER(0.0), NUMBER(0.2),  NUMBER(0.1), NUMBER(-1.2), NUMBER(-0.1),    \
     NUMBER(0.2),  NUMBER(1.3), NUMBER(0.9), NUMBER(0.9), NUMBER(-1.0), NUMBER(1.2), NUMBER(0.7),  NUMBER(1.1),     \
     NUMBER(0.8),  NUMBER(1.3), NUMBER(0.4)}

#define GEM_FLOAT(number) ((float)(number))

static const gabion_q16 GEM_CORNERS_Q16[27] = GEM_CORNERS(Q16);
static const float GEM_CORNERS_F32[27] = GEM_CORNERS(GEM_FLOAT);
static const uint16_t GEM_INDICES[24] = {1, 3, 5, 3, 0, 5, 0, 2, 5, 2, 5, 1, 3, 1, 4, 0, 3, 4, 2, 0, 4, 6, 7, 8};

static const gabion_mesh_q16 GEM_Q16 = {GEM_CORNERS_Q16, 9, 0, GEM_INDICES, 24, 2, NULL};
static const gabion_mesh_f32 GEM_F32 = {GEM_CORNERS_F32, 9, 0, GEM_INDICES, 24, 2, NULL};

/* An empty cube of voxels. */
static inline gabion_grid gem_grid(scenario *s, uint32_t side) {
    gabion_grid grid = {{{0, 0, 0}, {side, side, side}}, NULL, 0};
    EXPECT_OK(gabion_voxel_word_count(&grid.window, &grid.word_count));
    grid.words = TAKE(uint64_t, grid.word_count);
    return grid;
}

#endif

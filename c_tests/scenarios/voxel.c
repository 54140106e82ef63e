/* Each way to voxelize, whole and in slabs. */
#include "gem.h"

enum { SLABS = 4 };

typedef struct {
    gabion_grid grid;
    gabion_voxel_options options;
    void *scratch[SLABS];
    size_t scratch_size;
    unsigned slabs;
} job;

typedef void (*filler)(void *job, unsigned slab);

static gabion_grid slab_of(const job *whole, unsigned slab) {
    gabion_grid grid = whole->grid;
    grid.window.size[2] /= whole->slabs;
    grid.window.min[2] = (int32_t)(slab * grid.window.size[2]);
    grid.word_count /= whole->slabs;
    grid.words += slab * grid.word_count;
    return grid;
}

static void fill_q16(void *data, unsigned slab) {
    const job *whole = (const job *)data;
    gabion_grid grid = slab_of(whole, slab);
    gabion_lattice_q16 lattice = {{Q16(-1.25), Q16(-1.25), Q16(-1.25)}, Q16(2.6) / (int32_t)grid.window.size[0]};
    EXPECT_OK(gabion_voxel_fill_q16(&GEM_Q16, 1, &lattice, &whole->options, whole->scratch[slab], whole->scratch_size,
                                    &grid, NULL));
}

static void fill_f32(void *data, unsigned slab) {
    const job *whole = (const job *)data;
    gabion_grid grid = slab_of(whole, slab);
    gabion_lattice_f32 lattice = {{-1.25f, -1.25f, -1.25f}, 2.6f / (float)grid.window.size[0]};
    EXPECT_OK(gabion_voxel_fill_f32(&GEM_F32, 1, &lattice, &whole->options, whole->scratch[slab], whole->scratch_size,
                                    &grid, NULL));
}

static job *prepare(scenario *s, uint32_t side, unsigned slabs) {
    job *whole = TAKE(job, 1);
    whole->grid = gem_grid(s, side);
    gabion_voxel_options_init(&whole->options, sizeof whole->options);
    whole->slabs = slabs;
    const gabion_grid first = slab_of(whole, 0);
    whole->scratch_size = gabion_voxel_fill_scratch_size(8, &first.window, &whole->options);
    for (unsigned slab = 0; slab < slabs; slab++) whole->scratch[slab] = scenario_scratch(s, whole->scratch_size);
    return whole;
}

static void each_mode(scenario *s, filler fill, job *whole) {
    for (uint32_t mode = GABION_VOXEL_SOLID; mode <= GABION_VOXEL_SURFACE; mode++) {
        whole->options.mode = mode;
        scenario_split(s, whole->slabs, fill, whole);
        scenario_hash(s, whole->grid.words, whole->grid.word_count * sizeof(uint64_t));
    }
    scenario_release(s, whole);
}

/* At four voxels a side, the triangles are small enough for the vector path. */
SCENARIO(voxel_q16) {
    each_mode(s, fill_q16, prepare(s, 32, 1));
    each_mode(s, fill_q16, prepare(s, 4, 1));
}

SCENARIO(voxel_f32) {
    each_mode(s, fill_f32, prepare(s, 32, 1));
    each_mode(s, fill_f32, prepare(s, 4, 1));
}

SCENARIO(voxel_large_q16) { each_mode(s, fill_q16, prepare(s, 80, SLABS)); }

SCENARIO(voxel_large_f32) { each_mode(s, fill_f32, prepare(s, 80, SLABS)); }

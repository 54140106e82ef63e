/* A level from triangles to followers with static buffers only: bake, save, load into read-only memory, search. */
#define _POSIX_C_SOURCE 200809L
#include "check.h"

#if defined(__unix__) || defined(__APPLE__)
#include <sys/mman.h>

static const void *load(FILE *file, size_t size) {
    const void *mapped = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
    CHECK(mapped != MAP_FAILED);
    return mapped;
}
#else
static const void *load(FILE *file, size_t size) {
    static unsigned char copy[1 << 14];
    rewind(file);
    CHECK(size <= sizeof copy && fread(copy, 1, size, file) == size);
    return copy;
}
#endif

/* A wall across a room of 16 x 8 x 8 metres, from the floor up to 6 metres. */
static const float WALL[] = {8.1f, 0, 0, 8.1f, 6, 0, 8.1f, 6, 8, 8.1f, 0, 0, 8.1f, 6, 8, 8.1f, 0, 8};

static unsigned char scratch[1 << 18], blob[1 << 14];

static size_t bake_and_save(FILE *file) {
    const gabion_mesh_f32 mesh = {WALL, 6, 0, NULL, 0, 0, NULL};
    const gabion_lattice_f32 lattice = {{0, 0, 0}, 0.25f};
    const gabion_window window = {{0, 0, 0}, {64, 32, 32}};
    size_t size;
    CHECK_OK(gabion_nav_bake_meshes_f32(&mesh, 1, &lattice, &window, NULL, scratch, sizeof scratch, blob, sizeof blob,
                                        &size));
    CHECK(fwrite(blob, 1, size, file) == size && fflush(file) == 0);
    memset(blob, 0, sizeof blob);
    return size;
}

int main(void) {
    FILE *file = tmpfile();
    CHECK(file != NULL);
    size_t count, size = bake_and_save(file);
    gabion_nav_world world;
    CHECK_OK(gabion_nav_open(load(file, size), size, &world));

    static const float start[] = {2, 1, 4}, goal[] = {14, 1, 4}, fractions[] = {0, 0.5f, 1};
    static float points[32 * 3], followers[3 * 3];
    const gabion_nav_agent_f32 drone = {0.3f, NULL, 0};
    gabion_nav_report_f32 report;
    CHECK_OK(gabion_nav_find_path_f32(&world, start, goal, 1, &drone, NULL, scratch, sizeof scratch, points, 32, &count,
                                      &report));
    CHECK(report.progress == GABION_NAV_FOUND);
    CHECK_NEAR(report.length, 16.6, 0.4);

    CHECK_OK(gabion_nav_sample_by_fraction_f32(points, count, fractions, 3, followers));
    CHECK(followers[0] == start[0] && followers[4] > 6.3f && followers[6] == goal[0]);
    return fclose(file);
}

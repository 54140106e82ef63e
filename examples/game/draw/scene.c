/* What things look like. The level is drawn from the very shapes that the player collides with. */
#include "draw.h"

/* A flag on a colour: it is as bright in the shade. */
enum { GLOWS = 1 << 24 };
enum { STONE_COLOUR = 0xB9B2A6, STEEL = 0x3C4350, SUIT = 0xFF8A3C, POWER = GLOWS | 0x7DF9FF, SPARK = GLOWS | 0xFFF3A0 };
enum { MOST_TRIANGLES = 4096, MOST_PIECES = 256, MOST_POLES = 16, SPARK_FRAMES = 24 };

static const rotation UNTURNED = {.w = Q(1)};

static uint32_t scrambled(uint32_t number) { return (number * 2654435761u ^ number >> 3) * 2246822519u >> 8; }

/* From -1 to 1 along each axis, and the same for the same seed. */
static vec scatter(uint32_t seed) {
    const int32_t bits = (int32_t)scrambled(seed);
    return vec_of(((bits & 255) - 128) * 512, ((bits >> 8 & 255) - 128) * 512, ((bits >> 16) - 128) * 512);
}

static uint32_t weathered(uint32_t colour, uint32_t seed, gabion_q16 most) {
    return mix(colour, 0x30281E, gabion_q16_mul(scatter(seed).x + Q(1), most / 2));
}

static void face(film *f, vec a, vec b, vec c, uint32_t colour) {
    paint colours = {colour & ~GLOWS, colour & ~GLOWS};
    if (colour & GLOWS && !f->paint) return;
    if (!(colour & GLOWS) && f->paint) {
        const vec normal = unit(cross(scale(sub(b, a), Q(4)), sub(c, a)));
        colours.in_shade = mix(colour, 0x1E2048, Q(0.45) - normal.y / 10 + normal.x / 10);
        colours.in_sun = mix(colours.in_shade, mix(colour, 0xFFF0C0, Q(0.1)), dot(normal, TO_THE_SUN) * 8 / 5);
    }
    film_triangle(f, a, b, c, colours);
}

/* Corner n is on the high side of x, y and z if it has bit 0, 1 and 2. */
static void six_faces(film *f, const vec corners[8], uint32_t colour) {
    static const uint8_t QUADS[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (const uint8_t(*quad)[4] = QUADS; quad < QUADS + 6; quad++) {
        face(f, corners[(*quad)[0]], corners[(*quad)[1]], corners[(*quad)[2]], colour);
        face(f, corners[(*quad)[0]], corners[(*quad)[2]], corners[(*quad)[3]], colour);
    }
}

static vec corner(int n, vec half) {
    return vec_of(n & 1 ? half.x : -half.x, n & 2 ? half.y : -half.y, n & 4 ? half.z : -half.z);
}

/* A box that is fixed to a pose. */
static void box(film *f, pose on, vec offset, vec half, uint32_t colour) {
    vec corners[8];
    for (int n = 0; n < 8; n++) corners[n] = add(on.position, rotate(on.rotation, add(offset, corner(n, half))));
    six_faces(f, corners, colour);
}

static void cube(film *f, vec centre, rotation turn, gabion_q16 half, uint32_t colour) {
    box(f, (pose){centre, turn, .present = 1}, (vec)VEC(0, 0, 0), vec_of(half, half, half), colour);
}

static void rod(film *f, vec from, vec to, gabion_q16 half, uint32_t colour) {
    const vec way = unit(sub(to, from)), across = unit(cross((vec)VEC(0.6, 0.1, 0.8), way)), over = cross(way, across);
    vec corners[8];
    for (int n = 0; n < 8; n++) {
        corners[n] = along(along(n & 4 ? to : from, across, n & 1 ? half : -half), over, n & 2 ? half : -half);
    }
    six_faces(f, corners, colour);
}

static uint32_t colour_of(gabion_collide_tag tag) {
    switch (tag.kinds) {
    case SAND: return weathered(0xF2DCA2, tag.number, Q(0.04));
    case GRASS: return weathered(0x7CC04C, tag.number, Q(0.07));
    case PATH: return weathered(0xD9B77E, tag.number, Q(0.04));
    case PLASTER: return 0xFBF0DC;
    case TILES: return 0xD2553A;
    case WOOD: return 0x8F5E38;
    case LEAVES: return 0x2F8F52;
    default: return STONE_COLOUR;
    }
}

static void draw_level(film *f, const game *g) {
    static gabion_collide_triangle_q16 triangles[MOST_TRIANGLES];
    static size_t count;
    const vec middle = VEC(0, 0, 0), reach = VEC(99, 99, 99);
    if (!count) {
        MUST(gabion_collide_surfaces_q16(&g->world.bodies[LEVEL_BODY], 1, SOLID, middle.xyz, reach.xyz, triangles,
                                         MOST_TRIANGLES, &count));
    }
    for (const gabion_collide_triangle_q16 *t = triangles; t < triangles + count; t++) {
        face(f, vec_at(t->corners[0]), vec_at(t->corners[1]), vec_at(t->corners[2]), colour_of(t->shape.tag));
    }
}

/* A block is a gabion: eight stones. */
static void draw_walls(film *f, const game *g) {
    for (uint32_t stone = 0; stone < 8 * BLOCKS; stone++) {
        if (g->shown_frame >= g->world.stands_until[stone / 8]) continue;
        const vec centre = add(block_centre(stone / 8), corner(stone % 8, (vec)VEC(0.24, 0.245, 0.24)));
        const rotation askew = {scale(scatter(stone), Q(0.07)), Q(1)};
        cube(f, centre, askew, Q(0.235), weathered(STONE_COLOUR, stone, Q(0.3)));
    }
}

/* Bursts come at seeded times, so the latest one needs no state. */
static void draw_sparks(film *f, const gabion_fence_piece_q16 *piece, uint32_t frame) {
    gabion_fence_spark_q16 burst;
    if (gabion_fence_next_spark_q16(piece, frame, SPARK_FRAMES, &burst) != GABION_OK) return;
    const gabion_q16 age = ((gabion_q16)(frame - burst.time) + SPARK_FRAMES) * Q(1) / SPARK_FRAMES;
    const vec tip = add(corner_of(burst.at.block), vec_at(burst.at.offset));
    for (uint32_t particle = 0; age > 0 && particle < burst.particles; particle++) {
        const vec thrown = add(vec_at(burst.direction), scatter((uint32_t)burst.time * 16 + particle));
        const vec way = raised(thrown, Q(0.8) - age);
        rod(f, along(tip, way, age / 3), along(tip, way, age / 2), Q(0.012), SPARK);
    }
}

static void draw_cable(film *f, const gabion_fence_piece_q16 *piece) {
    gabion_fence_vertex_q16 vertices[GABION_FENCE_MAX_MESH_VERTICES];
    uint16_t indices[GABION_FENCE_MAX_MESH_INDICES];
    size_t vertex_count, index_count;
    MUST(gabion_fence_mesh_q16(piece, vertices, GABION_FENCE_MAX_MESH_VERTICES, &vertex_count, indices,
                               GABION_FENCE_MAX_MESH_INDICES, &index_count));
    const vec origin = corner_of(piece->block);
    for (size_t first = 0; first < index_count; first += 3) {
        vec at[3];
        for (size_t i = 0; i < 3; i++) at[i] = add(origin, vec_at(vertices[indices[first + i]].position));
        face(f, at[0], at[1], at[2], piece->flags & GABION_FENCE_LIVE ? POWER : STEEL);
    }
}

static void draw_fence(film *f, const game *g) {
    static gabion_fence_piece_q16 pieces[MOST_PIECES];
    const int32_t low[3] = {-32, 0, -32}, high[3] = {32, 12, 32};
    int32_t poles[MOST_POLES][3];
    size_t count;
    MUST(gabion_fence_pieces_in_q16(g->world.fence, low, high, pieces, MOST_PIECES, &count));
    for (size_t i = 0; i < count; i++) {
        draw_cable(f, &pieces[i]);
        draw_sparks(f, &pieces[i], g->shown_frame);
    }
    MUST(gabion_fence_poles(g->world.fence, poles[0], MOST_POLES, &count));
    for (size_t i = 0; i < count; i++) {
        const pose foot = {corner_of(poles[i]), UNTURNED, .present = 1};
        box(f, foot, (vec)VEC(0.5, 0.95, 0.5), (vec)VEC(0.09, 1.05, 0.09), STEEL);
        box(f, foot, (vec)VEC(0.5, 2.05, 0.5), (vec)VEC(0.13, 0.07, 0.13), 0xFFD23C);
    }
}

static void draw_player(film *f, const game *g, gabion_q16 clock) {
    const pose body = g->shown[PLAYER];
    if (f->paint && length(sub(f->eye, body.position)) < Q(1.4)) return; /* It would fill the picture. */
    box(f, body, (vec)VEC(0, 0.08, 0), (vec)VEC(0.25, 0.3, 0.16), SUIT);
    box(f, body, (vec)VEC(0, 0.6, 0), (vec)VEC(0.19, 0.18, 0.19), 0xF4F4F0);
    box(f, body, (vec)VEC(0, 0.62, -0.08), (vec)VEC(0.2, 0.06, 0.13), STEEL);
    box(f, body, (vec)VEC(0, 0.12, 0.23), (vec)VEC(0.17, 0.2, 0.09), STEEL);
    box(f, body, (vec)VEC(0, 0.2, 0.31), (vec)VEC(0.1, 0.03, 0.02), POWER);
    box(f, body, (vec)VEC(-0.33, 0.05, 0), (vec)VEC(0.07, 0.28, 0.08), SUIT);
    box(f, body, (vec)VEC(0.33, 0.2, -0.08), (vec)VEC(0.07, 0.12, 0.16), SUIT);
    box(f, body, (vec)VEC(0.36, 0.12, -0.36), (vec)VEC(0.05, 0.06, 0.3), STEEL);

    const gabion_q16 stride = g->shown_speed < Q(0.1) ? 3 * g->shown_speed : Q(0.3);
    for (int side = -1; side <= 1; side += 2) {
        const vec hip = vec_of(side * Q(0.13), Q(-0.2), 0);
        const vec foot = vec_of(hip.x, Q(-0.82), side * gabion_q16_mul(gabion_q16_sin(12 * clock), stride));
        rod(f, add(body.position, rotate(body.rotation, hip)), add(body.position, rotate(body.rotation, foot)), Q(0.09),
            STEEL);
    }
}

static void draw_drone(film *f, pose body, gabion_q16 clock) {
    box(f, body, (vec)VEC(0, 0, 0), (vec)VEC(0.19, 0.13, 0.19), STEEL);
    box(f, body, (vec)VEC(0, 0, 0), (vec)VEC(0.21, 0.04, 0.21), GLOWS | 0xFF3B4E);
    for (int n = 0; n < 4; n++) {
        const vec arm = rotate(body.rotation, vec_of(n & 1 ? Q(0.3) : Q(-0.3), Q(0.16), n & 2 ? Q(0.3) : Q(-0.3)));
        const pose rotor = {add(body.position, arm), turn_about(UP, 37 * clock + n * Q(50)), .present = 1};
        rod(f, body.position, rotor.position, Q(0.025), STEEL);
        box(f, rotor, (vec)VEC(0, 0.03, 0), (vec)VEC(0.2, 0.012, 0.04), 0xF4F4F0);
    }
}

static void draw_crystal(film *f, vec centre, gabion_q16 clock) {
    const vec top = raised(centre, Q(0.6)), bottom = raised(centre, Q(-0.6)), out = VEC(0.36, 0, 0);
    for (int n = 0; n < 4; n++) {
        const vec a = add(centre, rotate(turn_about(UP, 2 * clock + n * Q(90)), out));
        const vec b = add(centre, cross(UP, sub(a, centre)));
        face(f, a, b, top, GLOWS | (n & 1 ? 0xFF7BE5 : 0xFFB8F2));
        face(f, b, a, bottom, GLOWS | (n & 1 ? 0xC93CC0 : 0xF060DA));
    }
}

static void draw_beam(film *f, const game *g, beam b, uint32_t colour) {
    if (is_replay(g) || g->frame >= b.until) return;
    rod(f, b.from, b.to, Q(0.025), colour);
    cube(f, b.to, turn_about(unit(scatter(g->frame)), Q(45)), Q(0.12), colour);
}

void draw_scene(film *f, const game *g) {
    /* A degree for each frame. */
    const gabion_q16 clock = (gabion_q16)(g->shown_frame % 360) * Q(1);
    draw_player(f, g, clock);
    draw_walls(f, g);
    draw_level(f, g);
    draw_fence(f, g);
    for (uint32_t thing = FIRST_DRONE; thing < THINGS; thing++) {
        const pose body = g->shown[thing];
        if (!body.present) continue;
        if (thing < FIRST_STONE) draw_drone(f, body, clock);
        else cube(f, body.position, body.rotation, Q(0.15), weathered(STONE_COLOUR, thing, Q(0.3)));
    }
    for (int crystal = 0; crystal < CRYSTALS; crystal++) {
        if (!(g->player.crystals >> crystal & 1)) draw_crystal(f, CRYSTAL_PLACES[crystal], clock);
    }
    draw_beam(f, g, g->shot, SPARK);
    draw_beam(f, g, g->bolt, GLOWS | 0xFF3B4E);
}

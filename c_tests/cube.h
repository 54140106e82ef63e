/* The unit cube. Bits 0, 1 and 2 of a corner's number are its x, y and z. */
#ifndef GABION_CUBE_H
#define GABION_CUBE_H

#include "gabion.h"

static const uint16_t CUBE_INDICES[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                          2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

static const gabion_q16 CUBE_CORNERS_Q16[24] = {0, 0, 0,     65536, 0, 0,     0, 65536, 0,     65536, 65536, 0,
                                                0, 0, 65536, 65536, 0, 65536, 0, 65536, 65536, 65536, 65536, 65536};

#endif

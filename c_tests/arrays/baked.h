/* Every sort of header that the command writes. .ci/steps/73-c-arrays.sh bakes them. */
#include "boxes.h"
#include "boxes_world.h"
#include "clip.h"
#include "island.h"
#include "island_world.h"
#include "level.h"
#include "parts.h"
#include "parts_world.h"
#include "pen.h"
#include "sky.h"
#include "stream.h"
#include "tile_0_0.h"
#include "tile_0_7.h"
#include "voxels.h"

/* In typed.c. */
void check_typed_arrays(void);

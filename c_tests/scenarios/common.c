/* The calls that belong to no module. */
#include "scenario.h"

SCENARIO(common_q16) {
    for (int32_t status = GABION_OK; status <= GABION_EMPTY; status++) {
        for (const char *letter = gabion_status_message(status); *letter; letter++) scenario_hash(s, letter, 1);
    }
}

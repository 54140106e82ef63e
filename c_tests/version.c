/* The calls that belong to no module. */
#include "check.h"

int main(void) {
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", GABION_VERSION_MAJOR, GABION_VERSION_MINOR, GABION_VERSION_PATCH);
    CHECK(strcmp(version, CRATE_VERSION) == 0);
    CHECK(gabion_version() == GABION_VERSION);

    CHECK(strcmp(gabion_status_message(GABION_OK), "ok") == 0);
    CHECK(strstr(gabion_status_message(GABION_BAD_POINTER), "null") != NULL);
    CHECK(strcmp(gabion_status_message(-1), "unknown status") == 0);
    return 0;
}

/* The one call that every choice of modules has. */
#include <gabion.h>

int main(void) { return gabion_version() == GABION_VERSION ? 0 : 1; }

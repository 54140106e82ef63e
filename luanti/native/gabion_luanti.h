/* The one entry point of Gabion's Lua bindings, for the loadable library and for the engine patch. */
#ifndef GABION_LUANTI_H
#define GABION_LUANTI_H

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

/* Pushes a table of the bindings and returns 1. They compute only: they reach no file and no part of the engine. */
int luaopen_gabion(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif

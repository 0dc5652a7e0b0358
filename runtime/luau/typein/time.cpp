// The errors that keep a step short.
#include "ldebug.h"
#include "lualib.h"

void typein::limitSearch(lua_State* L, size_t text, size_t pattern)
{
    if (uint64_t(text) * pattern > 1 << 30)
        luaL_error(L, "this text and pattern are too long to search together");
}

// Unlike Luau's public functions, this may be called wherever Luau itself could fail.
extern "C" void typein_raise_stop(lua_State* L)
{
    luaG_runerror(L, "the cart was stopped");
}

// `math.random` for bounds that are too large for Luau's own, which takes them as 32-bit integers.
#include "lstate.h"
#include "lualib.h"

bool typein::pushWideRandom(lua_State* L, uint32_t (*next)(uint64_t*))
{
    int count = int(L->top - L->base);
    if (count < 1 || count > 2 || !ttisnumber(L->base) || !ttisnumber(L->top - 1))
        return false;
    double low = count == 1 ? 1 : nvalue(L->base), high = nvalue(L->top - 1);
    if (fabs(low) < 0x1p31 && fabs(high) < 0x1p31 || low == -0x1p31 && fabs(high) < 0x1p31 - 1)
        return false;
    low = trunc(low), high = trunc(high);
    luaL_argcheck(L, low <= high, count, "interval is empty");
    luaL_argcheck(L, high - low < 0x1p53, count, "interval is too large");
    uint64_t upper = next(&L->global->rngstate), bits = upper << 32 | next(&L->global->rngstate);
    lua_pushnumber(L, low + double(bits % (uint64_t(high - low) + 1)));
    return true;
}

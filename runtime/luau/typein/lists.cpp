// The edits of a list, for the loops that are going through it.
//
// They are a chain of tables `{place, change, next}`. The last is still empty, and the next edit
// fills it. Each loop holds the first that it has not seen, and nothing else holds any: so a list
// with no loop has no chain, once the collector has been by. That moment varies, and must not show.
#include "lgc.h"
#include "ltable.h"
#include "lualib.h"

// Makes a new last link for the list at the bottom of the stack.
static LuaTable* extend(lua_State* L)
{
    typein::State& own = L->global->typein;
    uint64_t made = own.made;
    LuaTable* link = luaH_new(L, 3, 0);
    TValue* last = luaH_set(L, own.edits, L->base);
    sethvalue(L, last, link);
    luaC_barriert(L, own.edits, last);
    own.made = made;
    return link;
}

static LuaTable* lastLink(lua_State* L)
{
    const LuaTable* edits = L->global->typein.edits;
    const TValue* last = edits && hvalue(L->base)->serial ? luaH_get((LuaTable*)edits, L->base) : luaO_nilobject;
    return ttisnil(last) ? nullptr : hvalue(last);
}

// `change` items have come at `place` in the list at the bottom of the stack, or gone if it is negative.
void typein::noteEdit(lua_State* L, int place, int change)
{
    if (LuaTable* link = lastLink(L))
    {
        sethvalue(L, &link->array[2], extend(L));
        luaC_barriert(L, link, &link->array[2]);
        setnvalue(&link->array[0], place);
        setnvalue(&link->array[1], change);
    }
}

// For Lua: gives the link that a list's next edit will fill.
extern "C" int typein_next_edit(lua_State* L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    LuaTable* link = lastLink(L);
    sethvalue(L, L->top, link ? link : extend(L));
    L->top++;
    return 1;
}

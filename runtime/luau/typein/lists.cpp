// Loops over `all(list)`. Each has a cursor, which moves as items come and go before it.
//
// The cursors are chained by their lists' addresses. One leaves its chain when its loop ends, or else
// when it is collected. Until then it is moved in vain, which shows nowhere.
#include "lstate.h"
#include "lualib.h"

#include <algorithm>

struct typein::Cursor
{
    const LuaTable* list;
    // The place of the item that was given last.
    int at;
    Cursor* next;
    // What points at this cursor, or null once it is in no chain.
    Cursor** link;
};

using typein::Cursor;

static const int CURSOR_TAG = 8;

static Cursor*& chain(lua_State* L, const LuaTable* list)
{
    return L->global->typein.cursors[uintptr_t(list) / sizeof(LuaTable) % typein::CURSOR_CHAINS];
}

static void unchain(lua_State*, void* data)
{
    Cursor* cursor = static_cast<Cursor*>(data);
    if (!cursor->link)
        return;
    *cursor->link = cursor->next;
    if (cursor->next)
        cursor->next->link = cursor->link;
    cursor->link = nullptr;
}

// `change` items have come at `place` in the list at the bottom of the stack, or gone if it is negative.
void typein::noteEdit(lua_State* L, int place, int change)
{
    const LuaTable* list = hvalue(L->base);
    for (Cursor* cursor = chain(L, list); cursor; cursor = cursor->next)
        if (cursor->list == list && place <= cursor->at)
            cursor->at = std::max(cursor->at + change, 0);
}

// Its upvalues are the list and the cursor.
static int nextItem(lua_State* L)
{
    Cursor* cursor = reinterpret_cast<Cursor*>(uvalue(&curr_func(L)->c.upvals[1])->data);
    if (lua_rawgeti(L, lua_upvalueindex(1), ++cursor->at) != LUA_TNIL)
        return 1;
    lua_pushinteger(L, cursor->at);
    if (lua_gettable(L, lua_upvalueindex(1)) == LUA_TNIL)
        unchain(L, cursor);
    return 1;
}

// For Lua: gives the iterator for a list.
extern "C" int typein_all(lua_State* L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_setuserdatadtor(L, CURSOR_TAG, unchain);
    Cursor* cursor = static_cast<Cursor*>(lua_newuserdatatagged(L, sizeof(Cursor), CURSOR_TAG));
    Cursor*& first = chain(L, hvalue(L->base));
    *cursor = {hvalue(L->base), 0, first, &first};
    if (first)
        first->link = &cursor->next;
    first = cursor;
    lua_pushcclosure(L, nextItem, nullptr, 2);
    return 1;
}

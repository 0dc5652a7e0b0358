// What the Rust side calls. Its declarations are in src/host.rs.
#include "lgc.h"
#include "ltable.h"
#include "lualib.h"

// src/layout.rs reads these in place.
static_assert(offsetof(lua_State, top) == 8 && offsetof(lua_State, base) == 8 + sizeof(void*));
static_assert(offsetof(Closure, c.upvals) == (sizeof(void*) == 8 ? 56 : alignof(TValue) == 8 ? 40 : 32));
static_assert(offsetof(TValue, tt) == 12 && sizeof(TValue) == 16);

extern "C"
{
// Gives a new VM our `collectgarbage`, and a pace.
void typein_prepare(lua_State* L, int goal, int effort)
{
    lua_pushcfunction(L, typein::collectGarbage, "collectgarbage");
    lua_setglobal(L, "collectgarbage");
    L->global->gcgoal = goal;
    L->global->typein.effort = effort;
}

// Ends the setting up of a VM. The objects with destructors that mlua made on the way are freed.
void typein_seal(lua_State* L, bool withCensus)
{
    global_State* g = L->global;
    luaC_fullgc(L);
    // mlua's thread is the only one in the registry.
    for (int at = 0; (at = lua_rawiter(L, LUA_REGISTRYINDEX, at)) >= 0; lua_pop(L, 2))
        if (lua_isthread(L, -1))
            g->typein.handles = lua_tothread(L, -1);
    g->typein.censusAt = withCensus ? 0 : UINT64_MAX;
}

// Resumes a thread, after a census if one is due, and then sees that the memory is within its limit.
int typein_resume(lua_State* thread, int arguments)
{
    global_State* g = thread->global;
    lua_State* L = g->mainthread;
    g->typein.made = g->typein.madeByCart;
    // It fails only if the cart has been stopped, which the thread will soon find.
    if (typein::isCensusDue(g) && lua_cpcall(L, [](lua_State* L) { return typein::takeCensus(L), 0; }, nullptr) != LUA_OK)
        lua_pop(L, 1);
    int status = lua_resume(thread, L, arguments);
    g->typein.madeByCart = g->typein.made;
    typein::makeRoom(L);
    return status;
}

void* typein_heap(lua_State* L)
{
    return L->global->ud;
}

lua_State* typein_handles(lua_State* L)
{
    return L->global->typein.handles;
}

// How many values a thread may hold without asking for more room.
int typein_room(lua_State* L)
{
    return int(L->ci->top - L->base);
}

// mlua makes a `require` for every VM, which Typein throws away, so Luau's is not built.
int luarequire_pushproxyrequire(lua_State* L, void (*)(void*), void*)
{
    lua_newtable(L);
    lua_pushcclosure(L, [](lua_State*) { return 0; }, "require", 1);
    return 1;
}
}

// The limit on memory, and the pace of the collector.
#include "lgc.h"

#include <algorithm>

// A cart at the very limit may still make this much garbage between two full collections.
static const size_t SLACK = 4 * 1024 * 1024;

// Collects everything if the heap has reached its ceiling, and returns whether it had.
bool typein::makeRoom(lua_State* L)
{
    global_State* g = L->global;
    if (g->totalbytes < g->typein.ceiling)
        return false;
    luaC_fullgc(L);
    g->typein.ceiling = std::max(MEMORY_LIMIT, g->totalbytes + SLACK);
    pace(g);
    typein_weighed(L, g->totalbytes > MEMORY_LIMIT);
    return true;
}

// A full collection is a pause, so a large heap's cycles begin early and hurry to end below the ceiling.
void typein::pace(global_State* g)
{
    size_t latest = g->typein.ceiling;
    if (g->gcstate == GCSpause && g->totalbytes > MEMORY_LIMIT / 4 && g->totalbytes < latest)
        latest = g->totalbytes + (latest - g->totalbytes) / 4;
    g->GCthreshold = std::min(g->GCthreshold, latest);
    g->gcstepmul = g->totalbytes > MEMORY_LIMIT / 2 ? std::max(g->typein.effort, 1000) : g->typein.effort;
}

// The collector cannot run just here, so the place is noted, in case this proves to be too much.
void typein::beforeLarge(lua_State* L, uint64_t bytes)
{
    heed(L);
    if (bytes < MEMORY_LIMIT && L->global->totalbytes + bytes >= L->global->typein.ceiling)
        typein_suspect(L);
}

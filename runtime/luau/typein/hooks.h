// What the edits in `changes/` call. It is included at the end of Luau's lstate.h.
#pragma once

#include "typein/keys.h"

// In Rust: src/heap.rs and src/brake.rs.
extern "C" void* typein_new_heap();
extern "C" void* typein_allocate(void* heap, void* block, size_t size, size_t wanted);
extern "C" void typein_suspect(lua_State* L);
extern "C" void typein_weighed(lua_State* L, bool isTooMuch);

extern const LuaNode luaH_dummynode;

namespace typein
{
// time.cpp

// Raises the interrupt's error, if there is one. The main thread runs only the host's own calls.
inline void heed(lua_State* L)
{
    auto interrupt = L->global->cb.interrupt;
    if (LUAU_UNLIKELY(!!interrupt) && L != L->global->mainthread)
        interrupt(L, -1);
}

inline bool isLong(const TValue* value)
{
    return ttisstring(value) && tsvalue(value)->len >= 256;
}

inline bool isLarge(const LuaTable* table)
{
    return table->lsizenode >= 10;
}

inline void heedIfLong(lua_State* L, const TValue* value)
{
    if (LUAU_UNLIKELY(isLong(value)))
        heed(L);
}

inline void heedIfLarge(lua_State* L, const LuaTable* table)
{
    if (table && LUAU_UNLIKELY(isLarge(table)))
        heed(L);
}

void limitSearch(lua_State* L, size_t text, size_t pattern);

// memory.cpp

bool makeRoom(lua_State* L);
void pace(global_State* g);
void beforeLarge(lua_State* L, uint64_t bytes);

// census.cpp. Its sizes are near those of a 64-bit machine.

constexpr uint64_t headerSize(int type)
{
    return type == LUA_TSTRING ? 25 : type == LUA_TTHREAD ? 1024 : 56;
}

inline uint64_t partsSize(uint64_t items, uint64_t nodes)
{
    return items * sizeof(TValue) + nodes * sizeof(LuaNode);
}

inline uint64_t partsSize(const LuaTable* table)
{
    return partsSize(table->sizearray, table->node == &luaH_dummynode ? 0 : sizenode(table));
}

inline void countMade(lua_State* L, uint64_t bytes)
{
    L->global->typein.made += bytes;
    if (LUAU_UNLIKELY(bytes >= 16 * 1024))
        beforeLarge(L, bytes);
}

inline bool isCensusDue(const global_State* g)
{
    return g->typein.made >= g->typein.censusAt && !g->typein.isCensusStopped;
}

void takeCensus(lua_State* L);
void censusIfDue(lua_State* L);
void censusForNewKey(lua_State* L, LuaTable* table);
int collectGarbage(lua_State* L);

// lists.cpp

void noteEdit(lua_State* L, int place, int change);

// random.cpp

bool pushWideRandom(lua_State* L, uint32_t (*next)(uint64_t*));
} // namespace typein

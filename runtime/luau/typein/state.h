// What Typein adds to a VM's global state. It is in the heap, and so in every snapshot.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct lua_State;

namespace typein
{
constexpr size_t MEMORY_LIMIT = 64 * 1024 * 1024;
constexpr size_t CURSOR_CHAINS = 256;

struct Cursor;

struct State
{
    // The data of mlua's own allocator, which is never called.
    void* lent;
    // The thread on whose stack mlua keeps what Rust holds. Null until the VM is sealed.
    lua_State* handles = nullptr;
    // Those of the loops over `all`.
    Cursor* cursors[CURSOR_CHAINS] = {};
    // The last serial number that was given.
    uint32_t serials = 0;

    // Past this many bytes, garbage included, the collector finds out how many are alive.
    size_t ceiling = MEMORY_LIMIT;
    // The collector's work for each byte that is allocated, in percent, while there is room.
    int effort = 300;

    // What the last census found, and what has been made since, in the sizes of hooks.h.
    uint64_t alive = 0, made = 0;
    // `made` when the cart last paused. What the host makes in between does not count.
    uint64_t madeByCart = 0;
    // The next census is due when `made` has come to this.
    uint64_t censusAt = UINT64_MAX;
    // The cart has called `collectgarbage("stop")`.
    bool isCensusStopped = false;
};
} // namespace typein

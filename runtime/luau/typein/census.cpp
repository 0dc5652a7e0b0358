// The census finds what a cart can still reach. It clears the rest from weak tables, and adds up
// the answer to `collectgarbage("count")`. It frees nothing.
//
// The collector cannot do this for us: it is paced by the clock, and keeps whatever lies in a stale
// register. A census is due after so many bytes have been made, and reads only registers in use.
#include "lgc.h"
#include "ltable.h"
#include "lualib.h"
#include "typein/registers.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

namespace
{
using namespace typein;

// A bit of an object's `marked` that the collector leaves alone.
const int REACHED = 4;
const uint64_t LEAST_GARBAGE = 256 * 1024;

// Whether `table` is weak in its keys ('k') or its values ('v').
bool isWeak(global_State* g, const LuaTable* table, char side)
{
    if (!table->metatable)
        return false;
    const TValue* mode = luaH_getstr(table->metatable, g->tmname[TM_MODE]);
    return ttisstring(mode) && memchr(svalue(mode), side, std::min(tsvalue(mode)->len, 8u));
}

struct Census
{
    lua_State* L;
    std::vector<GCObject*> reached;
    std::vector<LuaTable*> weak;
    std::unordered_map<const Instruction*, Registers> inUse;
    uint64_t bytes = 0;

    ~Census()
    {
        for (GCObject* object : reached)
            resetbit(object->gch.marked, REACHED);
    }

    void reach(const void* pointer)
    {
        GCObject* object = (GCObject*)pointer;
        if (object && !testbit(object->gch.marked, REACHED))
        {
            reached.push_back(object);
            l_setbit(object->gch.marked, REACHED);
        }
    }

    // A string is a value, and is never cleared.
    template<typename Value>
    void reachValue(const Value* value, bool isWeak = false)
    {
        if (isWeak ? ttisstring(value) : iscollectable(value))
            reach(value->value.gc);
    }

    void reachValues(const TValue* first, const TValue* end, bool isWeak = false)
    {
        for (; first < end; first++)
            reachValue(first, isWeak);
    }

    void visit(LuaTable* table)
    {
        bool keys = isWeak(L->global, table, 'k'), values = isWeak(L->global, table, 'v');
        if (keys || values)
            weak.push_back(table);
        bytes += partsSize(table);
        reach(table->metatable);
        reachValues(table->array, table->array + table->sizearray, values);
        for (LuaNode* node = table->node; node < table->node + sizenode(table); node++)
            if (!ttisnil(gval(node)))
                reachValue(gkey(node), keys), reachValue(gval(node), values);
    }

    void visit(lua_State* thread)
    {
        // Of a coroutine that has failed, only the error is left.
        if (thread->status != LUA_OK && thread->status != LUA_YIELD)
            return reachValues(std::max(thread->top - 1, thread->base), thread->top);
        for (CallInfo* frame = thread->base_ci; frame <= thread->ci; frame++)
        {
            StkId end = frame == thread->ci ? thread->top : frame[1].func;
            reachValues(frame->func, isLua(frame) ? frame->base : end);
            if (!isLua(frame))
                continue;
            const Proto* function = ci_func(frame)->l.p;
            auto [known, isNew] = inUse.try_emplace(frame->savedpc);
            if (isNew)
                known->second = registersInUse(L, function, frame->savedpc);
            for (int index = 0; index < function->maxstacksize && frame->base + index < end; index++)
                if (known->second[index])
                    reachValue(frame->base + index);
        }
    }

    void visit(GCObject* object)
    {
        bytes += headerSize(object->gch.tt);
        switch (object->gch.tt)
        {
        case LUA_TSTRING:
            bytes += object->ts.len;
            break;
        case LUA_TBUFFER:
            bytes += object->buf.len;
            break;
        case LUA_TTABLE:
            return visit(&object->h);
        case LUA_TTHREAD:
            return visit(&object->th);
        case LUA_TUPVAL:
            return reachValue(object->uv.v);
        case LUA_TFUNCTION:
        {
            const TValue* captured = object->cl.isC ? object->cl.c.upvals : object->cl.l.uprefs;
            bytes += partsSize(object->cl.nupvalues, 0);
            reach(object->cl.isC ? nullptr : object->cl.l.p);
            return reachValues(captured, captured + object->cl.nupvalues);
        }
        case LUA_TPROTO:
            bytes += partsSize(object->p.sizek, 0) + object->p.sizecode * sizeof(Instruction);
            std::for_each(object->p.p, object->p.p + object->p.sizep, [&](Proto* inner) { reach(inner); });
            return reachValues(object->p.k, object->p.k + object->p.sizek);
        }
    }

    template<typename Value>
    static bool isLost(const Value* value)
    {
        return iscollectable(value) && !testbit(value->value.gc->gch.marked, REACHED);
    }

    static void clear(LuaTable* table)
    {
        // A frozen table keeps copies of its metamethods, and a bit for each of the first that it lacks.
        for (int event = 0; hasmetacache(table) && event < TM_N; event++)
            if (isLost(getmetacache(table, event)))
            {
                setnilvalue(getmetacache(table, event));
                table->tmcache |= event <= TM_EQ ? 1 << event : 0;
            }
        for (TValue* item = table->array; item < table->array + table->sizearray; item++)
            if (isLost(item))
                setnilvalue(item);
        for (LuaNode* node = table->node; node < table->node + sizenode(table); node++)
            if (!ttisnil(gval(node)) && (isLost(gkey(node)) || isLost(gval(node))))
                setnilvalue(gval(node));
    }
};
} // namespace

void typein::takeCensus(lua_State* L)
{
    State& own = L->global->typein;
    Census census{L};
    census.reach(L->global->mainthread->gt);
    census.reach(own.handles);
    for (size_t next = 0; next < census.reached.size(); next++)
        census.visit(census.reached[next]);
    std::for_each(census.weak.begin(), census.weak.end(), Census::clear);
    own.alive = census.bytes;
    own.made = 0;
    // Until the next census, the garbage in weak tables counts toward the limit.
    uint64_t room = MEMORY_LIMIT - std::min<uint64_t>(own.alive, MEMORY_LIMIT);
    own.censusAt = std::max(std::min(own.alive, room) / 2, std::max(own.alive / 32, LEAST_GARBAGE));
}

void typein::censusIfDue(lua_State* L)
{
    if (isCensusDue(L->global))
        takeCensus(L);
}

// Only for `table[key] = value`: native code and the interpreter come here alike for nothing else.
void typein::censusForNewKey(lua_State* L, LuaTable* table)
{
    if (!isLua(L->ci) || !(isWeak(L->global, table, 'k') || isWeak(L->global, table, 'v')))
        return;
    if (LUAU_INSN_OP(L->ci->p->code[pausedAt(L->ci->p, L->ci->savedpc)]) == LOP_SETTABLE)
        takeCensus(L);
}

int typein::collectGarbage(lua_State* L)
{
    enum Option { Collect, Count, Step, Stop, Restart, IsRunning };
    static const char* const names[] = {"collect", "count", "step", "stop", "restart", "isrunning", nullptr};
    State& own = L->global->typein;
    switch (Option option = Option(luaL_checkoption(L, 1, "collect", names)))
    {
    case Collect:
        takeCensus(L);
        luaC_fullgc(L);
        pace(L->global);
        return 0;
    case Count:
        censusIfDue(L);
        lua_pushnumber(L, double(own.alive + own.made) / 1024);
        return 1;
    case Step:
    {
        // It brings the next census nearer, by so many KiB.
        own.censusAt -= std::min(own.censusAt, uint64_t(std::max(luaL_optinteger(L, 2, 0), 16)) * 1024);
        bool isDue = own.made >= own.censusAt;
        if (isDue)
            takeCensus(L);
        lua_pushboolean(L, isDue);
        return 1;
    }
    case IsRunning:
        lua_pushboolean(L, !own.isCensusStopped);
        return 1;
    default:
        own.isCensusStopped = option == Stop;
        return 0;
    }
}

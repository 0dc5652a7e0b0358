// Keys whose place in a table is the same in every run.
//
// Luau hashes an object's address; we hash a serial number. And when a key's value is nil, the
// collector kills the key, at a time of its own choosing. Set again, a killed key would go to
// another node than one that was spared. So a killed key keeps a fingerprint and is found by that,
// and a table is always laid out as if the collector had never run.
#pragma once

#include <string.h>

namespace typein
{
// Of the kinds of object that have a serial number. Zero is none.
template<typename T>
auto clearSerial(T* object, int) -> decltype(void(object->serial))
{
    object->serial = 0;
}

inline void clearSerial(const void*, long) {}

inline uint32_t& serial(GCObject* object)
{
    switch (object->gch.tt)
    {
    case LUA_TTABLE:
        return object->h.serial;
    case LUA_TFUNCTION:
        return object->cl.serial;
    case LUA_TTHREAD:
        return object->th.serial;
    case LUA_TBUFFER:
        return object->buf.serial;
    default:
        return gco2u(object)->serial;
    }
}

inline uint32_t giveSerial(lua_State* L, GCObject* object)
{
    uint32_t& own = serial(object);
    while (own == 0)
        own = ++L->global->typein.serials;
    return own;
}

inline const void* serialAsPointer(GCObject* object)
{
    return reinterpret_cast<const void*>(uintptr_t(serial(object)));
}

// The quick part of a fingerprint.
inline uint32_t shortPrint(GCObject* key)
{
    return key->gch.tt == LUA_TSTRING ? key->ts.hash : serial(key);
}

// The other 64 bits: for a string, an FNV-1a hash. Nothing can interrupt the collector, so of a long
// string it takes only a sample.
inline uint64_t longPrint(GCObject* key)
{
    if (key->gch.tt != LUA_TSTRING)
        return 0;
    uint64_t print = 0xcbf29ce484222325 ^ key->ts.len;
    for (unsigned i = 0; i < key->ts.len; i += key->ts.len / 64 + 1)
        print = (print ^ uint8_t(key->ts.data[i])) * 0x100000001b3;
    return print;
}

inline void kill(TKey* key)
{
    if (key->tt == LUA_TDEADKEY)
        return;
    GCObject* object = key->value.gc;
    uint64_t print = longPrint(object);
    memcpy(&key->value, &print, sizeof print);
    key->extra[0] = int(shortPrint(object));
    key->tt = LUA_TDEADKEY;
}

inline bool isKilled(const TKey* dead, const TValue* key)
{
    if (dead->tt != LUA_TDEADKEY || !iscollectable(key) || uint32_t(dead->extra[0]) != shortPrint(gcvalue(key)))
        return false;
    uint64_t print = longPrint(gcvalue(key));
    return memcmp(&dead->value, &print, sizeof print) == 0;
}

// The node that `key` had, in the chain that starts at `node`.
inline LuaNode* findKilled(LuaNode* node, const TValue* key)
{
    for (; !isKilled(&node->key, key); node += node->key.next)
        if (node->key.next == 0)
            return nullptr;
    return node;
}
} // namespace typein

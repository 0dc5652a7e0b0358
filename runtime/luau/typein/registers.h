// Which registers of a paused Lua function hold values that it can still use. The others hold
// leftovers, which differ between native code and the interpreter, and with the collector's pace.
#pragma once

#include "lstate.h"

#include <bitset>

namespace typein
{
using Registers = std::bitset<256>;

// Where the instruction begins that `function` is in the middle of.
int pausedAt(const Proto* function, const Instruction* savedpc);

// Its locals that are in scope, and whatever else will be read before it is overwritten.
Registers registersInUse(lua_State* L, const Proto* function, const Instruction* savedpc);
} // namespace typein

#include "typein/registers.h"

#include "Luau/BytecodeUtils.h"
#include "ldebug.h"

#include <unordered_map>
#include <vector>

using typein::Registers;

// A negative count, as in Luau's own operands, goes to the top of the stack.
static Registers range(int first, int count)
{
    return (~Registers() >> (count < 0 ? 0 : 256 - count)) << first;
}

struct Effect
{
    Registers reads, writes;
};

// As Luau's Bytecode.h describes each instruction. A fast call counts as the plain call that follows it.
static Effect effect(const Instruction* code)
{
    int a = LUAU_INSN_A(*code), b = LUAU_INSN_B(*code), c = LUAU_INSN_C(*code);
    Registers A = range(a, 1), B = range(b, 1), C = range(c, 1), none;
    switch (LUAU_INSN_OP(*code))
    {
    case LOP_LOADNIL: case LOP_LOADB: case LOP_LOADN: case LOP_LOADK: case LOP_LOADKX:
    case LOP_GETGLOBAL: case LOP_GETUPVAL: case LOP_GETIMPORT:
    case LOP_NEWCLOSURE: case LOP_DUPCLOSURE: case LOP_NEWTABLE: case LOP_DUPTABLE:
        return {none, A};
    case LOP_MOVE: case LOP_GETTABLEKS: case LOP_GETTABLEN: case LOP_NOT: case LOP_MINUS: case LOP_LENGTH:
    case LOP_ADDK: case LOP_SUBK: case LOP_MULK: case LOP_DIVK: case LOP_IDIVK: case LOP_MODK: case LOP_POWK:
    case LOP_ANDK: case LOP_ORK:
        return {B, A};
    case LOP_SUBRK: case LOP_DIVRK:
        return {C, A};
    case LOP_GETTABLE: case LOP_AND: case LOP_OR:
    case LOP_ADD: case LOP_SUB: case LOP_MUL: case LOP_DIV: case LOP_IDIV: case LOP_MOD: case LOP_POW:
        return {B | C, A};
    case LOP_SETGLOBAL: case LOP_SETUPVAL: case LOP_JUMPIF: case LOP_JUMPIFNOT:
    case LOP_JUMPXEQKNIL: case LOP_JUMPXEQKB: case LOP_JUMPXEQKN: case LOP_JUMPXEQKS:
        return {A, none};
    case LOP_JUMPIFEQ: case LOP_JUMPIFLE: case LOP_JUMPIFLT:
    case LOP_JUMPIFNOTEQ: case LOP_JUMPIFNOTLE: case LOP_JUMPIFNOTLT:
        return {A | range(code[1], 1), none};
    case LOP_SETTABLEKS: case LOP_SETTABLEN:
        return {A | B, none};
    case LOP_SETTABLE:
        return {A | B | C, none};
    case LOP_SETLIST:
        return {A | range(b, c - 1), none};
    case LOP_CONCAT:
        return {range(b, c - b + 1), A};
    case LOP_CAPTURE:
        return {a == LCT_UPVAL ? none : B, none};
    case LOP_NAMECALL:
        return {B, range(a, 2)};
    case LOP_CALL:
        return {A | range(a + 1, b - 1), range(a, -1)};
    case LOP_RETURN:
        return {range(a, b - 1), none};
    case LOP_GETVARARGS:
        return {none, range(a, b - 1)};
    case LOP_FORNPREP: case LOP_FORNLOOP: case LOP_FORGPREP: case LOP_FORGPREP_INEXT: case LOP_FORGPREP_NEXT:
        return {range(a, 3), none};
    case LOP_FORGLOOP:
        return {range(a, 3), range(a + 3, -1)};
    default:
        return {none, none};
    }
}

static LuauOpcode opcode(const Proto* function, int at)
{
    return LuauOpcode(LUAU_INSN_OP(function->code[at]));
}

// `savedpc` may be past the instruction's second word, or not.
int typein::pausedAt(const Proto* function, const Instruction* savedpc)
{
    int at = 0;
    while (at + Luau::getOpLength(opcode(function, at)) <= pcRel(savedpc, function))
        at += Luau::getOpLength(opcode(function, at));
    return at;
}

Registers typein::registersInUse(lua_State* L, const Proto* function, const Instruction* savedpc)
{
    int start = pausedAt(function, savedpc);
    Registers used;
    for (const LocVar* local = function->locvars; local < function->locvars + function->sizelocvars; local++)
        if (local->startpc <= start && start < local->endpc)
            used.set(local->reg);

    // Each path is followed until all of the others have been read or overwritten on it.
    std::vector<std::pair<int, Registers>> paths{{start, range(0, function->maxstacksize)}};
    std::unordered_map<int, Registers> followed;
    while (!paths.empty())
    {
        if (auto interrupt = L->global->cb.interrupt)
            interrupt(L, -1);
        auto [at, open] = paths.back();
        paths.pop_back();
        open &= ~(used | followed[at]);
        followed[at] |= open;
        Effect step = effect(function->code + at);
        used |= open & step.reads;
        open &= ~(step.reads | step.writes);
        if (open.none())
            continue;
        LuauOpcode op = opcode(function, at);
        int target = Luau::isFastCall(op) ? -1 : Luau::getJumpTarget(function->code[at], at);
        if (target >= 0)
            paths.push_back({target, open});
        if (Luau::isFallthrough(op) && !(op == LOP_LOADB && target >= 0))
            paths.push_back({at + Luau::getOpLength(op), open});
    }
    return used;
}

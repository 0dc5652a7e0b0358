// Making native code, where this build has it.
#include "lstate.h"

#ifdef TYPEIN_NATIVE
#include "Luau/CodeGen.h"

// Luau ships these mends switched off. Without them, native code can differ from the interpreter.
LUAU_FASTFLAG(LuauCodegenCmpAnySideEffecting)
LUAU_FASTFLAG(LuauCodegenDseTrackTagInvalidation)
LUAU_FASTFLAG(LuauCodegenExitSyncExpectedTag)
LUAU_FASTFLAG(LuauCodegenFastcallAnalysisLimit)
LUAU_FASTFLAG(LuauCodegenMarkUsed)
LUAU_FASTFLAG(LuauCodegenX64ConflictCheck)

static bool mend()
{
    using namespace FFlag;
    for (auto flag : {&LuauCodegenCmpAnySideEffecting, &LuauCodegenDseTrackTagInvalidation, &LuauCodegenExitSyncExpectedTag,
                      &LuauCodegenFastcallAnalysisLimit, &LuauCodegenMarkUsed, &LuauCodegenX64ConflictCheck})
        flag->value = true;
    return true;
}
#endif

// Compiles the function on top of the stack, and those inside it, if this processor allows.
extern "C" void typein_make_native(lua_State* L, bool keepStores)
{
#ifdef TYPEIN_NATIVE
    using namespace Luau::CodeGen;
    static const bool isReady = mend() && isSupported();
    if (isReady && !isNativeExecutionEnabled(L))
        create(L);
    if (isReady)
        compile(L, -1, keepStores ? CodeGen_KeepStores : 0);
#endif
}

// How much code the compiler may copy, by inlining calls and unrolling loops.
#pragma once

#include "Luau/Ast.h"

namespace typein
{
class Budget : Luau::AstVisitor
{
    // In nodes of the syntax tree: some twenty times the largest bundled cart.
    long long left = 100'000;
    int copies = 0;

    bool visit(Luau::AstNode*) override
    {
        left -= copies;
        return left > 0;
    }

public:
    // Charges for the copies whether they are then made or not, since deciding costs as much.
    bool affords(Luau::AstNode* code, int times)
    {
        copies = times;
        code->visit(this);
        return left > 0;
    }
};
} // namespace typein

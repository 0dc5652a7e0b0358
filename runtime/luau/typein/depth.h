// Refuses a syntax tree that is too deep for the smallest stack that Typein runs on.
#pragma once

#include "Luau/Ast.h"
#include "Luau/Compiler.h"

namespace typein
{
// Twice what the parser allows of nesting alone, or of one chain.
constexpr int kDeepestExpression = 2000;

struct DepthVisitor : Luau::AstVisitor
{
    Luau::AstExpr* entered = nullptr;
    int depth = 0;

    // A visitor is not told when it leaves a node, so it visits each again and counts around that.
    bool visit(Luau::AstExpr* node) override
    {
        if (node == entered)
            return true;
        if (++depth > kDeepestExpression)
            Luau::CompileError::raise(node->location, "this expression is more than %d operators deep; split it up", kDeepestExpression);
        entered = node;
        node->visit(this);
        --depth;
        return false;
    }
};

inline void limitDepth(Luau::AstStatBlock* root)
{
    DepthVisitor visitor;
    root->visit(&visitor);
}
} // namespace typein

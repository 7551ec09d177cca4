// Writes a pipeline that is made with `.`, `&` or `<$>` as nested calls, so that its stages can be seen.
#pragma once

#include "compiler/fuse/rewriter.hpp"

namespace mc::compiler::fuse {

// A copy. A composition of stages that lacks its argument becomes a lambda, which shares what the composition did.
Expression* without_compositions(const Expression& expression, Rewriter& out);

}  // namespace mc::compiler::fuse

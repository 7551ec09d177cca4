// The syntax tree as text, with every application in parentheses and, after renaming, every name resolved.
#pragma once

#include <string>

#include "compiler/syntax/module.hpp"

namespace mc::compiler::ast {

std::string dump(const Module& module);
std::string dump(const Expression& expression);
std::string dump(const Pattern& pattern);
std::string dump(const Type& type);

}  // namespace mc::compiler::ast

// Every use of each local function and block of one definition.
#pragma once

#include <unordered_map>

#include "compiler/anf/anf.hpp"

namespace mc::compiler::optimise {

struct Uses {
    anf::Term* let = nullptr;
    std::vector<anf::Term*> calls;  // Steps that apply it or jump to it.
    bool escapes = false;           // It has some other use, or a call with too few arguments.
};

class CallSites {
public:
    // Calls of `self`, if given, are recorded as uses of `object`.
    explicit CallSites(anf::Object& object, const anf::Definition* self = nullptr);

    // Outermost first.
    const std::vector<anf::Variable*>& callees() const { return callees_; }
    const Uses& of(const anf::Object& callee) { return uses_[&callee]; }

private:
    std::vector<anf::Variable*> callees_;
    std::unordered_map<const anf::Object*, Uses> uses_;
};

}  // namespace mc::compiler::optimise

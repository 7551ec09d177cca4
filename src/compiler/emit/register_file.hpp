// What each register holds at one place in a procedure. A variable keeps its register for as long as it lives.
#pragma once

#include <algorithm>

#include "bytecode/image.hpp"
#include "compiler/anf/liveness.hpp"

namespace mc::compiler::emit {

class RegisterFile {
public:
    using Occupants = std::vector<anf::Variable*>;

    bool holds(const anf::Variable* variable) const {
        return variable != nullptr && variable->slot < occupants_.size() && occupants_[variable->slot] == variable;
    }

    bool is_free(std::uint32_t index) const { return index >= occupants_.size() || occupants_[index] == nullptr; }

    std::uint32_t put(anf::Variable* variable, std::uint32_t index) {
        if (index >= occupants_.size()) occupants_.resize(index + 1);
        count_ = std::max(count_, index + 1);
        occupants_[index] = variable;
        return variable->slot = index;
    }

    // The lowest free register, so that frames stay small.
    std::uint32_t assign(anf::Variable* variable) {
        const auto free = std::find(occupants_.begin(), occupants_.end(), nullptr);
        return put(variable, static_cast<std::uint32_t>(free - occupants_.begin()));
    }

    void release(const anf::Variable* variable) {
        if (holds(variable)) occupants_[variable->slot] = nullptr;
    }

    void keep_only(const anf::VariableSet& live) {
        for (anf::Variable*& occupant : occupants_) {
            if (!contains(live, occupant)) occupant = nullptr;
        }
        while (!occupants_.empty() && occupants_.back() == nullptr) occupants_.pop_back();
    }

    const Occupants& occupants() const { return occupants_; }

    void restore(const Occupants& saved) {
        occupants_.assign(saved.size(), nullptr);
        for (std::uint32_t index = 0; index < saved.size(); ++index) {
            if (saved[index] != nullptr) put(saved[index], index);
        }
    }

    // One that nothing in the procedure has used so far.
    std::uint32_t spare() { return count_++; }
    std::uint32_t count() const { return count_; }

    bytecode::Frame frame() const {
        bytecode::Frame made;
        for (std::uint32_t index = 0; index < occupants_.size(); ++index) {
            if (occupants_[index] == nullptr) continue;
            made.size = index + 1;
            if (anf::is_pointer(occupants_[index]->representation)) made.pointers.push_back(index);
        }
        return made;
    }

private:
    Occupants occupants_;
    std::uint32_t count_ = 0;
};

}  // namespace mc::compiler::emit

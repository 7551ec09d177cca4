// Writes one procedure's code, and fills in its labels.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bytecode/opcodes.hpp"

namespace mc::compiler::emit {

struct Label {
    std::uint32_t index = 0;
};

class Assembler {
public:
    Label new_label() {
        places_.push_back(kUnplaced);
        return {static_cast<std::uint32_t>(places_.size() - 1)};
    }

    bool is_placed(Label label) const { return places_[label.index] != kUnplaced; }

    // A jump that would only lead here is taken back.
    void place(Label label) {
        if (last_jump_ == label.index) {
            code_.resize(code_.size() - 2);
            uses_.pop_back();
        }
        last_jump_.reset();
        places_[label.index] = static_cast<std::uint32_t>(code_.size());
    }

    void jump(Label label) {
        write(bytecode::Opcode::Jump, label);
        last_jump_ = label.index;
    }

    template <class... Operands>
    void write(bytecode::Opcode opcode, const Operands&... operands) {
        last_jump_.reset();
        code_.push_back(static_cast<std::uint32_t>(opcode));
        (put(operands), ...);
    }

    std::vector<std::uint32_t> finish() {
        for (const std::size_t use : uses_) code_[use] = places_[code_[use]];
        // A jump to a jump goes to where that one does. Later ones come first, so a chain takes one step.
        for (auto use = uses_.rbegin(); use != uses_.rend(); ++use) {
            std::uint32_t& target = code_[*use];
            if (target > *use && code_[target] == static_cast<std::uint32_t>(bytecode::Opcode::Jump)) {
                target = code_[target + 1];
            }
        }
        return std::move(code_);
    }

private:
    static constexpr std::uint32_t kUnplaced = UINT32_MAX;

    void put(std::uint32_t word) { code_.push_back(word); }
    void put(bytecode::Value value) { put(value.word()); }

    void put(Label label) {
        uses_.push_back(code_.size());
        put(label.index);
    }

    template <class T>
    void put(const std::vector<T>& list) {
        put(static_cast<std::uint32_t>(list.size()));
        for (const T& each : list) put(each);
    }

    std::vector<std::uint32_t> code_;
    std::vector<std::uint32_t> places_;
    std::vector<std::size_t> uses_;
    std::optional<std::uint32_t> last_jump_;
};

}  // namespace mc::compiler::emit

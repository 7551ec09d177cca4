// Writes threaded code: instructions, labels, return points and Apply frames. See Note [Threaded code].
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "rts/interpreter/handlers.hpp"
#include "rts/program/program.hpp"

namespace mc::rts {

enum class Label : std::uint32_t {};

class Assembler {
public:
    // Starts with the code that the runtime's own frames need.
    explicit Assembler(Program& program);

    Label new_label();
    void bind(Label label);
    std::uint32_t cell_of(Label label) const { return label_cells_[static_cast<std::size_t>(label)]; }

    // An instruction is `begin`, and then its operands in order.
    Assembler& begin(Handler handler);
    Assembler& cell(std::size_t value);
    Assembler& wide(Word value);
    Assembler& slot(std::size_t register_number) { return cell(register_number * kWordBytes); }
    Assembler& label(Label target);
    // With bytecode::kNone as the register, the result is dropped.
    Assembler& return_point(std::uint32_t layout, std::uint32_t result_register = bytecode::kNone);

    // The frame for arguments of which these are the pointers. See Note [Applying].
    Label apply_frame(const std::vector<bool>& is_pointer);
    // A return point that goes on to the target.
    Label resumption(std::uint32_t layout, Label target);
    // Writes what those two have promised. No instruction may fall through to here.
    void flush();

    // Resolves labels and chooses the handlers' addresses.
    void finish();

private:
    struct Placed {
        std::uint32_t cell;
        Handler handler;
    };
    struct Use {
        std::uint32_t cell;
        std::uint32_t instruction;
        Label target;
    };
    struct Resumption {
        Label label;
        std::uint32_t layout;
        Label target;
    };

    std::uint32_t here() const { return static_cast<std::uint32_t>(code_.size()); }
    void write_apply_frame(const std::vector<bool>& is_pointer);

    Program& program_;
    std::vector<Cell>& code_;
    std::vector<Placed> instructions_;
    std::vector<std::uint32_t> label_cells_;
    std::vector<Use> uses_;
    std::map<std::vector<bool>, Label> apply_frames_;
    std::vector<std::vector<bool>> promised_apply_frames_;  // Each after the one for its tail.
    std::vector<Resumption> promised_resumptions_;
};

}  // namespace mc::rts

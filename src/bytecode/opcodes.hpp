// The instruction set: a register machine, encoded as 32-bit words.
//
// Note [Calling convention]
// A procedure finds its arguments in registers 0 to arity-1, void ones included, and its own closure, if it has one, in
// register `arity`. So a thunk finds itself in register 0. Entering a thunk makes its birth stack the current one and
// turns it into a black hole, but its payload stays readable until the first instruction that may collect. A function
// starts on its caller's stack. Whatever returns to a frame restores the stack that was current when it was left.
// Results are never void. A lifted result of a thunk or of an ordinary function is evaluated; one of an unboxed tuple
// need not be.
//
// Note [Evaluated pointers]
// A register is "evaluated" after Evaluate, as a call's lifted result, after allocating a constructor or function, and
// after reading a field in which an evaluated pointer was stored. Static constructors and functions are evaluated too.
// The collector keeps such pointers evaluated, so the runtime may rely on their tags.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace mc::bytecode {

// Operand letters. Each is one word, and a capital is a count followed by that many.
//   r  a register that is written     s  a register that is read     v  a Value     n  a number     o  a Primitive
//   l  a label: a word offset in the procedure's code                f  an index into Image::frames
//   d  into Image::descriptions       p  into Image::procedures      c  into Image::cost_centres
//   t  the description of an object that exists already, so this is no mention of its code
// Every instruction reads all its operands before it writes a register, so tail calls move their arguments in parallel.
// clang-format off
#define MC_OPCODES(ROW) /* name, operands, may collect, ends its block, meaning */ \
    ROW(Move,          "rv",   false, false, "copy a value to a register") \
    ROW(Unpack,        "stNR", false, false, "load the listed payload words of the object in s into the registers") \
    ROW(Reserve,       "fn",   true,  false, "make room for n words, which the Allocates that follow use up exactly") \
    ROW(Allocate,      "rdV",  false, false, "build an object with this payload, born on the current stack") \
    ROW(Foresee,       "rdn",  false, false, "point at the object that will be allocated n words from here") \
    ROW(Evaluate,      "frv",  true,  false, "evaluate a lifted value into r") \
    ROW(Call,          "fRpV", true,  false, "call a procedure with exactly its arguments, then its closure if any") \
    ROW(Apply,         "fRvV", true,  false, "apply any lifted value to one or more arguments") \
    ROW(Compute,       "RoV",  false, false, "run a primitive that cannot collect") \
    ROW(Invoke,        "fRoV", true,  false, "run a primitive that may collect, block, raise or run Haskell code") \
    ROW(TailEvaluate,  "v",    false, true,  "Evaluate, in place of this frame") \
    ROW(TailCall,      "pV",   false, true,  "Call, in place of this frame") \
    ROW(TailApply,     "vV",   false, true,  "Apply, in place of this frame") \
    ROW(TailInvoke,    "oV",   false, true,  "Invoke, in place of this frame") \
    ROW(Return,        "V",    false, true,  "hand results to the frame below") \
    ROW(Jump,          "l",    false, true,  "go to a later label") \
    ROW(Loop,          "fl",   true,  true,  "go to an earlier label; the thread may be pre-empted here") \
    ROW(JumpUnless,    "oVl",  false, false, "go to the label if this primitive, which cannot collect, gives 0") \
    ROW(SwitchTag,     "sL",   false, true,  "go to the label for the evaluated constructor's tag; one for each") \
    ROW(SwitchWord,    "sVLl", false, true,  "go to the label beside the equal constant (sorted, signed), or the last") \
    ROW(Push,          "c",    false, false, "push a cost centre on the current stack, and count an entry") \
    ROW(PushSilently,  "c",    false, false, "push a cost centre without counting an entry") \
    ROW(ShiftLine,     "n",    false, false, "add n, which is signed, to the current stack. See Note [Lines]") \
    ROW(GetStack,      "r",    false, false, "save the current cost-centre stack, as a word") \
    ROW(SetStack,      "s",    false, false, "make a saved stack the current one") \
    ROW(SetRootStack,  "c",    false, false, "make current the stack of MAIN and this CAF cost centre") \
    ROW(AdoptStack,    "s",    false, false, "SetStack, but only if the saved stack holds a user's cost centre") \
    ROW(AdoptBirth,    "s",    false, false, "AdoptStack with the birth stack of the object in s") \
    ROW(GetBirth,      "rs",   false, false, "save in r the birth stack of the object in s") \
    ROW(Unreachable,   "",     false, true,  "follows a call that never returns")
// clang-format on

enum class Opcode : std::uint8_t {
#define MC_ROW(name, ...) name,
    MC_OPCODES(MC_ROW)
#undef MC_ROW
};

struct OpcodeInfo {
    std::string_view name;
    std::string_view operands;
    bool may_collect;
    bool ends_block;
};

inline constexpr OpcodeInfo kOpcodes[] = {
#define MC_ROW(name, operands, may_collect, ends_block, meaning) {#name, operands, may_collect, ends_block},
    MC_OPCODES(MC_ROW)
#undef MC_ROW
};

constexpr const OpcodeInfo& info(Opcode opcode) { return kOpcodes[static_cast<std::size_t>(opcode)]; }

// An operand that is read. It says whether it is a pointer, so that pending arguments need no map of their own.
class Value {
public:
    enum class Kind : std::uint8_t {
        Pointer,  // A register.
        Word,     // A register holding an integer, an address or a double.
        Static,   // An index into Image::statics.
        Number,   // An index into Image::numbers.
        Text,     // The address of one of Image::texts.
        Void,     // A state token: it counts as an argument, and its register is never read. Primitives get none.
    };

    constexpr explicit Value(std::uint32_t word) : word_(word) {}
    constexpr Value(Kind kind, std::uint32_t index) : word_(index << 3U | static_cast<std::uint32_t>(kind)) {}

    constexpr Kind kind() const { return static_cast<Kind>(word_ & 7U); }
    constexpr std::uint32_t index() const { return word_ >> 3U; }
    constexpr std::uint32_t word() const { return word_; }
    constexpr bool is_register() const { return kind() == Kind::Pointer || kind() == Kind::Word; }
    constexpr bool is_pointer() const { return kind() == Kind::Pointer || kind() == Kind::Static; }
    bool operator==(const Value&) const = default;

private:
    std::uint32_t word_;
};

// Reads a procedure's code: an opcode, then its operands in the table's order.
class CodeReader {
public:
    explicit CodeReader(std::span<const std::uint32_t> code) : code_(code) {}

    bool at_end() const { return offset_ == code_.size(); }
    std::uint32_t offset() const { return offset_; }

    Opcode opcode() { return static_cast<Opcode>(word()); }
    std::uint32_t word() { return code_[offset_++]; }
    Value value() { return Value(word()); }

    std::span<const std::uint32_t> list() {
        const std::uint32_t count = word();
        offset_ += count;
        return code_.subspan(offset_ - count, count);
    }

    // Reads all the operands of `opcode`, and gives `visit` each word with its letter in lower case.
    template <class Visit>
    void operands(Opcode opcode, Visit&& visit) {
        for (const char letter : info(opcode).operands) {
            if (letter >= 'a') {
                visit(letter, word());
                continue;
            }
            for (const std::uint32_t each : list()) visit(static_cast<char>(letter - 'A' + 'a'), each);
        }
    }

private:
    std::span<const std::uint32_t> code_;
    std::uint32_t offset_ = 0;
};

}  // namespace mc::bytecode

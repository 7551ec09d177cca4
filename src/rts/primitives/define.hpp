// Defining a primitive as a lambda with ordinary C++ types, which are checked against its row in MC_PRIMITIVES.
//
// A `w` is any integer type, a `d` a double or a float, and a `p` a Ref or a reference to one of the runtime's objects.
// The lambda may take the Machine first. It returns nothing, one result, a tuple of them, or a Next.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "rts/machine/byte_arrays.hpp"
#include "rts/primitives/table.hpp"
#include "rts/threads/stack.hpp"

namespace mc::rts {

using bytecode::Primitive;
using Int = std::int64_t;

namespace marshal {

template <class Type>
inline constexpr char kLetter = std::integral<Type>         ? 'w'
                                : std::floating_point<Type> ? 'd'
                                                            : 'p';

template <class... Types>
constexpr bool are_spelled(std::string_view letters) {
    constexpr std::array<char, sizeof...(Types)> kLetters = {kLetter<Types>...};
    return letters == std::string_view(kLetters.data(), kLetters.size());
}

template <class Type>
Type from_word(Word word) {
    if constexpr (std::integral<Type>) {
        return static_cast<Type>(word);
    } else if constexpr (std::floating_point<Type>) {
        return static_cast<Type>(std::bit_cast<double>(word));
    } else if constexpr (std::is_reference_v<Type>) {
        return *Ref{word}.get<std::remove_reference_t<Type>>();
    } else {
        return Ref{word};
    }
}

Word to_word(std::integral auto number) { return static_cast<Word>(number); }
Word to_word(std::floating_point auto number) { return std::bit_cast<Word>(static_cast<double>(number)); }
inline Word to_word(Ref ref) { return ref.bits; }

template <Primitive kPrimitive>
Next deliver(Machine& /*machine*/, Next next) {
    static_assert(info(kPrimitive).may_collect);
    return next;
}

template <Primitive kPrimitive, class Result>
Next deliver(Machine& /*machine*/, Result result) {
    static_assert(are_spelled<Result>(info(kPrimitive).results));
    return Next::returning(to_word(result));
}

template <Primitive kPrimitive, class... Results>
Next deliver(Machine& machine, std::tuple<Results...> results) {
    static_assert(are_spelled<Results...>(info(kPrimitive).results));
    const auto words = std::apply([](Results... each) { return std::array{to_word(each)...}; }, results);
    for (std::size_t index = 1; index < words.size(); ++index) machine.registers.results[index - 1] = words[index];
    return Next::returning(words[0]);
}

template <Primitive kPrimitive, class Lambda, class Result, class... Operands, std::size_t... kIndices>
Next call(Machine& machine, std::index_sequence<kIndices...> /*indices*/, auto&... leading) {
    static_assert(are_spelled<Operands...>(info(kPrimitive).operands));
    if constexpr (std::is_void_v<Result>) {
        static_assert(info(kPrimitive).results.empty());
        Lambda{}(leading..., from_word<Operands>(machine.registers.operands[kIndices])...);
        return Next::resuming();
    } else {
        return deliver<kPrimitive>(machine,
                                   Lambda{}(leading..., from_word<Operands>(machine.registers.operands[kIndices])...));
    }
}

template <Primitive kPrimitive, class Lambda, class Result, class... Operands>
PrimitiveCode wrap(Result (Lambda::* /*signature*/)(Operands...) const) {
    return [](Machine& machine) {
        return call<kPrimitive, Lambda, Result, Operands...>(machine, std::index_sequence_for<Operands...>{});
    };
}

template <Primitive kPrimitive, class Lambda, class Result, class... Operands>
PrimitiveCode wrap(Result (Lambda::* /*signature*/)(Machine&, Operands...) const) {
    return [](Machine& machine) {
        return call<kPrimitive, Lambda, Result, Operands...>(machine, std::index_sequence_for<Operands...>{}, machine);
    };
}

}  // namespace marshal

using PrimitiveTable = std::array<PrimitiveCode, std::size(bytecode::kPrimitives)>;

template <Primitive kPrimitive, class Lambda>
void define(PrimitiveTable& table, Lambda /*lambda*/) {
    table[static_cast<std::size_t>(kPrimitive)] = marshal::wrap<kPrimitive>(&Lambda::operator());
}

// Each is in the file of that name.
void define_words(PrimitiveTable& table);
void define_floats(PrimitiveTable& table);
void define_integers(PrimitiveTable& table);
void define_arrays(PrimitiveTable& table);
void define_addresses(PrimitiveTable& table);
void define_foreign(PrimitiveTable& table);
void define_control(PrimitiveTable& table);
void define_files(PrimitiveTable& table);
void define_process(PrimitiveTable& table);
void define_traces(PrimitiveTable& table);
void define_remote(PrimitiveTable& table);

}  // namespace mc::rts

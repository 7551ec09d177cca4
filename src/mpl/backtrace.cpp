#include "mpl/backtrace.hpp"

#include <cxxabi.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <new>

#include "mpl/backtrace.h"
#include "mpl/recursion.hpp"
#include "mpl/unwinder/unwinder.hpp"

namespace mc::mpl {
namespace {

constexpr std::size_t kUsualDepth = 256;

std::string demangled(const std::string& symbol) {
    // The demangler also reads type names, and would turn a C function called `f` into "float".
    if (!symbol.starts_with("_Z")) return symbol;
    const auto release = [](char* text) { std::free(text); };
    const std::unique_ptr<char, decltype(release)> name(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr));
    return name ? name.get() : symbol;
}

std::string hexadecimal(std::uintptr_t value) {
    std::array<char, 2 * sizeof value> digits{};
    return "0x" + std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), value, 16).ptr);
}

// MODULE+OFFSET, which addr2line can resolve later.
std::string place_in_module(std::uintptr_t address) {
    Dl_info module;
    if (dladdr(reinterpret_cast<void*>(address), &module) == 0) return hexadecimal(address);
    return module.dli_fname + ("+" + hexadecimal(address - reinterpret_cast<std::uintptr_t>(module.dli_fbase)));
}

void append_frame(std::string& text, std::size_t depth, std::uintptr_t address) {
    std::vector<SourceFrame> calls = source_frames_at(address);
    if (calls.empty()) calls.emplace_back();
    for (const SourceFrame& call : calls) {
        text.append("  #").append(std::to_string(depth)).append(" ");
        text.append(call.symbol.empty() ? "??" : demangled(call.symbol));
        if (call.file.empty()) {
            text.append(" in ").append(place_in_module(address));
        } else {
            text.append(" at ").append(call.file).append(":").append(std::to_string(call.line));
        }
        text.append(&call == &calls.back() ? "\n" : " (inlined)\n");
    }
}

std::string frame_range(std::size_t first, std::size_t count) {
    std::string text = "#" + std::to_string(first);
    return count == 1 ? text : text.append(" to #").append(std::to_string(first + count - 1));
}

}  // namespace

std::vector<std::uintptr_t> stack_from(const void* return_address) {
    std::vector<std::uintptr_t> stack(kUsualDepth);
    std::size_t depth = 0;
    while ((depth = record_stack(stack)) == stack.size()) stack.resize(4 * stack.size());
    stack.resize(depth);
    const auto start = std::find(stack.begin(), stack.end(), reinterpret_cast<std::uintptr_t>(return_address) - 1);
    if (start != stack.end()) stack.erase(stack.begin(), start);
    return stack;
}

std::string format_backtrace(std::span<const std::uintptr_t> stack) {
    if (stack.empty()) return "no backtrace available\n";
    std::string text;
    for (std::size_t depth = 0; depth < stack.size();) {
        const Cycle cycle = leading_cycle(stack.subspan(depth));
        const std::size_t folded = cycle.length * cycle.repeats;
        for (std::size_t i = depth; i < depth + cycle.length; ++i) append_frame(text, i, stack[i]);
        if (folded > 0) {
            text.append("  ").append(frame_range(depth + cycle.length, folded));
            text.append(" repeat ").append(frame_range(depth, cycle.length)).append("\n");
        }
        depth += cycle.length + folded;
    }
    return text;
}

}  // namespace mc::mpl

[[gnu::noinline]] void MPL_backtrace_show(FILE* output) {
    try {
        std::fputs(mc::mpl::format_backtrace(mc::mpl::stack_from(__builtin_return_address(0))).c_str(), output);
    } catch (const std::bad_alloc&) {  // The caller may be C, which an exception must not cross.
        std::fputs("no backtrace available: out of memory\n", output);
    }
    std::fflush(output);
}

// Backtraces from libunwind, which names functions from the symbol table and knows no lines.
#define UNW_LOCAL_ONLY
#include <libunwind.h>

#include "mpl/unwinder/unwinder.hpp"

namespace mc::mpl {

std::size_t record_stack(std::span<std::uintptr_t> buffer) {
    unw_context_t context;
    unw_cursor_t cursor;
    if (unw_getcontext(&context) != 0 || unw_init_local(&cursor, &context) != 0) return 0;
    std::size_t count = 0;
    while (count < buffer.size() && unw_step(&cursor) > 0) {
        unw_word_t return_address = 0;
        if (unw_get_reg(&cursor, UNW_REG_IP, &return_address) != 0 || return_address == 0) break;
        buffer[count++] = return_address - 1;
    }
    return count;
}

std::vector<SourceFrame> source_frames_at(std::uintptr_t address) {
    const auto find_name = unw_get_accessors(unw_local_addr_space)->get_proc_name;
    for (std::string name(256, '\0');; name.resize(2 * name.size())) {
        unw_word_t offset = 0;
        const int status = find_name(unw_local_addr_space, address, name.data(), name.size(), &offset, nullptr);
        if (status == 0) return {{name.substr(0, name.find('\0')), "", 0}};
        if (status != -UNW_ENOMEM) return {};
    }
}

}  // namespace mc::mpl

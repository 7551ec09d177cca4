#include "rts/primitives/table.hpp"

#include <string>

#include "rts/primitives/define.hpp"

namespace mc::rts {
namespace {

PrimitiveTable make_table() {
    PrimitiveTable table{};
    for (const auto define_topic :
         {define_words, define_floats, define_integers, define_arrays, define_addresses, define_foreign, define_control,
          define_files, define_process, define_traces, define_remote}) {
        define_topic(table);
    }
    return table;
}

}  // namespace

PrimitiveCode primitive_code(Primitive primitive) {
    static const PrimitiveTable kTable = make_table();
    const PrimitiveCode code = kTable[static_cast<std::size_t>(primitive)];
    if (code == nullptr) mpl::broken_invariant(std::string(info(primitive).spelling) + " has no code");
    return code;
}

}  // namespace mc::rts

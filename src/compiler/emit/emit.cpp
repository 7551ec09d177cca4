#include "compiler/emit/emit.hpp"

#include "compiler/emit/mentions.hpp"
#include "compiler/emit/procedure.hpp"

namespace mc::compiler::emit {

bytecode::Image emit_image(anf::Definition& entry, std::span<anf::Definition* const> well_known,
                           const FinishDefinition& finish) {
    Tables tables(finish);
    tables.image.main = tables.static_of(entry);
    for (anf::Definition* definition : well_known) tables.image.well_known.push_back(tables.static_of(*definition));
    while (const Code* code = tables.next_code()) {
        bytecode::Procedure procedure = ProcedureWriter(*code, tables).write();
        tables.image.procedures[code->procedure] = std::move(procedure);
    }
    add_mentions(tables.image);
    return std::move(tables.image);
}

}  // namespace mc::compiler::emit

// The library's optimised definitions as bytes. A run decodes only those that it reaches.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bytecode/archive.hpp"
#include "compiler/anf/anf.hpp"

namespace mc::compiler::anf {

class Program;

// The list must hold every definition that is mentioned. One that is done is stored optimised, one that is pending as
// it was lowered, and one with no source by its name alone.
std::string store(std::vector<const Definition*> definitions);

class StoredLibrary {
public:
    StoredLibrary(std::string_view saved, Program& program);

    bool has(const Name& name) const { return find(name).has_value(); }

    // Fills in the definition, if the library has one of that name.
    bool decode(Definition& definition);

private:
    class Decoder;

    struct Entry {
        std::string_view module;
        std::string_view text;
        std::string_view bytes;
    };

    // Entries are found through a table of where each starts, so a run reads only those that it looks at.
    class Entries {
    public:
        void load(bytecode::Reader& reader) { reader(starts_, bytes_); }
        std::size_t size() const { return starts_.size() / sizeof(std::uint32_t); }
        Entry at(std::size_t index) const;

    private:
        std::string_view starts_;
        std::string_view bytes_;
    };

    std::optional<Entry> find(const Name& name) const;

    Program& program_;
    Entries definitions_;  // Sorted by name.
    Entries constructors_;
    std::vector<const Constructor*> decoded_constructors_;
};

}  // namespace mc::compiler::anf

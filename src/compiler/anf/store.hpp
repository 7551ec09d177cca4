// The library's optimised definitions as bytes. A run decodes only those that it reaches.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/anf/anf.hpp"

namespace mc::compiler::anf {

class Program;

// The list must hold every definition that is mentioned. One that is done is stored optimised, one that is pending as
// it was lowered, and one with no source by its name alone.
std::string store(std::vector<const Definition*> definitions);

class StoredLibrary {
public:
    struct Entry {
        std::string_view module;
        std::string_view text;
        std::string_view bytes;

        template <class Archive>
        void fields(Archive& archive) {
            archive(module, text, bytes);
        }
    };

    StoredLibrary(std::string_view saved, Program& program);

    const Entry* find(const Name& name) const;

    // Fills in the definition, if the library has one of that name.
    bool decode(Definition& definition);

private:
    class Decoder;

    Program& program_;
    std::vector<Entry> definitions_;  // Sorted by name.
    std::vector<Entry> constructors_;
    std::vector<const Constructor*> decoded_constructors_;
};

}  // namespace mc::compiler::anf

// The compiled libraries as one file: for each module what its importers' passes need, and then the back end's code.
//
// Opening the image reads only its table of modules. The rest stays as bytes until something imports it.
#pragma once

#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "bytecode/archive.hpp"
#include "compiler/support/symbol.hpp"

namespace mc::compiler {

template <class... Ts>
std::string archived(const Ts&... values) {
    bytecode::Writer writer;
    writer(values...);
    return writer.take();
}

template <class Bytes>
struct SavedModuleOf {
    Symbol name;
    std::vector<Symbol> imports;
    Bytes exports;  // A RenameInterface.
    Bytes types;    // For `types::Environment::load`.

    template <class Archive>
    void fields(Archive& archive) {
        archive(name, imports, exports, types);
    }
};

using SavedModule = SavedModuleOf<std::string>;
using MappedModule = SavedModuleOf<std::string_view>;

std::string encode_library_image(const std::vector<SavedModule>& modules, std::string_view code);

// The image is missing, cut short or of another format.
struct BadLibraryImage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class LibraryImage {
public:
    // Throws BadLibraryImage.
    explicit LibraryImage(const std::string& path);

    // Null if there is none.
    const MappedModule* find(Symbol name) const;
    const std::map<Symbol, MappedModule>& modules() const { return modules_; }
    // For `Backend::load`.
    std::string_view code() const { return code_; }

private:
    std::shared_ptr<void> mapping_;
    std::map<Symbol, MappedModule> modules_;
    std::string_view code_;
};

// The folder beside the image that has the headers which GHC supplies, such as MachDeps.h.
std::string header_directory(const std::string& image_path);

// Whether a library module is one to recommend, and not part of the workings of another.
bool is_public_module(Symbol name);

}  // namespace mc::compiler

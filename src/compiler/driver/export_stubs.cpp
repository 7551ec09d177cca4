#include "compiler/driver/export_stubs.hpp"

#include <algorithm>
#include <fstream>
#include <map>

#include "compiler/rename/rename.hpp"

namespace mc::compiler {
namespace {

// `HsInt a1, HsPtr a2`, or just the names.
std::string c_parameters(const core::CExport& exported, bool with_types) {
    std::string list;
    for (std::size_t index = 1; index < exported.c_types.size(); ++index) {
        if (index > 1) list += ", ";
        list += (with_types ? exported.c_types[index] + " a" : "a") + std::to_string(index);
    }
    return list.empty() && with_types ? "void" : list;
}

std::string c_declaration(const core::CExport& exported, const std::string& name) {
    return exported.c_types.front() + " " + name + "(" + c_parameters(exported, true) + ")";
}

std::string stub_header_name(const core::CExport& exported) {
    std::string name = written_name(exported.action.module).str();
    std::ranges::replace(name, '.', '/');
    return name + "_stub.h";
}

// A write that fails leaves a file that the C compiler then complains of.
void write_stub(const std::filesystem::path& path, const std::string& declarations) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << "#include \"HsFFI.h\"\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
                        << declarations << "#ifdef __cplusplus\n}\n#endif\n";
}

}  // namespace

std::string write_export_stubs(const std::vector<core::CExport>& exports, const std::filesystem::path& folder) {
    std::map<std::string, std::string> headers;
    std::string source;
    for (const core::CExport& exported : exports) {
        const std::string function = c_declaration(exported, exported.symbol);
        headers[stub_header_name(exported)] += "extern " + function + ";\n";
        source += c_declaration(exported, "(*" + exported.pointer_symbol() + ")") + ";\n";
        source += function + (exported.c_types.front() == "void" ? " { " : " { return ");
        source += exported.pointer_symbol() + "(" + c_parameters(exported, false) + "); }\n";
    }
    for (const auto& [name, declarations] : headers) write_stub(folder / name, declarations);
    write_stub(folder / "exports.c", source);
    return folder / "exports.c";
}

}  // namespace mc::compiler

#include "census/symbols/python_frame.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <optional>

#include "census/symbols/module_kind.hpp"

namespace mc::census {
namespace {

// What follows the folder that starts with the last `start`.
std::optional<std::string_view> below_folder(std::string_view path, std::string_view start) {
    const std::size_t folder = path.rfind(start);
    const std::size_t end = folder != std::string_view::npos ? path.find('/', folder + start.size()) : folder;
    return end != std::string_view::npos ? std::optional(path.substr(end + 1)) : std::nullopt;
}

std::optional<std::string_view> below_packages(std::string_view path) {
    const std::optional<std::string_view> site = below_folder(path, "/site-packages");
    return site ? site : below_folder(path, "/dist-packages");
}

std::optional<std::string_view> below_standard_library(std::string_view path) {
    for (const std::string_view start : {"/lib-dynload", "/lib/python3.", "/lib64/python3."})
        if (const std::optional<std::string_view> rest = below_folder(path, start)) return rest;
    return std::nullopt;
}

std::string dotted_name(std::string_view path) {
    if (path.ends_with("/__init__.py")) path.remove_suffix(std::string_view("/__init__.py").size());
    if (path.ends_with(".py")) path.remove_suffix(3);
    std::string name(path);
    std::ranges::replace(name, '/', '.');
    return name;
}

// pip, conda, uv and setuptools all write a few lines that tidy the command's name and exit with a function's result.
bool is_installers_script(const std::filesystem::path& path) {
    std::error_code unreadable;
    if (path.parent_path().filename() != "bin" || !is_regular_file(path, unreadable)) return false;
    std::array<char, 2048> start{};
    std::ifstream file(path);
    const std::string_view text(start.data(), file.read(start.data(), start.size()).gcount());
    return file.eof() && text.find("sys.argv[0] = ") != std::string_view::npos &&
           text.find("sys.exit(") != std::string_view::npos;
}

}  // namespace

PythonFile::PythonFile(std::string given) : path(std::move(given)) {
    constexpr std::string_view kFrozen = "<frozen ";
    if (path.starts_with(kFrozen)) {
        module = path.substr(kFrozen.size(), path.size() - kFrozen.size() - 1);
        owner = FrameOwner::Library;
    } else if (const std::optional<std::string_view> installed = below_packages(path)) {
        module = dotted_name(*installed);
        owner = FrameOwner::Uncertain;
    } else if (const std::optional<std::string_view> standard = below_standard_library(path)) {
        module = dotted_name(*standard);
        owner = FrameOwner::Library;
    } else {
        module = file_name(path.ends_with("/__init__.py") ? path.substr(0, path.rfind('/')) : path);
        module = dotted_name(module);
        if (path.starts_with('<')) owner = FrameOwner::Uncertain;
        if (is_installers_script(path)) owner = FrameOwner::Library;
    }
}

Frame PythonFile::call(std::string function, std::uint32_t line) const {
    return {.module = owner == FrameOwner::User ? module : module.substr(0, module.find('.')),
            .label = std::move(function),
            .span = line > 0 ? path + ":" + std::to_string(line) : "",
            .owner = owner};
}

Frame interpreter_frame() {
    return {.module = "", .label = "(Python itself)", .span = "", .owner = FrameOwner::Interpreter};
}

std::string installed_package(std::string_view path) {
    std::optional<std::string_view> rest = below_packages(path);
    if (!rest) rest = below_folder(path, "/lib-dynload");
    return rest ? std::string(rest->substr(0, rest->find_first_of("./"))) : "";
}

}  // namespace mc::census

#include "compiler/project/generated.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/project/bundled.hpp"

namespace mc::compiler::project {
namespace {

// Nothing is installed, so as under `cabal run` the data are the package's own, unless the environment says otherwise.
constexpr std::string_view kPathsModule = R"(module Paths_{name}
  ( version, getBinDir, getLibDir, getDynLibDir, getDataDir, getLibexecDir, getSysconfDir, getDataFileName
  ) where

import Data.Version (Version (..))
import System.Environment (lookupEnv)

version :: Version
version = Version [{version}] []

folder :: String -> FilePath -> IO FilePath
folder kind usual = maybe usual id <$> lookupEnv ("{name}_" ++ kind)

getBinDir, getLibDir, getDynLibDir, getDataDir, getLibexecDir, getSysconfDir :: IO FilePath
getBinDir = folder "bindir" {folder}
getLibDir = folder "libdir" {folder}
getDynLibDir = folder "dynlibdir" {folder}
getDataDir = folder "datadir" {data}
getLibexecDir = folder "libexecdir" {folder}
getSysconfDir = folder "sysconfdir" {folder}

getDataFileName :: FilePath -> IO FilePath
getDataFileName name = (++ '/' : name) <$> getDataDir
)";

constexpr std::string_view kPackageInfoModule = R"(module PackageInfo_{name} where

import Data.Version (Version (..))

version :: Version
version = Version [{version}] []

name, synopsis, copyright, homepage :: String
name = "{name}"
synopsis = {synopsis}
copyright = {copyright}
homepage = {homepage}
)";

std::string as_identifier(std::string_view package) {
    std::string name(package);
    std::ranges::replace(name, '-', '_');
    return name;
}

std::string haskell_string(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const bool is_plain = static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\' && c != '\x7F';
        literal += is_plain ? std::string(1, c) : fmt::format("\\{}\\&", static_cast<int>(c));
    }
    return literal + '"';
}

std::string absolute_folder(const std::filesystem::path& folder) {
    return haskell_string(std::filesystem::absolute(folder / ".").lexically_normal().parent_path().string());
}

}  // namespace

std::vector<std::string> compiler_macros() {
    return {"__GLASGOW_HASKELL__=900",
            "__GLASGOW_HASKELL_FULL_VERSION__=9.0.2",
            "__GLASGOW_HASKELL_PATCHLEVEL1__=2",
            "MIN_VERSION_GLASGOW_HASKELL(a,b,c,d)=((a)<9||(a)==9&&(b)==0&&((c)<2||(c)==2&&(d)==0))",
            "linux_HOST_OS=1",
            "linux_BUILD_OS=1",
            fmt::format("{}_HOST_ARCH=1", kArchitecture),
            fmt::format("{}_BUILD_ARCH=1", kArchitecture)};
}

void add_version_macros(std::string_view package, std::string_view version, std::vector<std::string>& macros) {
    Version parts = parse_version(version).value_or(Version());
    parts.resize(3);
    macros.push_back(fmt::format("VERSION_{}=\"{}\"", as_identifier(package), version));
    macros.push_back(fmt::format("MIN_VERSION_{0}(a,b,c)=((a)<{1}||(a)=={1}&&((b)<{2}||(b)=={2}&&(c)<={3}))",
                                 as_identifier(package), parts[0], parts[1], parts[2]));
}

std::vector<std::pair<std::string, std::string>> modules_describing(const Package& package) {
    using fmt::arg;
    const std::string name = as_identifier(package.name);
    const std::string version = show_version(package.version, ",");
    const std::vector<std::string> data = options_in(package.property("data-dir"));
    const auto text_of = [&](const char* field) { return haskell_string(package.property(field)); };
    return {{"Paths_" + name,
             fmt::format(kPathsModule, arg("name", name), arg("version", version),
                         arg("folder", absolute_folder(package.folder)),
                         arg("data", absolute_folder(package.folder / (data.empty() ? "" : data.front()))))},
            {"PackageInfo_" + name,
             fmt::format(kPackageInfoModule, arg("name", name), arg("version", version),
                         arg("synopsis", text_of("synopsis")), arg("copyright", text_of("copyright")),
                         arg("homepage", text_of("homepage")))}};
}

}  // namespace mc::compiler::project

#include "compiler/project/catalogue.hpp"

#include <algorithm>
#include <cstdlib>

#include "compiler/support/child_process.hpp"
#include "compiler/support/files.hpp"

namespace mc::compiler::project {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kArchiveSuffix = ".tar.gz";

// The two parts of `NAME-VERSION.tar.gz`.
std::optional<std::pair<std::string, Version>> archive_identity(const fs::path& path) {
    std::string stem = path.filename();
    if (!stem.ends_with(kArchiveSuffix)) return std::nullopt;
    stem.resize(stem.size() - kArchiveSuffix.size());
    const std::size_t dash = stem.rfind('-');
    const std::optional<Version> version = parse_version(stem.substr(dash + 1));
    if (dash == std::string::npos || !version) return std::nullopt;
    return std::pair(stem.substr(0, dash), *version);
}

// Each holds a folder for each repository, and that has NAME/VERSION/NAME-VERSION.tar.gz.
std::vector<fs::path> download_caches() {
    if (const char* chosen = std::getenv("CABAL_DIR")) return {fs::path(chosen) / "packages"};
    std::vector<fs::path> caches;
    if (const char* cache = std::getenv("XDG_CACHE_HOME")) caches.push_back(fs::path(cache) / "cabal/packages");
    if (const char* home = std::getenv("HOME")) {
        caches.push_back(fs::path(home) / ".cabal/packages");
        caches.push_back(fs::path(home) / ".cache/cabal/packages");
    }
    return caches;
}

}  // namespace

Catalogue::Catalogue(const Project& project, const std::vector<std::string>& folders, fs::path cache_folder,
                     Sources& sources)
    : project_(project), cache_folder_(std::move(cache_folder)), sources_(sources) {
    for (const fs::path& archive : project.archives) add_entry(archive);
    for (const std::string& folder : folders) {
        if (!fs::is_directory(folder)) project_error({}, "--packages needs a folder, and " + folder + " is none");
        add_folder(folder);
    }
    // Where Cabal checks out each source-repository-package.
    for (const fs::path& checkout : entries_of(project.folder / "dist-newstyle/src")) add_folder(checkout);
}

void Catalogue::add_folder(const fs::path& folder) {
    add_entry(folder);
    for (const fs::path& entry : entries_of(folder)) add_entry(entry);
}

// A package is known by the name of its file, so that one which is not needed is never read.
void Catalogue::add_entry(const fs::path& path) {
    if (const auto identity = archive_identity(path)) {
        given_.emplace(identity->first, path);
        return;
    }
    for (const fs::path& file : entries_of(path)) {
        if (file.extension() == ".cabal") given_.emplace(file.stem(), file.lexically_normal());
    }
}

std::vector<Catalogue::Candidate>& Catalogue::candidates(const std::string& name) {
    const auto [entry, is_new] = candidates_.try_emplace(name);
    std::vector<Candidate>& found = entry->second;
    if (!is_new) return found;
    if (const auto own = std::ranges::find(project_.packages, name, &Package::name); own != project_.packages.end()) {
        found.push_back({own->version, {}, false, &*own});
        return found;
    }
    for (auto [given, end] = given_.equal_range(name); given != end; ++given) {
        Candidate& candidate = found.emplace_back(Candidate{{}, given->second});
        const auto identity = archive_identity(candidate.path);
        candidate.version = identity ? identity->second : open(candidate).version;
    }
    for (const fs::path& cache : download_caches()) {
        for (const fs::path& repository : entries_of(cache)) {
            for (const fs::path& release : entries_of(repository / name)) {
                const fs::path archive = release / (name + "-" + release.filename().string()).append(kArchiveSuffix);
                const auto identity = archive_identity(archive);
                if (identity && fs::exists(archive)) found.push_back({identity->second, archive, true});
            }
        }
    }
    std::ranges::stable_sort(found, [](const Candidate& a, const Candidate& b) {
        return std::tie(a.is_downloaded, b.version) < std::tie(b.is_downloaded, a.version);
    });
    return found;
}

const Package& Catalogue::open(Candidate& candidate) {
    if (candidate.package == nullptr) {
        const fs::path file = archive_identity(candidate.path) ? unpack(candidate.path) : candidate.path;
        candidate.package = &opened_.emplace_back(read_package(file, sources_));
    }
    return *candidate.package;
}

// The folder is named for the archive's content, and appears whole or not at all, so jobs may share it.
fs::path Catalogue::unpack(const fs::path& archive) const {
    const Span blame{Symbol(archive.string()), {}, {}};
    std::error_code error;
    const std::string bytes = read_file(archive, error);
    if (error) project_error(blame, why_unreadable(error));
    if (cache_folder_.empty()) project_error(blame, "there is no folder to unpack it in", "set XDG_CACHE_HOME or HOME");
    const std::string stem = archive.stem().stem();
    const fs::path folder = cache_folder_ / "sources" / (stem + "-" + std::to_string(std::hash<std::string>()(bytes)));
    if (!fs::exists(folder)) {
        const ScratchFolder draft(folder.parent_path());
        const ChildOutcome outcome = run_child({"tar", "-xzf", "-", "--no-same-owner"}, draft.path(), bytes);
        if (!outcome.succeeded || !fs::is_directory(draft.path() / stem)) {
            project_error(blame, "this is not the archive of a folder " + quote(stem),
                          std::string(trimmed(outcome.complaints)));
        }
        fs::rename(draft.path() / stem, folder, error);  // It fails if another job was first.
    }
    const std::optional<fs::path> file = cabal_file_in(folder);
    if (!file) project_error(blame, "the archive has no .cabal file");
    return *file;
}

}  // namespace mc::compiler::project

// The packages on disk that a project may depend on. Nothing is fetched.
#pragma once

#include <deque>

#include "compiler/project/project_file.hpp"

namespace mc::compiler::project {

class Catalogue {
public:
    // `folders` are those of --packages. Archives are unpacked under `cache_folder`.
    Catalogue(const Project& project, const std::vector<std::string>& folders, std::filesystem::path cache_folder,
              Sources& sources);

    struct Candidate {
        Version version;
        std::filesystem::path path;  // Of a .cabal file or an archive.
        bool is_downloaded = false;  // It is in Cabal's cache, rather than where the user put it.
        const Package* package = nullptr;
    };

    // Those that the user gave come before those of Cabal's cache, and each newest first. A package of the project is
    // the only candidate of its name.
    std::vector<Candidate>& candidates(const std::string& name);

    // Unpacks and reads it, the first time.
    const Package& open(Candidate& candidate);

private:
    void add_folder(const std::filesystem::path& folder);
    void add_entry(const std::filesystem::path& path);
    std::filesystem::path unpack(const std::filesystem::path& archive) const;

    const Project& project_;
    std::filesystem::path cache_folder_;
    Sources& sources_;
    std::multimap<std::string, std::filesystem::path> given_;
    std::map<std::string, std::vector<Candidate>> candidates_;
    std::deque<Package> opened_;
};

}  // namespace mc::compiler::project

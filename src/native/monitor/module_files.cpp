#include "native/monitor/module_files.hpp"

#include <filesystem>
#include <optional>

#include "census/backtrace/backtraces.hpp"

namespace mc::native {

void ModuleFiles::add_new_modules() {
    constexpr std::string_view kOwnFolder = "/proc/self/";
    const std::string folder = "/proc/" + std::to_string(process_) + "/";
    while (modules_.size() < shared_.module_count()) {
        const Module& module = shared_.module(modules_.size());
        std::string given = text_in(module.path);
        if (given.starts_with(kOwnFolder)) given.replace(0, kOwnFolder.size(), folder);
        std::error_code gone;
        const std::string resolved = std::filesystem::canonical(given, gone);
        const std::size_t id_bytes = std::min<std::size_t>(module.build_id.size, module.build_id.bytes.size());
        census::ModuleFile file{gone ? given : resolved,
                                census::build_id_text({module.build_id.bytes.data(), id_bytes})};
        symbols_.files().keep(file, modules_.empty() ? folder + "exe" : file.path);
        const census::ModuleKind kind = census::module_kind(file.path);
        modules_.push_back({std::move(file), kind});
    }
}

void ModuleFiles::update() {
    add_new_modules();
    for (std::uint32_t index = 0; index < modules_.size(); ++index) {
        const Module& module = shared_.module(index);
        KnownModule& known = modules_[index];
        if (module.is_loaded || !module.is_in_stacks || known.kind != census::ModuleKind::Program) continue;
        if (!std::exchange(known.is_copied, true)) symbols_.note_unloaded(known.file);
    }
}

const KnownModule& ModuleFiles::operator[](std::uint32_t module) {
    static const KnownModule generated;
    if (module >= modules_.size()) add_new_modules();
    return module < modules_.size() ? modules_[module] : generated;
}

census::Frame ModuleFiles::frame_at(Place place) {
    if (place.module() == PythonLine::kModule) return python_.frame_at(place);
    return census::unnamed_frame((*this)[place.module()].file, place.offset());
}

std::optional<Place> ModuleFiles::place_of(std::uintptr_t address) const {
    const Place given = Place::from_bits(address);
    if (given == Place::omitted() || given.module() == PythonLine::kModule) return given;
    for (std::uint32_t index = 0; index < shared_.module_count(); ++index)
        if (const Module& module = shared_.module(index); module.is_loaded && module.extent.contains(address))
            return Place(index, address - module.bias);
    return std::nullopt;
}

// The first place is the entry point, which is nobody's caller.
std::span<const Place> ModuleFiles::ending_in_program(std::span<const Place> places) {
    for (std::size_t size = places.size(); size > 1; --size)
        if ((*this)[places[size - 1].module()].kind == census::ModuleKind::Program) return places.first(size);
    return places;
}

// The process lists a module when the loader calls our calloc, or a stack meets it. Only the kernel knows of the rest.
census::Backtrace ModuleFiles::backtrace_of(std::span<const std::uintptr_t> addresses, std::span<const Place> python) {
    std::optional<mpl::ModuleMap> mapped;
    return census::backtrace_of(python_.mixed(addresses, python), [&](std::uintptr_t address) {
        if (address == 0 || address == Place::omitted().bits())
            return census::Frame{census::FrameKind::Runtime, "", "... outer calls that could not be read", ""};
        if (const std::optional<Place> place = place_of(address)) return frame_at(*place);
        if (!mapped) mapped.emplace(process_);
        mpl::ModulePlace place = mapped->place_of(address);
        return census::unnamed_frame({std::move(place.module)}, place.offset);
    });
}

}  // namespace mc::native

#include "native/monitor/object_roots.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "census/symbols/python_frame.hpp"

namespace mc::native {
namespace {

constexpr std::size_t kMostFramesOfThread = 100'000;
constexpr std::uint64_t kLeastThreadStateBytes = 200;
constexpr unsigned kThreadStateNext = 8;
constexpr unsigned kThreadStateInterpreter = 16;

class RootFinder {
public:
    RootFinder(const ScannedHeap& heap, ObjectGraph& graph, ObjectReader& reader, NameTable& names)
        : heap_(heap), graph_(graph), reader_(reader), layout_(reader.layout()), names_(names) {}

    ObjectRoots find(const ObjectScans& interpreter) && {
        for (BlockId block = 0; block < graph_.size(); ++block) {
            const ObjectType* const type = graph_.type_of(block);
            if (type == nullptr) continue;
            if (type->kind == ObjectKind::Frame && reader_.version() < 11 &&
                reader_.reference_count(graph_.object_in(block)) == 0)
                add_leaving_frame(graph_.object_in(block));
            if (type->kind != ObjectKind::Module) continue;
            roots_.namespaces.push_back(block);
            add_globals(reader_.field(graph_.object_in(block), object_offset::kModuleDict));
        }
        add_state(interpreter.interpreter);
        for (const Address thread : thread_states(interpreter)) {
            add_state(thread);
            add_thread(thread);
        }
        roots_.groups.push_back(std::move(user_globals_));
        for (auto& [place, group] : frames_) roots_.groups.push_back(std::move(group));
        for (auto& [name, group] : modules_) roots_.groups.push_back(std::move(group));
        return std::move(roots_);
    }

private:
    bool is_users_file(const std::string& path) {
        const auto [known, is_new] = users_files_.try_emplace(path, false);
        if (is_new && !path.empty() && !path.ends_with(".so"))
            known->second = census::PythonFile(path).owner == census::FrameOwner::User;
        return known->second;
    }

    // An interpreter that is ending has just taken its daemon threads out of the list.
    std::set<Address> thread_states(const ObjectScans& interpreter) {
        std::set<Address> threads;
        for (Address thread = interpreter.first_thread_state; thread != 0 && threads.insert(thread).second;)
            thread = reader_.word(thread + kThreadStateNext);
        for (BlockId block = 0; block < heap_.recorded_count(); ++block)
            if (const Address start = heap_.blocks[block].address;
                graph_.type_of(block) == nullptr && heap_.blocks[block].bytes >= kLeastThreadStateBytes &&
                heap_.blocks[block].bytes <= CachedMemory::kLineBytes &&
                reader_.word(start + kThreadStateInterpreter) == interpreter.interpreter)
                threads.insert(start);
        return threads;
    }

    void add_state(Address state) {
        if (const BlockId block = heap_.block_at(state); block != kNoBlock) roots_.states.push_back(block);
    }

    // Says whether it is a dict that has not been seen.
    bool add_namespace(Address dict) {
        const BlockId block = graph_.block_of_object(dict);
        if (block == kNoBlock || !reader_.is(dict, ObjectKind::Dict) || !namespaces_.insert(dict).second) return false;
        roots_.namespaces.push_back(block);
        return true;
    }

    void for_each_name(Address dict, auto&& visit) {
        reader_.for_each_entry(dict, [&](DictEntry entry) {
            if (const BlockId value = graph_.block_of_object(entry.value); value != kNoBlock)
                if (const std::string name = reader_.text(entry.key); !name.empty()) visit(name, value);
        });
    }

    // A library has one root for each module, since all of them together have tens of thousands of names.
    void add_globals(Address dict) {
        if (!add_namespace(dict)) return;
        const std::string module = reader_.text(reader_.value_for(dict, "__name__"));
        const bool is_main = module == "__main__";
        const bool is_users = is_main || is_users_file(reader_.text(reader_.value_for(dict, "__file__")));
        const std::string prefix = is_main || module.empty() ? "" : module + ".";
        for_each_name(dict, [&](const std::string& name, BlockId value) {
            if (!is_users) {
                const census::Step root{census::StepKind::Runtime,
                                        kModuleRootPrefix + (module.empty() ? "with no name" : module)};
                return modules_[module].push_back({root, value, names_.id_of("." + name)});
            }
            user_globals_.push_back({{census::StepKind::Global, prefix + name}, value});
            if (graph_.type_of(value)->kind == ObjectKind::Class) add_class(value, module, prefix);
        });
    }

    // Only in the module that defines it.
    void add_class(BlockId block, const std::string& module, const std::string& prefix) {
        const Address type = graph_.object_in(block);
        const Address dict = reader_.field(type, object_offset::kTypeDict);
        if (reader_.text(reader_.value_for(dict, "__module__")) != module || !add_namespace(dict)) return;
        roots_.namespaces.push_back(block);
        const std::string whole_name = prefix + reader_.class_name(type) + ".";
        for_each_name(dict, [&](const std::string& name, BlockId value) {
            user_globals_.push_back({{census::StepKind::Global, whole_name + name}, value});
        });
    }

    WatchedWord watch(Address address) { return {address, reader_.half_word(address)}; }

    // Since 3.12 a call from C has a frame of its own, with no variables and no file.
    void add_thread(Address thread) {
        std::vector<Address> frames;
        Address frame = reader_.innermost_frame(thread);
        for (std::size_t count = 0; frame != 0 && count < kMostFramesOfThread; ++count) {
            if (const CodeNames& code = reader_.code_of_frame(frame);
                !code.function.empty() && code.function != "<interpreter trampoline>")
                frames.push_back(frame);
            frame = reader_.word(frame + reader_.stack_layout().frame_previous);
        }
        WatchedWord caller{};
        for (std::size_t depth = 0; depth < frames.size(); ++depth) {
            frame = frames[frames.size() - 1 - depth];
            add_frame(frame, depth, caller);
            caller = watch(frame + reader_.stack_layout().frame_instruction);
        }
        if (frames.empty()) return;
        roots_.running.push_back(caller);
        if (const Address next = end_of_frame(frames[0]);
            reader_.version() >= 11 && end_of_frame(next) == reader_.word(thread + layout_.thread_frames_end))
            add_leaving_frame(next);
    }

    Address end_of_frame(Address frame) {
        const CodeNames& code = reader_.code_of_frame(frame);
        return frame + layout_.frame_variables + (code.variables.size() + code.stack_size) * sizeof frame;
    }

    bool is_users_frame(Address frame) {
        const Address globals = reader_.word(frame + layout_.frame_globals);
        return reader_.text(reader_.value_for(globals, "__name__")) == "__main__" ||
               is_users_file(reader_.code_of_frame(frame).file);
    }

    // `what` is its part of the frame.
    static census::Step frame_root(const CodeNames& code, bool is_users, const std::string& what) {
        return {census::StepKind::Runtime, what + " of " + code.function,
                is_users ? code.file + ":" + std::to_string(code.first_line) : ""};
    }

    void add_leaving_frame(Address frame) {
        for (std::size_t slot = 0; slot < reader_.code_of_frame(frame).variables.size(); ++slot)
            graph_.expect_dying(reader_.frame_word(frame + layout_.frame_variables + slot * sizeof frame));
        graph_.for_each_variable(frame, [&](const std::string& name, BlockId block) {
            roots_.leaving.push_back(
                {frame_root(reader_.code_of_frame(frame), is_users_frame(frame), "local " + name), block});
        });
    }

    void add_frame(Address frame, std::size_t depth, WatchedWord caller) {
        const CodeNames& code = reader_.code_of_frame(frame);
        add_globals(reader_.word(frame + layout_.frame_globals));
        const bool is_users = is_users_frame(frame);
        RootGroup& group = frames_[{!is_users, depth}];
        const auto add_local = [&](const std::string& name, BlockId block) {
            group.push_back({frame_root(code, is_users, "local " + name), block, kNoName, {caller}});
        };
        graph_.for_each_variable(frame, add_local);
        if (const Address names = reader_.word(frame + layout_.frame_names);
            reader_.is(names, ObjectKind::Dict) && !namespaces_.contains(names))
            for_each_name(names, add_local);
        graph_.for_each_stacked_value(frame, [&](Address slot, BlockId block) {
            roots_.temporaries.push_back(
                {frame_root(code, is_users, "temporary"), block, kNoName, {watch(slot), caller}});
        });
    }

    const ScannedHeap& heap_;
    ObjectGraph& graph_;
    ObjectReader& reader_;
    const ObjectLayout& layout_;
    NameTable& names_;
    ObjectRoots roots_;
    std::map<std::string, bool> users_files_;
    std::set<Address> namespaces_;
    RootGroup user_globals_;
    std::map<std::pair<bool, std::size_t>, RootGroup> frames_;  // By whether they are a library's, and by depth.
    std::map<std::string, RootGroup> modules_;
};

}  // namespace

ObjectRoots find_object_roots(const ScannedHeap& heap, ObjectGraph& graph, ObjectReader& reader, NameTable& names,
                              const ObjectScans& interpreter) {
    return RootFinder(heap, graph, reader, names).find(interpreter);
}

}  // namespace mc::native

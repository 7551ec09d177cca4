// The names from which a Python program reaches its objects: globals, attributes of classes, and locals of frames.
#pragma once

#include <array>
#include <vector>

#include "native/monitor/object_graph.hpp"

namespace mc::native {

inline constexpr const char* kModuleRootPrefix = "module ";

struct NamedTarget {
    census::Step root;
    BlockId block;
    NameId name = kNoName;                 // Within the root.
    std::array<WatchedWord, 2> watches{};  // That change when a frame has given it up.
};

// Those that have an equal claim, so that what they both reach is shared.
using RootGroup = std::vector<NamedTarget>;

struct ObjectRoots {
    // In order of claim: the user's globals, the user's frames from the outermost, libraries' frames, and libraries'
    // modules. So an argument is its caller's, and a local that a global reaches is the global's.
    std::vector<RootGroup> groups;
    RootGroup leaving;  // The locals of frames that are being cleared. Some may have been freed.
    RootGroup temporaries;
    std::vector<BlockId> namespaces;   // Modules and classes whose names are roots, and their dicts.
    std::vector<BlockId> states;       // Of the interpreter and its threads, which lead to everything.
    std::vector<WatchedWord> running;  // The instruction that each thread is at.
};

ObjectRoots find_object_roots(const ScannedHeap& heap, ObjectGraph& graph, ObjectReader& reader, NameTable& names,
                              const ObjectScans& interpreter);

}  // namespace mc::native
